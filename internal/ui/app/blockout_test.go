package app

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
	"example.com/footfall/internal/view/overlay"
)

const room = `# My room.
[set]
camera = { view = "side", span = 9 }

[[solid]] # the floor
shape = "box"
at = [-2, -0.5, 0]
size = [6, 1, 4]

[[solid]]
name = "ledge"
shape = "box"
at = [4, 0, 0] # just out of reach
size = [2, 1, 2]
`

func openRoom(t testing.TB, text string) (u user, path string) {
	path = filepath.Join(t.TempDir(), "room.toml")
	u.t = t
	u.write(path, text)
	u.write(filepath.Join(filepath.Dir(path), "config.toml"), "format = 1")
	u = openFile(t, path)
	u.hold(5, input.Raw{})
	u.press("O")
	return u, path
}

// onScreen returns the pixel at which the first pane shows a point.
func (u user) onScreen(x, y, z float64) image.Point {
	u.Screen.Draw(testScreen, 1)
	picture, p := u.Screen.Grid.Cards[0].Picture, u.session().Panes[0]
	across, down, _ := p.Stage.Camera(&p.Settings().Camera, u.session().Look).Project(geom.V(x, y, z), picture.Size())
	return picture.Min.Add(image.Pt(int(math.Round(across)), int(math.Round(down))))
}

// add adds a piece, as a click in the palette does.
func (u user) add(piece editor.Piece) {
	u.Screen.Draw(testScreen, 1)
	u.Editor.Add(piece, u.Screen.Grid.Cards[u.Editor.LeadIndex()].Picture.Size())
}

// solid returns the box in the world of one of the solids that are in play.
func (u user) solid(index int) geom.Bounds {
	return levelfile.SolidBox(&u.lead().Scenery().Level().Solids[index]).InWorld()
}

func (u user) wantSolid(when string, index int, low, high geom.Vec) {
	u.t.Helper()
	if got := u.solid(index); got.Min.Dist(low) > 1e-6 || got.Max.Dist(high) > 1e-6 {
		u.t.Errorf("%s, the solid is %v, want %v to %v. The notice is %q", when, got, low, high, u.Editor.Notice.Text)
	}
}

func TestABlockIsDraggedInEveryViewAndUndoneInOneStep(t *testing.T) {
	for view, to := range map[string]geom.Vec{"side": {X: -1, Y: 1}, "top": {X: -1, Z: 2}, "third": {X: 1, Z: -1}} {
		u, _ := openRoom(t, strings.Replace(room, "side", view, 1))
		held := geom.V(4, 0.5, 0.9) // clear of the character
		if view == "side" {
			held = geom.V(4, 0, 0)
		}
		at := func(share float64) image.Point {
			p := held.AddScaled(to, share)
			return u.onScreen(p.X, p.Y, p.Z)
		}
		u.drag(at(0), at(0.5), at(1.03))
		u.wantSolid(view+": after the drag", 1, geom.V(3, -0.5, -1).Add(to), geom.V(5, 0.5, 1).Add(to))
		u.chord("Z")
		u.wantSolid(view+": after its undoing", 1, geom.V(3, -0.5, -1), geom.V(5, 0.5, 1))
	}
}

func TestAFaceIsPulledAndABlockTurned(t *testing.T) {
	u, _ := openRoom(t, room)
	u.drag(u.onScreen(4, 0, 0))
	u.drag(u.onScreen(3, 0, 0), u.onScreen(2.5, 0.2, 0), u.onScreen(2, 0.3, 0))
	u.wantSolid("after the pull", 1, geom.V(2, -0.5, -1), geom.V(5, 0.5, 1))

	middle := u.onScreen(3.5, 0, 0)
	handle := u.onScreen(3.5, 0.5, 0).Add(image.Pt(14, -26)).Sub(middle)
	u.drag(middle.Add(handle), middle.Add(image.Pt(handle.Y, -handle.X)))
	u.wantSolid("after a quarter turn", 1, geom.V(3, -1.5, -1), geom.V(4, 1.5, 1))
	if turned := u.Editor.Selection().Get("rotate"); turned != "[0, 0, 90]" {
		t.Errorf("rotate = %s", turned)
	}
}

