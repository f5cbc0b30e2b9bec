// Package clip turns pictures into an animated GIF.
package clip

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"slices"
)

// Clip is an animation so far. Each frame has its own palette, and only the pixels that have changed.
type Clip struct {
	gif   gif.GIF
	shown *image.RGBA // what the source had at each pixel when it was last painted
}

// unnoticed is how far a channel may drift before its pixel is painted again.
const unnoticed = 2

// Add appends a picture that lasts some hundredths of a second. All must be of one size.
func (c *Clip) Add(picture *image.RGBA, hundredths int) {
	first := c.shown == nil
	if first {
		c.shown = image.NewRGBA(picture.Rect)
	}
	var changed []int
	var area image.Rectangle
	for i := 0; i < len(picture.Pix); i += 4 {
		if now, was := picture.Pix[i:i+3], c.shown.Pix[i:i+3]; first || differ(now, was) {
			copy(was, now)
			x, y := i%picture.Stride/4, i/picture.Stride
			changed = append(changed, i)
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if changed == nil {
		c.gif.Delay[len(c.gif.Delay)-1] += hundredths
		return
	}
	palette, indexOf := quantise(picture.Pix, changed)
	frame := image.NewPaletted(area, palette)
	for _, i := range changed {
		frame.SetColorIndex(i%picture.Stride/4, i/picture.Stride, indexOf[binOf(picture.Pix[i:])])
	}
	c.gif.Image = append(c.gif.Image, frame)
	c.gif.Delay = append(c.gif.Delay, hundredths)
	c.gif.Disposal = append(c.gif.Disposal, gif.DisposalNone)
}

func differ(a, b []byte) bool {
	for i := range a {
		if max(a[i], b[i])-min(a[i], b[i]) > unnoticed {
			return true
		}
	}
	return false
}

// Encode returns the file, which loops.
func (c *Clip) Encode() ([]byte, error) {
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &c.gif)
	return file.Bytes(), err
}

// A bin is the pixels whose colours agree in their top six bits.
type bin struct {
	number int
	count  float64
	sum    [3]float64
}

func binOf(rgb []byte) int { return int(rgb[0]>>2)<<12 | int(rgb[1]>>2)<<6 | int(rgb[2]>>2) }

// A box is some bins that share one colour of the palette.
type box struct {
	bins   []bin
	mean   [3]float64
	widest int     // the channel that varies most
	spread float64 // its sum of squares
}

func boxOf(bins []bin) box {
	b := box{bins: bins}
	count := 0.0
	var squares [3]float64
	for _, bin := range bins {
		count += bin.count
		for ch, sum := range bin.sum {
			b.mean[ch] += sum
			squares[ch] += sum * sum / bin.count
		}
	}
	for ch := range b.mean {
		if spread := squares[ch] - b.mean[ch]*b.mean[ch]/count; spread > b.spread && len(bins) > 1 {
			b.widest = ch
			b.spread = spread
		}
		b.mean[ch] /= count
	}
	return b
}

// quantise chooses a palette for some pixels, by splitting the box with the greatest error until
// there are 255. Index 0 is transparent. indexOf gives the palette's index for each bin's number.
func quantise(pix []byte, offsets []int) (palette color.Palette, indexOf []uint8) {
	places := make([]int32, 1<<18) // of each bin in bins, where 0 means none yet
	bins := []bin{{}}
	for _, i := range offsets {
		number := binOf(pix[i:])
		if places[number] == 0 {
			places[number] = int32(len(bins))
			bins = append(bins, bin{number: number})
		}
		b := &bins[places[number]]
		b.count++
		for ch := range b.sum {
			b.sum[ch] += float64(pix[i+ch])
		}
	}
	boxes := []box{boxOf(bins[1:])}
	for len(boxes) < 255 {
		slices.SortFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
		worst := boxes[0]
		if worst.spread == 0 {
			break
		}
		level := func(b bin) float64 { return b.sum[worst.widest] / b.count }
		slices.SortFunc(worst.bins, func(a, b bin) int { return cmp.Compare(level(a), level(b)) })
		at := max(1, slices.IndexFunc(worst.bins, func(b bin) bool { return level(b) > worst.mean[worst.widest] }))
		boxes = append(boxes, boxOf(worst.bins[at:]))
		boxes[0] = boxOf(worst.bins[:at])
	}
	palette = color.Palette{color.RGBA{}}
	indexOf = make([]uint8, len(places))
	for i, b := range boxes {
		palette = append(palette, color.RGBA{uint8(b.mean[0] + 0.5), uint8(b.mean[1] + 0.5), uint8(b.mean[2] + 0.5), 0xff})
		for _, bin := range b.bins {
			indexOf[bin.number] = uint8(i + 1)
		}
	}
	return palette, indexOf
}
