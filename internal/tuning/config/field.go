package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/file/tomlfile"
)

// Kind is the type of a setting's value.
type Kind uint8

// The kinds.
const (
	Number Kind = iota
	Switch
	Choice
	Direction
	Bound
	Paths
	Model // its value is a Choice
)

// Scope is what a setting affects.
type Scope string

// The scopes.
const (
	Simulation Scope = "simulation" // the state of ticks
	Local      Scope = "local"      // what one pane draws
	Window     Scope = "window"     // the whole window, so no pane has its own
)

// Field is the declaration of one setting.
type Field struct {
	Key, Help string
	Kind      Kind
	Scope     Scope
	Range     tomlfile.Range
	Slider    [2]float64 // the part of the range that is worth dragging through
	Zero      string     // what 0 means, for a number that allows it outside its range
	Choices   []string   // nil where the choices are files
	// StaysOnPage is whether an edit of it is never carried to other pages, or saved for them.
	StaysOnPage bool

	path []int // the fields, or at the end an element, that lead from Settings to its value
}

// Value holds a setting's value in the part that its Kind names.
type Value struct {
	Number  float64
	On      bool
	Choice  string
	Vec     geom.Vec
	Binding Binding
	Folders cuepack.Folders
}

// Fields lists every setting, in the order of declaration.
var Fields = declare(reflect.TypeFor[Settings](), Field{Scope: Simulation})

// Lookup returns the setting with a key, or nil.
func Lookup(key string) *Field {
	if i := slices.IndexFunc(Fields, func(f *Field) bool { return f.Key == key }); i >= 0 {
		return Fields[i]
	}
	return nil
}

func declare(t reflect.Type, parent Field) []*Field {
	var fields []*Field
	for member := range t.Fields() {
		tag := member.Tag.Get
		f := Field{
			Key: strings.Trim(parent.Key+"."+tag("toml"), "."), Help: tag("help"), Zero: tag("zero"),
			Scope: cmp.Or(Scope(tag("scope")), parent.Scope), path: slices.Concat(parent.path, member.Index),
		}
		f.StaysOnPage = tag("stays") == "page"
		switch kind := member.Type.Kind(); {
		case member.Type == reflect.TypeFor[abilityBindings]():
			fields = append(fields, declareAbilityBindings(f)...)
			continue
		case member.Type == reflect.TypeFor[abilityCueChoices]():
			fields = append(fields, declareAbilityCues(f)...)
			continue
		case tag("direction") != "":
			f.Kind = Direction
		case kind == reflect.Struct:
			fields = append(fields, declare(member.Type, f)...)
			continue
		case kind == reflect.Bool:
			f.Kind = Switch
		case member.Type == reflect.TypeFor[cuepack.Folders]():
			f.Kind = Paths
		case member.Type == reflect.TypeFor[ModelName]():
			f.Kind = Model
			f.Choices = builtInModels
		case kind == reflect.String:
			f.Kind, f.Choices = Choice, slices.Collect(strings.FieldsFuncSeq(tag("choices"), func(r rune) bool { return r == ',' }))
		case kind == reflect.Array:
			f.Kind = Bound
			f.Choices = controlNames(parent.Key)
		default:
			limits := pair(tag("range"))
			f.Range = tomlfile.Range{Min: limits[0], Max: limits[1], Unit: tag("unit"), Whole: kind == reflect.Int64}
			f.Slider = pair(cmp.Or(tag("slider"), tag("range")))
		}
		fields = append(fields, &f)
	}
	return fields
}

// pair reads a tag of two numbers. A test checks that every tag has them.
func pair(tag string) (numbers [2]float64) {
	low, high, _ := strings.Cut(tag, ",")
	numbers[0], _ = strconv.ParseFloat(low, 64)
	numbers[1], _ = strconv.ParseFloat(high, 64)
	return numbers
}

// Section returns the part of the key before its dot, which is empty for a bare key.
func (f *Field) Section() string { return f.Key[:max(0, strings.IndexByte(f.Key, '.'))] }

// Name returns the part of the key after its dot.
func (f *Field) Name() string { return f.Key[strings.IndexByte(f.Key, '.')+1:] }

// in finds the setting among some settings.
func (f *Field) in(s *Settings) reflect.Value {
	v := reflect.ValueOf(s).Elem()
	for _, i := range f.path {
		if v.Kind() == reflect.Array {
			return v.Index(i)
		}
		v = v.Field(i)
	}
	return v
}

// Get returns the setting's value.
func (f *Field) Get(s *Settings) Value {
	v := f.in(s)
	switch f.Kind {
	case Switch:
		return Value{On: v.Bool()}
	case Choice, Model:
		return Value{Choice: v.String()}
	case Paths:
		return Value{Folders: cuepack.Folders(v.String())}
	case Direction:
		vec, _ := reflect.TypeAssert[geom.Vec](v)
		return Value{Vec: vec}
	case Bound:
		binding, _ := reflect.TypeAssert[Binding](v)
		return Value{Binding: binding}
	}
	if v.CanInt() {
		return Value{Number: float64(v.Int())}
	}
	return Value{Number: v.Float()}
}

