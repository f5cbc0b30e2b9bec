package rules

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"example.com/footfall/internal/dev/testbed"
)

func TestTheExportedNamesAreThoseThatWerePromised(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: "../../.."}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, pkg := range loaded {
		if strings.Contains(pkg.PkgPath, "/internal/") || pkg.Name == "main" {
			continue
		}
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(object)...)
			}
		}
	}
	// What needs an internal type cannot be called from outside, so it is no promise.
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "internal/") })
	testbed.Promised(t, "../../../api/go.txt", lines)
}

func short(pkg *types.Package) string { return strings.TrimPrefix(pkg.Path(), module) }

// signature leaves out the names of parameters, which may change.
func signature(s *types.Signature) string {
	list := func(tuple *types.Tuple, variadic bool) string {
		var all []string
		for v := range tuple.Variables() {
			all = append(all, types.TypeString(v.Type(), short))
		}
		if variadic {
			all[len(all)-1] = "..." + strings.TrimPrefix(all[len(all)-1], "[]")
		}
		return "(" + strings.Join(all, ", ") + ")"
	}
	return strings.TrimSuffix(list(s.Params(), s.Variadic())+" "+list(s.Results(), false), " ()")
}

// describe returns a line for each thing about an object that a program can depend on.
func describe(object types.Object) []string {
	name := short(object.Pkg()) + "." + object.Name()
	switch o := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, types.TypeString(o.Type(), short), o.Val())}
	case *types.Func:
		return []string{name + signature(o.Signature())}
	case *types.Var:
		return []string{name + " var " + types.TypeString(o.Type(), short)}
	}
	kind, lines := types.TypeString(object.Type().Underlying(), short), []string(nil)
	receiver := types.Type(types.NewPointer(object.Type()))
	switch underlying := object.Type().Underlying().(type) {
	case *types.Struct:
		kind = "struct"
		for field := range underlying.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" "+types.TypeString(field.Type(), short))
			}
		}
	case *types.Interface: // a method more would break those who implement it
		kind, receiver = fmt.Sprintf("interface of %d methods", underlying.NumMethods()), object.Type()
	}
	for method := range types.NewMethodSet(receiver).Methods() {
		if s, ok := method.Type().(*types.Signature); ok && method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+signature(s))
		}
	}
	return append(lines, name+" type "+kind)
}
