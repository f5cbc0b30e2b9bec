package levelfile

import (
	"iter"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// listedKinds is the kinds of entry that a level has lists of.
var listedKinds = [...]string{SolidEntry, FieldEntry, ZoneEntry}

// Blueprint is a level taken apart into its entries, so that some can be changed without reading the rest again.
// What came from a bare mesh or a map has no entries, and stays as it is.
type Blueprint struct {
	level *engine.Level
	parts []Part
	// items ends with the spawn.
	items []Item
	// fixed counts the things that no entry made. They come first in each of the level's lists.
	fixed counts
	// loader keeps the shapes of meshes from one build to the next.
	loader *Loader
}

// Item is an entry, and the things of a level that it makes.
type Item struct {
	Entry
	// ID stays with it as it is edited.
	ID int

	// part is the index of the part that has it. For an addition and the spawn, it is one past the last.
	part int
	// from and to bound its things in each of the level's lists.
	from, to counts
}

// counts is how many things a level has in each of its lists.
type counts struct{ solids, fields, gravityZones, zones int }

func countsOf(l *engine.Level) counts {
	return counts{len(l.Solids), len(l.Gravity.Fields), len(l.Gravity.Zones), len(l.Zones)}
}

// less returns the counts without the things that an entry makes.
func (c counts) less(kind string, t *tomlfile.Table) counts {
	switch {
	case kind == SolidEntry:
		repeat := t.Vec("repeat", geom.V(1, 1, 1), positions)
		c.solids -= int(repeat.X) * int(repeat.Y) * int(repeat.Z)
	case kind == FieldEntry:
		c.fields--
	case t.Choice("kind", gravityKind, zoneKinds...) == gravityKind:
		c.gravityZones--
	default:
		c.zones--
	}
	return c
}

// NewBlueprint takes apart a level that was read from some parts.
func NewBlueprint(level *engine.Level, parts []Part) *Blueprint {
	b := &Blueprint{level: level, parts: parts, fixed: countsOf(level), loader: NewLoader(nil, nil)}
	b.loader.joining = true
	// It counts back from the ends of the level's lists, since a mesh or a map may have put any number of things at their starts.
	for i, part := range slices.Backward(parts) {
		if part.Mesh != nil {
			b.loader.meshes[part.Name] = loadedMesh{mesh: part.Mesh}
			continue
		}
		doc, err := tomlfile.ParseExact("the level", part.Text)
		if part.File == "" || err != nil {
			break
		}
		for _, kind := range slices.Backward(listedKinds[:]) {
			for _, t := range slices.Backward(doc.Root().Tables(kind)) {
				before := b.fixed.less(kind, t)
				b.items = append(b.items, Item{Entry: entryOf(kind, pairsOf(t)), part: i, from: before, to: b.fixed})
				b.fixed = before
			}
		}
	}
	slices.Reverse(b.items)
	b.items = append(b.items, Item{Entry: spawnEntry(level), part: len(parts)})
	for i := range b.items {
		b.items[i].ID = i
	}
	return b
}

func spawnEntry(level *engine.Level) Entry {
	return entryOf(SpawnEntry, []pair{{"at", tomlfile.FormatVec(level.Spawn)}, {"facing", tomlfile.FormatVec(level.Facing)}})
}

// Edit is one change to a level. It knows its entry by what that said, so it still applies after the file has changed round it.
// If the entry itself has changed there too, the edit becomes an addition, and neither version is lost.
type Edit struct {
	// Entry has no text if it is removed.
	Entry
	// Was is the text that it replaces, or empty for an addition. Twin counts the entries before it that said the same.
	Was  string `json:"was,omitempty"`
	Twin int    `json:"twin,omitempty"`
}

// An origin is an entry as it was read.
type origin struct {
	Entry
	twin int
}

func (e Edit) origin() origin { return origin{Entry{e.Kind, e.Was}, e.Twin} }

// locate returns, for each of some entries, the index of the edit that replaces it or else -1. The other edits are additions.
func locate(entries iter.Seq[Entry], edits []Edit) (editOf, additions []int) {
	wanted, seen := map[origin]int{}, map[Entry]int{}
	for i, edit := range edits {
		wanted[edit.origin()] = i
		seen[edit.origin().Entry] = 0
	}
	placed := make([]bool, len(edits))
	for entry := range entries {
		if entry.Kind == SpawnEntry { // there is only one, whatever it says
			entry.Text = ""
		}
		index := -1
		if twin, isEdited := seen[entry]; isEdited {
			seen[entry]++
			if i, found := wanted[origin{entry, twin}]; found {
				index = i
				placed[i] = true
			}
		}
		editOf = append(editOf, index)
	}
	for i, edit := range edits {
		if !placed[i] && edit.Text != "" {
			additions = append(additions, i)
		}
	}
	return editOf, additions
}

func (b *Blueprint) entries(yield func(Entry) bool) {
	for i := range b.items {
		if !yield(b.items[i].Entry) {
			return
		}
	}
}

// Edited returns some edits with one more: an item becomes an entry, which with no text removes it.
func (b *Blueprint) Edited(edits []Edit, id int, entry Entry) []Edit {
	edits = slices.Clone(edits)
	if id >= len(b.items) {
		edits[id-len(b.items)].Entry = entry // a removed addition keeps its place, so that later ones keep their IDs
		return edits
	}
	edit := b.editOf(id)
	edit.Text = entry.Text
	at := slices.IndexFunc(edits, func(other Edit) bool { return other.origin() == edit.origin() })
	if at < 0 {
		return append(edits, edit)
	}
	edits[at] = edit
	return edits
}

// AsRead returns the entry that an item had before any edit. An addition had none.
func (b *Blueprint) AsRead(id int) (entry Entry, wasRead bool) {
	if id >= len(b.items) {
		return Entry{}, false
	}
	return b.items[id].Entry, true
}

// editOf returns an edit that removes an item as it was read.
func (b *Blueprint) editOf(id int) Edit {
	read := b.items[id].Entry
	edit := Edit{Entry: Entry{Kind: read.Kind}}
	if read.Kind == SpawnEntry {
		return edit
	}
	edit.Was = read.Text
	for _, earlier := range b.items[:id] {
		if earlier.Entry == read {
			edit.Twin++
		}
	}
	return edit
}

// Added returns some edits with a new entry, and its ID.
func (b *Blueprint) Added(edits []Edit, entry Entry) ([]Edit, int) {
	return append(slices.Clone(edits), Edit{Entry: entry}), len(b.items) + len(edits)
}

// EditsToward returns the edits that give the level the entries of another.
func (b *Blueprint) EditsToward(other *Built) (edits []Edit) {
	missing := map[Entry]int{}
	for _, item := range other.Items {
		missing[item.Entry]++
	}
	for _, item := range b.items {
		if missing[item.Entry] > 0 {
			missing[item.Entry]--
		} else {
			edits = append(edits, b.editOf(item.ID))
		}
	}
	for _, item := range other.Items {
		if missing[item.Entry] == 0 {
			continue
		}
		missing[item.Entry]--
		// It takes the place of one that went, so that a move which is undone keeps its order in the file.
		if i := slices.IndexFunc(edits, func(e Edit) bool { return e.Kind == item.Kind && e.Text == "" }); i >= 0 {
			edits[i].Text = item.Text
		} else {
			edits = append(edits, Edit{Entry: item.Entry})
		}
	}
	return edits
}
