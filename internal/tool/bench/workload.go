package bench

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// A workload is still solids, with the height of their top worked out apart from them.
type workload struct {
	world  *collision.World
	ground func(x, z float64) float64
}

// halfWidth is how far each workload reaches from the origin.
const halfWidth = 128 // m

func worldOf(solids ...collision.Solid) *collision.World {
	world := &collision.World{}
	world.Add(solids...)
	return world
}

func placed(shape *collision.Shape, at geom.Vec) collision.Solid {
	return collision.Solid{Shape: shape, Place: geom.Transform{At: at}}
}

func floor() collision.Solid {
	return placed(collision.Box(geom.V(2*halfWidth, 1, 2*halfWidth)), geom.Vec{Y: -0.5})
}

func flat() workload {
	return workload{worldOf(floor()), func(_, _ float64) float64 { return 0 }}
}

// The course is a square of cells, each with an obstacle in its middle.
const (
	cells     = 50
	cellSize  = 4.0 // m
	firstCell = -cellSize * (cells - 1) / 2
	footprint = 2.4 // m
)

// An obstacle is a ramp, or a row of equal steps, rising toward +X.
type obstacle struct {
	height float64
	steps  int // none on a ramp
}

func obstacleAt(a, b int) obstacle {
	return [...]obstacle{{2, 1}, {0.3, 1}, {1, 4}, {1.2, 0}, {3.6, 0}}[(a+2*b)%5]
}

func (o obstacle) solids(x, z float64) (solids []collision.Solid) {
	if o.steps == 0 {
		return append(solids, placed(collision.Ramp(geom.V(footprint, o.height, footprint)), geom.V(x, o.height/2, z)))
	}
	length := footprint / float64(o.steps)
	for i := range o.steps {
		height := o.height * float64(i+1) / float64(o.steps)
		at := geom.V(x-footprint/2+length*(float64(i)+0.5), height/2, z)
		solids = append(solids, placed(collision.Box(geom.V(length, height, footprint)), at))
	}
	return solids
}

func course() workload {
	solids := []collision.Solid{floor()}
	for a := range cells {
		for b := range cells {
			solids = append(solids, obstacleAt(a, b).solids(firstCell+cellSize*float64(a), firstCell+cellSize*float64(b))...)
		}
	}
	return workload{worldOf(solids...), courseHeight}
}

func courseHeight(x, z float64) float64 {
	a, b := math.Round((x-firstCell)/cellSize), math.Round((z-firstCell)/cellSize)
	x, z = x-firstCell-cellSize*a, z-firstCell-cellSize*b
	if min(a, b) < 0 || max(a, b) >= cells || max(math.Abs(x), math.Abs(z)) >= footprint/2 {
		return 0
	}
	o, along := obstacleAt(int(a), int(b)), x/footprint+0.5
	if o.steps > 0 {
		along = math.Ceil(along*float64(o.steps)) / float64(o.steps)
	}
	return o.height * along
}

// terrain is hills with a vertex at each whole x and z, up to reach from the origin.
func terrain(reach int) workload {
	side := 2*reach + 1
	vertices, triangles := make([]geom.Vec, 0, side*side), make([][3]int, 0, terrainTriangles(reach))
	for i := range side * side {
		x, z := float64(i%side-reach), float64(i/side-reach)
		vertices = append(vertices, geom.V(x, hills(x, z), z))
		if i%side < side-1 && i/side < side-1 {
			triangles = append(triangles, [3]int{i, i + side, i + 1}, [3]int{i + 1, i + side, i + side + 1})
		}
	}
	return workload{worldOf(placed(collision.Mesh(vertices, triangles), geom.Vec{})), terrainHeight}
}

func terrainTriangles(reach int) int { return 8 * reach * reach }

func hills(x, z float64) float64 {
	return 3*math.Sin(0.1*x)*math.Sin(0.13*z) + math.Sin(0.45*x+0.3*z) + 0.25*math.Sin(1.3*x)*math.Sin(1.1*z)
}

func terrainHeight(x, z float64) float64 {
	x0, z0 := math.Floor(x), math.Floor(z)
	u, v := x-x0, z-z0
	east, south := hills(x0+1, z0), hills(x0, z0+1)
	if u+v <= 1 {
		return hills(x0, z0)*(1-u-v) + east*u + south*v
	}
	return hills(x0+1, z0+1)*(u+v-1) + east*(1-v) + south*(1-u)
}
