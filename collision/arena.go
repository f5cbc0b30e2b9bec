package collision

import "example.com/footfall/geom"

// Arena is what a world holds for characters apart from its solids.
type Arena struct {
	// Spawn and Facing say where a hazard returns a character that has passed no checkpoint.
	Spawn, Facing geom.Vec
	// Planar keeps characters in the plane through Spawn that holds Facing and the up there.
	Planar bool
	Zones  []Zone
}

// indexedArena is an arena with a tree of its zones.
type indexedArena struct {
	Arena
	zoneTree bvh
}

// SetArena replaces the world's arena. Do not change its zones afterwards.
func (w *World) SetArena(arena Arena) {
	w.arena = indexedArena{Arena: arena}
	if len(arena.Zones) == 0 {
		return
	}
	bounds := make([]geom.Bounds, len(arena.Zones))
	for i := range arena.Zones {
		bounds[i] = arena.Zones[i].Bounds()
	}
	w.arena.zoneTree = buildBVH(bounds)
}

// Arena returns the world's arena. Do not change it.
func (w *World) Arena() *Arena { return &w.arena.Arena }

// ZonesAround appends to buf the zones of a kind that may reach into some bounds.
func (w *World) ZonesAround(buf []*Zone, kind ZoneKind, b geom.Bounds) []*Zone {
	zones := w.arena.Zones
	if len(zones) == 0 {
		return buf
	}
	w.arena.zoneTree.search(&b, func(item int32) bool {
		if zones[item].Kind == kind {
			buf = append(buf, &zones[item])
		}
		return true
	})
	return buf
}
