package release

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"image/png"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"example.com/footfall/internal/host/identity"
)

var (
	//go:embed page/index.html
	pageTemplate string
	//go:embed page/*.js
	scripts embed.FS
)

// joinScripts returns the page's scripts as one, each after those that it uses.
func joinScripts() (joined []byte, err error) {
	for _, name := range []string{"toast", "storage", "files", "keys", "loader"} {
		script, err := scripts.ReadFile("page/" + name + ".js")
		if err != nil {
			return nil, err
		}
		joined = append(joined, script...)
	}
	return joined, nil
}

// Web builds the module at root for a browser, into a folder that any static host can serve.
func Web(root, out string, log io.Writer) error {
	t := target{root, "./cmd/web", "js", "wasm"}
	files, err := t.legal()
	if err != nil {
		return err
	}
	goRoot, err := t.goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	// This must be of the very Go that built the program.
	support, supportErr := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	loader, loaderErr := joinScripts()
	program, err := t.build()
	if err := errors.Join(supportErr, loaderErr, err); err != nil {
		return err
	}
	packed, err := compress(program)
	if err != nil {
		return err
	}
	var icon bytes.Buffer
	if err := png.Encode(&icon, identity.Icon(144)); err != nil {
		return err
	}
	// The hash is in each address, so that no cache mixes two builds.
	hash := sha256.Sum256(slices.Concat(packed, support, loader))
	blanks := struct {
		Version, Hash string
		Size          int
	}{identity.Version, fmt.Sprintf("%x", hash[:6]), len(packed)}
	var page bytes.Buffer
	if err := template.Must(template.New("").Parse(pageTemplate)).Execute(&page, blanks); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(log, "%s  %.1f MB to download, %.1f MB unpacked\n", out, float64(len(packed))/1e6, float64(len(program))/1e6)
	return writeFolder(out, append(files,
		file{name: "index.html", data: page.Bytes()},
		file{name: "icon.png", data: icon.Bytes()},
		file{name: "loader.js", data: loader},
		file{name: "wasm_exec.js", data: support},
		file{name: "footfall.bin", data: packed}, // not .gz, which some hosts would have the browser unpack first
	))
}

// Serve serves Web's folder to this machine alone, and logs its address.
func Serve(dir string, port uint16, log io.Writer) error {
	if _, err := os.Stat(filepath.Join(dir, "index.html")); err != nil {
		return fmt.Errorf("%s has no page to serve; run make web first", dir)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return fmt.Errorf("%w; choose another port, as in make serve PORT=8081", err)
	}
	_, _ = fmt.Fprintf(log, "Open http://%s/ in a browser. Ctrl+C stops this.\n", listener.Addr())
	files := http.FileServer(http.Dir(dir))
	server := http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache") // so that a new build shows at once
		files.ServeHTTP(w, r)
	})}
	return server.Serve(listener)
}
