package movement_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

const roomSize = 12.0

// randomRoom is a closed room with thin walls, turned any way, and full of anything.
func randomRoom(r testbed.Random) (*testbed.Bed, geom.Transform) {
	room := geom.Transform{At: r.Vec(-500, 500), Rotation: r.Rotation()}
	var solids []collision.Solid
	for _, axis := range []geom.Vec{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}} {
		size := v(1, 1, 1).Flatten(axis).Scale(roomSize+1).AddScaled(axis, 0.02*axis.Dot(v(1, 1, 1)))
		solids = append(solids, collision.Solid{Shape: collision.Box(size), Place: geom.Transform{At: room.ToWorld(axis.Scale(roomSize / 2)), Rotation: room.Rotation}})
	}
	for range 5 + r.IntN(25) {
		at := r.Vec(-roomSize/2, roomSize/2)
		at.Y = r.Between(-roomSize/2, 0)
		s := collision.Solid{Shape: r.Shape(), Place: geom.Transform{At: room.ToWorld(at), Rotation: room.Rotation}}
		switch r.IntN(10) {
		case 0:
			s.Travel, s.Period = r.Vec(-4, 4), r.Between(1, 6)
		case 1:
			s.Spin = r.Vec(-120, 120)
		case 2:
			s.Belt = r.Vec(-3, 3)
		case 3, 4, 5, 6:
			s.Place.Rotation = r.Rotation()
		}
		solids = append(solids, s)
	}
	b := testbed.New(solids...)
	b.Rate = []float64{5, 20, 60, 60, 144}[r.IntN(5)]
	b.Settings.Gravity.Direction = room.Rotation.Apply(v(0, -1, 0))
	if r.IntN(3) == 0 {
		b.Settings.Gravity.Direction = r.Direction()
	}
	switch r.IntN(4) {
	case 0, 1:
		b.Settings.Gravity.Mode = gravity.Probes
		b.Settings.Gravity.Predictive = r.IntN(2) == 0
		b.Settings.Probes.TwoStage = r.IntN(2) == 0
	case 2:
		for range 1 + r.IntN(3) {
			b.Map.Fields = append(b.Map.Fields, gravity.Field{
				Shape: []gravity.FieldShape{gravity.Uniform, gravity.Point, gravity.Line, gravity.Ring, gravity.Disc, gravity.Box}[r.IntN(6)],
				Place: geom.Transform{At: room.ToWorld(r.Vec(-5, 5)), Rotation: r.Rotation()}, Size: r.Vec(1, 6), Direction: r.Direction(),
				Length: 3, Radius: 2, Range: r.Between(0, 12), Strength: r.Between(0, 30), Priority: r.IntN(2), Invert: r.IntN(3) == 0,
			})
		}
	}
	b.Settings.Dash.Charges, b.Settings.DoubleJump.Count = int64(r.IntN(4)), int64(r.IntN(3))
	b.Settings.Body.Radius, b.Settings.Walk.SprintSpeed = r.Between(0.15, 0.55), r.Between(5, 40)
	return b.At(room.ToWorld(v(0, 3, 0))), room
}

// castLimit returns the most casts that gravity may have made in the latest step.
func castLimit(b *testbed.Bed, wasWalking, wasCatching bool) int {
	switch {
	case b.Gravity().Mode() == gravity.Fields:
		return 0
	case wasCatching && b.Gravity().Committed() && b.Gravity().Source() == gravity.Head:
		return 1
	case wasWalking && b.Settings.Gravity.Predictive:
		return 5
	case wasWalking:
		return 2
	}
	return 7
}

var rooms = flag.Int("rooms", 120, "how many random rooms to play in")

// hardSeeds are rooms that a longer search has found faults in.
var hardSeeds = []int{1673, 1975}

func seedsUpTo(count int) []int {
	seeds := make([]int, count)
	for i := range seeds {
		seeds[i] = i
	}
	return seeds
}

