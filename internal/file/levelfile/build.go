package levelfile

import (
	"bytes"
	"errors"
	"iter"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/file/tomlfile"
)

// Built is a level with some edits made.
type Built struct {
	Level *engine.Level
	// Parts make the same level, for a recording or a saved comparison.
	Parts []Part
	Items []Item
}

// Build makes some edits. Only their own entries are read, so it takes little time in a large level.
func (b *Blueprint) Build(edits []Edit) (*Built, error) {
	if len(edits) == 0 {
		return &Built{b.level, b.parts, b.items}, nil
	}
	level := *b.level
	level.Solids = slices.Clone(level.Solids[:b.fixed.solids])
	level.Zones = slices.Clone(level.Zones[:b.fixed.zones])
	level.Gravity.Fields = slices.Clone(level.Gravity.Fields[:b.fixed.fields])
	level.Gravity.Zones = slices.Clone(level.Gravity.Zones[:b.fixed.gravityZones])
	built := &Built{Level: &level, Items: make([]Item, 0, len(b.items)+len(edits))}
	b.loader.startAgain(&level)

	changed := map[int]bool{} // by part
	editOf, additions := locate(b.entries, edits)
	var err error
	for i, item := range b.items {
		if editOf[i] < 0 {
			built.keep(item, b.level)
			continue
		}
		changed[item.part] = true
		item.Entry = edits[editOf[i]].Entry
		err = errors.Join(err, b.read(built, item))
	}
	for _, i := range additions {
		err = errors.Join(err, b.read(built, Item{Entry: edits[i].Entry, ID: len(b.items) + i, part: len(b.parts)}))
	}
	if err != nil {
		return nil, err
	}

	built.Parts = slices.Clone(b.parts)
	for i := range b.parts {
		if changed[i] {
			built.Parts[i].Text = append(withoutEntries(b.parts[i].Text), built.textOf(i)...)
		}
	}
	built.Parts = append(built.Parts, Part{Text: built.textOf(len(b.parts))})
	return built, nil
}

// startAgain readies a loader for another version of one level, which has its spawn.
func (l *Loader) startAgain(level *engine.Level) {
	l.solids = 0
	l.triangles = 0
	l.parts = nil
	l.hasSpawn = map[*engine.Level]bool{level: true}
	clear(l.placed)
}

// keep adds an item's things as another level has them.
func (built *Built) keep(item Item, other *engine.Level) {
	level := built.Level
	from, to := item.from, item.to
	item.from = countsOf(level)
	level.Solids = append(level.Solids, other.Solids[from.solids:to.solids]...)
	level.Zones = append(level.Zones, other.Zones[from.zones:to.zones]...)
	level.Gravity.Fields = append(level.Gravity.Fields, other.Gravity.Fields[from.fields:to.fields]...)
	level.Gravity.Zones = append(level.Gravity.Zones, other.Gravity.Zones[from.gravityZones:to.gravityZones]...)
	item.to = countsOf(level)
	built.Items = append(built.Items, item)
}

// read adds an item's things from its text, if it has any.
func (b *Blueprint) read(built *Built, item Item) error {
	if item.Text == "" && item.Kind != SpawnEntry {
		return nil
	}
	t, err := item.table()
	if err == nil {
		item.Entry = entryOf(item.Kind, pairsOf(t))
		item.from = countsOf(built.Level)
		b.loader.add(t.Doc.Root(), built.Level)
		item.to = countsOf(built.Level)
		built.Items = append(built.Items, item)
		err = t.Doc.Problems.Err()
	}
	if problems, placed := errors.AsType[tomlfile.Problems](err); placed { // its line is in a text that the user never sees, so only the message is kept
		return errors.New(strings.TrimPrefix(problems[0].Message, item.Kind+" 1: "))
	}
	return err
}

// withoutEntries returns a part's other keys.
func withoutEntries(text []byte) (rest []byte) {
	for line := range bytes.Lines(text) { // a part has one key on each line
		if key, _, _ := bytes.Cut(line, []byte(" = ")); !slices.Contains(listedKinds[:], string(key)) {
			rest = append(rest, line...)
		}
	}
	return rest
}

