package levelfile

import (
	"image/color"
	"io/fs"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
)

func TestAWrittenMeshReadsBackToTheBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.Float64Range(-1e7, 1e7)
		want := &meshfile.Mesh{
			Vertices:  []geom.Vec{{}, {X: 1}, {Z: 1}},
			Triangles: [][3]int{{0, 1, 2}},
			Colors:    []color.RGBA{{9, 9, 9, 255}},
		}
		for range rapid.IntRange(0, 8).Draw(t, "triangles") {
			last := len(want.Vertices)
			want.Vertices = append(want.Vertices, geom.V(coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), coordinate.Draw(t, "z")))
			want.Triangles = append(want.Triangles, [3]int{last, rapid.IntRange(0, last).Draw(t, "corner"), 0})
			paint := color.RGBA{R: rapid.Byte().Draw(t, "red"), A: 255}
			want.Colors = append(want.Colors, rapid.SampledFrom([]color.RGBA{paint, {}}).Draw(t, "paint"))
		}
		files := meshFiles(Part{Name: rapid.String().Draw(t, "name"), Mesh: want})
		reader := meshfile.Reader{ReadFile: func(path string) ([]byte, error) {
			for _, f := range files {
				if f.Name == path {
					return f.Data, nil
				}
			}
			return nil, fs.ErrNotExist
		}}
		got, err := reader.Read(files[0].Name)
		if err != nil || len(got.Notes) > 0 || !slices.Equal(got.Colors, want.Colors) {
			t.Fatalf("got %+v, %v", got, err)
		}
		for i, corners := range want.Triangles {
			for j, corner := range corners {
				if at := got.Vertices[got.Triangles[i][j]]; at != want.Vertices[corner] {
					t.Fatalf("corner %d of triangle %d is at %v, want %v", j, i, at, want.Vertices[corner])
				}
			}
		}
	})
}
