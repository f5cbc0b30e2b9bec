package engine

import (
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/slots"
	"example.com/footfall/internal/core/streaming"
)

// sublevelContents is what a world works out once about a sublevel.
type sublevelContents struct {
	solids []int32 // their places in the level
	bounds geom.Bounds
}

// loadLevel sorts the solids into their sublevels, and puts in those that are always there.
func (w *World) loadLevel() {
	w.sublevels = make([]sublevelContents, len(w.level.Sublevels))
	always := make([]int32, 0, len(w.level.Solids))
	for i := range w.level.Solids {
		solid := &w.level.Solids[i]
		at := w.level.sublevel(solid.Sublevel)
		if at < 0 {
			always = append(always, int32(i))
			continue
		}
		contents := &w.sublevels[at]
		if body := solid.body(); body.Shape != nil {
			if len(contents.solids) == 0 {
				contents.bounds = body.Reach()
			}
			contents.solids = append(contents.solids, int32(i))
			contents.bounds = contents.bounds.Union(body.Reach())
		}
	}
	w.fixedSlots = uint32(len(always))
	w.solidIndex = always
	w.fixed = fixedSolidsOf(w.level, always)
	w.solids = streaming.Copy(&w.fixed.indexed)
}

// loadFirstSublevels loads those that are loaded at the start.
func (w *World) loadFirstSublevels() {
	var layout Layout
	for i, s := range w.level.Sublevels {
		if s.byDistance() && w.sublevels[i].distance(w.level.Spawn) <= s.LoadWithin || !s.byDistance() && s.Loaded {
			layout = w.withSublevel(layout, i, true)
		}
	}
	w.applyLayout(layout)
}

// sublevel returns the index of the sublevel with a name, or -1.
func (l *Level) sublevel(name string) int {
	return slices.IndexFunc(l.Sublevels, func(s Sublevel) bool { return s.Name == name && name != "" })
}

func (s *Sublevel) byDistance() bool { return s.LoadWithin > 0 || s.UnloadBeyond > 0 }

func (contents *sublevelContents) distance(to geom.Vec) float64 {
	b := &contents.bounds
	return to.Dist(geom.V(geom.Clamp(to.X, b.Min.X, b.Max.X), geom.Clamp(to.Y, b.Min.Y, b.Max.Y), geom.Clamp(to.Z, b.Min.Z, b.Max.Z)))
}

// put adds some of the level's solids to the collision world, under a load's handles.
func (w *World) put(l load, solids []int32) {
	bodies := make([]collision.Solid, len(solids))
	w.solidIndex = append(w.solidIndex, make([]int32, max(0, int(l.First+l.Count)-len(w.solidIndex)))...)
	for i, at := range solids {
		bodies[i] = w.level.Solids[at].body()
		w.solidIndex[int(l.First)+i] = at
	}
	streaming.Put(&w.solids, slots.Run{First: l.First, Generation: l.Generation}, bodies)
}

// SublevelBounds returns the box that holds a sublevel at every time, by its index in the level.
func (w *World) SublevelBounds(sublevel int) geom.Bounds { return w.sublevels[sublevel].bounds }

// Layout returns what is loaded.
func (w *World) Layout() Layout { return w.layout }

// Load loads a sublevel, between ticks. A name that the level lacks changes nothing.
func (w *World) Load(name string) { w.SetLayout(w.LayoutWith(w.layout, name, true)) }

// Unload frees a sublevel, between ticks. Handles of its solids then read as none.
func (w *World) Unload(name string) { w.SetLayout(w.LayoutWith(w.layout, name, false)) }

// LayoutWith returns a layout with one sublevel loaded or unloaded, and changes nothing yet.
func (w *World) LayoutWith(l Layout, name string, loaded bool) Layout {
	return w.withSublevel(l, w.level.sublevel(name), loaded)
}

func (w *World) withSublevel(l Layout, sublevel int, loaded bool) Layout {
	switch {
	case sublevel < 0 || loaded == (l.Generation(sublevel) != 0):
		return l
	case loaded:
		return l.with(sublevel, len(w.sublevels[sublevel].solids), w.fixedSlots, w.monitor().Settings.Poison)
	}
	return l.without(sublevel, w.monitor().Settings.Poison)
}

// WantedLayout returns a layout as the players' distances would change it, and changes nothing
// yet. Each player counts where it is, and where its velocity takes it in some seconds.
func (w *World) WantedLayout(l Layout, seconds float64) Layout {
	for _, loading := range [...]bool{false, true} { // unloads come first, so that loads can use their slots
		for i := range w.level.Sublevels {
			s := &w.level.Sublevels[i]
			if !s.byDistance() {
				continue
			}
			nearest, anyone := w.nearestPlayer(&w.sublevels[i], seconds)
			if anyone && (loading && nearest <= s.LoadWithin || !loading && nearest > max(s.UnloadBeyond, s.LoadWithin)) {
				l = w.withSublevel(l, i, loading)
			}
		}
	}
	return l
}

func (w *World) nearestPlayer(contents *sublevelContents, seconds float64) (nearest float64, anyone bool) {
	for _, c := range w.characters {
		if c.Follower {
			continue
		}
		feet := c.State.Feet()
		soon := feet.AddScaled(c.State.Velocity(), seconds)
		if d := min(contents.distance(feet), contents.distance(soon)); !anyone || d < nearest {
			nearest = d
			anyone = true
		}
	}
	return nearest, anyone
}

// SetLayout unloads and loads, between ticks, until the world matches a layout of its level.
func (w *World) SetLayout(l Layout) {
	before := w.layout
	unloaded := false
	for _, old := range before.loads {
		if !slices.Contains(l.loads, old) {
			w.beforeUnload(old)
			unloaded = true
		}
	}
	w.applyLayout(l)
	if unloaded {
		w.afterUnload()
	}
	for i := range w.sublevels {
		if before.Generation(i) != w.layout.Generation(i) {
			w.eachKeeper(func(k streaming.Keeper) { k.Streamed(w.sublevels[i].bounds) })
		}
	}
}

// applyLayout is SetLayout without telling any character, which suits going back in time.
func (w *World) applyLayout(l Layout) {
	if slices.ContainsFunc(l.loads, w.isForeign) {
		l.loads = slices.DeleteFunc(slices.Clone(l.loads), w.isForeign)
	}
	for _, old := range w.layout.loads {
		if !slices.Contains(l.loads, old) {
			w.solids.Remove(old.handles()...)
		}
	}
	for _, next := range l.loads {
		if !slices.Contains(w.layout.loads, next) {
			w.put(next, w.sublevels[next.Sublevel].solids)
		}
	}
	w.layout = l
}

// isForeign reports whether a load is of some other level.
func (w *World) isForeign(l load) bool {
	return int(l.Sublevel) >= len(w.sublevels) || int(l.Count) != len(w.sublevels[l.Sublevel].solids) || l.First < w.fixedSlots
}
