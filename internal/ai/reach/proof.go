package reach

import (
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// A route is the actions that lead from the spawn to somewhere. It is nil at the spawn.
type route struct {
	before *route
	last   action
}

// An ending is a route, and the point of a place that it leads to.
type ending struct {
	route *route
	at    Point
}

// Proof is an input that takes a character from the spawn to a place.
type Proof struct {
	// Commands has one for each tick.
	Commands []movement.Command
	End      geom.Vec
	// AtRest is false if the character cannot stay on the place, as on the lip of a fast belt.
	// The proof then ends at the first tick in which it stands there.
	AtRest bool
}

// Prove returns the easiest route to a place of a question's map. It is false only for a place that was not reached.
func Prove(q Question, place *Place) (Proof, bool) {
	if !place.Reached {
		return Proof{}, false
	}
	p := newPilot(newTerrain(q), q)
	var passing Proof
	for i, end := range place.endings {
		var commands []movement.Command
		p.log = &commands
		arrived := p.follow(end.route)
		if i == 0 {
			passing = Proof{Commands: slices.Clone(commands), End: arrived.Feet()}
		}
		played := len(commands)
		for _, stop := range p.waysToStop(end.at, arrived.Up()) {
			m := arrived
			commands = commands[:played]
			if stop(&m) && p.letGo(&m) && p.pointOf(&m).solid == end.at.solid {
				return Proof{Commands: commands, End: m.Feet(), AtRest: true}, true
			}
		}
	}
	return passing, true
}

// follow plays a route from the spawn.
func (p *pilot) follow(r *route) moment {
	var actions []action
	for ; r != nil; r = r.before {
		actions = append(actions, r.last)
	}
	m := p.spawn()
	for _, a := range slices.Backward(actions) {
		a.play(p, &m)
	}
	return m
}

// waysToStop lists how a character that has just come to a point might stay on its solid: by steering to the point,
// by steering a little further in from a rim, and by doing nothing, which is best on a belt that outruns it.
func (p *pilot) waysToStop(at Point, up geom.Vec) []func(*moment) bool {
	const patience = 4 // s
	steerTo := func(to Point) func(*moment) bool {
		return func(m *moment) bool { return p.stopAt(m, to, patience) }
	}
	middle := p.pointOn(at.solid, p.level.Solids[at.solid].Body.Place.At, 0)
	inward := middle.local.Sub(at.local).Flatten(up).Limit(p.cellSize / 2)
	return []func(*moment) bool{
		steerTo(at),
		steerTo(at.movedTo(at.local.Add(inward))),
		func(*moment) bool { return true },
	}
}

// letGo releases the controls until the character has stopped, and reports whether it stands.
func (p *pilot) letGo(m *moment) bool {
	const patience = 10 // s, which allows for ice
	for range p.ticks(patience) {
		if !p.step(m, movement.Command{}) {
			return false
		}
		if m.OwnVelocity().Len() < 1e-6 {
			return m.BaseMode() == movement.Walking
		}
	}
	return false
}