// textOf returns the keys that give one part's items.
func (built *Built) textOf(part int) (text []byte) {
	for _, kind := range append(listedKinds[:], SpawnEntry) {
		var entries []string
		for _, item := range built.Items {
			if item.part == part && item.Kind == kind {
				entries = append(entries, item.Text)
			}
		}
		if entries != nil {
			text = append(text, Entry{kind, strings.Join(entries, ", ")}.source()...)
		}
	}
	return text
}

// Find returns the item that has an ID.
func (built *Built) Find(id int) (Item, bool) {
	i := slices.IndexFunc(built.Items, func(item Item) bool { return item.ID == id })
	if i < 0 {
		return Item{}, false
	}
	return built.Items[i], true
}

// Box is where one thing of a level is, and the room that it takes about that place.
type Box struct {
	Place geom.Transform
	geom.Bounds
}

func centredBox(place geom.Transform, size geom.Vec) Box {
	return Box{place, geom.Span(size.Scale(-0.5), size.Scale(0.5))}
}

// InWorld returns the upright box that holds it.
func (b Box) InWorld() geom.Bounds { return b.Transformed(b.Place) }

// Boxes yields that of each thing that an item makes. Only a repeated solid has more than one.
func (built *Built) Boxes(item Item) iter.Seq[Box] {
	level := built.Level
	return func(yield func(Box) bool) {
		switch {
		case item.Kind == SpawnEntry:
			yield(Box{geom.Transform{At: level.Spawn, Rotation: unmoved.Rotation}, geom.Span(geom.V(-0.4, 0, -0.4), geom.V(0.4, 1.8, 0.4))})
		case item.Kind == FieldEntry:
			yield(fieldBox(&level.Gravity.Fields[item.from.fields]))
		case item.to.zones > item.from.zones:
			zone := &level.Zones[item.from.zones]
			yield(centredBox(zone.Place, zone.Size))
		case item.Kind == ZoneEntry:
			zone := &level.Gravity.Zones[item.from.gravityZones]
			yield(centredBox(zone.Place, zone.Size))
		}
		for i := item.from.solids; i < item.to.solids; i++ {
			if !yield(SolidBox(&level.Solids[i])) {
				return
			}
		}
	}
}

// IsMesh reports whether an item's solids are meshes.
func (built *Built) IsMesh(item Item) bool {
	return item.to.solids > item.from.solids && built.Level.Solids[item.from.solids].Shape.Kind == engine.Mesh
}

// Others yields the solids that an item does not make.
func (built *Built) Others(item Item) iter.Seq[*engine.Solid] {
	return func(yield func(*engine.Solid) bool) {
		for i := range built.Level.Solids {
			if (i < item.from.solids || i >= item.to.solids) && !yield(&built.Level.Solids[i]) {
				return
			}
		}
	}
}

// SolidBox returns a solid's box, where its travel starts.
func SolidBox(solid *engine.Solid) Box {
	s, place := solid.Shape, solid.Body.Place
	switch s.Kind {
	case engine.Sphere:
		return centredBox(place, geom.V(2, 2, 2).Scale(s.Radius))
	case engine.Cylinder:
		return centredBox(place, geom.V(2*s.Radius, s.Height, 2*s.Radius))
	case engine.Torus:
		return centredBox(place, geom.V(s.Radius+s.Tube, s.Tube, s.Radius+s.Tube).Scale(2))
	case engine.Mesh:
		return Box{place, Bounds(s)}
	}
	return centredBox(place, s.Size)
}

// fieldBox is at least large enough to click on.
func fieldBox(f *gravity.Field) Box {
	const least = 0.6 // m
	across := max(2*f.Radius, least)
	return centredBox(f.Place, geom.V(max(f.Size.X, across), max(f.Size.Y, f.Length, least), max(f.Size.Z, across)))
}
