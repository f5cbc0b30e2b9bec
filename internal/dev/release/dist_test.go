package release

import (
	"archive/zip"
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/testbed"
)

// The real archives take minutes to build from nothing, so .ci/ship tests those.
var twoFiles = []file{{name: "a.txt", data: []byte("text")}, {"sandbox", []byte("program"), true}}

func TestATarHasNothingOfItsBuilder(t *testing.T) {
	testbed.Need(t, "tar", "tar")
	list := exec.Command("tar", "-tzvf", "-")
	list.Stdin, list.Env = bytes.NewReader(must(packTar("top", twoFiles))), []string{"TZ=UTC", "PATH=" + os.Getenv("PATH")}
	want := regexp.MustCompile(`^-rw-r--r-- +0.0 .* 4 .*2000.* top/a.txt\n-rwxr-xr-x +0.0 .* 7 .*2000.* top/sandbox\n$`)
	if got := must(list.Output()); !want.Match(got) {
		t.Errorf("tar lists:\n%s", got)
	}
}

func TestAZipReadsBack(t *testing.T) {
	data := must(packZip("top", twoFiles))
	archive := must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	for _, f := range twoFiles {
		if got := must(fs.ReadFile(archive, "top/"+f.name)); !bytes.Equal(got, f.data) || must(fs.Stat(archive, "top/"+f.name)).ModTime().Year() != 2000 {
			t.Errorf("%s holds %q, or has the time of its making", f.name, got)
		}
	}
}

func TestNoticesAreOfWhatIsLinked(t *testing.T) {
	desktop := must(target{"../../..", "./cmd/sandbox", "windows", "arm64"}.notices())
	web := must(target{"../../..", "./cmd/web", "js", "wasm"}.notices())
	for words, want := range map[string][2]bool{
		"\nGo go1.":                    {true, true},
		"Bigelow & Holmes":             {true, true},
		"Apache License":               {true, true},
		"xxhash/LICENSE.txt":           {true, true},
		"go-gl/mathgl":                 {true, true},
		"quic-go":                      {true, false},
		"gonum.org/v1/plot":            {true, false},
		"SIL OPEN FONT LICENSE":        {true, false},
		"The FreeType Project LICENSE": {true, false},
		freeTypeCredit:                 {true, false},
		"chromedp":                     {},
		"jfreymuth/pulse":              {},
		must(filepath.Abs("../../..")): {},
	} {
		if got := [2]bool{bytes.Contains(desktop, []byte(words)), bytes.Contains(web, []byte(words))}; got != want {
			t.Errorf("that %q is in the notices for Windows and the browser is %v, want %v", words, got, want)
		}
	}
}

func TestAnUnknownPlatformIsRefused(t *testing.T) {
	if err := Dist("../../..", t.TempDir(), []string{"linux/amd64", "linux"}, io.Discard); err == nil || !strings.Contains(err.Error(), "windows/arm64") {
		t.Errorf("got %v", err)
	}
}

func TestServingIsOnLoopback(t *testing.T) {
	dir := t.TempDir()
	if err := Serve(dir, 0, io.Discard); err == nil || !strings.Contains(err.Error(), "make web") {
		t.Errorf("with no page, got %v", err)
	}
	if err := writeFolder(dir, []file{{name: "index.html", data: []byte("page")}}); err != nil {
		t.Fatal(err)
	}
	printed, log := io.Pipe()
	go func() { log.CloseWithError(Serve(dir, 0, log)) }()
	address := strings.Fields(must(bufio.NewReader(printed).ReadString('\n')))[1]
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("it listens at %s", address)
	}
	if got := must(io.ReadAll(must(http.Get(address)).Body)); string(got) != "page" {
		t.Errorf("it served %q", got)
	}
}
