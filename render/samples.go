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
	depthScale = 1 << 38
)

// id returns the index of the sample's triangle.
func (s sample) id() int { return int(s & idMask) }

func (s sample) depth() float64 { return float64(s>>idBits) * (1.0 / depthScale) }

// coarseDepthScale is what the upper half of a sample counts its depth in.
const coarseDepthScale = depthScale >> (32 - idBits)

func (s sample) coarseDepth() float32 { return float32(int32(s >> 32)) }

// plainFill is the depth test. It gives a triangle every sample that it covers and is nearest at, in some rows that start at top.
func plainFill(rows []pixel, width, top int, t *triangle, id int64) {
	step := sample(t.depth.dx*depthScale) << idBits
	for row := top; len(rows) > 0; row++ {
		for i := range samplesPerPixel {
			if t.translucent && i%2 == 0 {
				continue
			}
			y := float64(row) + sampleY[i]
			from, to := t.outline.span(y, sampleX[i], 0, width)
			if from < to {
				depth := t.depth.at(float64(from)+sampleX[i], y)
				keepNearest(rows[from:to], i, sample(depth*depthScale)<<idBits|sample(id), step)
			}
		}
		rows = rows[width:]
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
	for x := 1; x < len(row); x++ {
		a, b := &row[x-1], &row[x]
		if ((a[0]^b[0])|(a[1]^b[1])|(a[2]^b[2])|(a[3]^b[3]))&idMask == 0 {
			continue
		}
		for i := range a {
			if min(a[i].id(), lastID) != min(b[i].id(), lastID) {
				changes[count] = int32(x)
				count++
				break
			}
		}
	}
	return count
}
