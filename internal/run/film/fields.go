package film

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"
	"unsafe"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/movement"
)

// Plain is the types that are made of numbers alone.
type Plain interface {
	Tick | Frame | Other | Change | collision.Capsule | engine.Sample | movement.State
}

// Field is one number within a T, however deep, and exported or not.
type Field[T Plain] struct {
	Name   string // as in "player.state.center.x"
	offset uintptr
	kind   reflect.Kind
}

// Fields lists every number of a T.
func Fields[T Plain]() []Field[T] { return appendFields[T](nil, reflect.TypeFor[T](), "", 0) }

func appendFields[T Plain](fields []Field[T], t reflect.Type, name string, offset uintptr) []Field[T] {
	switch t.Kind() {
	case reflect.Struct:
		for member := range t.Fields() {
			inner := name
			if !member.Anonymous {
				inner = strings.TrimPrefix(name+"."+snakeCase(member.Name), ".")
			}
			fields = appendFields(fields, member.Type, inner, offset+member.Offset)
		}
	case reflect.Array:
		for i := range t.Len() {
			fields = appendFields(fields, t.Elem(), fmt.Sprint(name, ".", i), offset+uintptr(i)*t.Elem().Size())
		}
	default:
		fields = append(fields, Field[T]{name, offset, t.Kind()})
	}
	return fields
}

func snakeCase(name string) string {
	var out []rune
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}

// Get returns the field of a value. Every kind that a Plain has fits a float64 exactly, which a test holds them to.
func (f Field[T]) Get(of *T) float64 {
	switch p := unsafe.Add(unsafe.Pointer(of), f.offset); f.kind {
	case reflect.Float64:
		return *(*float64)(p)
	case reflect.Int64:
		return float64(*(*int64)(p))
	case reflect.Int32:
		return float64(*(*int32)(p))
	case reflect.Uint32:
		return float64(*(*uint32)(p))
	default:
		return float64(*(*uint8)(p))
	}
}

// Set changes the field of a value.
func (f Field[T]) Set(of *T, x float64) {
	switch p := unsafe.Add(unsafe.Pointer(of), f.offset); f.kind {
	case reflect.Float64:
		*(*float64)(p) = x
	case reflect.Int64:
		*(*int64)(p) = int64(x)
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
