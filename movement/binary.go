package movement

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
)

// AppendBinary appends every bit of the state, for hashing or for a correction
// over the network. The layout holds only within one version of the library.
func (s *State) AppendBinary(buf []byte) ([]byte, error) {
	return binary.Append(buf, binary.LittleEndian, s)
}

// UnmarshalBinary undoes [State.AppendBinary]. It refuses bytes that no step could have made.
func (s *State) UnmarshalBinary(data []byte) error {
	var read State
	if len(data) != binary.Size(s) || !fill(reflect.ValueOf(&read).Elem(), &data) {
		return errors.New("movement: these bytes are not a state")
	}
	if math.Abs(read.up.Len()-1) > 1e-6 || read.radius < 1e-3 || read.height < read.radius || read.height > 1e3 {
		return errors.New("movement: this state has an impossible body")
	}
	*s = read
	return nil
}

// largestNumber is beyond any position or speed, and still safe to square.
const largestNumber = 1e12

// fill reads a value field by field, unexported ones too, which encoding/binary will not.
func fill(v reflect.Value, data *[]byte) bool {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if !fill(v.Field(i), data) {
				return false
			}
		}
		return true
	case reflect.Array:
		for i := range v.Len() {
			if !fill(v.Index(i), data) {
				return false
			}
		}
		return true
	}
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	n, err := binary.Decode(*data, binary.LittleEndian, v.Addr().Interface())
	*data = (*data)[n:]
	return err == nil && (!v.CanFloat() || math.Abs(v.Float()) < largestNumber)
}
