package capture

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/geom"
)

// Open reads a capture from a file.
func Open(path string, options Options) (*Capture, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file; check its name and folder", path)
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s: is a folder; name a file in it", path)
	case info.Size() > MaxFileSize:
		return nil, tooLarge(path)
	}
	return Read(path, file, options)
}

func tooLarge(name string) error {
	return fmt.Errorf("%s: is over the limit of %d MB; keep the part in which the jitter shows", name, MaxFileSize>>20)
}

// Read reads a capture, which messages call by a name.
func Read(name string, r io.Reader, options Options) (*Capture, error) {
	limited := &io.LimitedReader{R: r, N: MaxFileSize + 1}
	t, err := openTable(name, limited)
	if err != nil {
		return nil, err
	}
	c := &Capture{Name: name, Scale: 1}
	isPresentMon := t.find("msbetweenpresents", "swapchainaddress") >= 0
	switch {
	case options.Program != "" && !isPresentMon:
		err = t.problem("--program picks from a PresentMon log, and this is not one; leave it out")
	case t.find("time") >= 0:
		err = c.readFrames(t, options)
	case isPresentMon:
		err = c.readPresentMon(t, options.Program)
	default:
		err = c.readMangoHud(t)
	}
	switch {
	case limited.N == 0:
		return nil, tooLarge(name)
	case err != nil:
		return nil, err
	}
	if err := c.checkTimes(t); err != nil {
		return nil, err
	}
	return c, nil
}

// axes turns a game's coordinates into ours: metres, right-handed, with Y up.
type axes struct {
	scale      float64
	up         string
	leftHanded bool
}

var preambleKey = regexp.MustCompile(`\b(engine|units_per_metre|up|handed)\s*=\s*([-\w.]+)`)

// readPreamble reads what a logger wrote above the header, such as "# engine=unreal units_per_metre=100 up=z handed=left".
func (c *Capture) readPreamble(t *table, options Options) (axes, error) {
	a := axes{scale: 1, up: "y"}
	for _, match := range preambleKey.FindAllStringSubmatch(strings.ToLower(t.preamble), -1) {
		switch key, value := match[1], match[2]; key {
		case "engine":
			if slices.Contains(Engines, Engine(value)) {
				c.Engine = Engine(value)
			}
		case "units_per_metre":
			units, err := strconv.ParseFloat(value, 64)
			if err != nil || !(units >= 1e-6 && units <= 1e6) {
				return a, t.problem("units_per_metre is %q; write how many of the game's units make a metre, such as 100", value)
			}
			a.scale = 1 / units
		case "up":
			if !slices.Contains([]string{"y", "-y", "z"}, value) {
				return a, t.problem("up is %q; write y, -y or z", value)
			}
			a.up = value
		case "handed":
			a.leftHanded = value == "left"
		}
	}
	a.scale = cmp.Or(options.Scale, a.scale)
	if options.ZUp {
		a.up = "z"
	}
	return a, nil
}

func (a axes) convert(p geom.Vec) geom.Vec {
	switch a.up {
	case "-y":
		p.Y = -p.Y
	case "z":
		p = geom.V(p.X, p.Z, -p.Y)
	}
	if a.leftHanded {
		p.Z = -p.Z
	}
	return p.Scale(a.scale)
}

// frameColumns names a capture's columns, in the order of a frameRow.
var frameColumns = [...]string{"time", "x", "y", "z", "camera_x", "camera_y", "camera_z", "delta", "tick"}

type frameRow [len(frameColumns)]float64

// Places in a frameRow.
const (
	timeAt   = 0
	bodyAt   = 1
	cameraAt = 4
	deltaAt  = 7
	tickAt   = 8
)

// layout says where each of a capture's columns is in a table, or -1, and what turns its numbers into seconds.
type layout struct {
	column [len(frameColumns)]int
	factor frameRow
}

