package lab

import (
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/tuning/config"
)

var smoothingWords = map[engine.Smoothing]string{
	engine.Unsmoothed: "unsmoothed", engine.Interpolate: "interpolated",
	engine.Extrapolate: "extrapolated", engine.Partial: "partial step",
}

// Compared returns the settings that set the page's panes apart, and the way of ticking, which always might.
func (p *Page) Compared() []*config.Field {
	compared := []*config.Field{config.Lookup("tick.policy")}
	for _, spec := range p.Panes {
		for _, c := range spec.Set {
			if !slices.Contains(compared, c.Field) {
				compared = append(compared, c.Field)
			}
		}
	}
	return compared
}

// untitled returns a title for a pane that has none, and no neighbours to differ from.
func untitled(s *config.Settings) string { return describe(s, config.Lookup("tick.policy")) }

// Describe puts some of the settings into a few words, as in "Fixed, IK off".
func Describe(s *config.Settings, fields []*config.Field) string {
	var words []string
	for _, f := range fields {
		if word := describe(s, f); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, ", ")
}

func describe(s *config.Settings, f *config.Field) string {
	value, fixed := f.Get(s), s.Tick.Policy == engine.Fixed
	name := strings.ReplaceAll(f.Name(), "_", " ")
	either := func(condition bool, yes, no string) string {
		if condition {
			return yes
		}
		return no
	}
	switch f.Key {
	case "tick.policy":
		return either(fixed, "Fixed", "Independent")
	case "tick.rate":
		return either(fixed, f.Format(value)+" Hz", "")
	case "tick.smoothing":
		return either(fixed, smoothingWords[s.Tick.Smoothing], "")
	case "frame.rate":
		return either(value.Number > 0, f.Format(value)+" fps", "")
	case "ik.enabled":
		return either(value.On, "IK on", "IK off")
	case "camera.view":
		return map[config.View]string{config.Side: "Side view", config.Top: "Top view", config.Third: "Third person", config.First: "First person"}[s.Camera.View]
	case "net.screen":
		return value.Choice + "'s screen"
	case "mobility.module":
		return value.Choice
	case "camera.follow":
		return value.Choice + " camera"
	}
	if f.Kind == config.Switch {
		return either(value.On, name, "")
	}
	if !strings.Contains(f.Name(), "_") { // one word, such as height, could be of anything
		name = strings.ReplaceAll(f.Section(), "_", " ") + " " + name
	}
	return strings.TrimSpace(name + " " + strings.Trim(f.Format(value), `"`) + " " + f.Range.Unit)
}
