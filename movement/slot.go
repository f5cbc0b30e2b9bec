package movement

import (
	"fmt"
	"reflect"
	"unsafe"
)

// The sizes of a state's memory. The library has its own part, so that a new ability never takes a game's room.
const (
	abilityBytes = 312
	gameBytes    = 96
)

// memory is the part of a [State] that slots share.
type memory struct {
	abilities abilityMemory   `column:"-"`
	game      [gameBytes]byte `column:"extra"`
}

func (m *memory) bytes() []byte { return (*[abilityBytes + gameBytes]byte)(unsafe.Pointer(m))[:] }

// abilityMemory holds the slots of the library's abilities.
type abilityMemory [abilityBytes / wordBytes]uint64

const wordBytes = 8

// Slots describes the slots as if they were the embedded fields of a struct. Recordings name their numbers by it.
func (abilityMemory) Slots() []reflect.StructField { return library().slots }

// Slot is a place in every [State] for a value of an ability's own, which is then
// saved, compared and rolled back with the rest. It starts as T's zero value.
type Slot[T comparable] struct {
	start, end int
	padding    []int // bytes between T's fields, which Set clears so that equal values have equal bits
}

// Reserve makes a slot for T in the states of a controller. T is made of
// booleans, sized numbers, arrays and structs. A game's slots share 96 bytes.
func Reserve[T comparable](c *Controller) (Slot[T], error) {
	t := reflect.TypeFor[T]()
	used := make([]bool, t.Size())
	if err := markFields(used, t); err != nil {
		return Slot[T]{}, fmt.Errorf("movement: cannot reserve %v: %w", t, err)
	}
	if free := c.slotsEnd - c.nextSlot; len(used) > free {
		return Slot[T]{}, fmt.Errorf("movement: cannot reserve %v: it takes %d bytes and %d are free; use smaller numbers", t, len(used), free)
	}
	slot := Slot[T]{start: c.nextSlot, end: c.nextSlot + len(used)}
	for i, isField := range used {
		if !isField {
			slot.padding = append(slot.padding, slot.start+i)
		}
	}
	c.nextSlot = slot.end
	if c.slotsEnd == abilityBytes {
		// Recordings read the library's slots in place, so each starts on a whole word.
		c.nextSlot = (slot.end + wordBytes - 1) / wordBytes * wordBytes
		c.slots = append(c.slots, reflect.StructField{Name: t.Name(), Type: t, Offset: uintptr(slot.start), Anonymous: true})
	}
	return slot, nil
}

// markFields marks the bytes of a type that hold its values.
func markFields(used []bool, t reflect.Type) error {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if err := markFields(used[field.Offset:], field.Type); err != nil {
				return err
			}
		}
	case reflect.Array:
		for i := range t.Len() {
			if err := markFields(used[i*int(t.Elem().Size()):], t.Elem()); err != nil {
				return err
			}
		}
	case reflect.Bool, reflect.Float32, reflect.Float64,
		reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		for i := range t.Size() {
			used[i] = true
		}
	default:
		return fmt.Errorf("%v is not a plain value of fixed size; use bool, float64, int32 and the like", t)
	}
	return nil
}

// Get returns the slot's value in a state.
func (slot Slot[T]) Get(s *State) (value T) {
	place := s.bytes()[slot.start:slot.end]
	if len(place) > 0 && slot.start%wordBytes == 0 { // reading in place is quicker, but some processors need it aligned
		return *(*T)(unsafe.Pointer(&place[0]))
	}
	copy(bytesOf(&value), place)
	return value
}

func bytesOf[T comparable](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}

// Set changes the slot's value in a state.
func (slot Slot[T]) Set(s *State, value T) {
	all := s.bytes()
	copy(all[slot.start:slot.end], bytesOf(&value))
	for _, i := range slot.padding {
		all[i] = 0
	}
}
