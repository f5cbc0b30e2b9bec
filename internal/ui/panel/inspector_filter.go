package panel

import (
	"slices"
	"strings"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// filtered reports whether the list leaves any rows out. It then opens every section that has some left.
func (in *Inspector) filtered() bool { return in.search != "" || in.onlyChanged }

// passes reports whether a row of a section is let through by the search, and by the switch for changed settings.
func (in *Inspector) passes(c *Context, section string, r Row) bool {
	if in.onlyChanged && !isChanged(c, r) {
		return false
	}
	if in.search == "" {
		return true
	}
	return c.labels.matches.Get(searchKey{r, in.search}, func() bool {
		text := searchable(section + " " + wordsOf(c, r))
		for word := range strings.FieldsSeq(searchable(in.search)) {
			if !strings.Contains(text, word) {
				return false
			}
		}
		return true
	})
}

// isChanged reports whether a row is a setting, or a key of what is picked, that differs from what is saved.
func isChanged(c *Context, r Row) bool {
	if r.Kind == KeyRow {
		return isChangedKey(c, r)
	}
	return r.Kind == FieldRow && slices.Contains(c.Editor.Edited(), r.Field)
}

// changedRows returns how many such rows there are.
func changedRows(c *Context) int {
	count := len(c.Editor.Edited())
	if selection := c.Editor.Selection(); selection != nil {
		count += len(selection.Changed)
	}
	return count
}

type searchKey struct {
	row    Row
	search string
}

// wordsOf returns all that a row can be found by.
func wordsOf(c *Context, r Row) string {
	switch r.Kind {
	case FieldRow:
		return strings.Join(slices.Concat([]string{r.Field.Key, c.words(r.Field.Name()), r.Field.Help}, choiceWords(r.Field)), " ")
	case KeyRow:
		return r.Key
	case ClipRow:
		return clipLabels[r.Gait] + " " + clipHelp
	case OutcomeRow:
		return outcome.All[r.Outcome].Label + " " + outcome.All[r.Outcome].Help
	}
	return r.Tool.Label + " " + r.Tool.Button + " " + r.Tool.help
}

func choiceWords(f *config.Field) []string {
	if f.Kind == config.Choice {
		return f.Choices
	}
	return nil
}

var separators = strings.NewReplacer("_", " ", ".", " ")

// searchable lets a key find a label, and a label a key.
func searchable(text string) string { return separators.Replace(strings.ToLower(text)) }

// filterBar is the search box, and beside it the switch for changed settings.
func (in *Inspector) filterBar(c *Context, r canvas.Rect) {
	changed := in.stop(c, r.CutRight(92), Row{Kind: ChangedRow}).Inset(3, 3)
	if c.Plate(changed, widget.Well, in.onlyChanged) {
		in.Activate(c, Row{Kind: ChangedRow})
	}
	ink := widget.Dim
	if in.onlyChanged {
		ink = widget.Ink
	}
	c.Text(changed, c.Figures("Changed: %.0f", float64(changedRows(c))), widget.Small, canvas.Center, ink)

	box := in.stop(c, r, Row{Kind: SearchRow}).Inset(4, 3)
	if c.typingBox(box, target{Row: Row{Kind: SearchRow}}, widget.Small) {
		return
	}
	clearing := canvas.Rect{X: box.Right() - 22, Y: box.Y, W: 22, H: box.H}
	if in.search != "" && c.Click(clearing) {
		in.search = ""
	}
	if c.Plate(box, widget.Well, false) {
		in.Search(c)
	}
	c.Icon(box.CutLeft(24).Center(), widget.Lens, widget.Faint)
	if in.search == "" {
		c.Text(box, "Search", widget.Small, canvas.Left, widget.Faint)
		return
	}
	c.Icon(box.CutRight(22).Center(), widget.Cross, widget.Dim)
	c.Text(box, in.search, widget.Small, canvas.Left, widget.Ink)
}
