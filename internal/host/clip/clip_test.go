package clip_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"testing"

	"example.com/footfall/internal/host/clip"
)

func picture(squareAt int) *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, 120, 60))
	for y := range 60 {
		for x := range 120 {
			p.SetRGBA(x, y, color.RGBA{uint8(x), uint8(2 * y), 200, 255})
		}
	}
	draw.Draw(p, image.Rect(squareAt, 10, squareAt+9, 19), image.NewUniform(color.RGBA{255, 0, 0, 255}), image.Point{}, draw.Src)
	return p
}

func TestAPlayerShowsThePicturesThatWentIn(t *testing.T) {
	var c clip.Clip
	for _, at := range []int{5, 30, 30, 70} {
		c.Add(picture(at), 4)
	}
	file, err := c.Encode()
	if err != nil {
		t.Fatal(err)
	}
	read, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || !slices.Equal(read.Delay, []int{4, 8, 4}) {
		t.Fatalf("%v, with delays %v", err, read.Delay)
	}
	screen := image.NewRGBA(image.Rect(0, 0, 120, 60))
	for i, at := range []int{5, 30, 70} {
		draw.Draw(screen, read.Image[i].Rect, read.Image[i], read.Image[i].Rect.Min, draw.Over)
		for j, want := range picture(at).Pix {
			// 255 colours over a square of 120 levels leave cells about 8 across.
			if got := screen.Pix[j]; max(got, want)-min(got, want) > 8 {
				t.Fatalf("frame %d, byte %d: %d, want %d", i, j, got, want)
			}
		}
	}
}
