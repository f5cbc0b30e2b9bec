// Package quakefile reads Quake's .map files, as TrenchBroom and its kin save them:
// brushes with standard, Valve 220 or Quake 2 faces.
package quakefile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/mapfile"
	"example.com/footfall/internal/file/meshfile"
)

const (
	unitsPerMetre = 32
	// waist is how far above its feet a player's origin is, in the file's units.
	waist = 24
	// maxWork bounds the time that goes on cutting faces, which grows with the square of a brush's.
	maxWork = 400_000_000
	// ladderReach is how far from a solid ladder a character holds on to it.
	ladderReach = 0.5 // m
)

// A reader holds one map while it is built.
type reader struct {
	path     string
	options  mapfile.Options
	entities []entity
	groups   map[string]*entity // TrenchBroom's groups and layers, by their IDs

	textureRoles map[string]mapfile.Role
	hulls        hullMaker
	meshes       map[mapfile.Role]*meshBuilder
	solids       []*brush
	broken       []int // the lines of brushes that enclose nothing
}

// Read returns the map in a file. An error has a place and a remedy.
func Read(path string, options mapfile.Options) (*mapfile.Map, error) {
	text, err := options.Text(path)
	if err != nil {
		return nil, err
	}
	p := &parser{path: path, text: text, line: 1, textures: map[string]string{}}
	entities := p.entities(func(bytesLeft int) {
		if p.brushes%1024 == 0 {
			options.Report(0.5 * (1 - float64(bytesLeft)/float64(len(text))))
		}
	})
	if p.err != nil {
		return nil, p.err
	}
	return mapfile.Build(path, options, func(b *mapfile.Builder) error {
		if p.patches > 0 {
			b.Notef("its %d curved patches are left out; build them of brushes to walk on them", p.patches)
		}
		r := &reader{
			path:         path,
			options:      options,
			entities:     entities,
			groups:       map[string]*entity{},
			textureRoles: map[string]mapfile.Role{},
			meshes:       map[mapfile.Role]*meshBuilder{},
		}
		return r.fill(b)
	})
}

func (r *reader) fill(b *mapfile.Builder) error {
	b.SetUnit(unitsPerMetre, false)
	for i := range r.entities {
		if id := r.entities[i].keys["_tb_id"]; id != "" {
			r.groups[id] = &r.entities[i]
		}
	}
	for i := range r.entities {
		if err := cmp.Or(r.addBrushes(b, &r.entities[i]), b.Err()); err != nil {
			return err
		}
	}
	for _, role := range []mapfile.Role{mapfile.Solid, mapfile.OneWay, mapfile.Clip} {
		if m := r.meshes[role]; m != nil {
			b.AddSurface(mapfile.Surface{Role: role, Mesh: new(m.mesh)})
		}
	}
	if len(r.broken) > 0 {
		b.Notef("brushes that enclose no volume are left out: %d, the first at line %d", len(r.broken), r.broken[0])
	}
	return r.offerPlayers(b)
}

// labelsOf returns an entity's own labels, and those of the groups and the layer that it is in.
func (r *reader) labelsOf(e *entity) (labels []mapfile.Label, omitted bool) {
	const deepest = 64 // which also ends a cycle
	class := e.keys["classname"]
	labels = []mapfile.Label{mapfile.Plain("class", class), mapfile.Plain("name", e.keys["targetname"])}
	if role, decides := roleOfClass(class); decides {
		labels[0] = mapfile.Known("class", class, role)
	}
	for depth := 0; e != nil && depth < deepest; depth++ {
		labels = append(labels, mapfile.Plain("group", e.keys["_tb_name"]))
		if e.keys["_tb_layer_omit_from_export"] == "1" && (depth > 0 || class != "worldspawn") {
			return append([]mapfile.Label{mapfile.Known("omitted layer", e.keys["_tb_name"], mapfile.Ignored)}, labels...), true
		}
		e = r.groups[cmp.Or(e.keys["_tb_group"], e.keys["_tb_layer"])]
	}
	return labels, false
}

func (r *reader) addBrushes(b *mapfile.Builder, e *entity) error {
	own, _ := r.labelsOf(e)
	b.Mention(own...)
	if len(e.brushes) == 0 {
		return nil
	}
	materials := make([]material, len(e.brushes))
	byMaterial := map[material]*mapfile.Thing{}
	var things []*mapfile.Thing
	for i := range e.brushes {
		m := r.materialOf(&e.brushes[i])
		materials[i] = m
		if byMaterial[m] == nil {
			byMaterial[m] = &mapfile.Thing{Labels: m.labels(own), IsSolid: true}
			things = append(things, byMaterial[m])
		}
		byMaterial[m].Count++
	}
	b.Judge(mapfile.Layer{Title: fmt.Sprintf("%.60s", cmp.Or(e.keys["classname"], "an entity with no class")), Unit: "brush"}, things)
	for i, m := range materials {
		r.addBrush(b, &e.brushes[i], byMaterial[m].Verdict.Role, m.climbs)
		if r.hulls.work > maxWork {
			return mapfile.Errorf(r.path, e.brushes[i].line, "the brushes have too many faces each; simplify the roundest, or split them")
		}
	}
	return nil
}

