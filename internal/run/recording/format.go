package recording

import (
	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
)

// The header is a file's first part.
type header struct {
	Title   string       `cbor:"title"`
	Level   [][]byte     `cbor:"level"`
	Columns columns      `cbor:"columns"`
	Panes   []paneHeader `cbor:"panes"`
	// Models is the user's own characters that the panes show.
	Models []rigfile.Bundle `cbor:"models,omitempty"`
}

// columns names the fields of each kind of table.
type columns struct {
	Input    []string `cbor:"input"`
	Ticks    []string `cbor:"ticks"`
	Changes  []string `cbor:"changes"`
	Blockers []string `cbor:"blockers"`
	Frames   []string `cbor:"frames"`
	Others   []string `cbor:"others"`
}

type layouts struct {
	input    layout[engine.Sample]
	ticks    layout[frame.Tick]
	changes  layout[history.Change]
	blockers layout[collision.Capsule]
	frames   layout[history.FrameRecord]
	others   layout[history.OtherRecord]
}

func (c *columns) layouts() *layouts {
	return &layouts{
		layoutOf[engine.Sample](c.Input), layoutOf[frame.Tick](c.Ticks), layoutOf[history.Change](c.Changes),
		layoutOf[collision.Capsule](c.Blockers), layoutOf[history.FrameRecord](c.Frames), layoutOf[history.OtherRecord](c.Others),
	}
}

type paneHeader struct {
	Title      string `cbor:"title"`
	Linked     bool   `cbor:"linked"`
	Followed   bool   `cbor:"followed"`
	Stopped    string `cbor:"stopped,omitempty"`
	FirstTick  int    `cbor:"first_tick"`
	FirstFrame int    `cbor:"first_frame"`
	FirstOther int    `cbor:"first_other"`
}

// reelSeconds is how much each later part holds, and so the most that a cut loses beyond its own place.
const reelSeconds = 0.5

// A reel is every later part.
type reel struct {
	Input table      `cbor:"input"`
	Panes []paneReel `cbor:"panes"`
	Last  bool       `cbor:"last,omitempty"`
}

type paneReel struct {
	Ticks    table      `cbor:"ticks"`
	Rules    []revision `cbor:"rules,omitempty"`
	Layouts  []loaded   `cbor:"layouts,omitempty"`
	Changes  table      `cbor:"changes"`
	Blockers table      `cbor:"blockers"`

	Frames      table            `cbor:"frames"`
	Others      table            `cbor:"others"`
	Settings    []revision       `cbor:"settings,omitempty"`
	Scenery     []loaded         `cbor:"scenery,omitempty"`
	Events      []eventNote      `cbor:"cues,omitempty"`
	Corrections []correctionNote `cbor:"corrections,omitempty"`
}

// A revision is the settings that differ from the one before. The first has them all.
type revision struct {
	At  int       `cbor:"at"`
	Set []setting `cbor:"set"`
}

type setting struct {
	Key    string      `cbor:"key"`
	Number float64     `cbor:"number,omitempty"`
	On     bool        `cbor:"on,omitempty"`
	Choice string      `cbor:"choice,omitempty"`
	Vec    *[3]float64 `cbor:"vec,omitempty"`
}

// loaded is an engine.Layout's bytes.
type loaded struct {
	At     int    `cbor:"at"`
	Layout []byte `cbor:"layout"`
}
