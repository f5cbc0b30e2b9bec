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
			if c.Heading = r.Between(-720, 720); r.IntN(9) == 0 {
				c.Buttons |= 1 << 31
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
