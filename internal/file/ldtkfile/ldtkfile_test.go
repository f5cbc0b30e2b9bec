package ldtkfile_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/maptest"
	"example.com/footfall/internal/file/ldtkfile"
	"example.com/footfall/internal/file/mapfile"
)

// level is 2 by 1 cells, with no place of its own.
const level = `{"worldX": -1, "worldY": -1, "pxWid": 16, "pxHei": 8, "layerInstances": [
{"__identifier": "IntGrid", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [%s]}]}`

var linear = `{"jsonVersion": "1.5.3", "defaultGridSize": 16, "worldLayout": "LinearHorizontal",
"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "slope"}]}]},
"levels": [` + fmt.Sprintf(level, "2, 1") + "," + fmt.Sprintf(level, "1, 0") + "]}"

func TestLinearLevelsLieEndToEndAndASlopeLeansOnItsNeighbour(t *testing.T) {
	m, err := ldtkfile.Read("map", maptest.Holding(linear))
	want := []mapfile.Block{
		{Role: mapfile.Solid, At: geom.V(0.5, -0.5, 0), Size: geom.V(1, 1, mapfile.Depth), Ramp: true},
		{Role: mapfile.Solid, At: geom.V(2, -0.5, 0), Size: geom.V(2, 1, mapfile.Depth)},
	}
	if err != nil || !slices.Equal(m.Blocks, want) {
		t.Errorf("got %+v, %v", m, err)
	}
}

func FuzzRead(f *testing.F) {
	maptest.Fuzz(f, ldtkfile.Read, linear, `{"jsonVersion": "1", "worlds": [{"levels": [{"worldDepth": 2, "layerInstances": [
{"__type": "Entities", "entityInstances": [{"__identifier": "Spikes", "width": 4, "height": 4, "fieldInstances": [{"__identifier": "a", "__value": [1]}]}]},
{"__type": "Tiles", "__identifier": "Ground", "__gridSize": 8, "gridTiles": [{"px": [8, 8], "f": 3, "t": 1}], "autoLayerTiles": [{}]},
{"__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 8, "intGrid": [{"coordId": 3, "v": 0}]}]}]}]}`)
}
