package film

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Stage is a world that stands wherever a film says, and takes steps of any length.
type Stage struct {
	World      *engine.World
	Controller *movement.Controller
	Player     *engine.Character

	companion *engine.Character
	told      [2]told
}

// told is a producer that gives the command it was handed.
type told struct{ command movement.Command }

func (t *told) Command(*movement.State, float64, float64) movement.Command { return t.command }
func (*told) Save(buf []byte) []byte                                       { return buf }
func (*told) Restore([]byte)                                               {}

// NewStage returns a stage with a player on it.
func NewStage(level *engine.Level) *Stage {
	s := &Stage{Controller: movement.NewController(movement.DefaultSettings())}
	s.World = engine.NewWorld(level, s.Controller, engine.Ticking{Policy: engine.Independent})
	s.World.ManualLayout = true
	s.Player = s.World.Spawn(&s.told[0])
	return s
}

func (s *Stage) obey(rules *config.Settings) {
	s.Controller.Settings, *fault.Of(s.Controller) = rules.Settings, rules.Faults
}

// Put sets the stage as it was after a tick. A state that this version cannot step is
// replaced by one at rest in the same place, and Put then returns false.
func (s *Stage) Put(f *Film, tick int) bool {
	t := f.Ticks.At(tick)
	s.obey(f.Rules.InForce(tick))
	s.World.SetLayout(f.Layouts.InForce(tick))
	whole := f.CanStep(&t.Player.State)
	if s.Player.State = t.Player.State; !whole {
		s.Player.State = movement.Spawn(s.Controller, movement.Input{World: s.World.Solids(), Start: t.End, End: t.End}, t.Feet, s.World.Level().Facing)
	}
	s.World.StartAt(t.Number, t.End)
	return whole
}

// Retake takes one of the film's steps again, from the states that the stage has.
func (s *Stage) Retake(f *Film, tick int, t *Tick) {
	s.obey(f.Rules.InForce(tick))
	s.World.SetLayout(f.Layouts.InForce(tick))
	for _, change := range f.Changes.Of(tick) {
		switch c := &change.Value; {
		case !f.CanStep(&c.State):
		case !c.OfCompanion:
			s.Player.State = c.State
		case s.companion != nil:
			s.companion.State = c.State
		}
	}
	if s.World.Time() != t.Start {
		s.World.StartAt(t.Number-1, t.Start)
	}
	s.told = [2]told{{t.Player.Command}, {t.Companion.Command}}
	s.step(f, tick, t.End)
}

func (s *Stage) step(f *Film, tick int, end float64) {
	s.Player.Others = s.Player.Others[:0]
	for _, blocker := range f.Blockers.Of(tick) {
		s.Player.Others = append(s.Player.Others, blocker.Value)
	}
	s.World.Frame(end)
}

// Difference is the first field in which a new run parts from a film.
type Difference struct {
	Tick          int64
	Time          float64
	Field         string
	Recorded, Now float64
}

// Verify simulates the film again, and compares the fields of each state that pass a
// test. It returns nil if all are the same to the bit.
func Verify(level *engine.Level, f *Film, compared func(name string) bool) *Difference {
	s, first := NewStage(level), f.Ticks.First()
	s.Put(f, first)
	if start := f.Ticks.At(first); f.Followed && f.CanStep(&start.Companion.State) {
		s.companion = s.World.Spawn(&s.told[1])
		s.companion.State, s.companion.Follower = start.Companion.State, true
	}
	fields := Fields[Tick]()
	for i := first + 1; i <= f.Ticks.Last(); i++ {
		recorded := f.Ticks.At(i)
		s.Retake(f, i, &recorded)
		now := recorded
		if now.Player.State, now.Feet = s.Player.State, s.Player.State.Feet(); s.companion != nil {
			now.Companion.State = s.companion.State
		}
		if now == recorded {
			continue
		}
		for _, field := range fields {
			if a, b := field.Get(&recorded), field.Get(&now); math.Float64bits(a+0) != math.Float64bits(b+0) && compared(field.Name) {
				return &Difference{recorded.Number, recorded.Time, field.Name, a, b}
			}
		}
	}
	return nil
}
