package canvas

import (
	"bytes"
	"image"
	"image/color"
	"os/exec"
	"testing"
)

func TestJapaneseIsDrawnInASystemFont(t *testing.T) {
	if found, _ := exec.Command("fc-list", ":lang=ja").Output(); len(found) == 0 {
		t.Skip("fontconfig knows of no Japanese font here")
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	drawn := func(text string) []byte {
		var c Canvas
		c.Begin(image.Pt(40, 40), 1)
		c.Text(c.Bounds(), text, Font{Size: 20}, Left, color.NRGBA{0xff, 0xff, 0xff, 0xff})
		c.End()
		return c.Image.Pix
	}
	// Boxes would all be alike.
	if bytes.Equal(drawn("跳"), drawn("走")) || bytes.Equal(drawn("あ"), drawn("ア")) {
		t.Error("different characters are drawn the same")
	}
}
