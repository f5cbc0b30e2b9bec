package levelfile

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// The kinds of entry. Each is the key that it stands under in a level.
const (
	SolidEntry = "solid"
	ZoneEntry  = "zone"
	FieldEntry = "field"
	SpawnEntry = "spawn"
)

// Entry is one solid, zone or field of a level, or its spawn, as an inline table.
type Entry struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// source returns the entry as a level of its own.
func (e Entry) source() []byte {
	if e.Kind == SpawnEntry {
		return []byte(e.Kind + " = " + e.Text + "\n")
	}
	return []byte(e.Kind + " = [" + e.Text + "]\n")
}

// table parses the entry. Its text may have come from a link, so it must be one table and nothing more.
func (e Entry) table() (*tomlfile.Table, error) {
	doc, err := tomlfile.ParseExact("the "+e.Kind, e.source())
	if err != nil {
		return nil, err
	}
	root := doc.Root()
	if e.Kind == SpawnEntry && len(root.Keys()) == 1 {
		return root.Table(e.Kind), nil
	}
	tables := root.Tables(e.Kind)
	if len(tables) != 1 || len(root.Keys()) != 1 || !slices.Contains(listedKinds[:], e.Kind) {
		return nil, errors.New("it is not one solid, zone or field")
	}
	return tables[0], nil
}

// A pair is a key, and its value as TOML.
type pair struct{ key, value string }

func pairsOf(t *tomlfile.Table) (pairs []pair) {
	for _, key := range t.Keys() {
		pairs = append(pairs, pair{key, t.Node(key).Inline(asWritten)})
	}
	return pairs
}

func (e Entry) pairs() []pair {
	t, err := e.table()
	if err != nil {
		return nil
	}
	return pairsOf(t)
}

func entryOf(kind string, pairs []pair) Entry {
	var written []string
	for _, p := range pairs {
		written = append(written, p.key+" = "+p.value)
	}
	return Entry{kind, "{ " + strings.Join(written, ", ") + " }"}
}

func valueIn(pairs []pair, key string) string {
	if i := slices.IndexFunc(pairs, func(p pair) bool { return p.key == key }); i >= 0 {
		return pairs[i].value
	}
	return ""
}

// Get returns a key's value as TOML, or "" if it is not set.
func (e Entry) Get(key string) string { return valueIn(e.pairs(), key) }

// Vec returns a key's three numbers, which are zero if it is not set.
func (e Entry) Vec(key string) geom.Vec {
	t, err := e.table()
	if err != nil {
		return geom.Vec{}
	}
	return t.Vec(key, geom.Vec{}, positions)
}

// With returns the entry with a key set to some TOML, or for "" left out.
func (e Entry) With(key, value string) Entry {
	pairs := e.pairs()
	switch i := slices.IndexFunc(pairs, func(p pair) bool { return p.key == key }); {
	case i >= 0 && value == "":
		pairs = slices.Delete(pairs, i, i+1)
	case i >= 0:
		pairs[i].value = value
	case value != "":
		pairs = append(pairs, pair{key, value})
	}
	return entryOf(e.Kind, pairs)
}

// WithVec is With for three numbers. They are rounded to a tenth of a millimetre, as a person would write them.
func (e Entry) WithVec(key string, v geom.Vec) Entry {
	return e.With(key, tomlfile.FormatVec(geom.V(tidy(v.X), tidy(v.Y), tidy(v.Z))))
}

// WithNumber is WithVec for one number.
func (e Entry) WithNumber(key string, x float64) Entry {
	return e.With(key, tomlfile.FormatNumber(tidy(x)))
}

// tidy rounds to four decimals. Adding zero turns -0 into 0.
func tidy(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 }

// Fitted returns the entry with the keys that its shape needs, and none that belong to another.
func (e Entry) Fitted() Entry {
	shape := e.word(shapeKey)
	for _, k := range declaredKeys(e.Kind) {
		switch {
		case k.isOfOtherShape(shape):
			e = e.With(k.name, "")
		case k.example != "" && e.Get(k.name) == "":
			e = e.With(k.name, k.example)
		}
	}
	return e
}

// word returns a key's text, as a choice is compared.
func (e Entry) word(key string) string { return strings.ToLower(strings.Trim(e.Get(key), `" `)) }

// Title names the entry for the user.
func (e Entry) Title() string {
	if name := strings.Trim(e.Get("name"), `"`); name != "" {
		return tomlfile.Printable(name)
	}
	switch e.Kind {
	case SolidEntry:
		return e.word(shapeKey)
	case FieldEntry:
		return e.word(shapeKey) + " field"
	case ZoneEntry:
		return cmp.Or(e.word("kind"), gravityKind) + " zone"
	}
	return e.Kind
}

// Key is one thing that an entry may say.
type Key struct {
	Name, Help string
	// Value is TOML, or if the key is not set a description of its default.
	Value string
	IsSet bool
	// Choices is all the values of a switch or a choice, without quotes.
	Choices []string
}

// Keys returns those that suit the entry's shape, less a mesh's own lists.
func (e Entry) Keys() (keys []Key) {
	pairs, shape := e.pairs(), e.word(shapeKey)
	for _, k := range declaredKeys(e.Kind) {
		if k.isOfOtherShape(shape) || slices.Contains([]string{"vertices", "triangles", "colors", "file"}, k.name) {
			continue
		}
		key := Key{Name: k.name, Help: k.help, Value: valueIn(pairs, k.name), Choices: k.choices}
		key.IsSet = key.Value != ""
		if !key.IsSet && k.current != nil {
			key.Value = k.current()
		}
		keys = append(keys, key)
	}
	return keys
}

func declaredKeys(kind string) []key {
	if i := slices.IndexFunc(levelKeys, func(k key) bool { return k.name == kind }); i >= 0 {
		return levelKeys[i].inner
	}
	return nil
}

// WithRotation returns the entry turned to a rotation.
func (e Entry) WithRotation(r geom.Rotation) Entry { return e.WithVec("rotate", eulerAngles(r)) }

// eulerAngles undoes geom.Euler.
func eulerAngles(r geom.Rotation) geom.Vec {
	x, y := r.Apply(geom.Vec{X: 1}), r.Apply(geom.Vec{Y: 1})
	z := x.Cross(y)
	radians := geom.V(math.Atan2(y.Z, z.Z), math.Asin(geom.Clamp(-x.Z, -1, 1)), math.Atan2(x.Y, x.X))
	if math.Abs(x.Z) > 1-1e-9 { // the first turn and the last are then about one axis
		radians = geom.V(0, radians.Y, math.Atan2(-y.X, y.Y))
	}
	if math.Abs(radians.X) > 3 && math.Abs(radians.Z) > 3 { // two half turns are a longer turn about Y
		radians = geom.V(radians.X-math.Copysign(math.Pi, radians.X), math.Pi-radians.Y, radians.Z-math.Copysign(math.Pi, radians.Z))
	}
	return radians.Scale(180 / math.Pi)
}