// labels puts a brush's textures first, for rules, and what it is made of last, since its entity's class outweighs that.
func (m material) labels(ofEntity []mapfile.Label) []mapfile.Label {
	var labels []mapfile.Label
	for name := range strings.SplitSeq(m.textures, "\n") {
		labels = append(labels, mapfile.Plain("texture", name), mapfile.Plain("texture", path.Base(name)))
	}
	return slices.Concat(labels, ofEntity, []mapfile.Label{m.decider})
}

func (r *reader) addBrush(b *mapfile.Builder, source *brush, role mapfile.Role, climbs bool) {
	if role == mapfile.Ignored && !climbs {
		return
	}
	polygons := r.hulls.polygons(source.faces)
	if polygons == nil {
		r.broken = append(r.broken, source.line)
		return
	}
	for _, polygon := range polygons {
		for i, v := range polygon {
			polygon[i] = inWorld(b, v)
			if !mapfile.InRange(polygon[i]) {
				b.Failf("the brush at line %d is too far from the origin; use a smaller scale", source.line)
			}
		}
	}
	if climbs && role != mapfile.Ladder {
		b.AddVolume(mapfile.Ladder, edgesOf(polygons), geom.V(ladderReach, 0, ladderReach))
	}
	switch {
	case role.IsZone():
		b.AddVolume(role, edgesOf(polygons), geom.Vec{})
	case role != mapfile.Ignored:
		if r.meshes[role] == nil {
			r.meshes[role] = &meshBuilder{indexOf: map[geom.Vec]int{}}
		}
		r.meshes[role].add(polygons, role == mapfile.OneWay)
		r.solids = append(r.solids, source)
		if len(r.meshes[role].mesh.Triangles) > meshfile.MaxTriangles {
			b.Failf("its brushes make over %d triangles; split the map", meshfile.MaxTriangles)
		}
	}
}

func inWorld(b *mapfile.Builder, v geom.Vec) geom.Vec {
	return geom.V(b.Metres(v.X), b.Metres(v.Z), b.Metres(0-v.Y))
}

func edgesOf(polygons [][]geom.Vec) (edges [][2]geom.Vec) {
	for _, polygon := range polygons {
		for i, v := range polygon {
			edges = append(edges, [2]geom.Vec{v, polygon[(i+1)%len(polygon)]})
		}
	}
	return edges
}

// A meshBuilder joins polygons into one mesh, in which corners at one place are one vertex.
type meshBuilder struct {
	mesh    meshfile.Mesh
	indexOf map[geom.Vec]int
}

func (m *meshBuilder) add(polygons [][]geom.Vec, topsOnly bool) {
	for _, polygon := range polygons {
		if topsOnly && !facesUp(polygon) {
			continue
		}
		first, previous := m.vertex(polygon[0]), m.vertex(polygon[1])
		for _, v := range polygon[2:] {
			next := m.vertex(v)
			m.mesh.Triangles = append(m.mesh.Triangles, [3]int{first, previous, next})
			previous = next
		}
	}
}

func facesUp(polygon []geom.Vec) bool {
	var area geom.Vec
	for i := 2; i < len(polygon); i++ {
		area = area.Add(polygon[i-1].Sub(polygon[0]).Cross(polygon[i].Sub(polygon[0])))
	}
	return area.Y > 0
}

func (m *meshBuilder) vertex(v geom.Vec) int {
	index, known := m.indexOf[v]
	if !known {
		index = len(m.mesh.Vertices)
		m.indexOf[v] = index
		m.mesh.Vertices = append(m.mesh.Vertices, v)
	}
	return index
}

func (r *reader) offerPlayers(b *mapfile.Builder) error {
	for i := range r.entities {
		e := &r.entities[i]
		labels, omitted := r.labelsOf(e)
		if omitted || len(e.brushes) > 0 || !b.PrefersPlayer(labels[:2]) {
			continue
		}
		origin, ok := parseVec(cmp.Or(e.keys["origin"], "0 0 0"))
		if !ok {
			return mapfile.Errorf(r.path, e.line, `the player's origin, %.40q, is not three numbers; write it as "0 0 24"`, e.keys["origin"])
		}
		angles, _ := parseVec(cmp.Or(e.keys["angles"], "0 "+e.keys["angle"]+" 0"))
		sin, cos := geom.SinCos(angles.Y)
		b.OfferPlayer(labels[:2], mapfile.Player{Feet: inWorld(b, r.feetUnder(origin)), Facing: geom.V(cos, 0, 0-sin)})
	}
	return nil
}

// feetUnder stops at the floor, since other games than Quake put a player's origin lower, or at its feet.
func (r *reader) feetUnder(origin geom.Vec) geom.Vec {
	feet := origin.Sub(geom.Vec{Z: waist})
	for step := 0; step <= waist; step++ {
		probe := origin.Sub(geom.Vec{Z: float64(step) + 0.5})
		for _, solid := range r.solids {
			if rise, inside := solid.topAbove(probe); inside && rise <= waist {
				feet.Z = max(feet.Z, probe.Z+rise)
			}
		}
	}
	return feet
}

func parseVec(text string) (geom.Vec, bool) {
	fields := strings.Fields(text)
	if len(fields) != 3 {
		return geom.Vec{}, false
	}
	var xyz [3]float64
	for i, field := range fields {
		x, err := strconv.ParseFloat(field, 64)
		if err != nil || !isNear(geom.Vec{X: x}) {
			return geom.Vec{}, false
		}
		xyz[i] = x
	}
	return geom.V(xyz[0], xyz[1], xyz[2]), true
}
