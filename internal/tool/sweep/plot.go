package sweep

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tool/chart"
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
	c := chart.Chart{
		Title:    key + " by " + strings.Join(names, " and "),
		Subtitle: strings.Join(append(notes, fmt.Sprintf("%d of %d passed", len(rows)-Failed(rows), len(rows))), "  ·  "),
		Quantity: key, Format: func(x float64) string { return figure(key, x) }, TwoValued: key == passedKey,
		Across: chartAxis(axes[len(axes)-1]),
	}
	for _, row := range rows {
		c.Cells = append(c.Cells, chart.Cell{Value: row.figures[s.column(key)], Failed: !row.Summary.Passed})
	}
	if len(axes) == 1 {
		return c.Line()
	}
	return c.HeatMap(chartAxis(axes[0]))
}

func chartAxis(a Axis) chart.Axis {
	axis := chart.Axis{Title: a.Field.Key}
	if unit := a.Field.Range.Unit; unit != "" {
		axis.Title += " (" + unit + ")"
	}
	for _, v := range a.Values {
		if axis.Labels = append(axis.Labels, short(a.Field, v)); a.Field.Kind == config.Number {
			axis.Numbers = append(axis.Numbers, v.Number)
		}
	}
	return axis
}
