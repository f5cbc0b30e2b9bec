package levelfile

import (
	"math"

	"example.com/footfall/gravity"
	"example.com/footfall/internal/file/tomlfile"
)

// maxFields bounds a level's fields. Every step looks at them all.
const maxFields = 4096

var fieldShapes = []string{"uniform", "point", "line", "ring", "disc", "box"}

// A fieldReader reads each [[field]].
type fieldReader struct {
	gravity *gravity.Map
	field   gravity.Field
}

func (r *fieldReader) keys() []key {
	f := &r.field
	return []key{
		choice(shapeKey, &f.Shape, fieldShapes, "A ring and a disc lie around Y. From inside, a box pulls away from the nearest face").required(`"point"`),
		direction("direction", &f.Direction, "The way that it pulls, in the world").of("uniform").required("[0, -1, 0]"),
		vector("size", &f.Size, lengths, "Its box").of("uniform", "box").required("[1, 1, 1]"),
		number("length", &f.Length, lengths, "Along Y").of("line").required("1"),
		number("radius", &f.Radius, lengths, "To its edge").of("ring", "disc").required("1"),
		vector("at", &f.Place.At, positions, "Its centre"),
		rotation("rotate", &f.Place, "As for a solid"),
		toggle("invert", &f.Invert, "It pushes away instead"),
		number("range", &f.Range, tomlfile.Range{Max: math.Inf(1), Unit: "m"}, "How far from the shape it reaches the capsule's centre").byDefault("inf, or 0 if uniform"),
		number("strength", &f.Strength, tomlfile.Range{Max: 1000, Unit: "m/s²"}, "How hard it pulls").byDefault("gravity.strength"),
		number("priority", &f.Priority, tomlfile.Range{Min: -1e6, Max: 1e6, Whole: true}, "The highest in range wins"),
	}
}

func (r *fieldReader) count() int { return len(r.gravity.Fields) }

func (r *fieldReader) reset() {
	const fromSettings = -1
	r.field = gravity.Field{Place: unmoved, Range: math.Inf(1), Strength: fromSettings}
}

func (r *fieldReader) add(t *tomlfile.Table) {
	if r.field.Shape == gravity.Uniform && !t.Has("range") {
		r.field.Range = 0
	}
	r.gravity.Fields = append(r.gravity.Fields, r.field)
}
