package workspace

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// Link returns the open page and the user's changes to it as the end of an address. What belongs to
// one pane has its letter in front: lab=tick:2&tick.rate=30&b.tick.smoothing=none&b.title=Raw.
func (w Workspace) Link() string {
	parts := []string{"lab=" + w.open.Lab}
	if w.open.Page > 0 {
		parts[0] += fmt.Sprint(":", w.open.Page+1)
	}
	// The settings are given as changes to what the rest of the link makes of the page.
	words, base := w.linkedWords()
	parts = append(parts, words...)
	var changes []config.Layer
	for pane := range w.Page().Panes {
		stack := base.Stack(pane)
		differences := config.Differences(new(w.Settings(pane)), stack.Under, stack.Over)
		changes = append(changes, slices.DeleteFunc(differences, func(c config.Change) bool { return c.Field.NamesOwnModel(c.Value) }))
	}
	for _, f := range config.Fields {
		if !slices.ContainsFunc(changes, func(l config.Layer) bool { return l.Has(f) }) {
			continue
		}
		values := w.valuesOf(f)
		if len(slices.Compact(slices.Clone(values))) == 1 {
			parts = append(parts, linkPart(f, values[0]))
			continue
		}
		for pane := range changes {
			if changes[pane].Has(f) {
				parts = append(parts, letterOf(pane)+"."+linkPart(f, values[pane]))
			}
		}
	}
	return strings.Join(parts, "&")
}

func letterOf(pane int) string { return strings.ToLower(lab.Letter(pane)) }

// linkedWords returns the parts of a link that are not settings, and the workspace that those alone would give.
func (w Workspace) linkedWords() (parts []string, base Workspace) {
	c := w.comparison()
	base = w.Untuned()
	if c.hasOwnPanes(w.pageAsRead()) {
		var origins []string
		for _, v := range c.variants {
			origins = append(origins, letterOf(v.origin))
		}
		parts = append(parts, "panes="+strings.Join(origins, ","))
	}
	if len(c.level.edits) > 0 {
		parts = append(parts, "level="+w.linkedLevel())
	}
	if c.caption != "" {
		parts = append(parts, "caption="+escapeWords(c.caption))
	}
	for pane, v := range c.variants {
		if v.title != "" {
			parts = append(parts, letterOf(pane)+".title="+escapeWords(v.title))
		}
		if chosen, _ := w.Preset(Scope(pane)); chosen.Name != "" && chosen.Path == "" { // one of the user's own travels as its values
			parts = append(parts, letterOf(pane)+".preset="+chosen.Name)
			base = base.withTuning(pane, tuning{preset: chosen})
		}
	}
	return parts, base
}

