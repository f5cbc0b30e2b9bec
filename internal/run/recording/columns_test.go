package recording

import (
	"os"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
)

func checkAllAreRead[T history.Plain](t *testing.T, stored []string) {
	t.Helper()
	if len(stored) == 0 {
		t.Errorf("the file names no columns of %T", *new(T))
	}
	for i, column := range layoutOf[T](stored) {
		if column == nil {
			t.Errorf("the column %s of %T is neither read nor migrated", stored[i], *new(T))
		}
	}
}

func TestEveryColumnOfVersion1IsReadOrMigrated(t *testing.T) {
	file, err := os.ReadFile("testdata/version-1.footfall")
	if err != nil {
		t.Fatal(err)
	}
	in, err := openFile(file)
	if err != nil {
		t.Fatal(err)
	}
	h, err := readPart[header](in)
	if err != nil {
		t.Fatal(err)
	}
	checkAllAreRead[engine.Sample](t, h.Columns.Input)
	checkAllAreRead[frame.Tick](t, h.Columns.Ticks)
	checkAllAreRead[history.Change](t, h.Columns.Changes)
	checkAllAreRead[collision.Capsule](t, h.Columns.Blockers)
	checkAllAreRead[history.FrameRecord](t, h.Columns.Frames)
	checkAllAreRead[history.OtherRecord](t, h.Columns.Others)
}
