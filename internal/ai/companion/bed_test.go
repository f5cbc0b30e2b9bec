package companion_test

import (
	"math"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// A bed is a script's world with its player and companion, stepped by hand.
type bed struct {
	*engine.World
	controller *movement.Controller
	player     *engine.Character
	follower   *companion.Companion
	// What the companion has done so far.
	ways             map[nav.Way]bool
	crouched, jumped bool
	rode             map[string]bool
}

func parse(t testing.TB, text string) *script.Script {
	t.Helper()
	doc, err := tomlfile.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	root := doc.Root()
	s := script.Read(root, script.NewLoader(levelfile.Options{}))
	root.Done()
	if doc.Problems.Err() != nil {
		t.Fatal(doc.Problems.Err())
	}
	return s
}

func start(s *script.Script) *bed {
	set := config.Resolve(s.Set)
	b := &bed{controller: movement.NewController(set.Settings), ways: map[nav.Way]bool{}, rode: map[string]bool{}}
	*fault.Of(b.controller) = set.Faults
	b.World = engine.NewWorld(s.Level, b.controller, set.Tick)
	streaming.Of(b.World).Settings = set.Stream
	b.player = b.Spawn(s.Log(set.Seed).Reader())
	b.follower = companion.Spawn(b.World, b.controller, b.player)
	return b
}

func (b *bed) gap() float64 { return b.player.State.Feet().Dist(b.follower.State.Feet()) }

func (b *bed) run(seconds float64, each ...func()) {
	for end := b.Time() + seconds; b.Time() < end-1e-9 && streaming.Of(b.World).Audit.Caught == nil; {
		b.Step()
		s := &b.follower.State
		if path := b.follower.Path(); len(path) > 0 {
			b.ways[path[0].Way] = true
		}
		if ground, ok := s.Ground(); ok && b.Describe(ground.Solid) != nil {
			b.rode[b.Describe(ground.Solid).Name] = true
		}
		b.crouched = b.crouched || s.Tags().Has(movement.TagCrouching)
		b.jumped = b.jumped || b.follower.Character.Command.Buttons.Has(movement.Jump)
		for _, f := range each {
			f()
		}
	}
}

// arrives runs until the companion has rested for two seconds, and reports whether that was beside the player.
func (b *bed) arrives(seconds float64) bool {
	rested := 0.0
	for end := b.Time() + seconds; b.Time() < end && rested < 2; rested += 0.25 {
		b.run(0.25, func() {
			if b.follower.Doing != companion.Resting {
				rested = 0
			}
		})
	}
	return rested >= 2 && b.gap() >= 0.6 && b.gap() <= 3.5
}

// byGraph fails the test unless the companion gets to the player with no trail and no rejoining.
func (b *bed) byGraph(t *testing.T, seconds float64) {
	t.Helper()
	from := b.follower.State.Feet()
	arrived := b.arrives(seconds)
	counts := b.follower.Counts
	if !arrived || counts.Rejoins > 0 || counts.TrailSeconds > 0 || b.follower.State.Cuts() > 0 {
		t.Errorf("from %.2f to %.2f: it is %v at %.2f after %.1f s; %+v", from, b.player.State.Feet(), b.follower.Doing, b.follower.State.Feet(), b.Time(), counts)
	}
}

func level(v geom.Vec) float64 { return math.Hypot(v.X, v.Z) }