func TestEveryPieceIsAddedCopiedEditedAndRemoved(t *testing.T) {
	u, _ := openRoom(t, room)
	count := func() int { return len(u.Editor.Level().Items) }
	for _, piece := range editor.Palette {
		before := count()
		u.add(piece)
		u.chord("D")
		u.typeIn(panel.Row{Kind: panel.KeyRow, Key: "at"}, "7 8, 9")
		if s := u.Editor.Selection(); count() != before+2 || s.Box.Place.At != geom.V(7, 8, 9) {
			t.Fatalf("%s: %d items; %s", piece.Name, count(), u.Editor.Notice.Text)
		}
		u.press("Delete")
		if count() != before+1 {
			t.Errorf("%s was not removed", piece.Name)
		}
	}
}

func TestANewPieceRestsInView(t *testing.T) {
	const top = 0.13 // of the floor, which is off the grid
	for name, room := range map[string]struct {
		set, spawn string
		floorEnds  float64
	}{
		"at the brink":         {"camera.view = 'side'", "at = [0, 0.13, 0]", 0.5},
		"close up":             {"camera = { view = 'side', span = 3 }", "at = [0, 0.13, 0]", 30},
		"facing the screen":    {"camera.view = 'side'", "at = [0, 0.13, 0], facing = [0, 0, 1]", 30},
		"in the air":           {"camera.view = 'top'", "at = [0, 4, 0]", 30},
		"through its own eyes": {"camera.view = 'first'", "at = [0, 0.13, 0]", 30},
	} {
		floor := fmt.Sprintf("{ shape = 'box', at = [%v, %v, 0], size = [60, 1, 40] }", room.floorEnds-30, top-0.5)
		u, _ := openRoom(t, fmt.Sprintf("set.%s\nspawn = { %s }\nsolid = [%s]", room.set, room.spawn, floor))
		u.Screen.Draw(testScreen, 1)
		picture := u.Screen.Grid.Cards[0].Picture
		for _, piece := range editor.Palette {
			u.Editor.Add(piece, picture.Size())
			box := u.Editor.Selection().Box.InWorld()
			middle := box.Center()
			x, y, ahead := u.lead().Stage.Camera(&u.lead().Settings().Camera, u.session().Look).Project(middle, picture.Size())
			inView := ahead && image.Pt(int(x), int(y)).Add(picture.Min).In(picture)
			if !inView || math.Abs(box.Min.Y-top) > 1e-3 || middle.X > room.floorEnds {
				t.Errorf("%s, a new %s is at %v, and at (%.0f, %.0f) in a picture of %v", name, piece.Name, box, x, y, picture.Size())
			}
			u.Editor.Remove()
		}
	}
}

func TestABadValueForABlockIsExplained(t *testing.T) {
	u, _ := openRoom(t, room)
	u.drag(u.onScreen(4, 0, 0))
	u.typeIn(panel.Row{Kind: panel.KeyRow, Key: "size"}, "1 -2 3")
	if err := u.Screen.TypingError(); err == nil || !strings.HasPrefix(err.Error(), "size: ") || u.Editor.CanUndo() {
		t.Errorf("the error is %v", err)
	}
}

func TestMovingABlockWhilePausedReplaysTheJump(t *testing.T) {
	u, _ := openRoom(t, strings.Replace(room, "[4, 0, 0]", "[7, 0, 0]", 1))
	u.hold(12, input.Raw{Keys: []string{"D"}})
	u.hold(36, input.Raw{Keys: []string{"D", "Space"}})
	u.hold(14, input.Raw{})
	u.press("P")
	u.drag(u.onScreen(7, 0, 0), u.onScreen(3.5, 0, 0))
	u.hold(1, input.Raw{})
	played, tried := u.lead().TrialPaths()
	if len(tried) == 0 || played[len(played)-1].Feet.Y > -0.2 || math.Abs(tried[len(tried)-1].Feet.Y-0.5) > 0.02 {
		t.Fatalf("it should have fallen, and now land; the footer says %q", u.finding())
	}
	u.press("P")
	if u.lead().Trying() || u.lead().Script().Level != u.session().Page().Level {
		t.Error("play has not taken up the new level")
	}
}

func TestSaveKeepsCommentsAndWhatChangedOnDiskMeanwhile(t *testing.T) {
	u, path := openRoom(t, room)
	u.drag(u.onScreen(4, 0, 0), u.onScreen(3, 1, 0))
	theirs := strings.Replace(room, "[6, 1, 4]", "[6, 1, 8]", 1)
	u.write(path, theirs)
	u.chord("S")
	if text, _ := os.ReadFile(path); string(text) != strings.Replace(theirs, "[4, 0, 0]", "[3, 1, 0]", 1) || u.Editor.Unsaved() {
		t.Errorf("%s\n%s", u.Editor.Notice.Text, text)
	}
	u.chord("Z")
	u.wantSolid("after undoing what was saved", 1, geom.V(3, -0.5, -1), geom.V(5, 0.5, 1))

	// Now both change the same block.
	u.write(path, strings.Replace(room, "[4, 0, 0]", "[9, 9, 0]", 1))
	u.chord("S")
	if text, _ := os.ReadFile(path); !bytes.Contains(text, []byte("[9, 9, 0]")) || !bytes.Contains(text, []byte("[4, 0, 0]")) {
		t.Errorf("%s\n%s", u.Editor.Notice.Text, text)
	}
}

