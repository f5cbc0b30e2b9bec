package quakefile_test

import (
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/maptest"
	"example.com/footfall/internal/file/quakefile"
)

// slab is 4 m square, and its top is at a height of 0.
const slab = `{
( -64 0 0 ) ( -64 1 0 ) ( -64 0 1 ) a 0 0 0 1 1
( 0 -64 0 ) ( 0 -64 1 ) ( 1 -64 0 ) a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1
( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) a 0 0 0 1 1 0 0 0
( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1 // the top
( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) a 0 0 0 1 1
( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) a 0 0 0 1 1
}
`

const world = "{\n\"classname\" \"worldspawn\"\n" + slab + "}\n"

func start(height string) string {
	return `{ "classname" "info_player_start" "origin" "32 0 ` + height + `" }`
}

func TestFeetAreNeverUnderTheFloor(t *testing.T) {
	for height, want := range map[string]float64{"56": 1, "24": 0, "16": 0, "0": 0} {
		m, err := quakefile.Read("map", maptest.Holding(world+start(height)))
		if err != nil {
			t.Fatal(err)
		}
		if m.Player.Feet != geom.V(1, want, 0) {
			t.Errorf("with the origin %s units up, the feet are at %v", height, m.Player.Feet)
		}
	}
}

func TestAnOpenBrushAndAnOmittedLayerAreLeftOut(t *testing.T) {
	open := "{\n" + strings.Replace(slab, "( 64 0 0 )", "// ", 1) + "}\n"
	omitted := `{ "classname" "func_group" "_tb_id" "7" "_tb_layer_omit_from_export" "1" } { "classname" "func_wall" "_tb_layer" "7"` + slab + "}"
	m, err := quakefile.Read("map", maptest.Holding(world+open+omitted))
	if err != nil {
		t.Fatal(err)
	}
	if n := len(m.Surfaces[0].Mesh.Triangles); n != 12 || len(m.Notes) != 1 || !strings.Contains(m.Notes[0], "line 13") {
		t.Errorf("got %d triangles, and the notes %q", n, m.Notes)
	}
}

func FuzzRead(f *testing.F) {
	maptest.Fuzz(f, quakefile.Read, world+start("24"), world+strings.ReplaceAll(world, " a ", " *lava ")+"{ { patchDef2 { a ( 1 ) } } }")
}
