package movement

import (
	"fmt"
	"reflect"
	"unsafe"
)

const extraBytes = 96

// Slot is a place in every [State] for a value of a game's own, which is then
// saved, compared and rolled back with the rest. It starts as T's zero value.
type Slot[T comparable] struct {
	offset int
	mask   []byte // zero over padding, whose bytes are arbitrary
}

// Reserve makes a slot for T in the states of a controller. T is made of
// booleans, sized numbers, arrays and structs. All slots share 96 bytes.
func Reserve[T comparable](c *Controller) (Slot[T], error) {
	t := reflect.TypeFor[T]()
	slot := Slot[T]{offset: c.reserved, mask: make([]byte, t.Size())}
	if err := markFields(slot.mask, t); err != nil {
		return Slot[T]{}, fmt.Errorf("movement: cannot reserve %v: %w", t, err)
	}
	if free := extraBytes - c.reserved; len(slot.mask) > free {
		return Slot[T]{}, fmt.Errorf("movement: cannot reserve %v: it takes %d bytes and %d are free; use smaller numbers", t, len(slot.mask), free)
	}
	c.reserved += len(slot.mask)
	return slot, nil
}

func markFields(mask []byte, t reflect.Type) error {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if err := markFields(mask[field.Offset:], field.Type); err != nil {
				return err
			}
		}
	case reflect.Array:
		for i := range t.Len() {
			if err := markFields(mask[i*int(t.Elem().Size()):], t.Elem()); err != nil {
				return err
			}
		}
	case reflect.Bool, reflect.Float32, reflect.Float64,
		reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		for i := range t.Size() {
			mask[i] = 0xff
		}
	default:
		return fmt.Errorf("%v is not a plain value of fixed size; use bool, float64, int32 and the like", t)
	}
	return nil
}

// Get returns the slot's value in a state.
func (slot Slot[T]) Get(s *State) (value T) {
	copy(slot.bytes(&value), s.extra[slot.offset:])
	return value
}

// Set changes the slot's value in a state.
func (slot Slot[T]) Set(s *State, value T) {
	for i, b := range slot.bytes(&value) {
		s.extra[slot.offset+i] = b & slot.mask[i]
	}
}

func (slot Slot[T]) bytes(value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), len(slot.mask))
}
