package tiledfile

import (
	"cmp"
	"slices"

	"example.com/footfall/internal/file/mapfile"
)

// withTemplate returns an object with what it leaves out taken from its template.
func (r *reader) withTemplate(o object) (object, error) {
	o.tilesets = r.doc.Tilesets
	if o.Template == "" {
		return o, nil
	}
	base, err := r.openTemplate(o.Template)
	if err != nil {
		return o, err
	}
	o.Name = cmp.Or(o.Name, base.Name)
	o.Class = cmp.Or(o.Class, o.Type, base.Class, base.Type)
	o.Width = cmp.Or(o.Width, base.Width)
	o.Height = cmp.Or(o.Height, base.Height)
	o.Rotation = cmp.Or(o.Rotation, base.Rotation)
	o.Visible = cmp.Or(o.Visible, base.Visible)
	o.Properties = inherit(o.Properties, base.Properties)
	if o.GID == 0 {
		o.GID = base.GID
		o.tilesets = base.tilesets
	}
	if o.Polygon == nil && o.Polyline == nil {
		o.Polygon = base.Polygon
		o.Polyline = base.Polyline
		o.Ellipse = o.Ellipse || base.Ellipse
		o.Capsule = o.Capsule || base.Capsule
		o.Point = o.Point || base.Point
		o.Text = cmp.Or(o.Text, base.Text)
	}
	return o, nil
}

// inherit returns a thing's own properties, and those of another that it does not set.
func inherit(own, inherited properties) properties {
	all := slices.Clone(own)
	isSet := map[string]bool{}
	for _, p := range own {
		isSet[p.Name] = true
	}
	for _, p := range inherited {
		if !isSet[p.Name] {
			all = append(all, p)
		}
	}
	return all
}

func (r *reader) openTemplate(name string) (*object, error) {
	if known := r.templates[name]; known != nil {
		return known, nil
	}
	path, err := mapfile.Locate(name, r.path)
	if err != nil {
		return nil, err
	}
	var t template
	if err := decodeFile(path, &r.options, &t); err != nil {
		return nil, err
	}
	if t.Object == nil {
		return nil, mapfile.Errorf(path, 0, "this is not a template, though %s names it as one; save both again from Tiled", r.path)
	}
	if t.Tileset != nil {
		t.Object.tilesets = []tileset{*t.Tileset}
		r.openTilesets(t.Object.tilesets, path)
	}
	r.templates[name] = t.Object
	return t.Object, nil
}

// outline returns the shape of an object that shows no tile, in its layer. That of a point or a text is one point.
func (o *object) outline() mapfile.Outline {
	size := mapfile.Point{X: valueOr(o.Width, 0), Y: valueOr(o.Height, 0)}
	var local mapfile.Outline
	switch {
	case len(o.Polygon) > 0:
		local.Points = o.Polygon
	case len(o.Polyline) > 0:
		local = mapfile.Outline{Points: o.Polyline, Open: len(o.Polyline) < 4 || o.Polyline[0] != o.Polyline[len(o.Polyline)-1]}
	case bool(o.Point) || o.Text != nil || size == mapfile.Point{} || bool(o.Ellipse || o.Capsule) && min(size.X, size.Y) <= 0:
		local.Points = []mapfile.Point{{}}
	case bool(o.Ellipse):
		local = rounded(size, size.Scale(0.5))
	case bool(o.Capsule):
		local = rounded(size, mapfile.Point{X: 1, Y: 1}.Scale(min(size.X, size.Y)/2))
	default:
		local = mapfile.Square.Map(mapfile.Upright(mapfile.Point{}, size).At)
	}
	at := mapfile.Point{X: o.X, Y: o.Y}
	return local.Map(func(p mapfile.Point) mapfile.Point { return p.Turn(valueOr(o.Rotation, 0)).Add(at) })
}

// rounded returns a rectangle whose corners are quarters of an ellipse, to within 1% of its radii.
func rounded(size, radii mapfile.Point) mapfile.Outline {
	const sides = 6 // of a quarter
	quarter := mapfile.Upright(radii, radii.Scale(-1))
	var outline mapfile.Outline
	for corner := range 4 {
		isRight, isBottom := corner == 1 || corner == 2, corner >= 2
		for i := range sides + 1 {
			step := i
			if corner%2 == 1 {
				step = sides - i
			}
			p := quarter.At(mapfile.Point{X: 1}.Turn(float64(step * 90 / sides)))
			outline.Points = append(outline.Points, mapfile.Upright(mapfile.Point{}, size).Flip(isRight, isBottom).
				At(mapfile.Point{X: p.X / size.X, Y: p.Y / size.Y}))
		}
	}
	return outline
}

// A placedObject is an object that is ready to be judged.
type placedObject struct {
	mapfile.Tile
	name string
	at   mapfile.Point
}

func (r *reader) addObjects(b *mapfile.Builder, l *layer, within context) error {
	var placed []*placedObject
	var things []*mapfile.Thing
	for _, written := range l.Objects {
		o, err := r.withTemplate(written)
		if err != nil {
			return err
		}
		p, err := r.place(b, &o, within)
		if err != nil {
			return err
		}
		if p != nil {
			placed = append(placed, p)
			things = append(things, &p.Thing)
		}
	}
	b.Judge(within.layer(l, "object"), things)
	if l.DrawOrder != "index" {
		slices.SortStableFunc(placed, func(a, b *placedObject) int { return cmp.Compare(a.at.Y, b.at.Y) })
	}
	for _, p := range placed {
		b.AddTile(&p.Tile, p.name, p.at)
		b.AddSprite(p.Stamp, p.Frame.Corner.Add(p.at))
	}
	return nil
}

// place returns nil for the player, and for an object with no extent.
func (r *reader) place(b *mapfile.Builder, o *object, within context) (*placedObject, error) {
	p := &placedObject{name: o.Name, at: within.offset}
	p.Count = 1
	p.Labels = o.labels("object")
	var extent mapfile.Outline
	var t placedTile
	if o.GID&tileBits == 0 {
		extent = o.outline()
		p.Frame = mapfile.Upright(mapfile.Point{}, mapfile.Point{X: 1, Y: 1})
		p.Shapes = []mapfile.Outline{extent}
	} else {
		t = findTile(o.tilesets, o.GID)
		if t.set.err != nil {
			return nil, t.set.err
		}
		p.at = p.at.Add(mapfile.Point{X: o.X, Y: o.Y})
		p.Frame = t.frameOfObject(o, r.cell)
		p.Shapes = t.shapes(t.size(r.cell))
		p.Labels = slices.Concat(p.Labels, t.labels())
		extent = mapfile.Square.Map(p.Frame.At)
		if b.Bold() && p.Shapes != nil {
			p.Fallback = "collision shape"
		}
	}
	b.Mention(p.Labels...)
	if mapfile.IsPlayer(p.Labels...) {
		b.OfferFlatPlayer(p.Labels, extent.Map(p.at.Add).Points)
		return nil, nil
	}
	if len(extent.Points) < 2 {
		return nil, nil
	}
	if t.tile != nil && within.visible && valueOr(o.Visible, true) {
		p.Stamp = b.TileStamp(t.picture(b), p.Frame, within.opacity)
	}
	return p, nil
}
