package workspace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// Kept is the user's work as it is stored from one start to the next, in JSON.
type Kept struct {
	Format int `json:"format"`
	// Own is the user's own lab or level, if that was open.
	Own *KeptLab `json:"own,omitempty"`
	// Link is the open page's, by which a browser tells a reload from someone else's link.
	Link string `json:"link,omitempty"`
	// File is what the settings file had, so that a change made to it since can win over an edit.
	File    []keptChange `json:"file,omitempty"`
	Carried keptTuning   `json:"carried,omitzero"`
	Pages   []keptPage   `json:"pages,omitempty"`
}

// KeptLab is how to open one of the user's files again.
type KeptLab struct {
	Path  string  `json:"path"`
	Page  int     `json:"page"`
	Scale float64 `json:"scale,omitempty"`
	ZUp   bool    `json:"z_up,omitempty"`
}

type keptPage struct {
	Lab     string           `json:"lab"`
	Page    int              `json:"page"`
	Caption string           `json:"caption,omitempty"`
	Panes   []keptPane       `json:"panes"`
	Level   []levelfile.Edit `json:"level,omitempty"`
}

type keptPane struct {
	ID     int    `json:"id"`
	Origin int    `json:"origin"`
	Title  string `json:"title,omitempty"`
	keptTuning
}

type keptTuning struct {
	Edits  []keptChange `json:"edits,omitempty"`
	Preset *keptPreset  `json:"preset,omitempty"`
	Tweaks []keptPreset `json:"tweaks,omitempty"`
}

type keptPreset struct {
	Name    string       `json:"name"`
	Path    string       `json:"path,omitempty"`
	Changes []keptChange `json:"changes"`
}

// A keptChange has its value as TOML.
type keptChange struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

const keptFormat = 1

// restoredPlace marks an edit from an earlier start. A flag given at this start is newer, and wins over it.
var restoredPlace = tomlfile.Place{File: "your kept workspace"}

// Kept returns the user's work, for storing.
func (w Workspace) Kept() Kept {
	k := w.work()
	k.File = keepLayer(config.Differences(new(config.Resolve(w.sources.File))))
	if l := w.Lab(); l.IsBuiltIn() {
		k.Link = w.Link()
	} else {
		k.Own = &KeptLab{Path: l.ID(), Page: w.open.Page, Scale: l.Options.Scale, ZUp: l.Options.ZUp}
	}
	return k
}

// HasSameWork reports whether the user has made the same of two revisions, wherever they are open.
func (w Workspace) HasSameWork(other Workspace) bool {
	return reflect.DeepEqual(w.work(), other.work())
}

// work returns the user's edits, panes and words.
func (w Workspace) work() Kept {
	k := Kept{Format: keptFormat, Carried: keepTuning(w.carried)}
	for _, c := range w.made {
		page := keptPage{Lab: c.Lab, Page: c.Page, Caption: c.caption, Level: c.level.edits}
		for _, v := range c.variants {
			page.Panes = append(page.Panes, keptPane{v.id, v.origin, v.title, keepTuning(v.tuning)})
		}
		k.Pages = append(k.Pages, page)
	}
	slices.SortFunc(k.Pages, func(a, b keptPage) int { return cmp.Or(cmp.Compare(a.Lab, b.Lab), a.Page-b.Page) })
	return k
}

func keepTuning(t tuning) keptTuning {
	k := keptTuning{Edits: keepLayer(t.edits)}
	if t.preset.Name != "" {
		k.Preset = &keptPreset{t.preset.Name, t.preset.Path, keepLayer(t.preset.Layer)}
	}
	for _, tw := range t.tweaks {
		k.Tweaks = append(k.Tweaks, keptPreset{Name: tw.preset, Changes: keepLayer(tw.changes)})
	}
	return k
}

func keepLayer(layer config.Layer) (kept []keptChange) {
	for _, f := range config.Fields {
		if value, isSet := layer.Value(f); isSet {
			value = f.Absolute(value) // since the next start may be in another folder
			kept = append(kept, keptChange{f.Key, f.Format(value)})
		}
	}
	return kept
}

// Encode returns the work's file.
func (k Kept) Encode() []byte {
	data, _ := json.MarshalIndent(k, "", "  ") // it has only text and finite numbers
	return append(data, '\n')
}

