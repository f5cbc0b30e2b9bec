package lab

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
)

// Draft is a page that is to become a lab of its own.
type Draft struct {
	// Page gives the level and the script.
	Page           *Page
	Title, Caption string
	Sections       []string
	// Set is what all the panes share.
	Set   config.Layer
	Panes []PaneSpec
}

// scriptKeys are the keys of a page's script. Its expectations are left out, since other settings need not meet them.
var scriptKeys = []string{"seconds", "input", "event", "second_player"}

// scriptText returns a table's script as TOML, with each entry of a list on a line of its own.
func scriptText(t *tomlfile.Table) string {
	var out strings.Builder
	asWritten := func(_, text string) string { return text }
	for _, key := range scriptKeys {
		n := t.Node(key)
		if n == nil {
			continue
		}
		entries, notList := n.List()
		if notList != nil {
			fmt.Fprintf(&out, "%s = %s\n", key, n.Inline(asWritten))
			continue
		}
		fmt.Fprintf(&out, "%s = [\n", key)
		for _, entry := range entries {
			fmt.Fprintf(&out, "  %s,\n", entry.Inline(asWritten))
		}
		out.WriteString("]\n")
	}
	return out.String()
}

// Text returns the lab's file. It names no other, so it opens on any machine.
func (d Draft) Text() ([]byte, error) {
	if d.Page.Capture != nil {
		return nil, errors.New("a capture cannot go inside a lab; keep its own file")
	}
	level, err := levelfile.Standalone(d.Page.Parts)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	pair := func(key, value string) { fmt.Fprintf(&out, "%s = %s\n", key, value) }
	words := func(key, text string) {
		if text != "" {
			pair(key, tomlfile.Quote(text))
		}
	}
	var characters cargo
	settings := func(header string, layer config.Layer) {
		if len(layer) > 0 {
			fmt.Fprintf(&out, "%s\n", header)
		}
		for _, c := range layer {
			value, unread := characters.load(c)
			err = cmp.Or(err, unread)
			pair(c.Field.Key, c.Field.Format(value))
		}
	}

	out.WriteString("# A comparison, saved from Footfall. `sandbox FILE` opens it.\nformat = 1\n")
	words("title", d.Title)
	if len(d.Sections) > 0 {
		pair("sections", `["`+strings.Join(d.Sections, `", "`)+`"]`)
	}
	out.WriteString("\n[[page]]\n")
	words("title", d.Page.Title)
	words("caption", d.Caption)
	out.WriteString(d.Page.script)
	pair("spawn", fmt.Sprintf("{ at = %s, facing = %s }", tomlfile.FormatVec(d.Page.Level.Spawn), tomlfile.FormatVec(d.Page.Level.Facing)))
	out.WriteString(level)
	for _, p := range d.Panes {
		out.WriteString("\n[[page.pane]]\n")
		words("title", p.Title)
		words("preset", p.Preset.Name)
		settings("[page.pane.set]", p.Set)
	}
	settings("\n# What the panes share. It is all written out, so that no settings file can change it.\n[page.set]", d.Set)
	characters.write(&out)
	if len(characters) > 0 && out.Len() > tomlfile.MaxFileSize {
		return nil, errors.New("this level and its characters are too large to go inside a lab; save a recording, which has more room")
	}
	if out.Len() > tomlfile.MaxFileSize {
		return nil, errors.New("this level is too large to go inside a lab; save a recording or a scenario, which keep its meshes apart")
	}
	return out.Bytes(), err
}

// Amendment is changes to one page of a lab's file.
type Amendment struct {
	Page int
	// Caption, unless empty, replaces the page's.
	Caption string
	// Set is changes to the settings that its panes share.
	Set config.Layer
	// Panes is all that the page is to have, in order. Those of its own that are not among them are removed.
	Panes []PaneAmendment
}

// PaneAmendment is changes to one pane.
type PaneAmendment struct {
	// Was is its index in the file, or [NewPane].
	Was int
	// Title, unless empty, replaces the pane's.
	Title string
	// Preset, unless empty, is the name of one to replace the pane's.
	Preset string
	Set    config.Layer
}

// NewPane stands for the index of a pane that the file does not have yet.
const NewPane = -1

// Apply returns a lab's text with the changes made. All else stays as it was written, comments included.
func (a Amendment) Apply(name string, text []byte) ([]byte, error) {
	e := pageEditor{name: name, text: text, page: a.Page}
	if a.Caption != "" {
		e.edit(func(page *tomlfile.Table) []byte { return page.With("caption", tomlfile.Quote(a.Caption)) })
	}
	withSetting := func(c config.Change) func(*tomlfile.Table) []byte {
		return func(t *tomlfile.Table) []byte {
			return t.WithPath(strings.Split("set."+c.Field.Key, "."), c.Field.FormatIn(filepath.Dir(name), c.Value))
		}
	}
	for _, c := range a.Set {
		e.edit(withSetting(c))
	}
	written := 0
	e.edit(func(page *tomlfile.Table) []byte {
		written = len(page.Tables("pane"))
		return e.text
	})
	kept := 0
	for i := written - 1; i >= 0; i-- {
		if slices.ContainsFunc(a.Panes, func(p PaneAmendment) bool { return p.Was == i }) {
			kept++
		} else {
			e.edit(func(page *tomlfile.Table) []byte { return page.WithoutEntry("pane", i) })
		}
	}
	for range len(a.Panes) - kept {
		e.edit(func(page *tomlfile.Table) []byte { return page.WithEntry("pane") })
	}
	for i, p := range a.Panes {
		if p.Title != "" {
			e.editPane(i, func(pane *tomlfile.Table) []byte { return pane.With("title", tomlfile.Quote(p.Title)) })
		}
		if p.Preset != "" {
			e.editPane(i, func(pane *tomlfile.Table) []byte { return pane.With("preset", tomlfile.Quote(p.Preset)) })
		}
		for _, c := range p.Set {
			e.editPane(i, withSetting(c))
		}
	}
	return e.text, e.err
}

// A pageEditor makes one edit after another to a page's text, until one fails.
type pageEditor struct {
	name string
	text []byte
	page int
	err  error
}

func (e *pageEditor) edit(change func(page *tomlfile.Table) []byte) {
	if e.err != nil {
		return
	}
	doc, err := tomlfile.Parse(e.name, e.text)
	if err != nil {
		e.err = err
		return
	}
	if pages := doc.Root().Tables("page"); e.page < len(pages) {
		e.text = change(pages[e.page])
	} else {
		e.err = fmt.Errorf("%s no longer has a page %d", e.name, e.page+1)
	}
}

func (e *pageEditor) editPane(index int, change func(pane *tomlfile.Table) []byte) {
	e.edit(func(page *tomlfile.Table) []byte {
		if panes := page.Tables("pane"); index < len(panes) {
			return change(panes[index])
		}
		e.err = fmt.Errorf("%s: page %d has no pane %s", e.name, e.page+1, Letter(index))
		return e.text
	})
}
