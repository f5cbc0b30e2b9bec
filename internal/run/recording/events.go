package recording

import (
	"errors"

	"example.com/footfall/collision"
	"example.com/footfall/cues"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
)

// Events and corrections are stored as CBOR maps, under the keys below.

type storedVec struct {
	X float64 `cbor:"X"`
	Y float64 `cbor:"Y"`
	Z float64 `cbor:"Z"`
}

type eventNote struct {
	At    int `cbor:"At"`
	Event struct {
		Time   float64 `cbor:"Time"`
		Player int     `cbor:"Player"`
		Own    bool    `cbor:"Own"`
		Tick   int64   `cbor:"Tick"`
		Start  float64 `cbor:"Start"`
		Use    string  `cbor:"UseName"`
		// UseNumber is what the first release wrote in place of the name.
		UseNumber uint8 `cbor:"Use,omitempty"`
		Cue       struct {
			Tag       string    `cbor:"Tag"`
			At        storedVec `cbor:"At"`
			Up        storedVec `cbor:"Up"`
			Direction storedVec `cbor:"Direction"`
			Strength  float64   `cbor:"Strength"`
		} `cbor:"Event"`
		Played string `cbor:"Played"`
		Missed string `cbor:"Missed"`
	} `cbor:"Value"`
}

func storeEvents(notes history.Notes[frame.Event]) []eventNote {
	stored := make([]eventNote, len(notes))
	for i, note := range notes {
		stored[i].At = note.At
		from, to := &note.Value, &stored[i].Event
		to.Time = from.Time
		to.Player = from.Player
		to.Own = from.Own
		to.Tick = from.Tick
		to.Start = from.Start
		to.Use = string(from.Use)
		to.Cue.Tag = string(from.Cue.Tag)
		to.Cue.At = storedVec(from.Cue.At)
		to.Cue.Up = storedVec(from.Cue.Up)
		to.Cue.Direction = storedVec(from.Cue.Direction)
		to.Cue.Strength = from.Cue.Strength
		to.Played = string(from.Played)
		to.Missed = from.Missed
	}
	return stored
}

// numberedUses is the uses of the first release, by the numbers that it stored.
var numberedUses = [...]cuepack.Use{"footstep", "jump", "land", "dash", "double_jump"}

func addEvents(h *history.History, stored []eventNote) error {
	for _, note := range stored {
		from := &note.Event
		e := frame.Event{
			Time:   from.Time,
			Player: from.Player,
			Own:    from.Own,
			Tick:   from.Tick,
			Start:  from.Start,
			Use:    cuepack.Use(from.Use),
			Cue: cues.Event{
				Tag:       cues.Tag(from.Cue.Tag),
				At:        geom.Vec(from.Cue.At),
				Up:        geom.Vec(from.Cue.Up),
				Direction: geom.Vec(from.Cue.Direction),
				Strength:  from.Cue.Strength,
			},
			Played: cues.Tag(from.Played),
			Missed: from.Missed,
		}
		if e.Use == "" && int(from.UseNumber) < len(numberedUses) {
			e.Use = numberedUses[from.UseNumber]
		}
		possible := e.Use != "" && sane(e.Cue.At, e.Cue.Up, e.Cue.Direction) && e.Cue.Strength >= 0 && e.Cue.Strength < 100
		if !possible || addNote(&h.Events, note.At, e) != nil {
			return errors.New("a cue is impossible")
		}
	}
	return nil
}

type storedCapsule struct {
	A      storedVec `cbor:"A"`
	B      storedVec `cbor:"B"`
	Radius float64   `cbor:"Radius"`
}

func storeCapsule(c collision.Capsule) storedCapsule {
	return storedCapsule{storedVec(c.A), storedVec(c.B), c.Radius}
}

func (c storedCapsule) capsule() collision.Capsule {
	return collision.Capsule{A: geom.Vec(c.A), B: geom.Vec(c.B), Radius: c.Radius}
}

type correctionNote struct {
	At         int `cbor:"At"`
	Correction struct {
		Predicted  storedCapsule `cbor:"Predicted"`
		True       storedCapsule `cbor:"True"`
		Shift      storedVec     `cbor:"Shift"`
		Teleported bool          `cbor:"Teleported"`
		Words      string        `cbor:"Words"`
		Time       float64       `cbor:"Time"`
	} `cbor:"Value"`
}

func storeCorrections(notes history.Notes[frame.Correction]) []correctionNote {
	stored := make([]correctionNote, len(notes))
	for i, note := range notes {
		stored[i].At = note.At
		from, to := &note.Value, &stored[i].Correction
		to.Predicted = storeCapsule(from.Predicted)
		to.True = storeCapsule(from.True)
		to.Shift = storedVec(from.Shift)
		to.Teleported = from.Teleported
		to.Words = from.Words
		to.Time = from.Time
	}
	return stored
}

func addCorrections(h *history.History, stored []correctionNote) error {
	for _, note := range stored {
		from := &note.Correction
		c := frame.Correction{Time: from.Time}
		c.Predicted = from.Predicted.capsule()
		c.True = from.True.capsule()
		c.Shift = geom.Vec(from.Shift)
		c.Teleported = from.Teleported
		c.Words = from.Words
		possible := sane(c.Shift, c.True.A, c.True.B, c.Predicted.A, c.Predicted.B, geom.V(c.Time, c.True.Radius, c.Predicted.Radius))
		if !possible || addNote(&h.Corrections, note.At, c) != nil {
			return errors.New("a correction is impossible")
		}
	}
	return nil
}

// sane reports whether some vectors are finite, and not absurdly long.
func sane(vectors ...geom.Vec) bool {
	sum := 0.0
	for _, v := range vectors {
		sum += v.Len()
	}
	return sum < largestNumber
}
