// Package lab reads the comparisons: one to four panes on the same input. A lab is
// a file of pages, and a page is a script with panes and a caption.
package lab

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

//go:embed labs/*.toml
var files embed.FS

// Names lists the built-in labs, in the order of their tabs.
var Names = []string{"tick", "crouch", "planets", "walls", "thrusters", "lag", "companion", "playground", "diagnose", "moves", "reach"}

// MaxPanes is the most that a page may have.
const MaxPanes = 4

const maxPages = 100

// Lab is a subject, and the pages that show it.
type Lab struct {
	Name, Title string
	Pages       []*Page
	Sections    []string // of the settings, which the inspector opens with the lab

	// Files is all that it was read from, and Options how. A built-in lab has no files.
	Files   []string
	Options Options
	// Notes is what is no mistake but may surprise, such as a size that suggests centimetres.
	Notes []string

	path string // its file's, from anywhere
	text []byte // that it was read from
	// Reading says how each layer or value of a map was taken.
	Reading []string
}

// Page is one comparison.
type Page struct {
	*scenario.Scenario
	Title, Caption string
	Panes          []PaneSpec
	Recording      *recording.Recording // if it shows one
	InLab          bool                 // and not a scenario or level that was opened on its own

	script    string // as TOML, for a copy of the page
	blueprint *levelfile.Blueprint
}

// PaneSpec is what sets a pane apart.
type PaneSpec struct {
	Title string
	// Set includes the settings of its Preset, if it has one.
	Set    config.Layer
	Preset preset.Preset
	// Remedied shows the page's capture with its faults mended.
	Remedied bool
}

// Letter returns the name of the pane at an index.
func Letter(index int) string {
	if index < MaxPanes { // every frame draws these, and a slice of a constant allocates nothing
		return "ABCD"[index : index+1]
	}
	return "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[index : index+1]
}

// Imposes reports whether playing the page may change a setting, over what the files give it.
func (p *Page) Imposes(f *config.Field) bool {
	return p.Recording != nil && !f.OfView() || slices.ContainsFunc(p.Events, func(e script.Event) bool { return e.Set.Has(f) })
}

// ID tells the lab from any other, wherever the program was started.
func (l *Lab) ID() string { return cmp.Or(l.path, l.Name) }

// WasReadFrom reports whether a file has just the text that the lab was read from.
func (l *Lab) WasReadFrom(file []byte) bool {
	doc, err := tomlfile.Parse(l.Name, file)
	return err == nil && bytes.Equal(doc.Text(), l.text)
}

// Teaches reports whether the lab is a lesson, and not a tool for the user's own game.
func (l *Lab) Teaches() bool {
	return l.IsBuiltIn() && !slices.Contains([]string{"playground", "diagnose", "moves", "reach"}, l.Name)
}

// IsBuiltIn reports whether the lab is one that --lab finds.
func (l *Lab) IsBuiltIn() bool { return len(l.Files) == 0 && slices.Contains(Names, l.Name) }

// Text returns the TOML of a built-in lab.
func Text(name string) ([]byte, error) { return files.ReadFile("labs/" + name + ".toml") }

// BuiltIn returns the lab with a name.
func BuiltIn(name string) (*Lab, error) {
	data, err := Text(name)
	if err != nil {
		return nil, fmt.Errorf("--lab: no lab is called %q; %s", name, tomlfile.Suggest(name, Names, ""))
	}
	doc, err := tomlfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	return fromDoc(doc, script.NewLoader(Options{}))
}

// Find returns the built-in lab and the index of the page that NAME or NAME:PAGE means.
func Find(name string) (*Lab, int, error) {
	name, number, paged := strings.Cut(strings.ToLower(strings.TrimSpace(name)), ":")
	lab, err := BuiltIn(name)
	if err != nil || !paged {
		return lab, 0, err
	}
	page, err := strconv.Atoi(number)
	if err != nil || page < 1 || page > len(lab.Pages) {
		return nil, 0, fmt.Errorf("--lab: %s has no page %q; use 1 to %d", name, number, len(lab.Pages))
	}
	return lab, page - 1, nil
}

