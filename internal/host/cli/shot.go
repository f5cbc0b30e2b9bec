package cli

import (
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/host/clip"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/ui/app"
)

type shotCommand struct {
	Subject   subject  `embed:""`
	At        float64  `help:"The moment to draw." placeholder:"SECONDS"`
	Until     *float64 `help:"Make a clip that ends at this moment." placeholder:"SECONDS"`
	FPS       int      `name:"fps" default:"25" help:"A clip's frames a second, up to 50."`
	Output    string   `short:"o" required:"" help:"Where to write the picture: a PNG, or with --until a GIF." placeholder:"OUT.png"`
	Size      string   `default:"1280x720" help:"Width and height, in pixels."`
	Inspector bool     `help:"Draw the inspector too, as the window has it."`
}

func (c *shotCommand) Run(env *environment) error {
	size, err := parseSize(c.Size)
	if err != nil {
		return err
	}
	sources, l, page, err := c.Subject.loadToShow(env)
	if err != nil {
		return err
	}
	if err := c.check(l.Pages[page], size); err != nil {
		return err
	}
	if err := checkOutputs(slices.Concat(env.inputs(sources), l.Files), c.output()); err != nil {
		return err
	}
	a, err := app.New(workspace.Of(sources, l, page))
	if err != nil {
		return err
	}
	a.Screen.Inspector.Show(c.Inspector)
	a.Editor.Session.RunTo(c.At)
	a.Editor.AwaitReach()
	if c.Until != nil {
		return c.film(a, size)
	}
	return writePNG(c.output(), a.Picture(size))
}

func (c *shotCommand) output() atomicfile.Output {
	if c.Until != nil {
		return output(c.Output, gifKind)
	}
	return output(c.Output, pngKind)
}

// mostClipPixels bounds a clip, all of whose frames are in memory at once.
const mostClipPixels = 1 << 30

func (c *shotCommand) check(page *lab.Page, size image.Point) error {
	times := script.Times
	if r := page.Recording; r != nil {
		from, to := r.Span()
		times.Min, times.Max = math.Floor(from*1000)/1000, math.Ceil(to*1000)/1000
		if c.At == 0 {
			c.At = from
		}
	}
	ext := strings.ToLower(filepath.Ext(c.Output))
	switch {
	case !(c.At >= times.Min && c.At <= times.Max):
		return fmt.Errorf("--at: %v s is out of range; use %v", c.At, times)
	case c.Until == nil && ext != "" && ext != ".png":
		return fmt.Errorf("-o: %s would hold a PNG; end its name in .png, or add --until SECONDS for a GIF", c.Output)
	case c.Until == nil:
		return nil
	case ext != "" && ext != ".gif":
		return fmt.Errorf("-o: %s would hold a GIF; end its name in .gif", c.Output)
	case !(*c.Until > c.At && *c.Until <= times.Max):
		return fmt.Errorf("--until: %v s is out of range; use more than --at, up to %v", *c.Until, times.Max)
	case c.FPS < 1 || c.FPS > 50:
		return fmt.Errorf("--fps: %d is out of range; use 1 to 50, which is the most that a GIF can show", c.FPS)
	case (*c.Until-c.At)*float64(c.FPS*size.X*size.Y) > mostClipPixels:
		return fmt.Errorf("--until: a clip of this size may last %.1f s; make it shorter, or lower --size or --fps", mostClipPixels/float64(c.FPS*size.X*size.Y))
	}
	return nil
}

func (c *shotCommand) film(a *app.App, size image.Point) error {
	var frames clip.Clip
	hundredths := func(frame int) int { return 100 * frame / c.FPS }
	for n := 0; n == 0 || c.At+float64(hundredths(n))/100 < *c.Until-1e-9; n++ {
		a.Editor.Session.RunTo(c.At + float64(hundredths(n))/100)
		frames.Add(a.Picture(size), hundredths(n+1)-hundredths(n))
	}
	file, err := frames.Encode()
	if err != nil {
		return err
	}
	return c.output().Write(file)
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