// DecodeKept reads what Encode wrote.
func DecodeKept(data []byte) (k Kept, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&k)
	switch {
	case k.Format > keptFormat:
		return Kept{}, errors.New("a newer Footfall wrote it")
	case err != nil:
		return Kept{}, err
	case k.Format != keptFormat || decoder.More():
		return Kept{}, errors.New("it is not a workspace")
	}
	_, _, err = k.read()
	return k, err
}

// Restore returns the workspace with some kept work in place of its own.
func (w Workspace) Restore(k Kept) (Workspace, error) {
	restored, file, err := k.read()
	if err != nil {
		return w, err
	}
	sources := w.sources
	w.carried = restored.carried
	w.made = restored.made
	for _, l := range w.labs {
		w = w.WithLab(l)
	}
	w.sources.File = file
	return w.WithSources(sources), nil
}

// read returns a workspace that has the work and nothing else, and what the settings file had.
func (k Kept) read() (w Workspace, file config.Layer, err error) {
	var r keptReader
	file = r.layer(k.File)
	w.carried = r.tuning(k.Carried)
	for _, page := range k.Pages {
		c := comparison{Place: Place{page.Lab, page.Page}, caption: tomlfile.Printable(page.Caption)}
		c.level.edits = page.Level
		for _, p := range page.Panes {
			c.variants = append(c.variants, variant{id: p.ID, origin: p.Origin, title: tomlfile.Printable(p.Title), tuning: r.tuning(p.keptTuning)})
		}
		negative := func(v variant) bool { return min(v.id, v.origin) < 0 }
		if len(c.variants) == 0 || len(c.variants) > lab.MaxPanes || c.Page < 0 || slices.ContainsFunc(c.variants, negative) {
			r.err = fmt.Errorf("the panes of %s are impossible", tomlfile.Printable(page.Lab))
		}
		w.made = append(w.made, c)
	}
	return w, file, r.err
}

// A keptReader remembers any mistake that it meets.
type keptReader struct{ err error }

func (r *keptReader) tuning(k keptTuning) tuning {
	t := tuning{edits: r.layer(k.Edits)}
	if k.Preset != nil {
		t.preset = preset.Preset{Name: tomlfile.Printable(k.Preset.Name), Path: k.Preset.Path, Layer: r.layer(k.Preset.Changes)}
	}
	for _, tw := range k.Tweaks {
		t.tweaks = append(t.tweaks, tweak{tw.Name, r.layer(tw.Changes)})
	}
	return t
}

func (r *keptReader) layer(kept []keptChange) (layer config.Layer) {
	for _, c := range kept {
		f, err := config.Find(c.Key)
		if err != nil {
			r.err = fmt.Errorf("it has the unknown setting %q", c.Key)
			continue
		}
		value, err := f.Parse(c.Value)
		if err != nil {
			r.err = fmt.Errorf("%s: %w", f.Key, err)
		}
		layer = append(layer, config.Change{Field: f, Value: value, Place: restoredPlace})
	}
	return layer
}

// Merge returns stored work with the changes that one window has made, from before to after.
// So two windows that are open at once each keep what they did.
func (k Kept) Merge(before, after Kept) Kept {
	merged := after
	merged.Carried.Edits = mergeLists(k.Carried.Edits, before.Carried.Edits, after.Carried.Edits, func(c keptChange) string { return c.Key })
	if reflect.DeepEqual(before.Carried.Preset, after.Carried.Preset) {
		merged.Carried.Preset = k.Carried.Preset
	}
	merged.Carried.Tweaks = mergeLists(k.Carried.Tweaks, before.Carried.Tweaks, after.Carried.Tweaks, func(p keptPreset) string { return p.Name })
	merged.Pages = mergeLists(k.Pages, before.Pages, after.Pages, func(p keptPage) string { return fmt.Sprint(p.Page, ":", p.Lab) })
	return merged
}

// mergeLists returns a stored list with each entry that differs between before and after as it is in after.
func mergeLists[T keptChange | keptPreset | keptPage](stored, before, after []T, keyOf func(T) string) (merged []T) {
	find := func(list []T, key string) *T {
		if i := slices.IndexFunc(list, func(entry T) bool { return keyOf(entry) == key }); i >= 0 {
			return &list[i]
		}
		return nil
	}
	changed := func(entry T) bool { return !reflect.DeepEqual(find(before, keyOf(entry)), find(after, keyOf(entry))) }
	for _, entry := range stored {
		if !changed(entry) {
			merged = append(merged, entry)
		}
	}
	for _, entry := range after {
		if changed(entry) {
			merged = append(merged, entry)
		}
	}
	return merged
}
