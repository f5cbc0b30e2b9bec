package editor

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/workspace"
)

// Blockout is the state of editing the level.
type Blockout struct {
	On bool
	// Grid is what places and sizes snap to, in metres, or 0.
	Grid float64

	selected    int // an item's ID
	hasSelected bool
}

var grids = []float64{0, 0.1, 0.25, 0.5, 1, 2}

// Snap returns the nearest multiple of the grid, or with none of a centimetre.
func (b *Blockout) Snap(x float64) float64 {
	step := cmp.Or(b.Grid, 0.01)
	return math.Round(x/step) * step
}

// StepGrid goes to the next size of grid, or the one before.
func (e *Editor) StepGrid(step int) {
	e.Blockout.Grid = grids[Wrap(slices.Index(grids, e.Blockout.Grid)+step, len(grids))]
}

// ToggleBlockout starts editing the level, or stops.
func (e *Editor) ToggleBlockout() {
	if err := e.Workspace().LevelMayChange(); err != nil {
		e.Complain(err)
		return
	}
	e.Blockout.On = !e.Blockout.On
	e.SelectNothing()
	if e.Blockout.On {
		e.Say("Click to pick, and drag to move. The character still plays.")
	}
}

// Select picks an item of the level.
func (e *Editor) Select(id int) {
	e.Blockout.selected = id
	e.Blockout.hasSelected = true
	e.Choose(e.scope)
}

// SelectNothing lets go of the selection.
func (e *Editor) SelectNothing() {
	e.Blockout.hasSelected = false
	e.Choose(e.scope)
}

// selectAgain picks what was picked before a save, which numbers the level's items afresh.
func (e *Editor) selectAgain(was *Selection) {
	e.SelectNothing()
	if was == nil || !e.Blockout.On {
		return
	}
	items := e.Level().Items
	if at := slices.IndexFunc(items, func(item levelfile.Item) bool { return item.Entry == was.Entry }); at >= 0 {
		e.Select(items[at].ID)
	}
}

// StepSelection picks the next item in the level's order, or the one before.
func (e *Editor) StepSelection(step int) {
	if !e.startBlockout() {
		return
	}
	items := e.Level().Items
	at := slices.IndexFunc(items, func(item levelfile.Item) bool { return e.Blockout.hasSelected && item.ID == e.Blockout.selected })
	if at < 0 && step < 0 { // with nothing picked, the one before is the last
		at = 0
	}
	e.Select(items[Wrap(at+step, len(items))].ID)
}

// startBlockout turns editing on if it can be, and reports whether it is.
func (e *Editor) startBlockout() bool {
	if !e.Blockout.On {
		e.ToggleBlockout()
	}
	return e.Blockout.On
}

// Level returns the level item by item, while it is being edited.
func (e *Editor) Level() *levelfile.Built { return e.shown.level }

// Selection returns the item that is picked, or nil.
func (e *Editor) Selection() *Selection { return e.shown.selection }

// Selection is an item of the level, and what the screen shows of it.
type Selection struct {
	levelfile.Item
	Box   levelfile.Box
	Title string
	Keys  []levelfile.Key
	// Changed is the keys that differ from what is saved. An addition has none.
	Changed []string

	saved levelfile.Entry
}

func (b *Blockout) selectionIn(w *workspace.Workspace, level *levelfile.Built) *Selection {
	item, exists := level.Find(b.selected)
	if !b.hasSelected || !exists {
		return nil
	}
	s := &Selection{Item: item, Title: item.Title(), Keys: item.Keys()}
	for box := range level.Boxes(item) {
		s.Box = box
		break
	}
	if saved, isSaved := w.SavedItem(item.ID); isSaved {
		s.saved = saved
		for _, key := range saved.Keys() {
			if item.Get(key.Name) != saved.Get(key.Name) {
				s.Changed = append(s.Changed, key.Name)
			}
		}
	}
	return s
}

// Replace makes the selection another entry.
func (e *Editor) Replace(entry levelfile.Entry) error {
	s := e.Selection()
	if s == nil {
		return errors.New("nothing is picked; click a solid, a zone, a field or the spawn")
	}
	if entry == s.Entry {
		return nil
	}
	w, err := e.Workspace().WithItem(s.ID, entry)
	if err != nil {
		return err
	}
	return e.revise(w, "the change to the "+s.Title)
}

