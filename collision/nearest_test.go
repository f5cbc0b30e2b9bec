package collision

import (
	"math"
	"testing"

	"example.com/footfall/geom"
)

// surfacePoints covers a piece's surface from its definition, with none of the code under test.
func surfacePoints(p *piece, n int) (points []geom.Vec) {
	h := p.b
	for i := 0; i <= n; i++ {
		for j := 0; j <= n; j++ {
			u, v := float64(i)/float64(n), float64(j)/float64(n)
			s, t := 2*u-1, 2*v-1
			sin, cos := math.Sincos(2 * math.Pi * u)
			sinV, cosV := math.Sincos(2 * math.Pi * v)
			switch p.kind {
			case boxPiece:
				for _, side := range []float64{-1, 1} {
					points = append(points, geom.V(side*h.X, s*h.Y, t*h.Z), geom.V(s*h.X, side*h.Y, t*h.Z), geom.V(s*h.X, t*h.Y, side*h.Z))
				}
			case rampPiece:
				points = append(points, geom.V(s*h.X, s*h.Y, t*h.Z), geom.V(s*h.X, -h.Y, t*h.Z), geom.V(h.X, s*h.Y, t*h.Z),
					geom.V(s*h.X, min(s, t)*h.Y, h.Z), geom.V(s*h.X, min(s, t)*h.Y, -h.Z))
			case trianglePiece:
				points = append(points, p.a.Lerp(p.b, u).Lerp(p.c, v))
			case spherePiece:
				points = append(points, geom.V(cos*cosV, sinV, sin*cosV).Scale(h.X))
			case cylinderPiece:
				points = append(points, geom.V(h.X*cos, t*h.Y, h.X*sin), geom.V(v*h.X*cos, h.Y, v*h.X*sin), geom.V(v*h.X*cos, -h.Y, v*h.X*sin))
			case torusPiece:
				points = append(points, geom.V((h.X+h.Y*cosV)*cos, h.Y*sinV, (h.X+h.Y*cosV)*sin))
			}
		}
	}
	return points
}

func TestSeparationMatchesBruteForce(t *testing.T) {
	r := seeded(1)
	for _, shape := range []*Shape{
		Box(geom.V(1, 2, 0.5)), Ramp(geom.V(2, 1, 1.5)), Sphere(0.8), Cylinder(0.7, 1.2), Torus(1, 0.25),
		Mesh([]geom.Vec{{X: -1}, {X: 1, Y: 0.5}, {Z: 1}}, [][3]int{{0, 1, 2}}),
	} {
		p := &shape.pieces[0]
		points, tried := surfacePoints(p, 90), 0
		for range 80 {
			a := r.vec(4)
			b := a.Add(r.vec(2.5))
			got := p.separation(a, b)
			want := math.Inf(1)
			for _, q := range points {
				want = min(want, q.Dist(nearestOnSegment(q, a, b)))
			}
			if want < 0.15 || got.distance < 0 {
				continue // so near, the spacing of the points would swamp the answer
			}
			// No sample can be nearer than the truth, and one is always close to it.
			tried++
			if got.distance > want+1e-9 || got.distance < want-0.01 {
				t.Errorf("kind %d, %v to %v: distance %.5f, brute force %.5f", p.kind, a, b, got.distance, want)
			}
		}
		if tried < 40 {
			t.Errorf("kind %d: only %d segments were clear of it", p.kind, tried)
		}
	}
}
