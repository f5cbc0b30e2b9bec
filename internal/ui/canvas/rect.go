package canvas

// Right returns the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Center returns the middle.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Has reports whether a point is inside.
func (r Rect) Has(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Inset returns the rectangle less a margin at the sides, and one at the top and bottom.
func (r Rect) Inset(x, y float64) Rect {
	return Rect{r.X + x, r.Y + y, max(0, r.W-2*x), max(0, r.H-2*y)}
}

// Middle returns a strip of a height across the middle.
func (r Rect) Middle(height float64) Rect { return r.Inset(0, (r.H-height)/2) }

// CutLeft takes a strip off the left, and returns it.
func (r *Rect) CutLeft(width float64) Rect {
	width = max(0, min(width, r.W))
	r.X += width
	r.W -= width
	return Rect{r.X - width, r.Y, width, r.H}
}

// CutRight takes a strip off the right, and returns it.
func (r *Rect) CutRight(width float64) Rect {
	width = max(0, min(width, r.W))
	r.W -= width
	return Rect{r.Right(), r.Y, width, r.H}
}

// CutTop takes a strip off the top, and returns it.
func (r *Rect) CutTop(height float64) Rect {
	height = max(0, min(height, r.H))
	r.Y += height
	r.H -= height
	return Rect{r.X, r.Y - height, r.W, height}
}

// CutBottom takes a strip off the bottom, and returns it.
func (r *Rect) CutBottom(height float64) Rect {
	height = max(0, min(height, r.H))
	r.H -= height
	return Rect{r.X, r.Bottom(), r.W, height}
}

// Cell returns one cell of a grid with gaps, counting along the rows.
func (r Rect) Cell(index, columns, rows int, gap float64) Rect {
	w, h := (r.W+gap)/float64(columns), (r.H+gap)/float64(rows)
	return Rect{r.X + w*float64(index%columns), r.Y + h*float64(index/columns), max(0, w-gap), max(0, h-gap)}
}
