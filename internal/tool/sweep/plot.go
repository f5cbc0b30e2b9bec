package sweep

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg/draw"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
)

// plotted returns the axes that have more than one value.
func (s *Sweep) plotted() []Axis {
	return slices.DeleteFunc(slices.Clone(s.axes), func(a Axis) bool { return len(a.Values) < 2 })
}

// CanPlot says what is wrong if the sweep has no picture.
func (s *Sweep) CanPlot() error {
	switch n := len(s.plotted()); {
	case n == 0:
		return errors.New("nothing varies; give a setting two or more values, as in --vary tick.rate=30,60")
	case n > 2:
		return fmt.Errorf("%d settings vary, and a picture has room for two; fix the others with --set, or use --csv", n)
	}
	return nil
}

// Plot draws a key that Track returned: against one setting as a line or bars, and against two as a heat map.
func (s *Sweep) Plot(rows []Row, key string) image.Image {
	axes := s.plotted()
	var names []string
	for _, a := range axes {
		names = append(names, a.Field.Key)
	}
	notes := []string{tomlfile.Printable(filepath.Base(s.file))}
	for _, a := range s.axes {
		if len(a.Values) == 1 {
			notes = append(notes, a.Field.Key+" = "+short(a.Field, a.Values[0]))
		}
	}
	if s.shift != nil {
		notes = append(notes, fmt.Sprintf("sliding input %d", s.shift.index+1))
	}
	notes = append(notes, fmt.Sprintf("%d of %d passed", len(rows)-Failed(rows), len(rows)))
	c := diagram{
		title:    key + " by " + strings.Join(names, " and "),
		subtitle: strings.Join(notes, "  ·  "),
		key:      key,
		across:   settingOf(axes[len(axes)-1]),
	}
	column := s.column(key)
	for _, row := range rows {
		c.cells = append(c.cells, cell{value: row.figures[column], failed: !row.Summary.Passed})
	}
	if len(axes) == 1 {
		return c.picture(c.drawSeries)
	}
	return c.picture(func(page draw.Canvas) { c.drawHeatMap(page, settingOf(axes[0])) })
}

func settingOf(a Axis) setting {
	s := setting{title: a.Field.Key}
	if unit := a.Field.Range.Unit; unit != "" {
		s.title += " (" + unit + ")"
	}
	for _, v := range a.Values {
		s.labels = append(s.labels, short(a.Field, v))
		if a.Field.Kind == config.Number {
			s.numbers = append(s.numbers, v.Number)
		}
	}
	return s
}