func TestRandomPlayKeepsEveryInvariant(t *testing.T) {
	const ticks = 600
	for _, seed := range append(hardSeeds, seedsUpTo(*rooms)...) {
		r := testbed.Seeded(seed)
		b, room := randomRoom(r)
		commands, states := make([]movement.Command, ticks), make([]movement.State, ticks)
		lastDepth := 0.0
		play := func(command movement.Command) (crushed bool) {
			b.Step(command)
			crushed = slices.ContainsFunc(b.Output.Events, func(e movement.Event) bool { return e.Kind == movement.Crushed })
			if crushed {
				b.Teleport(room.ToWorld(v(0, 3, 0)))
			}
			return crushed
		}
		for i, command := 0, r.Command(); i < ticks; i++ {
			if r.IntN(12) == 0 {
				command = r.Command()
			}
			wasWalking, wasCatching := b.Mode() == movement.Walking && b.Count(movement.Crushed) == 0, b.Gravity().Committed()
			crushed := play(command)
			commands[i], states[i] = command, b.State
			middle := room.ToLocal(b.Capsule().A.Lerp(b.Capsule().B, 0.5))
			depth := b.Overlap()
			switch {
			case !b.Feet().Finite() || !b.Velocity().Finite() || !b.Facing().Finite():
				t.Fatalf("seed %d, tick %d: NaN in %+v", seed, i, b.State)
			case max(math.Abs(middle.X), math.Abs(middle.Y), math.Abs(middle.Z)) > roomSize/2:
				t.Fatalf("seed %d, tick %d: out of the room, at %v", seed, i, middle)
			case len(b.Output.Casts) > castLimit(b, wasWalking, wasCatching):
				t.Fatalf("seed %d, tick %d: %d casts", seed, i, len(b.Output.Casts))
			case !crushed && (depth > 0.005 || min(depth, lastDepth) > 0.002):
				t.Fatalf("seed %d, tick %d: %.4f m deep, after %.4f", seed, i, depth, lastDepth)
			}
			lastDepth = depth
		}
		from := r.IntN(ticks - 1)
		b.State = states[from]
		b.Ticks = from + 1
		b.Output = movement.Output{}
		for i := from + 1; i < ticks; i++ {
			play(commands[i])
			if b.State != states[i] {
				t.Fatalf("seed %d: replayed from tick %d, tick %d differs", seed, from, i)
			}
		}
	}
}

func TestWhatAStepGathersChangesNoBit(t *testing.T) {
	for seed := range 30 {
		play := func(layers ...movement.MoverFunc) movement.State {
			r := testbed.Seeded(seed)
			b, _ := randomRoom(r)
			for _, layer := range layers {
				b.AddLayer(layer)
			}
			for range 25 {
				b.Run(12/b.Rate, r.Command())
			}
			return b.State
		}
		want := play()
		for _, reach := range []float64{0, 3 * roomSize} {
			if play(func(b *movement.Body) { b.Regather(reach) }) != want {
				t.Errorf("seed %d: the end differs if all within %v m is gathered", seed, reach)
			}
		}
	}
}

func TestBadCommandsAreHarmless(t *testing.T) {
	b := testbed.New(floor())
	for _, bad := range []float64{math.NaN(), math.Inf(1), 1e300} {
		b.Run(0.2, movement.Command{Stick: movement.Stick{Right: bad}, Heading: bad, Buttons: movement.Aim})
		if !b.Facing().Finite() || !(b.Velocity().Len() <= 5+1e-9) {
			t.Errorf("after %v: facing %v, velocity %v", bad, b.Facing(), b.Velocity())
		}
	}
}

func TestAStepDoesNotAllocate(t *testing.T) {
	r := testbed.Seeded(4)
	b, _ := randomRoom(r)
	b.Events = make([]movement.Event, 0, 1e4)
	for range 2000 { // until the buffers have grown
		b.Step(r.Command())
	}
	if allocs := testing.AllocsPerRun(500, func() { b.Step(r.Command()) }); allocs != 0 {
		t.Errorf("%v allocations a step", allocs)
	}
}

func BenchmarkStep(b *testing.B) {
	bed := testbed.New(floor())
	for i := 0; b.Loop(); i++ {
		bed.Step(pushing(0, float64(i/600%2*2-1), 0))
	}
}

// withMoves turns every move on in a random room, and adds surfaces and zones to it.
func withMoves(r testbed.Random, b *testbed.Bed, room geom.Transform) {
	set := &b.Settings
	set.Wall.SlideSpeed = r.Between(0.5, 4)
	set.Wall.JumpHeight = r.Between(0.5, 2)
	set.Mantle.Height = r.Between(0.5, 3)
	set.Slide.Braking = r.Between(2, 30)
	set.Dash.Aim = movement.AimStick
	set.Dash.Refill = movement.RefillOnLanding
	somewhere := func() geom.Transform {
		place := geom.Transform{At: room.ToWorld(v(r.Between(-5, 5), r.Between(-6, 0), r.Between(-5, 5))), Rotation: room.Rotation}
		if r.IntN(3) == 0 {
			place.Rotation = r.Rotation()
		}
		return place
	}
	for range 4 {
		platform := collision.Solid{Shape: r.Shape(), Place: somewhere(), OneWay: true}
		if r.IntN(2) == 0 {
			platform.Travel, platform.Period = r.Vec(-3, 3), r.Between(1, 6)
		}
		b.World.Add(platform, collision.Solid{Shape: r.Shape(), Place: somewhere(), Grip: r.Between(0.05, 2), Bounce: float64(r.IntN(3))})
	}
	arena := collision.Arena{Spawn: room.ToWorld(v(0, 3, 0)), Facing: room.Rotation.Apply(v(1, 0, 0)), Planar: r.IntN(4) == 0}
	for _, kind := range []collision.ZoneKind{collision.Ladder, collision.Ladder, collision.Ladder, collision.Water, collision.Water} {
		arena.Zones = append(arena.Zones, collision.Zone{Kind: kind, Place: somewhere(), Size: r.Vec(1, 7)})
	}
	arena.Zones = append(arena.Zones,
		collision.Zone{Kind: collision.Hazard, Place: somewhere(), Size: r.Vec(0.01, 2)},
		collision.Zone{Kind: collision.Checkpoint, Place: geom.Transform{At: room.ToWorld(v(2, 3, 0)), Rotation: room.Rotation}, Size: v(2, 2, 2)})
	b.World.SetArena(arena)
	b.At(arena.Spawn)
}

