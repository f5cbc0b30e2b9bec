package cli_test

import (
	"image/gif"
	"image/png"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/footfall/internal/host/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sandbox": func() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/scripts",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "pngsize": pngSize, "gifshape": gifShape, "cut": cut},
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CONFIG_HOME", env.WorkDir+"/home")
			return nil
		},
	})
}

// status runs sandbox, and checks its exit status: status N ARGS...
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec("sandbox", args[1:]...); err != nil {
		got = err.Error()[len("exit status "):]
	}
	if got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

// cut copies a file without its end: cut FROM TO BYTES
func cut(ts *testscript.TestScript, _ bool, args []string) {
	file := ts.ReadFile(args[0])
	lost, err := strconv.Atoi(args[2])
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(file[:len(file)-lost]), 0o600))
}

// gifShape checks a clip: gifshape FILE FRAMES HUNDREDTHS
func gifShape(ts *testscript.TestScript, _ bool, args []string) {
	clip, err := gif.DecodeAll(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	length := 0
	for _, delay := range clip.Delay {
		length += delay
	}
	if strconv.Itoa(len(clip.Image)) != args[1] || strconv.Itoa(length) != args[2] {
		ts.Fatalf("the clip has %d frames, and lasts %d hundredths", len(clip.Image), length)
	}
}

// pngSize checks a picture's size: pngsize FILE WxH
func pngSize(ts *testscript.TestScript, _ bool, args []string) {
	file, err := os.Open(ts.MkAbs(args[0]))
	ts.Check(err)
	picture, err := png.Decode(file)
	ts.Check(err)
	ts.Check(file.Close())
	if got := strconv.Itoa(picture.Bounds().Dx()) + "x" + strconv.Itoa(picture.Bounds().Dy()); got != args[1] {
		ts.Fatalf("the picture is %s", got)
	}
}
