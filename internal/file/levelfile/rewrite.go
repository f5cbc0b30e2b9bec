package levelfile

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

// ByFile returns some edits by the file that each belongs in. An addition and the spawn belong in none, and are under "".
func (b *Blueprint) ByFile(edits []Edit) map[string][]Edit {
	byFile := map[string][]Edit{}
	editOf, additions := locate(b.entries, edits)
	twins := map[int]map[Entry]int{} // by part, since each file counts its own
	for i, item := range b.items {
		if twins[item.part] == nil {
			twins[item.part] = map[Entry]int{}
		}
		twin := twins[item.part][item.Entry]
		twins[item.part][item.Entry]++
		if editOf[i] < 0 || edits[editOf[i]].Text == item.Text {
			continue
		}
		edit, file := edits[editOf[i]], ""
		if item.Kind != SpawnEntry {
			edit.Twin = twin
			file = b.parts[item.part].File
		}
		byFile[file] = append(byFile[file], edit)
	}
	for _, i := range additions {
		byFile[""] = append(byFile[""], Edit{Entry: edits[i].Entry})
	}
	return byFile
}

// Rewrite returns a file's text with some edits made in its level, which is that of a page if it is a lab.
// Only the keys that have changed are written, so its comments and its order stay.
func Rewrite(name string, text []byte, page int, edits []Edit) ([]byte, error) {
	r := rewriter{name: name, text: text, page: page}
	for _, kind := range listedKinds {
		r.rewriteList(kind, slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return e.Kind != kind }))
	}
	for _, edit := range edits {
		if edit.Kind != SpawnEntry {
			continue
		}
		for _, p := range edit.pairs() {
			r.change(func(level *tomlfile.Table) []byte { return level.WithPath([]string{SpawnEntry, p.key}, p.value) })
		}
	}
	return r.text, r.err
}

// A rewriter makes one change after another to a text, until one fails.
type rewriter struct {
	name string
	text []byte
	page int
	err  error
}

func (r *rewriter) change(rewritten func(level *tomlfile.Table) []byte) {
	if r.err != nil {
		return
	}
	doc, err := tomlfile.Parse(r.name, r.text)
	if err != nil {
		r.err = err
		return
	}
	switch pages := doc.Root().Tables("page"); {
	case pages == nil:
		r.text = rewritten(doc.Root())
	case r.page < len(pages):
		r.text = rewritten(pages[r.page])
	default:
		r.err = fmt.Errorf("%s no longer has a page %d", r.name, r.page+1)
	}
}

func (r *rewriter) rewriteList(kind string, edits []Edit) {
	if len(edits) == 0 {
		return
	}
	var written []Entry
	r.change(func(level *tomlfile.Table) []byte {
		for _, t := range level.Tables(kind) {
			written = append(written, entryOf(kind, pairsOf(t)))
		}
		return r.text
	})
	editOf, additions := locate(slices.Values(written), edits)
	for n, i := range additions {
		r.change(func(level *tomlfile.Table) []byte { return level.WithEntry(kind) })
		r.rewriteEntry(kind, len(written)+n, nil, edits[i].pairs())
	}
	// It goes backward, so that a removal moves no entry that is still to come.
	for index, i := range slices.Backward(editOf) {
		switch {
		case i < 0:
		case edits[i].Text == "":
			r.change(func(level *tomlfile.Table) []byte { return level.WithoutEntry(kind, index) })
		default:
			r.rewriteEntry(kind, index, written[index].pairs(), edits[i].pairs())
		}
	}
}

func (r *rewriter) rewriteEntry(kind string, index int, was, now []pair) {
	for _, p := range now {
		if !slices.Contains(was, p) {
			r.change(func(level *tomlfile.Table) []byte { return level.Tables(kind)[index].With(p.key, p.value) })
		}
	}
	for _, p := range was {
		if valueIn(now, p.key) == "" {
			r.change(func(level *tomlfile.Table) []byte { return level.Tables(kind)[index].Without(p.key) })
		}
	}
}

// Naming returns the start of a level file that adds to a bare mesh or a map, which was opened with some options.
func Naming(path string, options Options, opened *engine.Level) string {
	if options.Scale == 0 && !options.ZUp {
		return "level = " + tomlfile.Quote(path) + "\n"
	}
	scale := tomlfile.FormatNumber(cmp.Or(options.Scale, 1))
	if !meshfile.IsMesh(path) {
		return fmt.Sprintf("level = %s\nmap = { scale = %s }\n", tomlfile.Quote(path), scale)
	}
	const converted = "%sset.camera.view = \"third\"\n\n[[solid]]\nshape = \"mesh\"\nfile = %s\nscale = %s\nz_up = %v\n"
	return fmt.Sprintf(converted, spawnEntry(opened).source(), tomlfile.Quote(path), scale, options.ZUp)
}