// escapeWords leaves nothing that would end a link, or a part of one.
func escapeWords(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// linkPart writes a value as loosely as --set allows, since a chat program ends a link at a quote or a bracket.
func linkPart(f *config.Field, value config.Value) string {
	text := strings.NewReplacer(`"`, "", "[", "", "]", "", ", ", ",").Replace(f.Format(value))
	return f.Key + "=" + strings.ReplaceAll(url.PathEscape(text), "%2C", ",")
}

// A linkedPair is one part of a link.
type linkedPair struct {
	scope      Scope
	key, value string
}

// A linkedChange is one setting that a link asks for.
type linkedChange struct {
	config.Change
	scope Scope
}

// FollowLink returns the workspace with a page as a Link had it. The user's work on other pages
// stays as it is. Each part of the link that is wrong is left out, and returned as a problem.
func (w Workspace) FollowLink(link string) (followed Workspace, problems []error) {
	note := func(err error) {
		if err != nil {
			problems = append(problems, err)
		}
	}
	pairs := splitLink(link, note)
	// The page is first made without the user's edits to all panes. Those are then put back, under edits that keep the page as it was made.
	made := w.openLinked(pairs, note)
	made.carried = tuning{}
	made = made.withLinkedPanes(pairs, note)
	var changes []linkedChange
	for _, pair := range pairs {
		var err error
		switch {
		case pair.key == "lab" || pair.key == "panes":
		case int(pair.scope) >= len(made.Page().Panes):
			err = fmt.Errorf("%s: this page has no pane %s; its last is %s", pair.key, lab.Letter(int(pair.scope)), lab.Letter(len(made.Page().Panes)-1))
		case pair.key == "level":
			made, err = made.withLinkedLevel(pair.value)
		case pair.key == "caption" || pair.key == "title" || pair.key == "preset":
			made, err = made.withLinkedWords(pair)
		default:
			changes, err = appendLinked(changes, pair)
		}
		note(err)
	}
	made = made.withValidChanges(changes, note)

	followed = made
	followed.carried = w.carried
	for pane := range made.Page().Panes {
		settings := made.Settings(pane)
		settings.CopyWindow(new(followed.Settings(pane)))
		followed = followed.withSettings(pane, &settings)
	}
	for _, c := range changes {
		if c.Field.Scope == config.Window {
			followed = followed.Set(AllPanes, c.Change)
		}
	}
	return followed, problems
}

func splitLink(link string, note func(error)) (pairs []linkedPair) {
	for part := range strings.FieldsFuncSeq(link, func(r rune) bool { return r == '&' }) {
		if plain, err := url.PathUnescape(part); err == nil {
			part = plain
		}
		key, value, paired := strings.Cut(part, "=")
		if !paired {
			note(fmt.Errorf("%q has no value; write it as key=value, such as lab=tick or tick.rate=30", part))
			continue
		}
		pair := linkedPair{AllPanes, strings.ToLower(key), value}
		if letter, rest, _ := strings.Cut(pair.key, "."); len(letter) == 1 && "a" <= letter && letter <= "z" {
			pair = linkedPair{Scope(letter[0] - 'a'), rest, value}
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// openLinked opens the page that NAME:PAGE means, or the nearest that exists.
func (w Workspace) openLinked(pairs []linkedPair, note func(error)) Workspace {
	l, page := w.labs[0], 0
	for _, pair := range pairs {
		if pair.key != "lab" {
			continue
		}
		var err error
		_, page, err = lab.Find(pair.value)
		if err != nil {
			note(errors.New(strings.TrimPrefix(err.Error(), "--lab: ")))
		}
		name, _, _ := strings.Cut(pair.value, ":")
		l = w.LabWith(strings.ToLower(strings.TrimSpace(name)))
		if l == nil || !l.IsBuiltIn() {
			l, page = w.labs[0], 0
		}
	}
	return w.Open(l, page)
}

// withLinkedPanes gives the open page its own panes, or those that a link lists by the letters of the ones that they began as.
func (w Workspace) withLinkedPanes(pairs []linkedPair, note func(error)) Workspace {
	read := w.pageAsRead()
	c := asRead(w.open, read)
	for _, pair := range pairs {
		if pair.key != "panes" {
			continue
		}
		var variants []variant
		for i, letter := range strings.Split(strings.ToLower(pair.value), ",") {
			origin, isPane := config.Ghost(letter).Pane()
			if !isPane || origin >= len(read.Panes) || i >= lab.MaxPanes {
				note(fmt.Errorf("panes: %q is not a list of up to %d of this page's panes; write it as a,b,a", pair.value, lab.MaxPanes))
				return w.withComparison(c)
			}
			v := variant{id: origin, origin: origin}
			if i > 0 && origin <= variants[i-1].id {
				v.id = len(read.Panes) + i
			}
			variants = append(variants, v)
		}
		c.variants = variants
	}
	return w.withComparison(c)
}

func (w Workspace) withLinkedWords(pair linkedPair) (next Workspace, err error) {
	switch pair.key {
	case "caption":
		return w.WithCaption(pair.value)
	case "title":
		return w.Rename(max(int(pair.scope), 0), pair.value)
	}
	chosen, err := preset.Folder("").Load(pair.value)
	if err != nil {
		return w, err
	}
	for pane := range w.Panes(pair.scope) {
		w = w.withTuning(pane, tuning{preset: chosen})
	}
	return w, nil
}

func appendLinked(changes []linkedChange, pair linkedPair) ([]linkedChange, error) {
	f, err := config.Find(pair.key)
	var value config.Value
	switch {
	case err != nil:
		return changes, errors.New(strings.Replace(err.Error(), "`sandbox config`", "the inspector", 1))
	case f.Kind == config.Paths:
		err = errors.New("a link cannot name folders; leave it out")
	case f.Scope == config.Window && pair.scope != AllPanes:
		err = errors.New("this is the whole window's; leave out the pane's letter")
	default:
		value, err = f.Parse(pair.value)
	}
	if err == nil && f.NamesFile(value) {
		err = errors.New("a link cannot name a file; leave it out")
	}
	if err != nil {
		return changes, fmt.Errorf("%s: %w", f.Key, err)
	}
	return append(changes, linkedChange{config.Change{Field: f, Value: value}, pair.scope}), nil
}

// withValidChanges makes all of a link's changes that bring no mistake. They may be right
// only together, as a body's height and radius are, so all are tried first.
func (w Workspace) withValidChanges(changes []linkedChange, note func(error)) Workspace {
	if all := w.withChanges(changes); all.CheckSettings() == nil {
		return all
	}
	var kept []linkedChange
	for _, change := range changes {
		if clash := w.withChanges(append(kept, change)).CheckSettings(); clash != nil {
			note(clash)
		} else {
			kept = append(kept, change)
		}
	}
	return w.withChanges(kept)
}

func (w Workspace) withChanges(changes []linkedChange) Workspace {
	// A module comes before the numbers that it could supply, and all panes before any one.
	rank := func(c linkedChange) int {
		if c.Field.FromModule() {
			return lab.MaxPanes + 1 + int(c.scope)
		}
		return int(c.scope)
	}
	changes = slices.Clone(changes)
	slices.SortStableFunc(changes, func(a, b linkedChange) int { return rank(a) - rank(b) })
	for _, c := range changes {
		for pane := range w.Panes(c.scope) {
			w = w.SetHere(pane, c.Change)
		}
	}
	return w
}
