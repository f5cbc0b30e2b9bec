package cli_test

import (
	"image/png"
	"os"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/footfall/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sandbox": func() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/scripts",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "pngsize": pngSize},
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
