package tomlfile_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	encodings "golang.org/x/text/encoding/unicode"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// A crate has one key of each type.
type crate struct {
	Name, File, Shape string
	Speed             float64
	Size              geom.Vec
	Open              bool
}

func read(text string) (c crate, err error) {
	doc, err := tomlfile.Parse("a.toml", []byte(text))
	if err != nil {
		return c, err
	}
	if root := doc.Root(); root.CheckFormat() {
		t := root.Table("crate")
		c = crate{
			Name:  t.Text("name", ""),
			File:  filepath.ToSlash(tomlfile.Locate(t.Text("file", ""), "a.toml")),
			Shape: t.Choice("shape", "", "box", "torus"),
			Speed: t.Number("speed", 0, tomlfile.Range{Max: 10}),
			Size:  t.Vec("size", geom.Vec{}, tomlfile.Coordinate),
			Open:  t.Bool("open", false),
		}
		t.Done()
		root.Table("set").Settings()
		root.Done()
	}
	return c, doc.Problems.Err()
}

const clean = `[crate]
name = "Café’s crate"
file = "maps/new/yard é.obj"
shape = "torus"
speed = 5.0
size = [1.0, -2.0, 3.5]
open = true
`

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func TestFilesAsPeopleSaveThemReadTheSame(t *testing.T) {
	utf16 := func(order encodings.Endianness, mark encodings.BOMPolicy) string {
		text, _ := encodings.UTF16(order, mark).NewEncoder().String(edited("\n", "\r\n"))
		return text
	}
	want := crate{"Café’s crate", "maps/new/yard é.obj", "torus", 5, geom.V(1, -2, 3.5), true}
	for name, text := range map[string]string{
		"clean":               clean,
		"byte-order mark":     "\ufeff" + clean,
		"CRLF":                edited("\n", "\r\n"),
		"CR":                  edited("\n", "\r"),
		"Notepad":             utf16(encodings.LittleEndian, encodings.UseBOM),
		"big-endian":          utf16(encodings.BigEndian, encodings.UseBOM),
		"mixed endings":       edited("]\n", "]\r", "\"\n", "\"\r\n"),
		"CRLF twice over":     edited("\n", "\r\r\n"),
		"no final newline":    strings.TrimSpace(clean),
		"whole numbers":       edited(".0", ""),
		"capitals":            edited("[crate]", "[CRATE]", "shape", "Shape", "torus", "TORUS"),
		"stray spaces":        edited("[crate]", "[ crate ]", "speed", `" speed "`, "torus", " torus "),
		"backslashes":         edited("/", `\`),
		"doubled":             edited("/", `\\`, "é.obj", `\u00e9.obj`),
		"literal backslashes": edited(`"maps/new/yard é.obj"`, `'maps\new\yard é.obj'`),
	} {
		if got, err := read(text); got != want || err != nil {
			t.Errorf("%s: %v\n%s", name, err, cmp.Diff(want, got))
		}
	}
}

func TestUTF16WithNoMarkIsRefusedByName(t *testing.T) {
	for _, order := range []encodings.Endianness{encodings.LittleEndian, encodings.BigEndian} {
		text, _ := encodings.UTF16(order, encodings.IgnoreBOM).NewEncoder().String("# 木箱\n" + clean)
		const want = "a.toml: it has zero bytes, so it is UTF-16 with no byte-order mark"
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

var mistakes = []struct{ right, wrong, want string }{
	{"speed", "sped", `a.toml:5: crate: unknown key "sped"; did you mean "speed"?`},
	{"speed = 5.0", "speed = 5\nSpeed = 6", `a.toml:6: "speed" is already set, on line 5`},
	{"open = true", "[set]\na.b = 1\n\"a.b\" = 2", `a.toml:9: "a.b" is already set, on line 8`},
	{"5.0", `"5"`, `a.toml:5: crate: speed: "5" is not a number; use 0 to 10`},
	{"5.0", "5,5", "a.toml:5: a decimal comma is not TOML; write 5.5"},
	{"5.0", "5,5 # it’s fast", "a.toml:5: a decimal comma"},
	{"5.0", ".5", "a.toml:5: a number starts with a digit; write 0.5"},
	{"5.0", "nan", "a.toml:5: crate: speed: nan is not a number"},
	{"5.0", "inf", "a.toml:5: crate: speed: inf is out of range; use 0 to 10"},
	{"5.0", "11", "a.toml:5: crate: speed: 11 is out of range; use 0 to 10"},
	{"5.0", "-.0", "a.toml:5: a number starts with a digit; write -0.0"},
	{"5.0", "5 m/s", "a.toml:5: a number takes no unit; write 5 alone"},
	{"5.0", "lots", `a.toml:5: lots needs quotes; write "lots"`},
	{"true", "yes", `a.toml:7: yes is not TOML; write true for a switch`},
	{"5.0", "2024-13-45", "a.toml:5: invalid datetime"},
	{"5.0", "1e999", "a.toml:5: crate: speed: 1e999 is out of range; use 0 to 10"},
	{"5.0", "99_999_999_999_999_999_999", "a.toml:5: crate: speed: 99_999_999_999_999_999_999 is out of range"},
	{`"Café’s crate"`, "#e8a04c", `a.toml:2: #e8a04c needs quotes`},
	{"5.0", "", "a.toml:5: "},
	{"speed =", "speed:", "a.toml:5: an equals sign is missing"},
	{"3.5", "3,5", "a.toml:6: crate: size: a list of 4 is not a list of 3 numbers; write it as [x, y, z], with a point"},
	{"-2.0", "−2.0", "a.toml:6: this dash is not a minus"},
	{`"torus"`, "“torus”", "a.toml:4: curly quotes"},
	{`"torus"`, "torus", `a.toml:4: torus needs quotes; write "torus"`},
	{`"torus"`, `"torus`, "a.toml:4: "},
	{"true", "True", "a.toml:7: True needs small letters"},
	{"open = ", "open\u00a0= ", "a.toml:7: a no-break"},
	{"Café’s", "Caf\xe9", "a.toml:2: this is not UTF-8"},
}

func TestAMistakeHasItsLineAndOnlyBadSyntaxHidesOthers(t *testing.T) {
	for _, m := range mistakes {
		text := edited(m.right, m.wrong) + "[extra]\n"
		want := []string{m.want}
		if _, err := tomlfile.Parse("a.toml", []byte(text)); err == nil {
			want = append(want, `unknown key "extra"`)
		}
		_, err := read(text)
		if !slices.EqualFunc(strings.Split(err.Error(), "\n"), want, strings.Contains) {
			t.Errorf("%q: want %q, got\n%v", m.wrong, want, err)
		}
	}
}

func TestBackslashesInAPathAreFoldersUnlessTheyAreClearlyEscapes(t *testing.T) {
	for written, want := range map[string]string{
		`"maps\ufacet.obj"`:               "maps/ufacet.obj",
		`"maps\udecal\u2024.obj"`:         "maps/udecal/u2024.obj",
		`"maps\U20240101.obj"`:            "maps/U20240101.obj",
		`"""maps\new\town.obj"""`:         "maps/new/town.obj",
		`"""maps\\new\\town.obj"""`:       "maps/new/town.obj",
		"\"\"\"maps/\\\n  town.obj\"\"\"": "maps/town.obj",
		`"maps\new\caf\u00e9.obj"`:        "maps/new/café.obj",
		`"maps/\u6728\u7bb1.obj"`:         "maps/木箱.obj",
		`"maps\\old\u6728.obj"`:           "maps/old木.obj",
	} {
		got, err := read("[crate]\nfile = " + written)
		if got.File != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", written, got.File, err, want)
		}
	}
}

func TestAnEscapeThatLooksLikeAFolderStillFindsItsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("bob’s.obj", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := read(`crate.file = "bob\u2019s.obj"`); got.File != "bob’s.obj" {
		t.Errorf("got %q, %v", got.File, err)
	}
}

func TestQuotedTextReadsBack(t *testing.T) {
	for _, want := range []string{"", `my "best" \new.obj`, "a\tb\n\x1b\u0085木"} {
		doc, err := tomlfile.ParseExact("a.toml", []byte("file = "+tomlfile.Quote(want)))
		if err != nil {
			t.Fatal(err)
		}
		if got := doc.Root().Text("file", "?"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEditingOneOfManyTablesKeepsTheRest(t *testing.T) {
	for text, want := range map[string]string{
		"[[a]]\nx = 1\n[[a]]\nx  = 2 # two\n":        "[[a]]\nx = 1\n[[a]]\nx  = 7 # two\n",
		"[[a]]\n[[a]]\ny = 2 # two\n\n# last\n[[a]]": "[[a]]\n[[a]]\ny = 2 # two\nx = 7\n\n# last\n[[a]]",
		"a = [{ x = 1 }, { y = 2 }] # both":          "a = [{ x = 1 }, { x = 7, y = 2 }] # both",
	} {
		doc, err := tomlfile.Parse("a.toml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := string(doc.Root().Tables("a")[1].With("x", "7")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatStopsTheReadingSaysSoOnce(t *testing.T) {
	for text, want := range map[string]string{
		"format = 2\n[future]":                       "a.toml:1: format: 2 is newer",
		edited("3.5]", "3.5"):                        "a.toml:7: ",
		"a = " + strings.Repeat("[", 1e6):            "a.toml:1: brackets are nested over 32 deep",
		"a = [" + strings.Repeat("1,", 9e6) + "]":    "a.toml: it has over 8000000 values",
		"[set]\n" + strings.Repeat("a.", 99) + "b=1": "a.toml:2: this key has over 32 parts",
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("want only %q, got %v", want, err)
		}
	}
}

func TestAHugeFileIsRefusedByItsSize(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "huge.toml"))
	if err != nil {
		t.Fatal(err)
	}
	if err := f.Truncate(tomlfile.MaxFileSize + 1); err != nil || f.Close() != nil {
		t.Fatal(err)
	}
	if _, err := tomlfile.Open(f.Name()); err == nil || !strings.Contains(err.Error(), "over the limit of 64 MB") {
		t.Errorf("got %v", err)
	}
}

func TestANameIsFoundHoweverItsAccentsAreEncoded(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "cafe\u0301.obj"), []byte("x"), 0o600); err != nil {
		t.Fatal(err)
	}
	if data, err := tomlfile.ReadFile(tomlfile.Locate("caf\u00e9.obj", filepath.Join(dir, "a.toml"))); string(data) != "x" {
		t.Errorf("read %q, %v", data, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, m := range mistakes {
		f.Add(edited(m.right, m.wrong))
	}
	f.Add(edited("/", `\`, "speed", `"\u001b[2J\u202e"`))
	f.Fuzz(func(t *testing.T, text string) {
		_, err := read(text)
		if err == nil {
			return
		}
		for line := range strings.SplitSeq(err.Error(), "\n") {
			acts := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
			if !strings.HasPrefix(line, "a.toml:") && !strings.HasPrefix(line, "and ") || strings.ContainsFunc(line, acts) {
				t.Errorf("this has no place, or is not plain text: %q", line)
			}
		}
	})
}
