package ldtkfile

import (
	"encoding/json"

	"example.com/footfall/internal/file/mapfile"
)

type project struct {
	world
	Version         string  `json:"jsonVersion"`
	DefaultGridSize float64 `json:"defaultGridSize"`
	Worlds          []world `json:"worlds"`
	Defs            struct {
		Layers   []layerDef   `json:"layers"`
		Tilesets []tilesetDef `json:"tilesets"`
	} `json:"defs"`
}

type world struct {
	Name   string  `json:"identifier"`
	Layout string  `json:"worldLayout"`
	Levels []level `json:"levels"`
}

type layerDef struct {
	UID    int    `json:"uid"`
	Name   string `json:"identifier"`
	Source *int   `json:"autoSourceLayerDefUid"`
	Values []struct {
		Value *uint32 `json:"value"` // absent before LDtk 0.8, when they counted from 1
		Name  string  `json:"identifier"`
		Group int     `json:"groupUid"`
	} `json:"intGridValues"`
	Groups []struct {
		UID  int    `json:"uid"`
		Name string `json:"identifier"`
	} `json:"intGridValuesGroups"`
}

type tilesetDef struct {
	UID      int    `json:"uid"`
	Path     string `json:"relPath"`
	TileSize int    `json:"tileGridSize"`
	Tags     []struct {
		Name  string `json:"enumValueId"`
		Tiles []int  `json:"tileIds"`
	} `json:"enumTags"`
}

type level struct {
	Name       string  `json:"identifier"`
	X          float64 `json:"worldX"`
	Y          float64 `json:"worldY"`
	Depth      int     `json:"worldDepth"`
	Width      float64 `json:"pxWid"`
	Height     float64 `json:"pxHei"`
	Background string  `json:"__bgColor"`
	File       string  `json:"externalRelPath"`
	Layers     []layer `json:"layerInstances"` // from front to back
}

type layer struct {
	Name     string   `json:"__identifier"`
	Type     string   `json:"__type"`
	Def      int      `json:"layerDefUid"`
	Width    int      `json:"__cWid"`
	Height   int      `json:"__cHei"`
	GridSize float64  `json:"__gridSize"`
	Opacity  *float64 `json:"__opacity"`
	OffsetX  float64  `json:"__pxTotalOffsetX"`
	OffsetY  float64  `json:"__pxTotalOffsetY"`
	Tileset  int      `json:"__tilesetDefUid"`
	Visible  *bool    `json:"visible"`
	Cells    []uint32 `json:"intGridCsv"`
	// OldCells is how LDtk wrote the cells before 0.8, with values that count from 0.
	OldCells []struct {
		Index int    `json:"coordId"`
		Value uint32 `json:"v"`
	} `json:"intGrid"`
	Tiles    []tile   `json:"gridTiles"`
	Entities []entity `json:"entityInstances"`
	// AutoTiles is most of a large project, and is read only if its image is there.
	AutoTiles json.RawMessage `json:"autoLayerTiles"`
}

type tile struct {
	At     [2]float64 `json:"px"`
	Source [2]int     `json:"src"`
	Flips  int        `json:"f"`
	ID     int        `json:"t"`
	Alpha  *float64   `json:"a"`
}

type entity struct {
	Name   string     `json:"__identifier"`
	Tags   []string   `json:"__tags"`
	At     [2]float64 `json:"px"`
	Pivot  [2]float64 `json:"__pivot"`
	Width  float64    `json:"width"`
	Height float64    `json:"height"`
	Fields []struct {
		Name  string        `json:"__identifier"`
		Value mapfile.Value `json:"__value"`
	} `json:"fieldInstances"`
}

func point(xy [2]float64) mapfile.Point { return mapfile.Point{X: xy[0], Y: xy[1]} }

func (l *layer) isVisible() bool { return l.Visible == nil || *l.Visible }

func opacityOf(given *float64) float64 {
	if given == nil {
		return 1
	}
	return *given
}
