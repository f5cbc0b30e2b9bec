package history

import (
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Replayer is a world that stands wherever a history says, and takes steps of any length.
type Replayer struct {
	World      *engine.World
	Controller *movement.Controller
	Player     *engine.Character

	ticking          engine.Ticking
	companion        *engine.Character // only where it is checked or drawn
	playerCommand    fixedCommand
	companionCommand fixedCommand
}

// A fixedCommand is a producer that gives the command that it was handed.
type fixedCommand struct{ command movement.Command }

func (f *fixedCommand) Command(*movement.State, float64, float64) movement.Command { return f.command }
func (*fixedCommand) Save(buf []byte) []byte                                       { return buf }
func (*fixedCommand) Restore([]byte)                                               {}

// NewReplayer returns a replayer with a player in it.
func NewReplayer(level *engine.Level) *Replayer {
	return newReplayer(level, engine.Ticking{Policy: engine.Independent})
}

func newReplayer(level *engine.Level, ticking engine.Ticking) *Replayer {
	r := &Replayer{Controller: new(config.Defaults()).NewController(), ticking: ticking}
	r.World = engine.NewWorld(level, r.Controller, ticking)
	streaming.Of(r.World).ManualLayout = true
	r.Player = r.World.Spawn(&r.playerCommand)
	return r
}

func (r *Replayer) addCompanion() {
	r.companion = r.World.Spawn(&r.companionCommand)
	r.companion.Follower = true
}

// Put sets the world as it was after a tick. A state that this release cannot step is
// replaced by one at rest in the same place, and Put then returns false.
func (r *Replayer) Put(h *History, number int) bool {
	tick := h.Ticks.ref(number)
	r.prepare(h, number)
	r.Player.State = tick.Player.State
	whole := h.CanStep(&r.Player.State)
	if !whole {
		in := movement.Input{World: r.World.Solids(), Start: tick.End, End: tick.End}
		r.Player.State = movement.Spawn(r.Controller, in, tick.Feet, r.World.Level().Facing)
	}
	r.World.StartAt(tick.Number, tick.End)
	return whole
}

func (r *Replayer) prepare(h *History, number int) {
	h.Rules.InForce(number).Govern(r.Controller)
	r.World.SetLayout(h.Layouts.InForce(number))
}

// Retake takes one of the history's steps again, from the states that the world has.
func (r *Replayer) Retake(h *History, number int) {
	r.setUpStep(h, number)
	r.World.Frame(h.Ticks.ref(number).End)
}

// setUpStep gives the world the rules, the changes of state and the commands of one of the history's steps.
func (r *Replayer) setUpStep(h *History, number int) {
	tick := h.Ticks.ref(number)
	r.prepare(h, number)
	for _, note := range h.Changes.Of(number) {
		switch change := &note.Value; {
		case !h.CanStep(&change.State):
		case !change.OfCompanion:
			r.Player.State = change.State
		case r.companion != nil:
			r.companion.State = change.State
		}
	}
	if r.World.Time() != tick.Start {
		r.World.StartAt(tick.Number-1, tick.Start)
	}
	r.playerCommand.command = tick.Player.Command
	r.companionCommand.command = tick.Companion.Command
	r.placeBlockers(h, number)
}

// placeBlockers puts the player among the other players of one of the history's ticks.
func (r *Replayer) placeBlockers(h *History, number int) {
	r.Player.Others = r.Player.Others[:0]
	for _, blocker := range h.Blockers.Of(number) {
		r.Player.Others = append(r.Player.Others, blocker.Value)
	}
}

// Difference is the first column in which a new run parts from a history.
type Difference struct {
	Tick          int64
	Time          float64
	Field         string // the column's name
	Recorded, Now float64
}

// Leeway is what a verification overlooks. The zero value overlooks nothing, not even a bit.
type Leeway struct {
	// Only, if set, is the columns to compare.
	Only []string
	// Rounding is how far two numbers may be apart.
	Rounding float64
}

func (l Leeway) allows(column string, was, is float64) bool {
	// Adding zero makes -0 and 0 the same bits.
	same := math.Float64bits(was+0) == math.Float64bits(is+0)
	return same || math.Abs(was-is) < l.Rounding || l.Only != nil && !slices.Contains(l.Only, column)
}

// Verify simulates a history again, and returns the first difference, or nil.
func Verify(level *engine.Level, h *History, leeway Leeway) *Difference {
	for loop := range h.Loops() {
		if difference := NewReplayer(level).verify(h, loop, leeway); difference != nil {
			return difference
		}
	}
	return nil
}

func (r *Replayer) verify(h *History, loop Loop, leeway Leeway) *Difference {
	first := loop.FirstTick
	r.Put(h, first)
	if start := h.Ticks.At(first); h.Followed && h.CanStep(&start.Companion.State) {
		r.addCompanion()
		r.companion.State = start.Companion.State
	}
	columns := Columns[frame.Tick]()
	for number := first + 1; number <= loop.LastTick; number++ {
		r.Retake(h, number)
		recorded := h.Ticks.At(number)
		now := recorded
		now.Player.State = r.Player.State
		now.Feet = r.Player.State.Feet()
		if r.companion != nil {
			now.Companion.State = r.companion.State
		}
		if now == recorded {
			continue
		}
		for _, column := range columns {
			was, is := column.Get(&recorded), column.Get(&now)
			if !leeway.allows(column.Name, was, is) {
				return &Difference{recorded.Number, recorded.Time, column.Name, was, is}
			}
		}
	}
	return nil
}
