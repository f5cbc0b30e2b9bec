package cli

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/footfall/internal/app"
	"example.com/footfall/internal/atomicfile"
	"example.com/footfall/internal/script"
)

type shotCommand struct {
	Subject   subject `embed:""`
	At        float64 `help:"The moment to draw." placeholder:"SECONDS"`
	Output    string  `short:"o" required:"" help:"Where to write the picture." placeholder:"OUT.png"`
	Size      string  `default:"1280x720" help:"Width and height, in pixels."`
	Inspector bool    `help:"Draw the inspector too, as the window has it."`
}

func (c *shotCommand) Run(env *environment) error {
	size, err := parseSize(c.Size)
	if err != nil {
		return err
	}
	sources, l, page, err := c.Subject.load(env)
	if err != nil {
		return err
	}
	if !(c.At >= 0 && c.At <= script.MaxSeconds) {
		return fmt.Errorf("--at: %v s is out of range; use %v", c.At, script.Times)
	}
	if ext := filepath.Ext(c.Output); ext != "" && !strings.EqualFold(ext, ".png") {
		return fmt.Errorf("-o: %s would hold a PNG; end its name in .png", c.Output)
	}
	if err := protect(append([]string{sources.Path}, l.Files...), c.Output); err != nil {
		return err
	}
	a, err := app.New(sources, l, page)
	if err != nil {
		return err
	}
	a.ShowInspector(c.Inspector)
	a.Session.RunTo(c.At)
	var file bytes.Buffer
	if err := png.Encode(&file, a.Picture(size)); err != nil {
		return err
	}
	return atomicfile.Write(c.Output, file.Bytes())
}

func parseSize(text string) (image.Point, error) {
	const smallest, largest = 16, 8192
	width, height, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(text), "x")
	x, _ := strconv.Atoi(width) // what is not a number is out of range below
	y, _ := strconv.Atoi(height)
	if min(x, y) < smallest || max(x, y) > largest {
		return image.Point{}, fmt.Errorf("--size: %q is not a size; write it as 1280x720, each side from %d to %d", text, smallest, largest)
	}
	return image.Pt(x, y), nil
}
