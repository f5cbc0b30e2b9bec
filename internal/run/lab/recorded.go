package lab

import (
	"cmp"
	"fmt"
	"math"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
)

// openRecording returns a recording as a lab of one page. Each pane has the view that it was saved in.
func openRecording(path string) (*Lab, error) {
	r, err := recording.Open(path)
	if err != nil {
		return nil, err
	}
	_, end := r.Span()
	l := single(&scenario.Scenario{Script: &script.Script{Level: r.Level, Parts: r.Parts, Input: r.Input, Seconds: max(end, 0.001)}, File: path})
	page := l.Pages[0]
	page.Recording = r
	page.Panes = nil
	page.Title = r.Title
	page.Caption = "A recording, shown from the states in its file. Drag the timeline to scrub, and move to play on from any point."
	if r.CutShort {
		l.Notes = []string{fmt.Sprintf("%s is cut short; it opens up to its last whole part, at %.2f s", tomlfile.Printable(path), end)}
	}
	for _, p := range r.Runs {
		// The user's folders may lack its module and cues, and the history has their numbers and tags.
		set := config.Capture(p.History.Settings.InForce(math.MaxInt), func(f *config.Field) bool {
			return f.Scope != config.Window && (f.Kind != config.Choice || f.Choices != nil)
		})
		page.Panes = append(page.Panes, PaneSpec{Title: cmp.Or(p.Title, untitled(p.History.Rules.InForce(0))), Set: set})
	}
	return l, nil
}
