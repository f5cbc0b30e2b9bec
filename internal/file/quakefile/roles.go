package quakefile

import (
	"path"
	"slices"
	"strings"

	"example.com/footfall/internal/file/mapfile"
)

// Quake 2's flags of a face's contents, and of its surface.
const (
	lavaContents        = 0x8
	slimeContents       = 0x10
	waterContents       = 0x20
	mistContents        = 0x40
	playerClipContents  = 0x10000
	monsterClipContents = 0x20000
	originContents      = 0x1000000
	ladderContents      = 0x20000000

	skySurface  = 0x4
	hintSurface = 0x100
)

var contentRoles = []struct {
	flag uint32
	name string
	role mapfile.Role
}{
	{lavaContents, "lava", mapfile.Hazard},
	{slimeContents, "slime", mapfile.Hazard},
	{waterContents, "water", mapfile.Water},
	{playerClipContents, "playerclip", mapfile.Clip},
	{monsterClipContents, "monsterclip", mapfile.Ignored},
	{mistContents, "mist", mapfile.Ignored},
	{originContents, "origin", mapfile.Ignored},
}

// roleOfClass returns the role that an entity gives all its brushes, if it gives one.
func roleOfClass(class string) (mapfile.Role, bool) {
	class = strings.ToLower(class)
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(class, part) })
	}
	switch {
	case has("hurt", "kill", "death", "hazard", "lava", "slime", "trigger_void"):
		return mapfile.Hazard, true
	case has("ladder"):
		return mapfile.Ladder, true
	case has("water", "liquid"):
		return mapfile.Water, true
	case has("checkpoint"):
		return mapfile.Checkpoint, true
	// A door would open for a player, and nothing here opens one.
	case has("trigger", "illusionary", "areaportal", "func_door", "func_viscluster", "func_fog"):
		return mapfile.Ignored, true
	case has("clip"):
		return mapfile.Clip, true
	}
	return mapfile.Solid, false
}

// roleOfTexture returns the role that a texture gives its brush. Most give Solid.
func roleOfTexture(texture string) mapfile.Role {
	texture = strings.ToLower(texture)
	name := path.Base(texture)
	isLiquid := strings.HasPrefix(name, "*") || strings.HasPrefix(name, "!") || strings.Contains(texture, "liquids/")
	switch bare := strings.TrimRight(name, "0123456789_"); {
	case isLiquid && strings.Contains(name, "tele"):
		return mapfile.Ignored
	case isLiquid && (strings.Contains(name, "lava") || strings.Contains(name, "slime")), bare == "lava", bare == "slime":
		return mapfile.Hazard
	case isLiquid, bare == "water":
		return mapfile.Water
	case slices.Contains([]string{"clip", "playerclip", "fullclip", "full_clip", "skip", "nodraw", "sky"}, bare):
		return mapfile.Clip
	case slices.Contains(strings.Fields("trigger aaatrigger hint hintskip origin areaportal clusterportal donotenter monsterclip clip_mon botclip weapclip"), bare):
		return mapfile.Ignored
	}
	return mapfile.Solid
}

// A material is what a brush is made of: the label that decides, and the names of its textures.
type material struct {
	decider  mapfile.Label
	textures string // one on each line
	climbs   bool   // a Quake 2 ladder is solid, and climbed by touching it
}

// materialOf judges a brush by its contents, and then by its textures.
func (r *reader) materialOf(b *brush) material {
	var m material
	var contents, someSurface uint32
	allSurfaces := ^uint32(0)
	var names []string
	for _, f := range b.faces {
		contents |= f.contents
		someSurface |= f.surface
		allSurfaces &= f.surface
		if !slices.Contains(names, f.texture) {
			names = append(names, f.texture)
		}
	}
	m.textures = strings.Join(names, "\n")
	m.climbs = contents&ladderContents != 0
	for _, c := range contentRoles {
		if contents&c.flag != 0 {
			m.decider = mapfile.Known("contents", c.name, c.role)
			return m
		}
	}
	switch {
	case someSurface&hintSurface != 0:
		m.decider = mapfile.Known("surface", "hint", mapfile.Ignored)
	case allSurfaces&skySurface != 0 && len(names) > 0:
		m.decider = mapfile.Known("surface", "sky", mapfile.Clip)
	default:
		m.decider = r.decidingTexture(names)
	}
	return m
}

// decidingTexture looks past faces that are merely unseen, which any kind of brush may have.
func (r *reader) decidingTexture(names []string) mapfile.Label {
	var decider mapfile.Label
	for _, name := range names {
		role, known := r.textureRoles[name]
		if !known {
			role = roleOfTexture(name)
			r.textureRoles[name] = role
		}
		isTool := role == mapfile.Ignored && !strings.ContainsAny(name, "*!")
		switch {
		case isTool || strings.HasPrefix(name, "*") || strings.HasPrefix(name, "!"):
			return mapfile.Known("texture", name, role)
		case role == mapfile.Solid: // a wall may have a picture of water on one side
			return mapfile.Label{}
		case role != mapfile.Clip || decider.Name == "":
			decider = mapfile.Known("texture", name, role)
		}
	}
	return decider
}
