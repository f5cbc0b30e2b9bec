package wire_test

import (
	"bytes"
	"slices"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/movement"
)

func TestCommandsArriveExactlyAsTheyWerePredicted(t *testing.T) {
	for seed := range 300 {
		r := testbed.Seeded(seed)
		var sent []movement.Command
		for range r.IntN(20) {
			c := r.Command()
			c.Heading = r.Between(-720, 720)
			if r.IntN(9) == 0 {
				c.Buttons |= 1 << r.IntN(movement.ButtonBits)
			}
			for range 1 + r.IntN(6) {
				c.Stick.Right += float64(r.IntN(2)) * r.Between(-0.05, 0.05)
				sent = append(sent, wire.Quantise(c))
			}
		}
		m, err := wire.Decode(wire.Encode(&wire.Commands{Commands: slices.Clone(sent)}))
		if got, ok := m.(*wire.Commands); !ok || !slices.Equal(got.Commands, sent) {
			t.Fatalf("seed %d: %v, %v; want %v", seed, m, err, sent)
		}
	}
}

func TestModesTagsAndStatesArriveWhole(t *testing.T) {
	up := geom.V(0, 1, 0)
	for mode := range 256 {
		sent := wire.Remote{Up: up, Facing: up, Mode: movement.Mode(mode), Tags: 1 << (mode % 32), Grounded: mode == 0}
		m, err := wire.Decode(wire.Encode(&wire.Snapshot{Others: []wire.Remote{sent}}))
		if got, ok := m.(*wire.Snapshot); !ok || got.Others[0] != sent {
			t.Fatalf("%+v arrived as %+v, %v", sent, m, err)
		}
	}
	for _, zeros := range []int{0, 1, 300, 5000} {
		sent := append([]byte{0, 7}, make([]byte, zeros)...)
		m, err := wire.Decode(wire.Encode(&wire.Correction{State: sent}))
		if got, ok := m.(*wire.Correction); !ok || !bytes.Equal(got.State, sent) {
			t.Errorf("a state that ends in %d zeros did not arrive: %v", zeros, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	up := geom.V(0, 1, 0)
	for _, m := range []wire.Message{
		&wire.Commands{Commands: []movement.Command{{Buttons: movement.Jump}, {}, {}}},
		&wire.Snapshot{Hashes: []uint32{1, 2}, Others: []wire.Remote{{Up: up, Facing: up, Grounded: true}}},
		&wire.Correction{State: []byte("state")}, &wire.Event{Event: movement.Event{Up: up, Facing: up}},
		&wire.Revision{Settings: []byte("walk.speed=3\n")}, &wire.Welcome{Level: [][]byte{[]byte("format = 1")}},
	} {
		f.Add(wire.Encode(m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := wire.Decode(bytes.Clone(data))
		if err != nil {
			return
		}
		if _, err := wire.Decode(wire.Encode(m)); err != nil {
			t.Errorf("%#v was read, but cannot be sent on: %v", m, err)
		}
	})
}
