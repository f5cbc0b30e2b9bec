package movement

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"unsafe"
)

// AppendBinary appends every bit of the state, for hashing or for a correction
// over the network. The layout holds only within one version of the library.
func (s *State) AppendBinary(buf []byte) ([]byte, error) {
	return binary.Append(buf, binary.LittleEndian, s)
}

// UnmarshalBinary undoes [State.AppendBinary]. It refuses bytes that no step could have made.
func (s *State) UnmarshalBinary(data []byte) error {
	var read State
	if len(data) != binary.Size(s) || !read.decode(data) || !read.slotsArePossible() {
		return errors.New("movement: these bytes are not a state")
	}
	if math.Abs(read.up.Len()-1) > 1e-6 || read.radius < 1e-3 || read.height < read.radius || read.height > 1e3 {
		return errors.New("movement: this state has an impossible body")
	}
	*s = read
	return nil
}

// decode reads a state number by number, since encoding/binary will not set unexported fields.
func (s *State) decode(data []byte) bool {
	return allNumbers(reflect.ValueOf(s).Elem(), func(number reflect.Value) bool {
		target := reflect.NewAt(number.Type(), number.Addr().UnsafePointer())
		size, err := binary.Decode(data, binary.LittleEndian, target.Interface())
		data = data[size:]
		return err == nil && isPossible(number)
	})
}

func (s *State) slotsArePossible() bool {
	for _, slot := range library().slots {
		place := unsafe.Pointer(&s.bytes()[slot.Offset])
		if !allNumbers(reflect.NewAt(slot.Type, place).Elem(), isPossible) {
			return false
		}
	}
	return true
}

// largestNumber is beyond any position or speed, and still safe to square.
const largestNumber = 1e12

func isPossible(number reflect.Value) bool {
	return !number.CanFloat() || math.Abs(number.Float()) < largestNumber
}

// allNumbers reports whether every number and boolean within a value passes a test, which meets them in order.
func allNumbers(v reflect.Value, passes func(reflect.Value) bool) bool {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if !allNumbers(v.Field(i), passes) {
				return false
			}
		}
		return true
	case reflect.Array:
		for i := range v.Len() {
			if !allNumbers(v.Index(i), passes) {
				return false
			}
		}
		return true
	}
	return passes(v)
}
