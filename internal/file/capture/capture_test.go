package capture_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/capture"
)

// rows returns a header and then 30 rows, each made from its number.
func rows(header string, row func(i float64) string) string {
	text := header + "\n"
	for i := range 30 {
		text += row(float64(i)) + "\n"
	}
	return text
}

var clean = rows("time,x,y,z", func(i float64) string { return fmt.Sprintf("%.6f,%.2f,-0.5,%v", i/64, 1000+i/4, i) })

func read(text string, options capture.Options) (*capture.Capture, error) {
	return capture.Read("log.csv", strings.NewReader(text), options)
}

func mustRead(t *testing.T, text string, options capture.Options) *capture.Capture {
	t.Helper()
	c, err := read(text, options)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestASpreadsheetChangesNothing(t *testing.T) {
	want := mustRead(t, clean, capture.Options{})
	if len(want.Time) != 30 || want.Time[2] != 2.0/64 || want.Body[2] != geom.V(1000.5, -0.5, 2) {
		t.Fatalf("the clean file reads as %+v", want)
	}
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replaced(",", "\t"))
	for name, text := range map[string]string{
		"semicolons and decimal commas": replaced(",", ";", ".", ","),
		"grouped thousands":             replaced(",100", ";1.00", ",", ";", ".", ","),
		"quoted decimal commas":         `"` + strings.TrimSuffix(replaced(",", `","`, ".", ",", "\n", "\"\n\""), `"`),
		"UTF-16 with tabs":              utf16,
		"CRLF and a mark":               "\ufeff" + replaced("\n", "\r\n"),
		"CR alone":                      replaced("\n", "\r"),
		"capitals and units":            replaced("time,x,y,z", " Time (s), X ,Y,Z"),
		"a title":                       "My run, on Tuesday\n,,,\n" + clean,
		"empty rows":                    replaced("\n", "\n,,,\n\n"),
		"another column":                replaced("z\n", "z,remark\n", "\n", ",\"well, fine\"\n"),
		"comments":                      replaced("\n", "\n# paused, then resumed\n#NOTE!\n"),
		"a last line cut off":           clean + "0.46875,100",
		"a last time cut off":           clean + "0.",
		"no last line feed":             strings.TrimSpace(clean),
	} {
		got, err := read(text, capture.Options{})
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%.400s", name, err, diff)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, text := range map[string]string{
		"log.csv:5: time runs backward":     strings.Replace(clean, "0.046875", "0.01", 1),
		"log.csv:5: two frames have":        strings.Replace(clean, "0.046875", "0.03125", 1),
		`log.csv:4: x is "NaN"`:             strings.Replace(clean, "1000.50", "NaN", 1),
		`log.csv:5: time is "#DIV/0!"`:      strings.Replace(clean, "0.046875", "#DIV/0!", 1),
		`log.csv:5: time is "#N/A"`:         strings.Replace(clean, "0.046875", "#N/A", 1),
		"log.csv:4: x is empty":             strings.Replace(clean, "1000.50", "", 1),
		"log.csv:2: the row has 7 cells":    strings.ReplaceAll(clean, ".", ","),
		"log.csv: is too short":             clean[:100],
		"log.csv: no row names a `time`":    "a,b\n1,2\n",
		"log.csv: two columns are named x":  strings.Replace(clean, "y", "x", 1),
		"log.csv: most frames last a":       rows("time", func(i float64) string { return fmt.Sprint(i * 16.7) }),
		"log.csv: the times are rounded to": rows("time", func(i float64) string { return fmt.Sprintf("%.2f", i/60) }),
		"log.csv: its rows are samples":     rows("fps,frametime,elapsed", func(i float64) string { return fmt.Sprint("60,16.6,", i*1e8) }),
	} {
		if _, err := read(text, capture.Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestUnitsAndAxesBecomeOurs(t *testing.T) {
	log := rows("time,x,y,z", func(i float64) string { return fmt.Sprint(i/64, ",100,200,400") })
	for _, c := range []struct {
		preamble string
		options  capture.Options
		want     geom.Vec
	}{
		{"# engine=unreal units_per_metre=100 up=z handed=left\n", capture.Options{}, geom.V(1, 4, 2)},
		{"# units_per_metre=50 up=-y;;;\n", capture.Options{}, geom.V(2, -4, 8)},
		{"# units_per_metre=50\n", capture.Options{Scale: 0.01, ZUp: true}, geom.V(1, 4, -2)},
	} {
		if got := mustRead(t, c.preamble+log, c.options).Body[0]; got.Dist(c.want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", c.preamble, got, c.want)
		}
	}
}

var presentMon = rows("Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsBetweenDisplayChange", func(float64) string {
	return "dwm.exe,1,0x1,5,5\ndwm.exe,1,0x1,5,5\nGame.exe,2,0x2,20,NA"
})

func TestFrameLogsGiveOneProgramsFrames(t *testing.T) {
	mangoHud := func(row string) string {
		return "os,cpu\nLinux,Any\n" + rows("fps,frametime,elapsed", func(i float64) string { return fmt.Sprint(row, i*2e7) })
	}
	for _, c := range []struct {
		text, program string
		want          float64
	}{
		{presentMon, "", 0.02},
		{presentMon, "DWM", 0.005},
		{mangoHud("50,20,"), "", 0.02},
		{mangoHud("50,20000,"), "", 0.02},
	} {
		time := mustRead(t, c.text, capture.Options{Program: c.program}).Time
		if got := time[9] - time[8]; math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%.40q: a frame lasts %v, want %v", c.text, got, c.want)
		}
	}
}

// FuzzRead checks that whatever is accepted is sound, and is written as it was read.
func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("# up=z\n" + strings.NewReplacer(",", ";", ".", ",").Replace(clean))
	f.Add(presentMon)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := read(text, capture.Options{})
		if err != nil {
			return
		}
		for i := 1; i < len(c.Time); i++ {
			if !(c.Time[i] > c.Time[i-1]) || c.Body != nil && !c.Body[i].Finite() {
				t.Fatalf("frame %d is unsound", i)
			}
		}
		var written strings.Builder
		if err := c.Write(&written); err != nil {
			t.Fatal(err)
		}
		if again, err := read(written.String(), capture.Options{}); err == nil && !cmp.Equal(c.Body, again.Body) {
			t.Error("the path changed on its way through a file")
		}
	})
}
