package levelfile_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/movement"
)

// bedOn stands a character at the spawn of a bare mesh.
func bedOn(level *engine.Level) *testbed.Bed {
	mesh := level.Solids[0].Shape
	return testbed.New(collision.Solid{Shape: collision.Mesh(mesh.Vertices, mesh.Triangles)}).At(level.Spawn)
}

func levelOf(t *testing.T, s soup) *engine.Level {
	folder{"a.obj": s.obj()}.enter(t)
	return mustLoad(t, newLoader(), "a.obj").Level
}

// pierces tells by signed volumes, and so without package collision, whether a segment passes through a mesh.
func pierces(mesh *engine.Shape, from, to geom.Vec) bool {
	way := to.Sub(from)
	return slices.ContainsFunc(mesh.Triangles, func(t [3]int) bool {
		a := mesh.Vertices[t[0]].Sub(from)
		b := mesh.Vertices[t[1]].Sub(from)
		c := mesh.Vertices[t[2]].Sub(from)
		if n := b.Sub(a).Cross(c.Sub(a)); n.Dot(a)*n.Dot(a.Sub(way)) >= 0 || n.Len() < 1e-9 {
			return false
		}
		u := way.Dot(a.Cross(b))
		v := way.Dot(b.Cross(c))
		w := way.Dot(c.Cross(a))
		return min(u, v, w) >= 0 || max(u, v, w) <= 0
	})
}

// canLeave tries each way out for a second, on foot, crouched and jumping, and then puts the character back.
func canLeave(b *testbed.Bed) bool {
	state := b.State
	ticks := b.Ticks
	defer func() { b.State, b.Ticks = state, ticks }()
	for _, buttons := range []movement.Buttons{0, movement.Jump, movement.Crouch} {
		for way := range 8 {
			b.State = state
			b.Ticks = ticks
			b.Step(movement.Command{})
			forward, right := geom.SinCos(45 * float64(way))
			for range int(b.Rate) {
				b.Step(movement.Command{Stick: movement.Stick{Right: right, Forward: forward}, Buttons: buttons})
				if b.Feet().Dist(state.Feet()) > 0.5 {
					return true
				}
			}
		}
	}
	return false
}

// walkAbout plays at random, from the spawn and then from places high over the mesh.
func walkAbout(t *testing.T, level *engine.Level, walkers int) {
	mesh := level.Solids[0].Shape
	b := bedOn(level)
	if b.Mode() != movement.Walking || b.Feet().Dist(level.Spawn) > 0.15 {
		t.Errorf("spawned at %v, it is at %v in mode %v", level.Spawn, b.Feet(), b.Mode())
	}
	bounds := levelfile.Bounds(mesh)
	grounded := 0
	for seed := range walkers {
		r := testbed.Seeded(seed)
		b.Rate = []float64{20, 60, 60, 144}[seed%4]
		b.Ticks = 0
		b.Events = nil
		var command movement.Command
		for tick := range 600 {
			if b.Feet().Y < bounds.Min.Y-2 || tick == 0 && seed > 0 { // over the edge, as it went through nothing
				b.At(geom.V(r.Between(bounds.Min.X, bounds.Max.X), bounds.Max.Y+0.1, r.Between(bounds.Min.Z, bounds.Max.Z)))
			}
			if r.IntN(int(b.Rate/2)) == 0 {
				command = r.Command()
				command.Buttons &^= movement.Fly
			}
			before := b.Capsule()
			b.Step(command)
			switch now := b.Capsule(); {
			case !b.Feet().Finite(), pierces(mesh, before.A, now.A), pierces(mesh, now.A, now.B):
				t.Fatalf("seed %d, tick %d: went through, from %v to %v", seed, tick, before.A, now.A)
			case b.Overlap() > 0.005, b.Count(movement.Crushed) > 0:
				t.Fatalf("seed %d, tick %d: %.4f m deep at %v", seed, tick, b.Overlap(), b.Feet())
			case tick%30 == 0 && !canLeave(b):
				t.Fatalf("seed %d, tick %d: trapped at %v in mode %v", seed, tick, b.Feet(), b.Mode())
			case b.Mode() == movement.Walking:
				grounded++
			}
		}
	}
	if grounded < 60*walkers {
		t.Errorf("only %d ticks were on the ground", grounded)
	}
}

func hills(metres float64, count int, stretch float64) (s soup) {
	vertices, triangles := testbed.Terrain(metres, count)
	for _, t := range triangles {
		s = append(s, [3]geom.Vec{vertices[t[0]], vertices[t[1]], vertices[t[2]]})
	}
	return s.moved(func(v geom.Vec) geom.Vec { return geom.V(v.X, stretch*v.Y, v.Z) })
}

// yard is a floor with blocks, slabs at any angle, and steps.
func yard(r testbed.Random) soup {
	s := tile(-12, -12, 12, 12, 0)
	for i := range 24 {
		place := at(r.Between(-10, 10), r.Between(0, 1.5), r.Between(-10, 10))
		place.Rotation = geom.Turn(geom.Vec{Y: 1}, r.Between(0, 90))
		if i%2 == 0 {
			place.Rotation = r.Rotation()
		}
		s = append(s, block(place, r.Vec(0.05, 4))...)
	}
	for i := range 6 {
		s = append(s, block(at(0.4*float64(i), 0, 0), geom.V(0.4, 0.6*float64(i+1), 3))...)
	}
	return s
}