// solidOverlap returns how deep the capsule is in any solid that can push it back. In a plane, one that comes from the side cannot.
func solidOverlap(b *testbed.Bed, across geom.Vec) (depth float64) {
	var q collision.Query
	q.Begin(&b.World, b.Time())
	for _, c := range q.Contacts(nil, b.Capsule(), 0) {
		solid := b.World.Solid(c.Solid)
		fromTheSide := across != (geom.Vec{}) && (solid.Moves() || c.Normal.Flatten(across).Len() < 0.3)
		if !solid.OneWay && !fromTheSide {
			depth = max(depth, c.Depth)
		}
	}
	return depth
}

func TestRandomPlayWithEveryMoveKeepsEveryInvariant(t *testing.T) {
	const ticks = 600
	seen := map[movement.Mode]int{}
	for seed := range *rooms {
		r := testbed.Seeded(seed)
		b, room := randomRoom(r)
		withMoves(r, b, room)
		arena := b.World.Arena()
		var across geom.Vec
		if arena.Planar {
			across = b.Forward().Cross(b.Up())
		}
		play := func(command movement.Command) (crushed bool) {
			b.Step(command)
			crushed = slices.ContainsFunc(b.Output.Events, func(e movement.Event) bool { return e.Kind == movement.Crushed })
			if crushed {
				b.Teleport(arena.Spawn)
			}
			return crushed
		}
		commands, states := make([]movement.Command, ticks), make([]movement.State, ticks)
		var command movement.Command
		for i := range ticks {
			if r.IntN(12) == 0 {
				command = r.Command()
				command.Buttons &^= movement.Fly
				command.Rise = float64(r.IntN(3) - 1)
			}
			crushed := play(command)
			commands[i], states[i] = command, b.State
			seen[b.Mode()]++
			middle := room.ToLocal(b.Center())
			switch depth := solidOverlap(b, across); {
			case !b.Feet().Finite() || !b.Velocity().Finite() || !b.Facing().Finite():
				t.Fatalf("seed %d, tick %d: NaN in %+v", seed, i, b.State)
			case max(math.Abs(middle.X), math.Abs(middle.Y), math.Abs(middle.Z)) > roomSize/2:
				t.Fatalf("seed %d, tick %d: out of the room, at %v", seed, i, middle)
			case !crushed && math.Abs(b.Center().Sub(arena.Spawn).Dot(across)) > 1e-6:
				t.Fatalf("seed %d, tick %d: out of the plane, at %v", seed, i, middle)
			case !crushed && depth > 0.005:
				t.Errorf("seed %d, tick %d: %.4f m deep while %s, planar %v", seed, i, depth, b.ModeName(b.Mode()), arena.Planar)
			}
		}
		from := r.IntN(ticks - 1)
		b.State = states[from]
		b.Ticks = from + 1
		b.Output = movement.Output{}
		for i := from + 1; i < ticks; i++ {
			play(commands[i])
			if b.State != states[i] {
				t.Fatalf("seed %d: replayed from tick %d, tick %d differs", seed, from, i)
			}
		}
	}
	for _, mode := range []movement.Mode{movement.WallSliding, movement.Mantling, movement.Sliding, movement.Climbing, movement.Swimming} {
		if seen[mode] == 0 {
			t.Errorf("no room had mode %d", mode)
		}
	}
}

func TestTheMovesDoNotAllocate(t *testing.T) {
	r := testbed.Seeded(4)
	b, room := randomRoom(r)
	withMoves(r, b, room)
	b.Events = make([]movement.Event, 0, 1e5)
	play := func() {
		command := r.Command()
		command.Rise = r.Between(-1, 1)
		b.Run(10/b.Rate, command)
	}
	for range 300 { // until the buffers have grown
		play()
	}
	if allocs := testing.AllocsPerRun(100, play); allocs != 0 {
		t.Errorf("%v allocations in ten steps", allocs)
	}
}