// SetKey sets one of the selection's keys to a value as a person types it. An empty one takes the key away.
func (e *Editor) SetKey(key, typed string) (err error) {
	s := e.Selection()
	if s == nil {
		return nil
	}
	for _, value := range spellings(typed) {
		entry := s.With(key, value)
		if key == "shape" {
			entry = entry.Fitted()
		}
		if key == "travel" && value != "" && entry.Get("period") == "" {
			entry = entry.With("period", "4")
		}
		if key == "repeat" && value != "" && entry.Get("spacing") == "" {
			entry = entry.WithVec("spacing", s.Box.Size().Scale(2))
		}
		refused := e.Replace(entry)
		if refused == nil {
			return nil
		}
		err = cmp.Or(err, refused)
	}
	return err
}

// ResetKey gives one of the selection's keys its saved value. In an addition, it takes the key away.
func (e *Editor) ResetKey(key string) error {
	s := e.Selection()
	switch {
	case s == nil:
		return nil
	case s.saved.Text == "":
		return e.SetKey(key, "")
	case !slices.Contains(s.Changed, key):
		return nil
	}
	entry := s.With(key, s.saved.Get(key))
	if key == "shape" {
		entry = entry.Fitted()
	}
	return e.Replace(entry)
}

// amongNumbers is the words that may be typed beside numbers without changing them: a level's own units, and the signs in 2 x 1 x 2.
var amongNumbers = []string{"x", "×", "m", "s", "°", "m/s", "m/s²", "°/s"}

// numbersIn returns the numbers of some typed text as TOML. It returns none if there is any other word, since 50 cm is not 50.
func numbersIn(typed string) (numbers []string) {
	for word := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(" ,[]()", r) }) {
		if slices.Contains(amongNumbers, strings.ToLower(word)) {
			continue
		}
		x, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return nil
		}
		numbers = append(numbers, tomlfile.FormatNumber(x))
	}
	return numbers
}

// spellings returns the TOML that some typed text may mean, the likeliest first.
func spellings(typed string) []string {
	numbers := numbersIn(typed)
	text := tomlfile.Quote(strings.Trim(typed, `"`))
	switch {
	case typed == "" || typed == "true" || typed == "false":
		return []string{typed}
	case len(numbers) == 1:
		return []string{numbers[0], text}
	case len(numbers) > 1:
		return []string{"[" + strings.Join(numbers, ", ") + "]", text}
	}
	return []string{text}
}

// Remove takes the selection out of the level.
func (e *Editor) Remove() {
	switch s := e.Selection(); {
	case s != nil && s.Kind == levelfile.SpawnEntry:
		e.Say("A level needs its spawn. Drag it somewhere else.")
	case s != nil:
		e.Say("Removed the " + s.Title + ". Undo brings it back.")
		e.Complain(e.Replace(levelfile.Entry{Kind: s.Kind}))
	default:
		e.Say("Pick something to remove")
	}
}

// Duplicate adds a copy of the selection beside it, and picks that.
func (e *Editor) Duplicate() {
	s := e.Selection()
	if s == nil || s.Kind == levelfile.SpawnEntry {
		e.Say("Pick a solid, a zone or a field to copy")
		return
	}
	way := e.wayAhead()
	beside := math.Abs(s.Box.InWorld().Size().Dot(way)) + 1
	var copies []levelfile.Entry
	for _, places := range [...]float64{1, -1, 2, -2} {
		copies = append(copies, s.With("name", "").WithVec("at", s.Vec("at").AddScaled(way, places*beside)))
	}
	e.addFirstAllowed(copies)
}

// wayAhead returns the level axis that the character most nearly faces along.
func (e *Editor) wayAhead() geom.Vec {
	facing := e.Lead().Stage.Player.Pose.Facing
	if math.Abs(facing.X) >= math.Abs(facing.Z) {
		return geom.Vec{X: math.Copysign(1, facing.X)}
	}
	return geom.Vec{Z: math.Copysign(1, facing.Z)}
}

// addFirstAllowed adds one of some entries, and picks it. Some may be refused, as a checkpoint is in a hazard.
func (e *Editor) addFirstAllowed(entries []levelfile.Entry) {
	var refusal error
	for _, entry := range entries {
		w, id, err := e.Workspace().AddItem(entry)
		if err == nil {
			err = e.revise(w, "the new "+entry.Title())
		}
		if err == nil {
			e.Select(id)
			return
		}
		refusal = cmp.Or(refusal, err)
	}
	e.Complain(refusal)
}
