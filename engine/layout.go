package engine

import (
	"encoding/binary"
	"errors"
	"slices"

	"example.com/footfall/collision"
)

// Layout says which sublevels are loaded, and under what handles. It never changes, so
// keeping one costs nothing, and a world that is given it has the same solids as the one it came from.
type Layout struct {
	loads  []load // in order of slot
	serial uint32 // counts the loads so far, which gives each its own generation
	fence  uint32 // the slots below this are poisoned, and no load takes one
}

// A load is a sublevel's solids, in consecutive slots.
type load struct {
	Sublevel, First, Count, Generation uint32
}

// fixedGeneration is that of the solids that are in no sublevel. Loads have later ones.
const fixedGeneration = 1

func (l load) hasSlot(slot uint32) bool { return slot >= l.First && slot-l.First < l.Count }

func (l load) handles() []collision.Handle {
	handles := make([]collision.Handle, l.Count)
	for i := range handles {
		handles[i] = collision.Handle{Slot: l.First + uint32(i), Generation: l.Generation}
	}
	return handles
}

// Generation returns the generation of a sublevel's handles, or 0 if it is not loaded. It takes the sublevel's index in the level.
func (l Layout) Generation(sublevel int) uint32 {
	for _, load := range l.loads {
		if int(load.Sublevel) == sublevel {
			return load.Generation
		}
	}
	return 0
}

// Equal reports whether two layouts give the same solids the same handles.
func (l Layout) Equal(other Layout) bool { return slices.Equal(l.loads, other.loads) }

// with loads a sublevel into the lowest gap that holds it, or with poison, above every slot used so far.
func (l Layout) with(sublevel, count int, firstSlot uint32, poison bool) Layout {
	next := load{
		Sublevel:   uint32(sublevel),
		First:      max(firstSlot, l.fence),
		Count:      uint32(count),
		Generation: fixedGeneration + 1 + l.serial,
	}
	at := 0
	for ; at < len(l.loads); at++ {
		other := l.loads[at]
		if !poison && next.First+next.Count <= other.First {
			break
		}
		next.First = max(next.First, other.First+other.Count)
	}
	l.loads = slices.Insert(slices.Clone(l.loads), at, next)
	l.serial++
	return l
}

func (l Layout) without(sublevel int, poison bool) Layout {
	l.loads = slices.DeleteFunc(slices.Clone(l.loads), func(load load) bool {
		if int(load.Sublevel) == sublevel && poison {
			l.fence = max(l.fence, load.First+load.Count)
		}
		return int(load.Sublevel) == sublevel
	})
	return l
}

// AppendBinary appends the layout, for a server to send.
func (l Layout) AppendBinary(buf []byte) ([]byte, error) {
	buf = binary.LittleEndian.AppendUint32(buf, l.serial)
	buf = binary.LittleEndian.AppendUint32(buf, l.fence)
	return binary.Append(buf, binary.LittleEndian, l.loads)
}

// mostSlots keeps a layout from another machine from asking for all the memory.
const mostSlots = 1 << 24

// UnmarshalBinary undoes [Layout.AppendBinary].
func (l *Layout) UnmarshalBinary(data []byte) error {
	const headerSize, loadSize = 8, 16
	bad := errors.New("engine: these bytes are not a layout")
	if len(data) < headerSize || (len(data)-headerSize)%loadSize != 0 {
		return bad
	}
	read := Layout{
		serial: binary.LittleEndian.Uint32(data),
		fence:  binary.LittleEndian.Uint32(data[4:]),
		loads:  make([]load, (len(data)-headerSize)/loadSize),
	}
	_, err := binary.Decode(data[headerSize:], binary.LittleEndian, read.loads)
	if err != nil || read.fence > mostSlots || slices.ContainsFunc(read.loads, func(l load) bool { return max(l.First, l.Count) > mostSlots }) {
		return bad
	}
	*l = read
	return nil
}