func TestAdditionsToAMeshOrAMapGoInALevelThatNamesIt(t *testing.T) {
	const tiles = `{"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
		"tilesets": [{"firstgid": 1, "name": "t", "tilecount": 1}],
		"layers": [{"type": "tilelayer", "name": "solid", "width": 2, "height": 1, "data": [1, 1], "visible": true}]}`
	for name, text := range map[string]string{"floor.obj": square, "room.tmj": tiles} {
		for _, options := range []lab.Options{{}, {Scale: 2}} {
			path := filepath.Join(t.TempDir(), name)
			user{t: t}.write(path, text)
			l, _, err := lab.Load(path, options)
			if err != nil {
				t.Fatal(err)
			}
			u := openWorkspace(t, workspace.Of(config.Sources{}, l, 0))
			u.add(editor.Palette[0])
			solids := len(u.session().Page().Level.Solids)
			base, added := u.solid(0), u.solid(solids-1)
			u.chord("S")
			saved, _ := os.ReadFile(u.savedPath())
			if now, _ := os.ReadFile(path); string(now) != text || !bytes.Contains(saved, []byte(name)) || u.Editor.Unsaved() {
				t.Errorf("%s\n%s", u.Editor.Notice.Text, saved)
			}
			u.wantSolid("saved", 0, base.Min, base.Max)
			u.wantSolid("saved", solids-1, added.Min, added.Max)
		}
	}
}

func TestAnEditedBuiltInLevelIsKeptLinkedRecordedAndSaved(t *testing.T) {
	shelf := newShelf(t)
	u := start(t, "playground", shelf)
	u.Editor.StepSelection(2)
	u.press("Delete")
	u.add(editor.Palette[0])
	u.hold(60, input.Raw{Keys: []string{"W"}})
	want := len(u.session().Page().Level.Solids)
	added := u.solid(want - 1)

	linked := open(t, "tick")
	linked.Editor.Follow(u.link())
	u.press("F2")
	recorded := openWorkspace(t, u.savedLab(config.Sources{}))
	kept := start(t, "playground", shelf)
	u.chord("S")
	saved := openWorkspace(t, u.savedLab(config.Sources{}))
	for how, other := range map[string]user{"linked": linked, "recorded": recorded, "kept": kept, "saved": saved} {
		if got := len(other.session().Page().Level.Solids); got != want {
			t.Fatalf("%s, it has %d solids, want %d", how, got, want)
		}
		other.wantSolid(how, want-1, added.Min, added.Max)
	}
	if d := recorded.session().Page().Recording.Verify(0); d != nil {
		t.Errorf("the recording does not replay: %+v", d)
	}
}

func TestBlockoutPictureMeasuresTheGap(t *testing.T) {
	u, _ := openRoom(t, strings.Replace(room, "span = 9", "span = 5.5", 1))
	u.Editor.Notice.Left = 0
	for _, at := range []image.Point{u.onScreen(4, 0, 0), u.onScreen(4.5, 0.25, 0)} {
		u.hold(1, input.Raw{Cursor: at, Mouse: [2]bool{true}})
	}
	arc := []byte{overlay.ArcColor.R, overlay.ArcColor.G, overlay.ArcColor.B, 0xff}
	if count := bytes.Count(u.picture("blockout").Pix, arc); count < 100 {
		t.Errorf("the arc has %d pixels", count)
	}
}

// BenchmarkDrag is a frame in which one block among 4,000 is dragged.
func BenchmarkDrag(b *testing.B) {
	text := room
	for i := range 4000 {
		text += fmt.Sprintf("[[solid]]\nshape = 'box'\nsize = [1, 1, 1]\nat = [%d, -3, %d]\n", 2*(i%64), -2*(i/64))
	}
	u, _ := openRoom(b, text)
	at := u.onScreen(4, 0, 0)
	for n := 0; b.Loop(); n++ {
		u.hold(1, input.Raw{Cursor: at.Add(image.Pt(n%100, 0)), Mouse: [2]bool{true}})
		u.Draw(testScreen, 1)
	}
}
