package render

// Each pixel has four samples, on a rotated grid so that edges near level and near
// upright both get four shades. These are their places within the pixel.
var (
	sampleX = [...]float64{0.375, 0.875, 0.125, 0.625}
	sampleY = [...]float64{0.125, 0.375, 0.625, 0.875}
)

const samplesPerPixel = len(sampleX)

// A sample holds a depth above a triangle's index, so the nearer of two is simply the greater. The sky's is zero.
type sample int64

// A pixel's samples fill one vector register.
type pixel [samplesPerPixel]sample

const (
	idBits     = 24
	idMask     = 1<<idBits - 1
	depthScale = 1 << 38 // depthToBits, in samples_amd64.s, follows from this
)

// id returns the index of the sample's triangle.
func (s sample) id() int { return int(s & idMask) }

func (s sample) depth() float64 { return float64(s>>idBits) * (1.0 / depthScale) }

// coarseDepthScale is what the upper half of a sample counts its depth in.
const coarseDepthScale = depthScale >> (32 - idBits)

func (s sample) coarseDepth() float32 { return float32(int32(s >> 32)) }

// plainFillTriangle is the depth test. It gives a triangle every sample that it covers and is nearest at, in some rows that start at top.
func plainFillTriangle(rows []pixel, width, top int, t *triangle, id int64) {
	o := &t.outline
	step := sample(t.depth.dx*depthScale) << idBits
	// The lines of samples are evenly spaced, and numbered from the first of the top row.
	lineAt := func(y float64) int {
		return ceilWithin(float64(samplesPerPixel)*(y-float64(top))-0.5, 0, samplesPerPixel*len(rows)/width)
	}
	lines := [...]int{lineAt(o.y[0]), lineAt(o.y[1]), lineAt(o.y[2])}
	for half, slope := range [...]float64{o.upper, o.lower} {
		for line := lines[half]; line < lines[half+1]; line++ {
			row, i := line/samplesPerPixel, line&(samplesPerPixel-1)
			if t.translucent && i%2 == 0 {
				continue
			}
			y := float64(top+row) + sampleY[i]
			left := o.x[0] + (y-o.y[0])*o.long - sampleX[i]
			right := o.x[half] + (y-o.y[half])*slope - sampleX[i]
			if left > right {
				left, right = right, left
			}
			if from, to := ceilWithin(left, 0, width), ceilWithin(right, 0, width); from < to {
				depth := t.depth.at(float64(from)+sampleX[i], y)
				keepNearest(rows[row*width:][from:to], i, sample(depth*depthScale)<<idBits|sample(id), step)
			}
		}
	}
}

// keepNearest tests one sample of each of some pixels. It takes four at a time, since most of filling is spent here.
func keepNearest(pixels []pixel, i int, next, step sample) {
	for len(pixels) >= 4 {
		pixels[0][i] = max(pixels[0][i], next)
		pixels[1][i] = max(pixels[1][i], next+step)
		pixels[2][i] = max(pixels[2][i], next+2*step)
		pixels[3][i] = max(pixels[3][i], next+3*step)
		pixels = pixels[4:]
		next += 4 * step
	}
	for x := range pixels {
		pixels[x][i] = max(pixels[x][i], next)
		next += step
	}
}

// plainFindChanges lists each pixel of a row whose samples name other triangles than those of the pixel before,
// and returns how many there are. All the triangles from lastID on count as one. Changes is as long as the row.
func plainFindChanges(changes []int32, row []pixel, lastID int) int {
	count := 0
	a, b := row[0][0], row[0][1]
	c, d := row[0][2], row[0][3]
	for x := range row {
		p := &row[x]
		if ((p[0]^a)|(p[1]^b)|(p[2]^c)|(p[3]^d))&idMask == 0 {
			continue
		}
		differ := func(s, t sample) bool { return min(s.id(), lastID) != min(t.id(), lastID) }
		if differ(p[0], a) || differ(p[1], b) || differ(p[2], c) || differ(p[3], d) {
			changes[count] = int32(x)
			count++
		}
		a, b = p[0], p[1]
		c, d = p[2], p[3]
	}
	return count
}