// Set changes the setting's value.
func (f *Field) Set(s *Settings, value Value) {
	switch v := f.in(s); {
	case f.Kind == Switch:
		v.SetBool(value.On)
	case f.Kind == Choice || f.Kind == Model:
		v.SetString(value.Choice)
	case f.Kind == Paths:
		v.SetString(string(value.Folders))
	case f.Kind == Direction:
		v.Set(reflect.ValueOf(value.Vec))
	case f.Kind == Bound:
		v.Set(reflect.ValueOf(value.Binding))
	case v.CanInt():
		v.SetInt(int64(value.Number))
	default:
		v.SetFloat(value.Number)
	}
}

// Format writes a value as TOML.
func (f *Field) Format(value Value) string {
	switch f.Kind {
	case Switch:
		return strconv.FormatBool(value.On)
	case Choice:
		return strconv.Quote(value.Choice)
	case Model:
		return tomlfile.Quote(filepath.ToSlash(value.Choice))
	case Direction:
		return tomlfile.FormatVec(value.Vec)
	case Bound, Paths:
		var names []string
		for _, name := range slices.Concat(value.Binding.Names(), value.Folders.Paths()) {
			names = append(names, strconv.Quote(name))
		}
		return "[" + strings.Join(names, ", ") + "]"
	}
	return tomlfile.FormatNumber(value.Number)
}

// Parse reads a value as a person types it into a flag, a text box or a link. That includes all of TOML.
func (f *Field) Parse(text string) (Value, error) {
	switch f.Kind {
	case Number:
		text = tomlfile.TypedNumber(text, f.Range.Unit)
	case Switch:
		text = tomlfile.TypedSwitch(text)
	case Direction:
		text = tomlfile.TypedVec(text)
	case Choice, Paths, Model:
		text = tomlfile.TypedName(text)
	}
	return f.parseTOML(text)
}

// parseTOML reads a value as a file has it.
func (f *Field) parseTOML(text string) (value Value, err error) {
	n := tomlfile.ParseValue(text)
	switch f.Kind {
	case Switch:
		value.On, err = n.Bool()
	case Choice:
		if f.Choices == nil { // Check knows the folders, and judges it
			value.Choice, err = n.Text()
			return Value{Choice: strings.ToLower(strings.TrimSpace(value.Choice))}, err
		}
		value.Choice, err = n.Choice(f.Choices)
	case Model:
		value.Choice, err = parseModel(n)
	case Paths:
		value.Folders, err = parseFolders(n)
	case Direction:
		value.Vec, err = n.Direction()
	case Bound:
		value.Binding, err = f.parseBinding(n)
	case Number:
		if _, notZero := n.Number(tomlfile.Range{}); notZero == nil && f.Zero != "" {
			return Value{}, nil
		}
		value.Number, err = n.Number(f.Range)
		if err != nil && f.Zero != "" {
			err = fmt.Errorf("%w, or 0 for %s", err, f.Zero)
		}
	}
	return value, err
}

// parseFolders takes a list, or text with commas between the folders.
func parseFolders(n *tomlfile.Node) (cuepack.Folders, error) {
	items, notList := n.List()
	if notList != nil {
		items = []*tomlfile.Node{n}
	}
	var paths []string
	for _, item := range items {
		text, err := item.Text()
		if err != nil {
			return "", err
		}
		parts := []string{text}
		if notList != nil {
			parts = strings.Split(strings.Trim(text, "[]"), ",")
		}
		for _, path := range parts {
			path = strings.TrimSpace(path)
			if path != "" {
				paths = append(paths, filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")))
			}
		}
	}
	return cuepack.FoldersOf(paths), nil
}

func (f *Field) parseBinding(n *tomlfile.Node) (binding Binding, err error) {
	items, notList := n.List()
	if notList != nil {
		text, notText := n.Text()
		if notText != nil {
			text = n.String()
		}
		for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,[]", r) }) {
			items = append(items, tomlfile.ParseValue(strconv.Quote(name)))
		}
	}
	if len(items) > len(binding) {
		return binding, fmt.Errorf("%d names are too many; keep at most %d", len(items), len(binding))
	}
	for i, item := range items {
		binding[i], err = item.Choice(f.Choices)
		if err != nil {
			return binding, err
		}
	}
	return binding, nil
}

// Next returns the value after one: the other state of a switch, or the following choice.
func (f *Field) Next(s *Settings, value Value, step int) Value {
	if f.Kind == Switch {
		return Value{On: !value.On}
	}
	choices := f.ChoicesIn(s)
	n := len(choices)
	return Value{Choice: choices[((slices.Index(choices, value.Choice)+step)%n+n)%n]}
}
