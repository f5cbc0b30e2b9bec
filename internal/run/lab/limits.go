package lab

import "errors"

// Limits says what cannot be done with a page, by giving the reason. What is nil can be done.
// Ask it, and not which kind of source the page has: a new kind then needs only one more value here.
type Limits struct {
	EditLevel   error
	ChangePanes error
	// Rerun is playing the page from its start, under other settings or for other players.
	Rerun error
	// TakeOver is steering the character.
	TakeOver error
}

var (
	onlineLimits = Limits{
		EditLevel:   errors.New("a network game's level cannot change; open it on its own to edit it"),
		ChangePanes: errors.New("a network game has one pane"),
		Rerun:       errors.New("this is a network game, which cannot start again; open its level on its own"),
	}
	recordingLimits = Limits{
		EditLevel:   errors.New("a recording's level cannot change; save it as a scenario, and edit that"),
		ChangePanes: errors.New("a recording keeps the panes that it was made with; save it as a lab, and change that"),
		Rerun:       errors.New("this is a recording; `sandbox replay --scenario OUT.toml` makes a scenario of it"),
	}
	captureLimits = Limits{
		EditLevel:   errors.New("a capture only replays another game, so its level cannot change; open a level on its own to edit it"),
		ChangePanes: errors.New("a capture has two panes: as it was, and with the remedy"),
		Rerun:       errors.New("this is a capture, which no setting changes; name a level or a scenario"),
		TakeOver:    errors.New("this shows a capture, and simulates nothing"),
	}
)

// Limits returns what cannot be done with the page.
func (p *Page) Limits() Limits {
	switch {
	case p.Online != nil:
		return onlineLimits
	case p.Recording != nil:
		return recordingLimits
	case p.Capture != nil:
		return captureLimits
	}
	return Limits{}
}
