package workspace

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// Link returns the open page and the user's changes to it as the end of an address. A change to
// one pane has its letter in front: lab=tick:2&tick.rate=30&b.tick.smoothing=none.
func (w Workspace) Link() string {
	parts := []string{"lab=" + w.open.Lab}
	if w.open.Page > 0 {
		parts[0] += fmt.Sprint(":", w.open.Page+1)
	}
	var settings []config.Settings
	var changes []config.Layer
	for pane := range w.Page().Panes {
		untouched := w.Untouched().Stack(pane)
		settings = append(settings, w.Settings(pane))
		changes = append(changes, config.Differences(&settings[pane], untouched.Under, untouched.Over))
	}
	for _, f := range config.Fields {
		if !slices.ContainsFunc(changes, func(l config.Layer) bool { return l.Has(f) }) {
			continue
		}
		value := f.Get(&settings[0])
		if !slices.ContainsFunc(settings, func(other config.Settings) bool { return f.Get(&other) != value }) {
			parts = append(parts, linkPart(f, value))
			continue
		}
		for pane := range changes {
			if changes[pane].Has(f) {
				parts = append(parts, strings.ToLower(lab.Letter(pane))+"."+linkPart(f, f.Get(&settings[pane])))
			}
		}
	}
	return strings.Join(parts, "&")
}

// linkPart writes a value as loosely as --set allows, since a chat program ends a link at a quote or a bracket.
func linkPart(f *config.Field, value config.Value) string {
	text := strings.NewReplacer(`"`, "", "[", "", "]", "", ", ", ",").Replace(f.Format(value))
	return f.Key + "=" + strings.ReplaceAll(url.PathEscape(text), "%2C", ",")
}

// A linked is one change that a link asks for.
type linked struct {
	config.Change
	scope Scope
}

// FollowLink returns the workspace as a Link had it, in place of the user's changes.
// It leaves out each part that is wrong, and returns why.
func (w Workspace) FollowLink(link string) (followed Workspace, problems []error) {
	l, page, wanted, problems := w.readLink(link)
	w = w.Untouched().Open(l, page)

	// Changes may be right only together, as a body's height and radius are, so all are tried first.
	if all := w.withLinked(wanted); all.Check() == nil {
		return all, problems
	}
	var kept []linked
	for _, change := range wanted {
		if clash := w.withLinked(append(kept, change)).Check(); clash != nil {
			problems = append(problems, clash)
		} else {
			kept = append(kept, change)
		}
	}
	return w.withLinked(kept), problems
}

func (w Workspace) withLinked(changes []linked) Workspace {
	// A module comes before the numbers that it could supply, and all panes before any one.
	rank := func(c linked) int {
		if c.Field.FromModule() {
			return lab.MaxPanes + 1 + int(c.scope)
		}
		return int(c.scope)
	}
	changes = slices.Clone(changes)
	slices.SortStableFunc(changes, func(a, b linked) int { return rank(a) - rank(b) })
	for _, c := range changes {
		w = w.Set(c.scope, c.Change)
	}
	return w
}

func (w Workspace) readLink(link string) (l *lab.Lab, page int, wanted []linked, problems []error) {
	l = w.labs[0]
	for part := range strings.FieldsFuncSeq(link, func(r rune) bool { return r == '&' }) {
		if plain, err := url.PathUnescape(part); err == nil {
			part = plain
		}
		var err error
		switch key, value, paired := strings.Cut(part, "="); {
		case !paired:
			err = fmt.Errorf("%q has no value; write it as key=value, such as lab=tick or tick.rate=30", part)
		case key == "lab":
			l, page, err = w.linkedLab(value)
		default:
			var change linked
			change, err = readLinked(key, value)
			if err == nil {
				wanted = append(wanted, change)
			}
		}
		if err != nil {
			problems = append(problems, err)
		}
	}

	panes := len(l.Pages[page].Panes)
	wanted = slices.DeleteFunc(wanted, func(c linked) bool {
		if int(c.scope) < panes {
			return false
		}
		problems = append(problems, fmt.Errorf("%s: this page has no pane %s; its last is %s", c.Field.Key, lab.Letter(int(c.scope)), lab.Letter(panes-1)))
		return true
	})
	return l, page, wanted, problems
}

// linkedLab returns the lab and page that NAME:PAGE means. With an error, it returns the nearest that exist.
func (w Workspace) linkedLab(value string) (l *lab.Lab, page int, err error) {
	_, page, err = lab.Find(value)
	if err != nil {
		err = errors.New(strings.TrimPrefix(err.Error(), "--lab: "))
	}
	name, _, _ := strings.Cut(value, ":")
	l = w.labNamed(strings.ToLower(strings.TrimSpace(name)))
	if l == nil || !l.IsBuiltIn() {
		return w.labs[0], 0, err
	}
	return l, page, err
}

func readLinked(key, value string) (c linked, err error) {
	c.scope = AllPanes
	if letter, rest, _ := strings.Cut(strings.ToLower(key), "."); len(letter) == 1 && "a" <= letter && letter <= "z" {
		c.scope = Scope(letter[0] - 'a')
		key = rest
	}
	c.Field, err = config.Find(key)
	switch {
	case err != nil:
		return c, errors.New(strings.Replace(err.Error(), "`sandbox config`", "the inspector", 1))
	case c.Field.Kind == config.Paths:
		err = errors.New("a link cannot name folders; leave it out")
	case c.Field.Scope == config.Window && c.scope != AllPanes:
		err = errors.New("this is the whole window's; leave out the pane's letter")
	default:
		c.Value, err = c.Field.Parse(value)
	}
	if err != nil {
		return c, fmt.Errorf("%s: %w", c.Field.Key, err)
	}
	return c, nil
}
