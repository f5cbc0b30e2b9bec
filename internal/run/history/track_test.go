package history

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/run/frame"
)

func TestATrackHoldsWhatASliceWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var track Track[OtherRecord]
		var all []OtherRecord
		add := func(t *rapid.T) {
			for range rapid.IntRange(1, 3*chunkSize).Draw(t, "added") {
				o := OtherRecord{Time: float64(len(all)), Player: rapid.Int64Range(0, 2).Draw(t, "player")}
				o.Pose.Floor.Z = float64(len(all) / 7)
				track.Add(&o)
				all = append(all, o)
			}
		}
		add(t)
		held := func(t *rapid.T) int { return rapid.IntRange(track.First(), track.Last()).Draw(t, "number") }
		t.Repeat(map[string]func(*rapid.T){
			"add":    add,
			"cut":    func(t *rapid.T) { last := held(t); track.cut(last); all = all[:last+1] },
			"clone":  func(*rapid.T) { track = track.clone() },
			"forget": func(t *rapid.T) { track.forget(held(t)) },
			"": func(t *rapid.T) {
				if i := held(t); track.Last() != len(all)-1 || track.At(i) != all[i] || track.By(float64(i)+0.5) != i {
					t.Fatalf("record %d of %d to %d is %+v, and is found at %d", i, track.First(), track.Last(), track.At(i), track.By(float64(i)+0.5))
				}
			},
		})
	})
}

func checkFields[T Plain](t *testing.T) {
	var value T
	fields, names := Columns[T](), map[string]bool{}
	for i, f := range fields {
		if !slices.Contains([]reflect.Kind{reflect.Float64, reflect.Int64, reflect.Uint64, reflect.Int32, reflect.Uint32, reflect.Uint8, reflect.Bool}, f.kind) || names[f.Name] {
			t.Errorf("%T: %s is a %v, which Get cannot read, or its name is taken", value, f.Name, f.kind)
		}
		names[f.Name] = true
		f.Set(&value, float64(i%2))
	}
	for i, f := range fields {
		if f.Get(&value) != float64(i%2) {
			t.Errorf("%T: %s overlaps another field", value, f.Name)
		}
	}
}

func TestEveryRecordIsPlainNumbers(t *testing.T) {
	if first := [...]string{Columns[frame.Tick]()[0].Name, Columns[FrameRecord]()[0].Name, Columns[OtherRecord]()[0].Name}; first != [...]string{"time", "time", "time"} {
		t.Errorf("records start with %v", first)
	}
	checkFields[frame.Tick](t)
	checkFields[FrameRecord](t)
	checkFields[OtherRecord](t)
	checkFields[Change](t)
	checkFields[collision.Capsule](t)
	checkFields[engine.Sample](t)
}
