package meshfile

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// The statements of OBJ that make no surface: those about looks alone, and those for which a note is due.
var (
	cosmetic = strings.Fields("vt vn vp vc s mg usemap maplib bevel c_interp d_interp lod shadow_obj trace_obj")
	freeForm = strings.Fields("cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con ctech stech")
)

// maxCorners bounds one face.
const maxCorners = 100_000

type objReader struct {
	*builder
	points []geom.Vec // as the file numbers them
	tints  []geom.Vec // of each point, if the first has one
	welded []int32    // each point's vertex plus one, once a face has used it
	seen   int        // points above the present line, which a negative index counts back from

	materials materials
	paint     color.RGBA

	// A face is in one object and in some groups, and either may be named spawn.
	inSpawnObject bool
	inSpawnGroup  bool
	groupHasFaces bool

	corners []int
	outline []geom.Vec
	clipper earClipper
}

// readOBJ goes over the text three times: to count, for vertices, and for faces,
// which may name a vertex further down.
func readOBJ(b *builder, data []byte) {
	plain, err := tomlfile.PlainText(data)
	if err != nil {
		b.fail(0, "this is not Wavefront OBJ: %v, or give it the ending of its real format", err)
		return
	}
	text := string(plain)
	o := &objReader{builder: b}
	if !o.count(text) {
		return
	}
	for s := range statements(text) {
		switch s.keyword {
		case "v":
			o.check(s, o.readPoint(s.rest))
		case "mtllib":
			o.materials.load(b, s.rest)
		}
		if o.hasTooManyProblems() {
			return
		}
	}
	for s := range statements(text) {
		o.check(s, o.follow(s))
		outOfWork := o.clipper.tests > maxEarTests && len(o.problems) > 0
		if o.hasTooManyProblems() || outOfWork {
			return
		}
	}
}

func (o *objReader) check(s statement, err error) {
	if err != nil {
		o.fail(s.line, "%s: %v", clipped(s.keyword), err)
	}
}

func isFace(keyword string) bool { return keyword == "f" || keyword == "fo" }

func (o *objReader) count(text string) bool {
	points := 0
	triangles := 0
	for s := range statements(text) {
		if s.keyword == "v" {
			points++
		} else if isFace(s.keyword) {
			corners := 0
			for word, rest := nextWord(s.rest); word != ""; word, rest = nextWord(rest) {
				corners++
			}
			triangles += max(0, corners-2)
			if corners > maxCorners {
				o.fail(s.line, "f: this face has over %d corners; export with faces triangulated", maxCorners)
				return false
			}
		}
		if points > maxVertices {
			o.fail(s.line, "it has over %d vertices; decimate it, or export only its collision meshes", maxVertices)
			return false
		}
		if triangles > MaxTriangles {
			break
		}
	}
	if !o.reserve(triangles) {
		return false
	}
	o.points = make([]geom.Vec, 0, points)
	o.welded = make([]int32, points)
	return true
}

// readPoint takes x y z, then a weight that only curves use, or a colour, or both.
func (o *objReader) readPoint(words string) error {
	var n [7]float64
	count, err := readNumbers(n[:], words)
	at := geom.V(n[0], n[1], n[2])
	switch {
	case err != nil:
	case count < 3 || count == 5 || count > len(n):
		err = fmt.Errorf("%d numbers are not a vertex; write x y z, or export it again if the file is cut short", count)
	case !inRange(at):
		err = fmt.Errorf("this vertex is too far away; keep within %g of the origin", farthest)
	}
	if err != nil {
		at = geom.Vec{} // it still counts, so that later faces are judged rightly
	}
	if count >= 6 && len(o.tints) == len(o.points) {
		tint := geom.V(n[3], n[4], n[5])
		if max(tint.X, tint.Y, tint.Z) > 1.5 { // scanners write bytes
			tint = tint.Scale(1.0 / 255)
		}
		o.tints = append(o.tints, tint)
	}
	o.points = append(o.points, at)
	return err
}

func (o *objReader) follow(s statement) error {
	switch k := s.keyword; {
	case isFace(k):
		return o.readFace(s.rest)
	case k == "v":
		o.seen++
	case k == "o":
		o.inSpawnObject = o.isSpawn(s.rest)
		if o.groupHasFaces { // else the group was named just now, for this object
			o.inSpawnGroup = false
		}
	case k == "g":
		o.inSpawnGroup = slices.ContainsFunc(strings.Fields(s.rest), o.isSpawn)
		o.groupHasFaces = false
	case k == "usemtl":
		o.paint = o.materials.color(o.builder, s.rest)
	case k == "mtllib", slices.Contains(cosmetic, k):
	case k == "l", k == "p":
		o.note("its lines and points have no surface, and are left out")
	case slices.Contains(freeForm, k):
		o.note("its free-form curves and surfaces are left out; convert them to a mesh before exporting")
	default:
		known := []string{"v", "f", "vt", "vn", "usemtl", "mtllib"}
		if near := tomlfile.Nearest(k, known, 2); near != "" {
			return fmt.Errorf("this is not a statement of OBJ; did you mean %q?", near) //nolint:staticcheck // a question
		}
		return errors.New("this is not a statement of OBJ; remove the line, or start it with #")
	}
	return nil
}

func (o *objReader) readFace(words string) error {
	o.corners = o.corners[:0]
	o.outline = o.outline[:0]
	for word, rest := nextWord(words); word != ""; word, rest = nextWord(rest) {
		i, err := o.pointOf(word)
		if err != nil {
			return err
		}
		o.corners = append(o.corners, i)
		o.outline = append(o.outline, o.points[i])
	}
	if len(o.corners) < 3 {
		return fmt.Errorf("a face needs three corners, and this has %d; export it again if the file is cut short", len(o.corners))
	}
	triangles, ok := o.clipper.cut(o.outline)
	if !ok {
		return errors.New("the concave faces have too many corners to cut up; export with faces triangulated")
	}
	first := len(o.mesh.Triangles)
	for _, t := range triangles {
		paint := o.paint
		tint := geom.Vec{}
		for i, corner := range t {
			point := o.corners[corner]
			if o.welded[point] == 0 {
				o.welded[point] = int32(o.vertex(o.points[point]) + 1)
			}
			t[i] = int(o.welded[point] - 1)
			if len(o.tints) == len(o.points) {
				tint = tint.AddScaled(o.tints[point], 1.0/3)
				paint = toRGBA(tint)
			}
		}
		o.triangle(t, paint)
	}
	o.groupHasFaces = true
	if o.inSpawnObject || o.inSpawnGroup {
		o.markBody(o.mesh.Triangles[first:])
	}
	return nil
}

// pointOf reads v, v/vt, v//vn or v/vt/vn.
func (o *objReader) pointOf(word string) (int, error) {
	number, _, _ := strings.Cut(word, "/")
	i, err := strconv.Atoi(number)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%q is not a corner; write a vertex's number, as in 7, 7/2 or 7/2/5", clipped(word))
	case i == 0:
		return 0, errors.New("there is no vertex 0; count from 1")
	case i > len(o.points):
		return 0, fmt.Errorf("there is no vertex %s; use 1 to %d, or export it again if the file is cut short", clipped(number), len(o.points))
	case i < -o.seen:
		return 0, fmt.Errorf("%s counts back past the first vertex; use -1 to -%d", clipped(number), o.seen)
	case i < 0:
		return o.seen + i, nil
	}
	return i - 1, nil
}
