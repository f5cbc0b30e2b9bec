package movement_test

import (
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func TestAStateSurvivesItsBytes(t *testing.T) {
	b, r := equipped(testbed.New(floor())).At(v(0, 0, 0)), testbed.Seeded(1)
	for range 200 {
		b.Run(0.05, r.Command())
		var read movement.State
		data, _ := b.AppendBinary(nil)
		if err := read.UnmarshalBinary(data); err != nil || read != b.State {
			t.Fatalf("at %v s: %v", b.Time(), err)
		}
	}
}

// FuzzState holds that whatever a host sends as a state can be stepped.
func FuzzState(f *testing.F) {
	data, _ := testbed.New(floor()).At(v(0, 0, 0)).AppendBinary(nil)
	f.Add(data)
	f.Fuzz(func(_ *testing.T, data []byte) {
		if b := equipped(testbed.New(floor())); b.UnmarshalBinary(data) == nil {
			b.Run(0.05, pushing(1, 0, movement.Jump|movement.Dash))
		}
	})
}
