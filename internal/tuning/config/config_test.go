package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
)

func load(text string) (config.Settings, error) {
	doc, err := tomlfile.Parse("config.toml", []byte(text))
	if err != nil {
		return config.Settings{}, err
	}
	layer, err := config.FromDoc(doc)
	return config.Resolve(layer), err
}

func TestEverySettingIsFullyDeclared(t *testing.T) {
	defaults := config.Defaults()
	for _, f := range config.Fields {
		if value, err := f.Parse(f.Format(f.Get(&defaults))); err != nil || value != f.Get(&defaults) {
			t.Errorf("%s: its default reads back as %v, %v", f.Key, value, err)
		}
		if !strings.HasSuffix(f.Help, ".") || f.Kind == config.Number && (f.Range.Min >= f.Range.Max || f.Slider[0] >= f.Slider[1]) {
			t.Errorf("%s needs a sentence of help, and a range", f.Key)
		}
	}
}

func TestTheShippedFileListsEverySetting(t *testing.T) {
	sources, err := config.Load(filepath.Join("..", "..", "..", "config.toml"), nil)
	for _, f := range config.Fields {
		if !sources.File.Has(f) && !f.FromModule() {
			t.Errorf("%s is missing; run make config (%v)", f.Key, err)
		}
	}
}

func anyChange(t *rapid.T) config.Change {
	f := rapid.SampledFrom(config.Fields).Filter(func(f *config.Field) bool {
		return f.Section() != "body" && f.Key != "net.role" && f.Kind != config.Paths
	}).Draw(t, "field")
	c := config.Change{Field: f}
	switch f.Kind {
	case config.Switch:
		c.Value.On = rapid.Bool().Draw(t, "on")
	case config.Choice:
		c.Value.Choice = rapid.SampledFrom(f.ChoicesIn(&config.Settings{})).Draw(t, "choice")
	case config.Model:
		c.Value.Choice = rapid.SampledFrom([]string{"mannequin", "courier"}).Draw(t, "model")
	case config.Bound:
		copy(c.Value.Binding[:], rapid.SliceOfN(rapid.SampledFrom(f.Choices), 0, 3).Draw(t, "names"))
	case config.Direction:
		c.Value.Vec.X = rapid.Float64Range(0.1, 9).Draw(t, "x")
	case config.Number:
		c.Value.Number = rapid.Float64Range(f.Range.Min, f.Range.Max).Draw(t, "number")
		if f.Range.Whole {
			c.Value.Number = float64(int64(c.Value.Number))
		}
	}
	return c
}

func TestPrintedSettingsLoadBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := config.Resolve(rapid.SliceOf(rapid.Custom(anyChange)).Draw(t, "changes"))
		if got, err := load(config.Print(&want, ".")); err != nil || got != want {
			t.Fatal(err, cmp.Diff(want, got))
		}
	})
}

func TestSavingKeepsCommentsHoweverTheFileIsLaidOut(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.toml")
	layouts := []string{
		"# one\n[walk] # two\nspeed = 6   # three\n\n# four\n[jump]\n",
		"# one\nwalk.speed = 6 # two\njump = { height = 2 } # three\ntick = {}\n# four",
		"# one\r\n[Keys]\r\n\"jump\" = [ \r\n 'J', \r\n] # two\r\n# three\r\n[gravity]\r\ndirection=[0,1,0]# four",
		"# one # two # three # four",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom(layouts).Draw(t, "layout")
		changes := config.Layer(rapid.SliceOfN(rapid.Custom(anyChange), 1, 12).Draw(t, "changes"))
		want, _ := load(text)
		changes.Apply(&want)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := config.Save(path, changes); err != nil {
			t.Fatal(err)
		}
		saved, _ := os.ReadFile(path)
		if got, err := load(string(saved)); err != nil || got != want {
			t.Fatalf("%v\n%s\n%s", err, cmp.Diff(want, got), saved)
		}
		for _, comment := range []string{"# one", "# two", "# three", "# four"} {
			if !strings.Contains(string(saved), comment) {
				t.Fatalf("%s is lost from\n%s", comment, saved)
			}
		}
	})
}

func TestSavingLeavesABrokenFileAlone(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "config.toml"), "[walk\nspeed = 6"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	err := config.Save(path, config.Layer{{Field: config.Lookup("seed")}})
	if after, _ := os.ReadFile(path); err == nil || string(after) != text {
		t.Errorf("error %v, and the file is now %q", err, after)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "[tick]\npolicy = \"independent\"\nrate = 30.0\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want, _ := load(clean)
	for _, text := range []string{
		"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), utf16,
		"[ Tick ]\n\" Policy \" = ' Independent '\nRATE = 30", "tick = { policy = 'independent', rate = 3e1 }",
	} {
		if got, err := load(text); err != nil || got != want || want == config.Defaults() {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestMistakesGetPlaceAndRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"[jump]\n\ncoyote = 100":                  "config.toml:3: jump.coyote: 100 s is out of range; use 0 to 0.5 (100 ms is 0.1)",
		"[walk]\nsped = 1":                        `config.toml:2: unknown setting "walk.sped"; did you mean "walk.speed"?`,
		"walk.speed = 1\nwalk.Speed = 2":          `config.toml:2: "speed" is already set, on line 1; remove one of the two`,
		"\nwalk.speed = 1,5":                      "config.toml:2: a decimal comma is not TOML; write 1.5",
		"tick.policy = “fixed”":                   `config.toml:1: curly quotes are not TOML; use straight ones (")`,
		"[air]\nwalk.sped = 3":                    `config.toml:2: unknown setting "air.walk.sped"; this line falls under [air]; for walk.speed, put speed under [walk]`,
		"tick.policy = fixed":                     `config.toml:1: fixed needs quotes; write "fixed"`,
		"walk.speed = nan":                        "config.toml:1: walk.speed: nan is not a number; use 0 to 200, with no quotes or unit",
		"gravity.direction = [0, 0]":              "config.toml:1: gravity.direction: a list of 2 is not a list of 3 numbers; write it as [x, y, z]",
		"keys.jump = ['Spcae']":                   `config.toml:1: keys.jump: "Spcae" is not a choice; did you mean "Space"?`,
		"format = 2\nnew = 1":                     "config.toml:1: format: 2 is newer than this release, which reads 1; update Footfall",
		"seed = 1.5\n[wolk]\n[ik]\nenabled = 1\n": "config.toml:1: seed: 1.5 is not a whole number; use 2\nconfig.toml:2: unknown setting \"wolk\"; `sandbox config` lists them all\nconfig.toml:4: ik.enabled: 1 is not a switch; use true or false, with no quotes",
	} {
		if _, err := load(text); err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}
