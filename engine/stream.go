package engine

import (
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Streaming is two tools against handles that outlive their solids.
type Streaming struct {
	Guard  bool `toml:"guard" help:"Empty the companion's samples just before a sublevel is freed. It costs their history, and does nothing for a rider's own base."`
	Poison bool `toml:"poison" help:"Never use a freed slot again, and stop the run at the first read of one."`
}

// A part is what a world works out once about a sublevel.
type part struct {
	solids []int32 // their places in the level
	bounds geom.Bounds
}

// furnish puts in the solids that are always there, and the sublevels that are loaded at the start.
func (w *World) furnish() {
	w.parts = make([]part, len(w.level.Sublevels))
	var always []int32
	for i := range w.level.Solids {
		solid := &w.level.Solids[i]
		at := w.level.sublevel(solid.Sublevel)
		if at < 0 {
			always = append(always, int32(i))
			continue
		}
		p := &w.parts[at]
		if body := solid.body(); body.Shape != nil {
			if len(p.solids) == 0 {
				p.bounds = body.Reach()
			}
			p.solids, p.bounds = append(p.solids, int32(i)), p.bounds.Union(body.Reach())
		}
	}
	w.fixedSlots = uint32(len(always))
	w.put(load{Count: w.fixedSlots, Generation: 1}, always)
	var layout Layout
	for i, s := range w.level.Sublevels {
		if s.byDistance() && w.parts[i].distance(w.level.Spawn) <= s.LoadWithin || !s.byDistance() && s.Loaded {
			layout = w.changed(layout, i, true)
		}
	}
	w.arrange(layout)
}

func (l *Level) sublevel(name string) int {
	return slices.IndexFunc(l.Sublevels, func(s Sublevel) bool { return s.Name == name && name != "" })
}

func (s *Sublevel) byDistance() bool { return s.LoadWithin > 0 || s.UnloadBeyond > 0 }

func (p *part) distance(to geom.Vec) float64 {
	b := &p.bounds
	return to.Dist(geom.V(geom.Clamp(to.X, b.Min.X, b.Max.X), geom.Clamp(to.Y, b.Min.Y, b.Max.Y), geom.Clamp(to.Z, b.Min.Z, b.Max.Z)))
}

func (w *World) put(l load, solids []int32) {
	bodies := make([]collision.Solid, len(solids))
	w.described = append(w.described, make([]int32, max(0, int(l.First+l.Count)-len(w.described)))...)
	for i, at := range solids {
		bodies[i], w.described[int(l.First)+i] = w.level.Solids[at].body(), at
	}
	w.solids.Put(l.handles(), bodies)
}

// SublevelBounds returns the box that holds a sublevel at every time, by its index in the level.
func (w *World) SublevelBounds(sublevel int) geom.Bounds { return w.parts[sublevel].bounds }

// Layout returns what is loaded.
func (w *World) Layout() Layout { return w.layout }

// Load loads a sublevel, between ticks. A name that the level lacks changes nothing.
func (w *World) Load(name string) { w.SetLayout(w.LayoutWith(w.layout, name, true)) }

// Unload frees a sublevel, between ticks. Handles of its solids then read as none.
func (w *World) Unload(name string) { w.SetLayout(w.LayoutWith(w.layout, name, false)) }

// LayoutWith returns a layout with one sublevel loaded or unloaded, and changes nothing yet.
func (w *World) LayoutWith(l Layout, name string, loaded bool) Layout {
	return w.changed(l, w.level.sublevel(name), loaded)
}

func (w *World) changed(l Layout, sublevel int, loaded bool) Layout {
	switch {
	case sublevel < 0 || loaded == (l.Generation(sublevel) != 0):
		return l
	case loaded:
		return l.with(sublevel, len(w.parts[sublevel].solids), w.fixedSlots, w.Streaming.Poison)
	}
	return l.without(sublevel, w.Streaming.Poison)
}

// WantedLayout returns a layout as the players' distances would change it, and changes nothing
// yet. Each player counts where it is, and where its velocity takes it in some seconds.
func (w *World) WantedLayout(l Layout, seconds float64) Layout {
	for _, loading := range [...]bool{false, true} { // frees come first, so that loads can use their slots
		for i := range w.level.Sublevels {
			s := &w.level.Sublevels[i]
			if !s.byDistance() {
				continue
			}
			nearest, anyone := w.nearestPlayer(&w.parts[i], seconds)
			if anyone && (loading && nearest <= s.LoadWithin || !loading && nearest > max(s.UnloadBeyond, s.LoadWithin)) {
				l = w.changed(l, i, loading)
			}
		}
	}
	return l
}

func (w *World) nearestPlayer(p *part, seconds float64) (nearest float64, anyone bool) {
	for _, c := range w.characters {
		if c.Follower {
			continue
		}
		feet := c.State.Feet()
		if d := min(p.distance(feet), p.distance(feet.AddScaled(c.State.Velocity(), seconds))); !anyone || d < nearest {
			nearest, anyone = d, true
		}
	}
	return nearest, anyone
}

// SetLayout unloads and loads, between ticks, until the world matches a layout of its level.
func (w *World) SetLayout(l Layout) {
	before, freed := w.layout, false
	for _, old := range before.loads {
		if !slices.Contains(l.loads, old) {
			w.beforeFree(old)
			freed = true
		}
	}
	w.arrange(l)
	if freed {
		w.afterFree()
	}
	for i := range w.parts {
		if before.Generation(i) != w.layout.Generation(i) {
			w.eachKeeper(func(k Keeper) { k.Streamed(w.parts[i].bounds) })
		}
	}
}

// arrange is SetLayout with nobody told, as when going back in time.
func (w *World) arrange(l Layout) {
	if slices.ContainsFunc(l.loads, w.foreign) {
		l.loads = slices.DeleteFunc(slices.Clone(l.loads), w.foreign)
	}
	for _, old := range w.layout.loads {
		if !slices.Contains(l.loads, old) {
			w.solids.Remove(old.handles()...)
		}
	}
	for _, next := range l.loads {
		if !slices.Contains(w.layout.loads, next) {
			w.put(next, w.parts[next.Sublevel].solids)
		}
	}
	w.layout = l
}

// foreign reports whether a load is of some other level.
func (w *World) foreign(l load) bool {
	return int(l.Sublevel) >= len(w.parts) || int(l.Count) != len(w.parts[l.Sublevel].solids) || l.First < w.fixedSlots
}
