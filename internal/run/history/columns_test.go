package history

import (
	"reflect"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/run/frame"
)

// untagged lists the fields within a type that have no stored name.
func untagged(t reflect.Type) (fields []string) {
	members, hasMembers := membersOf(t)
	if !hasMembers && t.Kind() == reflect.Array {
		return untagged(t.Elem())
	}
	for _, member := range members {
		_, namesItsOwn := membersOf(member.Type)
		if member.Tag.Get("column") == "" && (!member.Anonymous || !namesItsOwn) {
			fields = append(fields, t.String()+"."+member.Name)
		}
		fields = append(fields, untagged(member.Type)...)
	}
	return fields
}

func TestEveryStoredFieldHasItsNameWrittenOut(t *testing.T) {
	for _, stored := range []reflect.Type{
		reflect.TypeFor[frame.Tick](),
		reflect.TypeFor[FrameRecord](),
		reflect.TypeFor[OtherRecord](),
		reflect.TypeFor[Change](),
		reflect.TypeFor[collision.Capsule](),
		reflect.TypeFor[engine.Sample](),
	} {
		for _, field := range untagged(stored) {
			t.Errorf("%s goes into recordings, so it needs a column tag", field)
		}
	}
}
