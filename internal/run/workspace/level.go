package workspace

import (
	"encoding/base64"
	"encoding/json"
	"errors"

	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/lab"
)

// A blockout is what the user has made of a page's level.
type blockout struct {
	edits []levelfile.Edit
	// built is the level with those made, and base the page that it was built from.
	built *levelfile.Built
	base  *lab.Page
}

// over returns the blockout on a page as it has been read. If its edits no longer suit that, they wait unused.
func (b blockout) over(read *lab.Page) blockout {
	if b.base != read && len(b.edits) > 0 {
		b.base = read
		b.built, _ = read.Blueprint().Build(b.edits)
	}
	return b
}

// LevelMayChange returns why the open page's level cannot be edited, if it cannot.
func (w Workspace) LevelMayChange() error { return w.Page().Limits().EditLevel }

// Level returns the open page's level, item by item.
func (w Workspace) Level() *levelfile.Built {
	if built := w.comparison().level.built; built != nil {
		return built
	}
	built, _ := w.pageAsRead().Blueprint().Build(nil) // only an edit can be a mistake
	return built
}

// LevelEdits returns the changes to the open page's level that have not been saved.
func (w Workspace) LevelEdits() []levelfile.Edit { return w.comparison().level.edits }

// LevelEditsByFile returns those by the file that each belongs in, and under "" those that belong in none.
func (w Workspace) LevelEditsByFile() map[string][]levelfile.Edit {
	return w.pageAsRead().Blueprint().ByFile(w.LevelEdits())
}

// SavedItem returns an item of the level as its file has it, unless it is an addition.
func (w Workspace) SavedItem(id int) (entry levelfile.Entry, isSaved bool) {
	return w.pageAsRead().Blueprint().AsRead(id)
}

// WithItem returns the workspace with an item of the level as an entry has it. An entry with no text removes it.
func (w Workspace) WithItem(id int, entry levelfile.Entry) (Workspace, error) {
	return w.withLevelEdits(w.pageAsRead().Blueprint().Edited(w.LevelEdits(), id, entry))
}

// AddItem returns the workspace with another entry in the level, and the ID of that.
func (w Workspace) AddItem(entry levelfile.Entry) (next Workspace, id int, err error) {
	edits, id := w.pageAsRead().Blueprint().Added(w.LevelEdits(), entry)
	next, err = w.withLevelEdits(edits)
	return next, id, err
}

// WithoutLevelEdits returns the workspace with the open page's level as it was read.
func (w Workspace) WithoutLevelEdits() Workspace {
	c := w.comparison()
	c.level = blockout{}
	return w.withComparison(c)
}

func (w Workspace) withLevelEdits(edits []levelfile.Edit) (Workspace, error) {
	read := w.pageAsRead()
	if len(edits) == 0 || len(read.Blueprint().ByFile(edits)) == 0 {
		return w.WithoutLevelEdits(), nil
	}
	built, err := read.Blueprint().Build(edits)
	if err != nil {
		return w, err
	}
	c := w.comparison()
	c.level = blockout{edits, built, read}
	return w.withComparison(c), nil
}

// keepingLevelOf returns the workspace with whatever edits give it the level that another has, whose file differs.
// A level that was never edited here follows its file.
func (w Workspace) keepingLevelOf(old Workspace) Workspace {
	if was := old.pageAsRead(); was == w.pageAsRead() || !was.HasBlueprint() {
		return w
	}
	kept, _ := w.withLevelEdits(w.pageAsRead().Blueprint().EditsToward(old.Level())) // if it cannot, it follows the file
	return kept
}

// linkedLevel returns the open page's edits as a link has them.
func (w Workspace) linkedLevel() string {
	data, _ := json.Marshal(w.LevelEdits()) // it has only text
	return base64.RawURLEncoding.EncodeToString(data)
}

func (w Workspace) withLinkedLevel(value string) (Workspace, error) {
	var edits []levelfile.Edit
	data, err := base64.RawURLEncoding.DecodeString(value)
	if err != nil || json.Unmarshal(data, &edits) != nil {
		return w, errors.New("level: its edits are cut short or damaged; copy the whole link again")
	}
	return w.withLevelEdits(edits)
}
