package app

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// Title names the lab or the file that is shown.
func (a *App) Title() string {
	if len(a.lab.Files) > 0 {
		return tomlfile.Printable(filepath.Base(a.lab.Name))
	}
	return a.lab.Title
}

// Place returns the lab and the index of the page that are shown, and whether --lab would find them.
func (a *App) Place() (name string, page int, builtIn bool) {
	s := a.Session
	if a.blind != nil {
		s = a.blind.home
	}
	return a.lab.Name, max(0, slices.Index(a.lab.Pages, s.Page)), len(a.lab.Files) == 0 && slices.Contains(lab.Names, a.lab.Name)
}

// Link returns the lab, the page and the user's changes as the end of an address. A change to
// one pane has its letter in front: lab=tick:2&tick.rate=30&b.tick.smoothing=none.
func (a *App) Link() string {
	name, page, _ := a.Place()
	parts := []string{"lab=" + name}
	if page > 0 {
		parts[0] += fmt.Sprint(":", page+1)
	}
	s := a.Session
	if a.blind != nil { // or the address would give X away
		s = a.blind.home
	}
	settings, changes := make([]config.Settings, len(s.Panes)), make([]config.Layer, len(s.Panes))
	for i, p := range s.Panes {
		settings[i] = s.SettingsOf(p)
		changes[i] = config.Differences(&settings[i], a.untouched(s.Page, i)...)
	}
	for _, f := range config.Fields {
		value := f.Get(&settings[0])
		shared := !slices.ContainsFunc(settings, func(other config.Settings) bool { return f.Get(&other) != value })
		for i := range changes {
			if !changes[i].Has(f) {
				continue
			} else if shared {
				parts = append(parts, linkPart(f, value))
				break
			}
			parts = append(parts, strings.ToLower(lab.Letter(i))+"."+linkPart(f, f.Get(&settings[i])))
		}
	}
	return strings.Join(parts, "&")
}

// untouched returns the settings of a pane as its lab opens.
func (a *App) untouched(page *lab.Page, pane int) []config.Layer {
	layers := page.Layers(a.sources, pane)
	if slices.Contains(a.lab.Sections, "outcomes") {
		layers = append(layers, config.Layer{{Field: config.Lookup("overlay.arc"), Value: config.Value{On: true}}})
	}
	return layers
}

// linkPart writes a value as loosely as --set allows, since a chat program ends a link at a quote or a bracket.
func linkPart(f *config.Field, value config.Value) string {
	text := strings.NewReplacer(`"`, "", "[", "", "]", "", ", ", ",").Replace(f.Format(value))
	return f.Key + "=" + strings.ReplaceAll(url.PathEscape(text), "%2C", ",")
}

// A linked is one change that a link asks for.
type linked struct {
	config.Change
	pane int
}

// Follow shows what a Link held, in place of the user's changes. It leaves out any part that is wrong, and says so.
func (a *App) Follow(link string) {
	l, page, wanted, err := a.readLink(link)
	a.tuning = nil
	a.open(l, page)
	if a.checkLinked(wanted) != nil { // they may be right only together, so all were tried first
		var kept []linked
		for _, w := range wanted {
			if clash := a.checkLinked(append(kept, w)); clash != nil {
				err = errors.Join(err, clash)
			} else {
				kept = append(kept, w)
			}
		}
		wanted = kept
	}
	for _, w := range wanted {
		if w.pane == allPanes && w.Field.Key != "net.role" { // as set has it
			a.tuning = append(a.tuning.Without(w.Field), w.Change)
		}
	}
	// Not through Edit, which would run each pane with the first few changes alone.
	for i, p := range a.Session.Panes {
		for _, c := range layerFor(wanted, i) {
			p.Edits = append(p.Edits.Without(c.Field), c)
		}
	}
	a.Session.Restart()
	if a.notice = (notice{}); err != nil {
		sentences := strings.NewReplacer("?\n", "? ", "\n", ". ")
		text := strings.ReplaceAll(err.Error(), "\n"+inLink+": ", "\nAlso ")
		a.Complain(errors.New(sentences.Replace(tomlfile.PrintableLines(text))))
		a.notice.left *= 2
	}
}

func layerFor(wanted []linked, pane int) (layer config.Layer) {
	for _, scope := range [...]int{allPanes, pane} {
		for _, w := range wanted {
			if w.pane == scope {
				layer = append(layer.Without(w.Field), w.Change)
			}
		}
	}
	return layer
}

func (a *App) checkLinked(wanted []linked) error {
	for i := range a.Session.Panes {
		if err := config.Check(append(a.Session.Page.Layers(a.sources, i), layerFor(wanted, i))...); err != nil {
			return err
		}
	}
	return nil
}

const inLink = "Ignored in the link"

func (a *App) readLink(link string) (l *lab.Lab, page int, wanted []linked, err error) {
	l = a.labs[0]
	fail := func(problem error) {
		err = errors.Join(err, fmt.Errorf("%s: %s", inLink, strings.TrimPrefix(problem.Error(), "--lab: ")))
	}
	for part := range strings.FieldsFuncSeq(link, func(r rune) bool { return r == '&' }) {
		if plain, notEscaped := url.PathUnescape(part); notEscaped == nil {
			part = plain
		}
		switch key, value, paired := strings.Cut(part, "="); {
		case !paired:
			fail(fmt.Errorf("%q has no value; write it as key=value, such as lab=tick or tick.rate=30", part))
		case key == "lab":
			var problem error
			if l, page, problem = a.linkedLab(value); problem != nil {
				fail(problem)
			}
		default:
			if w, problem := readLinked(key, value); problem != nil {
				fail(problem)
			} else {
				wanted = append(wanted, w)
			}
		}
	}
	wanted = slices.DeleteFunc(wanted, func(w linked) bool {
		if w.pane >= len(l.Pages[page].Panes) {
			fail(fmt.Errorf("%s: this page has no pane %s; its last is %s", w.Field.Key, lab.Letter(w.pane), lab.Letter(len(l.Pages[page].Panes)-1)))
		}
		return w.pane >= len(l.Pages[page].Panes)
	})
	return l, page, wanted, err
}

// linkedLab returns the lab and page that NAME:PAGE means. With an error, it returns the nearest that exist.
func (a *App) linkedLab(value string) (l *lab.Lab, page int, err error) {
	_, page, err = lab.Find(value)
	name, _, _ := strings.Cut(value, ":")
	at := slices.Index(lab.Names, strings.ToLower(strings.TrimSpace(name)))
	if at < 0 {
		return a.labs[0], 0, err
	}
	return a.labs[at], page, err
}

func readLinked(key, value string) (w linked, err error) {
	w.pane, w.Place.File = allPanes, inLink
	if letter, rest, _ := strings.Cut(strings.ToLower(key), "."); len(letter) == 1 && "a" <= letter && letter <= "z" {
		w.pane, key = int(letter[0]-'a'), rest
	}
	switch w.Field, err = config.Find(key); {
	case err != nil:
		return w, errors.New(strings.Replace(err.Error(), "`sandbox config`", "the inspector", 1))
	case w.Field.Kind == config.Paths:
		err = errors.New("a link cannot name folders; leave it out")
	case w.Field.Scope == config.Window && w.pane != allPanes:
		err = errors.New("this is the whole window's; leave out the pane's letter")
	default:
		w.Value, err = w.Field.Parse(value)
	}
	if err != nil {
		return w, fmt.Errorf("%s: %w", w.Field.Key, err)
	}
	return w, nil
}
