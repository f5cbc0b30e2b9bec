package levelfile

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// A key is the one declaration of something that a level file may say. Reading, the text that
// joiners and recordings get, and the tables of docs/files.md all follow from it.
//
// To add one, add a line to the keys method of the table that it belongs in, and run `make docs`.
// The functions below each bind a key to a variable, whose value until then is the key's default.
type key struct {
	name string
	help string
	form form

	limits  *tomlfile.Range // of a number, or of each number of a vector
	accepts string          // what it takes, in words
	current func() string   // its variable's value, as TOML; nil if that cannot be shown
	example string          // set if the key must be given
	choices []string        // of a switch or a choice
	shapes  []string        // set if only some shapes have it
	inner   []key           // of a table, or of each table in a list

	read func(t *tomlfile.Table) // called only if the key is set
}

// A form says what a level's key does to the same key of the level that it starts from.
type form uint8

const (
	valueForm form = iota // it replaces the value
	tableForm             // each of its own keys replaces one
	listForm              // it adds entries
)

// shapeKey is the name of the key that decides which others a table may have. It is declared before them.
const shapeKey = "shape"

// readKeys reads each of some keys that a table sets, and notes those that are missing or misplaced.
func readKeys(t *tomlfile.Table, keys []key) {
	shape := "" // it stays so if the shape is missing or unknown
	for i := range keys {
		k := &keys[i]
		switch {
		case k.isOfOtherShape(shape):
			// Asking only for what is set keeps other shapes' keys out of suggestions.
			if t.Unread(k.name) && t.Has(k.name) && shape != "" {
				t.Fail(k.name, fmt.Errorf("the shape %q has none; remove this line, or change the shape", shape))
			}
		case t.Has(k.name):
			k.read(t)
		case k.example != "":
			t.Need(k.name, k.example)
		}
		if k.name == shapeKey {
			shape = k.current()
		}
	}
}

// required makes it a mistake to leave the key out. The message shows the example.
func (k key) required(example string) key {
	k.example = example
	return k
}

// isOfOtherShape reports whether a key belongs only to shapes other than one.
func (k key) isOfOtherShape(shape string) bool {
	return k.shapes != nil && !slices.Contains(k.shapes, shape)
}

// of gives the key to some shapes only.
func (k key) of(shapes ...string) key {
	k.shapes = shapes
	return k
}

// byDefault describes a default that is not simply the variable's value.
func (k key) byDefault(description string) key {
	k.current = func() string { return description }
	return k
}

// value declares a key of any type. After a mistake, the variable is left alone.
func value[T any](name string, to *T, convert func(*tomlfile.Node) (T, error), accepts, help string) key {
	return key{
		name:    name,
		help:    help,
		accepts: accepts,
		read:    func(t *tomlfile.Table) { *to = tomlfile.Get(t, name, *to, convert) },
	}
}

func number[T int | float64](name string, to *T, limits tomlfile.Range, help string) key {
	convert := func(n *tomlfile.Node) (T, error) {
		x, err := n.Number(limits)
		return T(x), err
	}
	k := value(name, to, convert, "", help)
	k.limits = &limits
	k.current = func() string { return tomlfile.FormatNumber(float64(*to)) }
	return k
}

func vector(name string, to *geom.Vec, limits tomlfile.Range, help string) key {
	convert := func(n *tomlfile.Node) (geom.Vec, error) { return n.Vec(limits) }
	k := value(name, to, convert, "Three numbers", help)
	k.limits = &limits
	k.current = func() string { return tomlfile.FormatVec(*to) }
	return k
}

func direction(name string, to *geom.Vec, help string) key {
	k := value(name, to, (*tomlfile.Node).Direction, "A direction", help)
	k.current = func() string { return tomlfile.FormatVec(*to) }
	return k
}

func rotation(name string, to *geom.Transform, help string) key {
	var degrees geom.Vec
	k := vector(name, &degrees, angles, help)
	k.read = func(t *tomlfile.Table) { to.Rotation = geom.Euler(t.Vec(name, degrees, angles)) }
	return k
}

func toggle(name string, to *bool, help string) key {
	k := value(name, to, (*tomlfile.Node).Bool, "A switch", help)
	k.choices = []string{"false", "true"}
	k.current = func() string { return strconv.FormatBool(*to) }
	return k
}

// negatedToggle is for a variable that says the opposite of its key, as NoLatch does of latch.
func negatedToggle(name string, to *bool, help string) key {
	k := toggle(name, to, help)
	k.read = func(t *tomlfile.Table) { *to = !t.Bool(name, !*to) }
	k.current = func() string { return strconv.FormatBool(!*to) }
	return k
}

func text(name string, to *string, help string) key {
	return value(name, to, (*tomlfile.Node).Text, "Text", help)
}

func colour(name string, to *color.RGBA, help string) key {
	return value(name, to, (*tomlfile.Node).Color, "`\"#e8a04c\"`, or three numbers from 0 to 1", help)
}

func choice[T ~string](name string, to *T, choices []string, help string) key {
	convert := func(n *tomlfile.Node) (T, error) {
		chosen, err := n.Choice(choices)
		return T(chosen), err
	}
	k := value(name, to, convert, tomlfile.OneOf(choices), help)
	k.choices = choices
	k.current = func() string { return string(*to) }
	return k
}

// table declares a table of other keys.
func table(name string, inner []key, help string) key {
	return key{
		name:    name,
		help:    help,
		form:    tableForm,
		accepts: "A table",
		inner:   inner,
		read: func(outer *tomlfile.Table) {
			t := outer.Table(name)
			readKeys(t, inner)
			t.Done()
		},
	}
}

// then has a function run after the key is read, which is only if it is set.
func (k key) then(after func()) key {
	read := k.read
	k.read = func(t *tomlfile.Table) {
		read(t)
		after()
	}
	return k
}

// An entryReader reads the tables of a list, such as [[solid]], one after another into the same variables.
type entryReader interface {
	// keys declares the keys of an entry.
	keys() []key
	// reset gives the variables their defaults.
	reset()
	// add checks how the entry's keys go together, and adds it to the level.
	add(t *tomlfile.Table)
	// count returns how many the level has so far.
	count() int
}

// list declares a list of tables, of which a level may have a limited number.
func list(name string, entries entryReader, limit int, help string) key {
	const remedy = "use fewer, larger ones"
	entries.reset()
	inner := entries.keys()
	read := func(outer *tomlfile.Table) {
		tables := outer.TablesUpTo(name, limit, remedy)
		if entries.count()+len(tables) > limit {
			outer.Fail(name, fmt.Errorf("there are over %d with those of the level named; %s", limit, remedy))
			return
		}
		for _, t := range tables {
			if t.Doc.Problems.Full() {
				return
			}
			entries.reset()
			readKeys(t, inner)
			entries.add(t)
			t.Done()
		}
	}
	return key{
		name:    name,
		help:    help,
		form:    listForm,
		accepts: fmt.Sprintf("Up to %d tables", limit),
		inner:   inner,
		read:    read,
	}
}
