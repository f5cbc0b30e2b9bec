package history

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/movement"
)

// Plain is the types that are made of numbers alone.
type Plain interface {
	frame.Tick | FrameRecord | OtherRecord | Change | collision.Capsule | engine.Sample | movement.State
}

// Column is one number within a T, however deep, and exported or not.
type Column[T Plain] struct {
	// Name joins the column tags on the way to it, as in "player.state.center.x". Recordings store
	// numbers under these names, so a tag never changes, whatever its Go field comes to be called.
	Name   string
	offset uintptr
	kind   reflect.Kind
}

// Columns lists every number of a T.
func Columns[T Plain]() []Column[T] { return appendColumns[T](nil, reflect.TypeFor[T](), "", 0) }

func appendColumns[T Plain](columns []Column[T], t reflect.Type, name string, offset uintptr) []Column[T] {
	members, hasMembers := membersOf(t)
	switch {
	case hasMembers:
		for _, member := range members {
			inner := name
			if tag := member.Tag.Get("column"); !member.Anonymous && tag != unnamed {
				inner = strings.TrimPrefix(name+"."+tag, ".")
			}
			columns = appendColumns(columns, member.Type, inner, offset+member.Offset)
		}
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			columns = appendColumns(columns, t.Elem(), fmt.Sprint(name, ".", i), offset+uintptr(i)*t.Elem().Size())
		}
	default:
		columns = append(columns, Column[T]{name, offset, t.Kind()})
	}
	return columns
}

// unnamed is the tag of a field that, like an embedded one, adds nothing to the names within it.
const unnamed = "-"

// slotted is the part of a state that holds the abilities' slots.
type slotted interface{ Slots() []reflect.StructField }

// membersOf returns the fields of a struct, or the slots of the abilities.
func membersOf(t reflect.Type) (members []reflect.StructField, hasMembers bool) {
	if memory, ok := reflect.TypeAssert[slotted](reflect.Zero(t)); ok {
		return memory.Slots(), true
	}
	if t.Kind() == reflect.Struct {
		return slices.Collect(t.Fields()), true
	}
	return nil, false
}

// Get returns the column's number in a value. Every kind that a Plain has fits a float64 exactly, which a test holds them to.
func (c Column[T]) Get(of *T) float64 {
	p := unsafe.Add(unsafe.Pointer(of), c.offset)
	switch c.kind {
	case reflect.Float64:
		return *(*float64)(p)
	case reflect.Int64:
		return float64(*(*int64)(p))
	case reflect.Uint64:
		return float64(*(*uint64)(p))
	case reflect.Int32:
		return float64(*(*int32)(p))
	case reflect.Uint32:
		return float64(*(*uint32)(p))
	default:
		return float64(*(*uint8)(p))
	}
}

// Set changes the column's number in a value.
func (c Column[T]) Set(of *T, x float64) {
	p := unsafe.Add(unsafe.Pointer(of), c.offset)
	switch c.kind {
	case reflect.Float64:
		*(*float64)(p) = x
	case reflect.Int64:
		*(*int64)(p) = int64(x)
	case reflect.Uint64:
		*(*uint64)(p) = uint64(x)
	case reflect.Int32:
		*(*int32)(p) = int32(x)
	case reflect.Uint32:
		*(*uint32)(p) = uint32(x)
	case reflect.Bool:
		*(*bool)(p) = x != 0
	default:
		*(*uint8)(p) = uint8(x)
	}
}
