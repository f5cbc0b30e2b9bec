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
	serial uint32 // counts loads, which gives each its generation
	fence  uint32 // no load takes a slot below this
}

// A load is a sublevel's solids, in consecutive slots.
type load struct {
	Sublevel, First, Count, Generation uint32
}

func (l load) handles() []collision.Handle {
	handles := make([]collision.Handle, l.Count)
	for i := range handles {
		handles[i] = collision.Handle{Slot: l.First + uint32(i), Generation: l.Generation}
	}
	return handles
}

// Generation returns that of a sublevel's handles, by its index in the level, or 0 if it is not loaded.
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
func (l Layout) with(sublevel, count int, floor uint32, poison bool) Layout {
	next, at := load{uint32(sublevel), max(floor, l.fence), uint32(count), l.serial + 2}, 0 // generation 1 is the level's own
	for ; at < len(l.loads); at++ {
		other := l.loads[at]
		if !poison && next.First+next.Count <= other.First {
			break
		}
		next.First = max(next.First, other.First+other.Count)
	}
	l.loads, l.serial = slices.Insert(slices.Clone(l.loads), at, next), l.serial+1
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
	buf = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(buf, l.serial), l.fence)
	return binary.Append(buf, binary.LittleEndian, l.loads)
}

// mostSlots keeps a layout from another machine from asking for all the memory.
const mostSlots = 1 << 24

// UnmarshalBinary undoes [Layout.AppendBinary].
func (l *Layout) UnmarshalBinary(data []byte) error {
	const head, each = 8, 16
	bad := errors.New("engine: these bytes are not a layout")
	if len(data) < head || (len(data)-head)%each != 0 {
		return bad
	}
	read := Layout{make([]load, (len(data)-head)/each), binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:])}
	_, err := binary.Decode(data[head:], binary.LittleEndian, read.loads)
	if err != nil || read.fence > mostSlots || slices.ContainsFunc(read.loads, func(l load) bool { return max(l.First, l.Count) > mostSlots }) {
		return bad
	}
	*l = read
	return nil
}
