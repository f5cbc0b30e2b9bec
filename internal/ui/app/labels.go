package app

import (
	"strings"

	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/movement"
)

// labels is the screen's texts that seldom change.
type labels struct {
	words    widget.Memo[string, string]
	captions widget.Memo[captionKey, string]
	values   widget.Memo[valueKey, string]
	badges   widget.Memo[valueKey, string]
	choices  widget.Memo[choicesKey, []string]
	tags     widget.Memo[movement.Tags, string]
	outcomes widget.Memo[outcome.Want, string]
	titles   [lab.MaxPanes]title
}

type captionKey struct {
	text    string
	keys    config.Keys
	gamepad config.Gamepad
	padLast bool
}

type valueKey struct {
	field *config.Field
	value config.Value
}

type choicesKey struct {
	field   *config.Field
	library *cuepack.Library
}

type title struct {
	pane     *lab.Pane
	page     *lab.Page
	settings config.Settings
	text     string
}

var spelling = strings.NewReplacer("Ik", "IK", "Fov", "Field of view", " ms", "", " percent", "", "Rtt", "Round trip")

// words turns a name in a file into a label, as in "Sprint speed".
func (a *App) words(name string) string {
	return a.labels.words.Get(name, func() string {
		return spelling.Replace(strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " "))
	})
}

// withLabels fills in each {action} of a caption.
func (a *App) withLabels(caption string) string {
	set := a.lead().Settings()
	return a.labels.captions.Get(captionKey{caption, set.Keys, set.Gamepad, a.devices.PadLast}, func() string {
		var out strings.Builder
		for rest := caption; ; {
			before, inside, _ := strings.Cut(rest, "{")
			name, after, found := strings.Cut(inside, "}")
			if !found {
				return out.String() + rest
			}
			out.WriteString(before + widget.Key(a.label(strings.ToLower(strings.TrimSpace(name)))))
			rest = after
		}
	})
}

func (a *App) valueText(f *config.Field, value config.Value) string {
	return a.labels.values.Get(valueKey{f, value}, func() string { return shown(f, a.asPrinted(f, value)) })
}

// badgeText names a switch as it stands in some settings.
func (a *App) badgeText(f *config.Field, s *config.Settings) string {
	return a.labels.badges.Get(valueKey{f, f.Get(s)}, func() string { return lab.Describe(s, []*config.Field{f}) })
}

func (a *App) outcomeText(kind outcome.Kind, value float64) string {
	return a.labels.outcomes.Get(outcome.Want{Kind: kind, Value: value}, func() string { return kind.Format(outcome.Round(value, 3)) })
}

func (a *App) choicesOf(f *config.Field, s *config.Settings) []string {
	return a.labels.choices.Get(choicesKey{f, s.Library()}, func() []string { return f.ChoicesIn(s) })
}

func (a *App) titleOf(p *lab.Pane) string {
	t := &a.labels.titles[p.Index()]
	if t.pane != p || t.page != a.Session.Page || t.settings != *p.Settings() {
		*t = title{p, a.Session.Page, *p.Settings(), a.Session.Title(p)}
	}
	return t.text
}