// crags is ground whose every vertex has its own height, so that it is full of steep pits and creases.
func crags(r testbed.Random) soup {
	heights := map[geom.Vec]float64{}
	return hills(16, 300, 0).moved(func(v geom.Vec) geom.Vec {
		if _, known := heights[v]; !known {
			heights[v] = r.Between(0, 2.2)
		}
		return geom.V(v.X, heights[v], v.Z)
	})
}

func TestWalkersOnGeneratedMeshes(t *testing.T) {
	for seed := range 2 {
		r := testbed.Seeded(seed)
		for i, s := range []soup{hills(60, 400, 2), yard(r), crags(r)} {
			t.Run(fmt.Sprint("mesh ", i, ", seed ", seed), func(t *testing.T) {
				if seed > 0 {
					s = s.spoilt(r, 0.001)
				}
				walkAbout(t, levelOf(t, s), 8)
			})
		}
	}
}

func TestASpoiltSurfaceIsWalkedAsTheCleanOneIs(t *testing.T) {
	for seed := range 24 {
		r := testbed.Seeded(seed)
		gap := []float64{0, 1e-5, 0.002}[seed%3]
		tilt := geom.Turn(geom.Vec{Z: 1}, []float64{0, 20, -30, 40}[seed%4])
		clean := hills(24, 800, 0).moved(tilt.Apply)
		want := bedOn(levelOf(t, clean)).At(geom.V(0, 0.2, 0))
		got := bedOn(levelOf(t, clean.spoilt(r, gap))).At(geom.V(0, 0.2, 0))
		command := movement.Command{Stick: movement.Stick{Forward: 1}, Heading: 45 * float64(seed/3)}
		for tick := range 100 {
			wantFrom := want.Feet()
			gotFrom := got.Feet()
			want.Step(command)
			got.Step(command)
			if jolt := got.Feet().Sub(gotFrom).Dist(want.Feet().Sub(wantFrom)); got.Mode() != movement.Walking || !(jolt <= 1e-4+4*gap) {
				t.Fatalf("seed %d, tick %d: a jolt of %.5f m in mode %v, with gaps of %v", seed, tick, jolt, got.Mode(), gap)
			}
		}
	}
}

// Thin probes fall into a seam that runs the way that the character goes, all of them at once.
func TestASeamAlongTheWayIsNoLedge(t *testing.T) {
	// The profile, along X: level, three steps up, level, down a slope, up a slope, level.
	profile := []geom.Vec{{X: -2}, {X: 1}, {X: 1, Y: 0.4}, {X: 1.5, Y: 0.4}, {X: 1.5, Y: 0.8}, {X: 2, Y: 0.8}, {X: 2, Y: 1.2}, {X: 4, Y: 1.2}, {X: 8, Y: -1}, {X: 12, Y: 1}, {X: 30, Y: 1}}
	course := func(gap float64) *testbed.Bed {
		var s soup
		for i, to := range profile[1:] {
			for _, side := range []float64{-1, 1} {
				inner := geom.Vec{Z: side * gap / 2}
				outer := geom.Vec{Z: side * 3}
				s = append(s, quad(profile[i].Add(inner), profile[i].Add(outer), to.Add(outer), to.Add(inner))...)
			}
		}
		return bedOn(levelOf(t, s)).At(geom.Vec{})
	}
	for _, gap := range []float64{0.0003, 0.002, 0.008} {
		want := course(0)
		got := course(gap)
		for tick := range 200 {
			want.Step(testbed.Forward)
			got.Step(testbed.Forward)
			if got.Mode() != want.Mode() || !(got.Feet().Dist(want.Feet()) < 0.02) {
				t.Fatalf("gap %v, tick %d: at %v in mode %v, want %v", gap, tick, got.Feet(), got.Mode(), want.Feet())
			}
		}
		testbed.Near(t, "the end of the sealed course", want.Feet().Y, 1, 0.01)
	}
}

// theirs returns the path of one of other projects' levels, which are not ours to keep.
func theirs(t *testing.T, name string) string {
	path := filepath.Join(cmp.Or(os.Getenv("FOOTFALL_MESHES"), "../../../../shared/meshes"), name)
	if _, err := os.Stat(path); err != nil {
		t.Skip("needs other projects' meshes, in ../shared/meshes or in the folder that FOOTFALL_MESHES names")
	}
	return path
}

func TestWalkersOnOtherProjectsMeshes(t *testing.T) {
	for name, triangles := range map[string]int{
		"recastnavigation/nav_test.obj": 1612, "box3d/test_map01.obj": 276, "box3d/stairs.obj": 0, "avian/character_controller_demo.glb": 54,
	} {
		t.Run(name, func(t *testing.T) {
			level := mustLoad(t, newLoader(), theirs(t, name)).Level
			if got := len(level.Solids[0].Shape.Triangles); triangles > 0 && got != triangles {
				t.Errorf("%d triangles, want %d", got, triangles)
			}
			walkAbout(t, level, 8)
		})
	}
}

func TestAnotherProjectsDracoIsRefusedByName(t *testing.T) {
	refused(t, theirs(t, "ecctrl/testMap.glb"), "KHR_draco_mesh_compression", "export it without Draco")
}
