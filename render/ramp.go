package render

import "encoding/binary"

// A colorRamp is the colour across one of a model's triangles. Each number holds red, green and blue in fixed
// point, so that two multiplications give the colour of a sample, and one addition sums two. Places are in
// eighths of a pixel. Outside the triangle the parts may carry into each other, but inside it they never do.
type colorRamp struct{ dx, dy, origin int64 }

const (
	rampPartBits = 21 // nine for a level, two more for the sum of four samples, and the rest for its fraction
	rampFraction = 10
	rampLevels   = 512
	rampBlack    = 32 // the level of black, which leaves room for rounding below it
)

// rampBytes clamps a ramp's level to a byte.
var rampBytes = func() (bytes [rampLevels]uint32) {
	for level := range bytes {
		bytes[level] = uint32(min(max(level-rampBlack, 0), 255))
	}
	return bytes
}()

// packRamp takes a colour whose white is 1.
func packRamp(c rgb) int64 {
	const one = 255 << rampFraction
	return int64(c.r*one) + int64(c.g*one)<<rampPartBits + int64(c.b*one)<<(2*rampPartBits)
}

// rampOf returns the ramp through the colours of a triangle's corners.
func rampOf(t *triangle, slopes *slopes, a, b, c rgb) colorRamp {
	toB, toC := b.sub(a), c.sub(a)
	dx := toB.scale(float32(slopes.second.dx)).add(toC.scale(float32(slopes.third.dx)))
	dy := toB.scale(float32(slopes.second.dy)).add(toC.scale(float32(slopes.third.dy)))
	ramp := colorRamp{dx: packRamp(dx.scale(1.0 / 8)), dy: packRamp(dy.scale(1.0 / 8))}
	// The steps are rounded, so they start from the part of the triangle that shows.
	x, y := (t.left+t.right)/2, (t.top+t.bottom)/2
	start := a.add(dx.scale(float32(float64(x) - slopes.first.x))).add(dy.scale(float32(float64(y) - slopes.first.y)))
	const black = (rampBlack + 0.5) / 255 // with a half, to round
	ramp.origin = packRamp(start.add(rgb{black, black, black})) - ramp.at(8*int64(x), 8*int64(y))
	return ramp
}

func (r *colorRamp) at(x, y int64) int64 { return r.origin + r.dx*x + r.dy*y }

// meanOf returns the bytes of the opaque pixel whose four samples add up to a sum.
func meanOf(sum int64) uint32 {
	const shift = rampFraction + 2
	red := rampBytes[sum>>shift&(rampLevels-1)]
	green := rampBytes[sum>>(shift+rampPartBits)&(rampLevels-1)]
	blue := rampBytes[sum>>(shift+2*rampPartBits)&(rampLevels-1)]
	return red | green<<8 | blue<<16 | 0xff<<24
}

// shadeModels colours every sample of the models, whose triangles may be smaller than a pixel.
func (s *shader) shadeModels(from, end int) {
	models := &s.r.models
	ramps := models.ramps
	first := models.firstID
	textured := len(models.skins().texelMaps) > 0
	y := int64(8 * s.y)
	for column := from; column < end; column++ {
		p := &s.row[column]
		a, b := p[0].id()-first, p[1].id()-first
		c, d := p[2].id()-first, p[3].id()-first
		x := int64(8 * column)
		var color uint32
		switch {
		case textured:
			color = s.texturedAt(column)
		case a|b|c|d < 0:
			color = meanOf(s.partialSum(column))
		case (a^b)|(a^c)|(a^d) == 0:
			color = meanOf(4 * ramps[a].at(x+4, y+4))
		default:
			color = meanOf(ramps[a].at(x+3, y+1) + ramps[b].at(x+7, y+3) + ramps[c].at(x+1, y+5) + ramps[d].at(x+5, y+7)) // see eighthsX
		}
		binary.LittleEndian.PutUint32(s.colors[4*column:4*column+4], color)
	}
}

// partialSum adds up the samples of a pixel at the edge of a model, as if the models had all of it.
func (s *shader) partialSum(column int) int64 {
	models := &s.r.models
	x, y := int64(8*column), int64(8*s.y)
	var sum, last int64
	missing := int64(samplesPerPixel)
	for i, sample := range &s.row[column] {
		if id := sample.id() - models.firstID; id >= 0 {
			last = models.ramps[id].at(x+eighthsX[i], y+eighthsY[i])
			sum += last
			missing--
		}
	}
	return sum + missing*last
}

// The samples' places, in a ramp's units.
var (
	eighthsX = [...]int64{3, 7, 1, 5}
	eighthsY = [...]int64{1, 3, 5, 7}
)

// texturedAt colours a pixel of the models that may have a texture. Its first sample
// of a model gives the texture, and stands for any that sees something without it.
func (s *shader) texturedAt(column int) uint32 {
	models := &s.r.models
	colorAt := func(id int, x, y float64) int64 { return models.ramps[id-models.firstID].at(int64(8*x), int64(8*y)) }
	lead, x, y := s.sampleAt(column)
	leadColor := colorAt(lead.id(), x, y)
	texture := models.textureOf(lead.id())
	var sum int64
	for i, other := range &s.row[column] {
		if id := other.id(); id >= models.firstID && models.textureOf(id) == texture {
			sum += colorAt(id, float64(column)+sampleX[i], float64(s.y)+sampleY[i])
		} else {
			sum += leadColor
		}
	}
	if texture == nil {
		return meanOf(sum)
	}
	texels := models.skins().texelsOf(lead.id() - models.firstID)
	return levelsOf(sum).times(texels.sample(texture, x, y)).clamped().pack()
}

// levelsOf is like meanOf, but keeps light that is brighter than white, which a texture may dim.
func levelsOf(sum int64) rgb {
	level := func(part int) float32 {
		return float32(sum>>(rampFraction+2+part*rampPartBits)&(rampLevels-1)-rampBlack) * (1.0 / 255)
	}
	return rgb{level(0), level(1), level(2)}
}
