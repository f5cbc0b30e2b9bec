package testbed

import (
	"fmt"
	"math"
	"strconv"

	"example.com/footfall/geom"
)

// Hills is the height of rolling ground, with bumps on it, at a place.
func Hills(x, z float64) float64 {
	return 4*math.Sin(x/17)*math.Sin(z/23) + 0.6*math.Sin(x/3.1+z/4.3) + 0.04*math.Sin(x*2.3)*math.Sin(z*1.9)
}

// Terrain returns a square of [Hills] about the origin, some metres across, in at least some triangles.
func Terrain(metres float64, count int) (vertices []geom.Vec, triangles [][3]int) {
	cells := int(math.Ceil(math.Sqrt(float64(count) / 2)))
	for i := range (cells + 1) * (cells + 1) {
		column, row := i%(cells+1), i/(cells+1)
		x, z := metres*(float64(column)/float64(cells)-0.5), metres*(float64(row)/float64(cells)-0.5)
		vertices = append(vertices, geom.V(x, Hills(x, z), z))
		if column < cells && row < cells {
			triangles = append(triangles, [3]int{i, i + cells + 1, i + 1}, [3]int{i + 1, i + cells + 1, i + cells + 2})
		}
	}
	return vertices, triangles
}

// OBJ writes a mesh as an exporter would, to six decimals.
func OBJ(vertices []geom.Vec, triangles [][3]int) (text []byte) {
	for _, v := range vertices {
		text = append(text, 'v')
		for _, x := range v.Array() {
			text = strconv.AppendFloat(append(text, ' '), x, 'f', 6, 64)
		}
		text = append(text, '\n')
	}
	for _, t := range triangles {
		text = fmt.Appendf(text, "f %d %d %d\n", t[0]+1, t[1]+1, t[2]+1)
	}
	return text
}
