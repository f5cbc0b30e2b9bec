package app

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
)

const floorMap = `<map orientation="orthogonal" tilewidth="16" tileheight="16"><objectgroup name="Ground">
<object name="player" x="16" y="32"/><object x="0" y="32" width="640" height="16"/></objectgroup></map>`

func TestAnAwaitedMapShowsItsProgressOpensAndReloadsRoundTheCharacter(t *testing.T) {
	u, dir := watching(t)
	path := filepath.Join(dir, "room.tmx")
	u.write(path, floorMap)
	u.Editor.Await(editor.StartLoading(path, lab.Options{Scale: 2}))
	if name, _, shown := u.Editor.Files.Loading(); !shown || name != "room.tmx" {
		t.Errorf("the progress of %q is shown: %v", name, shown)
	}
	u.until("the map", func() bool { return u.lab().Name == path })
	u.hold(60, input.Raw{Keys: []string{"D"}})
	u.hold(30, input.Raw{})
	stood := u.lead().Frame().Player.State.Feet()
	if stood.X < 6 || math.Abs(stood.Y+4) > 0.01 {
		t.Fatalf("after a second's run from (2, -4), it is at %v", stood)
	}
	u.write(path, strings.Replace(floorMap, `y="32" width`, `y="48" width`, 1))
	u.until("the floor drop", func() bool { return u.lead().Frame().Player.State.Feet().Y < -5.99 })
	if now := u.lead().Frame().Player.State.Feet(); now.X != stood.X {
		t.Errorf("it stood at %v, and fell to %v", stood, now)
	}
}
