package window

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/app"
	"example.com/footfall/render/gpu"
)

const paintedMap = `<map orientation="orthogonal" width="4" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
<imagelayer repeatx="1" parallaxx="0.5" opacity="0.4" offsety="-30"><image source="tiles.png"/></imagelayer>
<layer name="Ground" width="4" height="2"><data encoding="csv">1,2,2147483649,536870914,2,2,1,1073741825</data></layer>
<objectgroup><object gid="1" x="-40" y="10" width="30" height="20" rotation="-20"/></objectgroup></map>`

func TestBothBackEndsDrawAMapsArtAlike(t *testing.T) {
	if !underXvfb(t) {
		return
	}
	tiles := image.NewNRGBA(image.Rect(0, 0, 16, 8))
	for i := range 16 * 8 {
		tiles.SetNRGBA(i%16, i/16, color.NRGBA{uint8(16 * (i % 16)), uint8(32 * (i / 16)), 40, uint8(255 - i%16/14*128)})
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, tiles))
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "tiles.png"), file.Bytes(), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "a.tmx"), []byte(paintedMap), 0o600))
	l, err := lab.Open(filepath.Join(dir, "a.tmx"))
	must(t, err)
	if l.Pages[0].Level.Art == nil {
		t.Fatal("the map has no art")
	}
	a, err := app.New(workspace.Of(config.Sources{}, l, 0))
	must(t, err)
	a.Draw(image.Pt(853, 600), 1)
	v := a.Views[0]
	target := resized(nil, v.Size)
	got := image.NewRGBA(v.Image.Rect)
	must(t, new(gpu.Renderer).Draw(target, &v.Scene))
	target.ReadPixels(got.Pix)
	if wrong := wrongShare(got, v.Image); wrong > 0.005 {
		t.Errorf("%.1f%% of the pixels differ plainly", 100*wrong)
	}
	keep(t, "art-gpu", got)
	keep(t, "art-cpu", v.Image)
}