func layoutOf(t *table) (layout, error) {
	var l layout
	for i, name := range frameColumns {
		column := t.find(name, strings.ReplaceAll(name, "_", ""))
		l.column[i] = column
		l.factor[i] = 1
		if column < 0 {
			continue
		}
		if slices.Contains(t.columns[column+1:], name) {
			return l, t.problem("two columns are named %s; delete or rename one", name)
		}
		if (i == timeAt || i == deltaAt) && t.units[column] == "ms" {
			l.factor[i] = 0.001
		}
	}
	return l, nil
}

// hasPoint reports whether any of the three columns from a place is present.
func (l *layout) hasPoint(at int) bool { return slices.Max(l.column[at:at+3]) >= 0 }

func (c *Capture) readFrames(t *table, options Options) error {
	axes, axesErr := c.readPreamble(t, options)
	l, layoutErr := layoutOf(t)
	if err := errors.Join(axesErr, layoutErr); err != nil {
		return err
	}
	c.Scale = axes.scale
	var previous frameRow
	err := t.eachRow(func() error {
		isFirst := len(c.Time) == 0
		var row frameRow
		for i, column := range l.column {
			if isFirst && i != timeAt && t.cell(column) == "" {
				l.column[i] = -1 // a logger leaves empty what the game does not have
			}
			if l.column[i] < 0 {
				continue
			}
			value, err := t.number(column)
			if err != nil {
				return err
			}
			row[i] = value * l.factor[i]
		}
		switch {
		case isFirst:
		case row == previous: // a row that was pasted twice
			return nil
		case row[timeAt] < previous[timeAt]:
			return t.problem("time runs backward, from %v to %v; sort the rows by time, and keep one run to a file", previous[timeAt], row[timeAt])
		case row[timeAt]-previous[timeAt] < 1e-7:
			return t.problem("two frames have the time %v; log it, and save it, with six decimals or more", row[timeAt])
		}
		previous = row
		c.add(&row, &l, axes)
		return nil
	})
	c.Planar = c.Body != nil && l.column[bodyAt+2] < 0
	if err == nil && c.Planar && axes.up == "z" {
		return t.problem("z is said to be up, and there is no z column; leave out --z-up")
	}
	return err
}

func (c *Capture) add(row *frameRow, l *layout, a axes) {
	point := func(at int) geom.Vec { return a.convert(geom.V(row[at], row[at+1], row[at+2])) }
	c.Time = append(c.Time, row[timeAt])
	if l.hasPoint(bodyAt) {
		c.Body = append(c.Body, point(bodyAt))
	}
	if l.hasPoint(cameraAt) {
		c.Camera = append(c.Camera, point(cameraAt))
	}
	if l.column[deltaAt] >= 0 {
		c.Delta = append(c.Delta, row[deltaAt])
	}
	if l.column[tickAt] >= 0 {
		c.Tick = append(c.Tick, row[tickAt])
	}
}

// checkTimes refuses times from which any diagnosis would be wrong.
func (c *Capture) checkTimes(t *table) error {
	frames := len(c.Time)
	if frames < MinFrames {
		return t.problem("is too short: it has %d frames, and a diagnosis needs %d; log ten seconds of running and jumping", frames, MinFrames)
	}
	slow, varies := 0, false
	for i := 1; i < frames; i++ {
		length := c.Time[i] - c.Time[i-1]
		if length >= 0.9 {
			slow++
		}
		varies = varies || math.Abs(length-(c.Time[1]-c.Time[0])) > 1e-4
	}
	switch {
	case slow > frames/2:
		return t.problem("most frames last a second or more, so time cannot be in seconds; if it is in milliseconds, name the column \"time (ms)\"")
	case varies && c.TimesRoundedTo(0.01):
		return t.problem("the times are rounded to hundredths of a second, which hides each frame's length; save them with six decimals or more")
	}
	return nil
}

// TimesRoundedTo reports whether every time is a whole number of some unit.
func (c *Capture) TimesRoundedTo(unit float64) bool {
	return !slices.ContainsFunc(c.Time, func(time float64) bool { return math.Abs(math.Remainder(time, unit)) > unit/1000 })
}