// OnlineGame returns a game with other machines as a lab of one page.
func OnlineGame(s *script.Script, title string) *Lab {
	s.Set = slices.Concat(config.Layer{{Field: config.Lookup("overlay.net"), Value: config.Value{On: true}}}, s.Set)
	l := single(&scenario.Scenario{Script: s, File: title})
	l.Sections = []string{"net"}
	l.Pages[0].Caption = "The emulated lag under Net applies on top of the real one. Only the host changes the simulation's settings."
	if s.Online.Code != "" {
		l.Pages[0].Caption = "Others can play with this command, which is in the terminal too: sandbox join " + s.Online.Code
	}
	return l
}

func single(s *scenario.Scenario) *Lab {
	title := strings.TrimSuffix(filepath.Base(s.File), filepath.Ext(s.File))
	caption := "Move to play. {view} changes the view, {policy} the ticking, and {ik} the foot IK."
	sections := []string{"overlay", "walk", "jump"}
	if s.Seconds > 0 {
		sections = []string{"tick", "ik", "faults"}
		caption = "The scenario's input plays until you move. {restart} starts it again; {pause} pauses, and {step} steps a frame."
	}
	page := &Page{Scenario: s, Title: title, Caption: caption, Panes: []PaneSpec{{Title: s.Level.Name}}}
	return &Lab{Name: s.File, Title: title, Pages: []*Page{page}, Sections: sections}
}

func fromDoc(doc *tomlfile.Doc, loader *levelfile.Loader) (*Lab, error) {
	root := doc.Root()
	if !root.CheckFormat() {
		return nil, doc.Problems.Err()
	}
	lab := &Lab{Name: doc.Name, Title: root.Text("title", filepath.Base(doc.Name)), text: doc.Text()}
	for _, n := range root.List("sections") {
		section, err := n.Choice(append(config.Sections(), "outcomes", "level", "comparison", "export", "workbench"))
		lab.Sections = append(lab.Sections, section)
		if err != nil {
			root.Fail("sections", err)
		}
	}
	readCargo(root)
	for i, t := range root.TablesUpTo("page", maxPages, "move some to another lab") {
		page := readPage(t, loader)
		page.File = fmt.Sprintf("%s:%d", doc.Name, i+1)
		lab.Pages = append(lab.Pages, page)
	}
	if len(lab.Pages) == 0 && len(doc.Problems) == 0 {
		root.Fail("page", errors.New("there are none; add a [[page]]"))
	}
	root.Done()
	return lab, doc.Problems.Err()
}

func readPage(t *tomlfile.Table, loader *levelfile.Loader) *Page {
	defer t.Done()
	page := &Page{Scenario: scenario.Read(t, loader), Title: t.Text("title", "Untitled"), Caption: t.Text("caption", ""), InLab: true}
	page.script = scriptText(t)
	if err := CheckCaption(page.Caption); err != nil {
		t.Fail("caption", err)
	}
	for _, p := range t.Tables("pane") {
		spec := PaneSpec{Title: p.Text("title", ""), Preset: script.ReadPreset(p, loader)}
		spec.Set = slices.Concat(spec.Preset.Layer, config.Read(p.Table("set").Settings(), &t.Doc.Problems))
		page.Panes = append(page.Panes, spec)
		p.Done()
	}
	if t.Has("example") {
		readExample(t, page)
	}
	if len(page.Panes) > MaxPanes {
		t.Fail("pane", fmt.Errorf("%d are too many; keep %d, and move the rest to another page", len(page.Panes), MaxPanes))
	}
	if len(page.Panes) == 0 {
		page.Panes = []PaneSpec{{}}
	}
	return page
}

var namedAction = regexp.MustCompile(`\{([^}]*)\}`)

// CheckCaption finds any {action} in a caption that names none.
func CheckCaption(caption string) error {
	actions := config.ActionNames()
	for _, named := range namedAction.FindAllStringSubmatch(caption, 100) {
		if !slices.Contains(actions, strings.ToLower(strings.TrimSpace(named[1]))) {
			return fmt.Errorf("%s is no action; %s", named[0], tomlfile.Suggest(named[1], actions, "`sandbox config` lists them under [keys]"))
		}
	}
	return nil
}
