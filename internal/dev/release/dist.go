package release

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/footfall/internal/host/identity"
)

// Platforms lists those that have an archive.
var Platforms = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}

// stamp is the time of every entry. A zip can hold none before 1980.
var stamp = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// Dist builds the module at root for some platforms, writes their archives and checksums into a folder, and logs each.
func Dist(root, out string, platforms []string, log io.Writer) error {
	for _, platform := range platforms {
		if !slices.Contains(Platforms, platform) {
			return fmt.Errorf("there is no archive for %q; choose from %s", platform, strings.Join(Platforms, ", "))
		}
	}
	var sums []byte
	for _, platform := range slices.Compact(slices.Sorted(slices.Values(platforms))) {
		system, arch, _ := strings.Cut(platform, "/")
		archive, err := target{root, "./cmd/sandbox", system, arch}.archive()
		if err == nil {
			err = writeFolder(out, []file{archive})
		}
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.data), archive.name)
		_, _ = fmt.Fprintf(log, "%s  %.1f MB\n", filepath.Join(out, archive.name), float64(len(archive.data))/1e6)
	}
	return writeFolder(out, []file{{name: "SHA256SUMS", data: sums}})
}

func (t target) archive() (file, error) {
	files, err := t.legal()
	if err != nil {
		return file{}, err
	}
	settings, settingsErr := os.ReadFile(filepath.Join(t.root, "config.toml"))
	program, err := t.build()
	if err := errors.Join(settingsErr, err); err != nil {
		return file{}, err
	}
	folder := fmt.Sprintf("footfall-%s-%s-%s", identity.Version, strings.Replace(t.os, "darwin", "macos", 1), t.arch)
	name := "sandbox"
	extension, pack := ".tar.gz", packTar
	if t.os == "windows" {
		name += ".exe"
		extension, pack = ".zip", packZip
	}
	files = append(files, file{name: "config.toml", data: settings}, file{name, program, true})
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	data, err := pack(folder, files)
	return file{name: folder + extension, data: data}, err
}

func (f file) mode() fs.FileMode {
	if f.program {
		return 0o755
	}
	return 0o644
}

func packTar(folder string, files []file) ([]byte, error) {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, f := range files {
		header := &tar.Header{
			Name:    folder + "/" + f.name,
			Size:    int64(len(f.data)),
			Mode:    int64(f.mode()),
			ModTime: stamp,
			Format:  tar.FormatUSTAR,
		}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return compress(out.Bytes())
}

func compress(data []byte) ([]byte, error) {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	err = errors.Join(err, w.Close())
	return out.Bytes(), err
}

func packZip(folder string, files []file) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(f.mode())
		entry, err := w.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}
