// Package tomlfile is the one reader of every TOML file. It knows each key's
// line, forgives how editors save text, and collects all of a file's mistakes.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxFileSize is far above any file written by hand.
const MaxFileSize = 64 << 20

// ReadFile returns a file's bytes, or an error that says what to do.
func ReadFile(path string) ([]byte, error) { return ReadUpTo(path, MaxFileSize) }

// ReadUpTo is ReadFile with a limit of its own.
func ReadUpTo(path string, limit int64) (data []byte, err error) {
	f, err := os.Open(path)
	if err == nil {
		data, err = readAndClose(f, limit)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("no such file; check its name and folder")
	case errors.Is(err, fs.ErrPermission):
		err = errors.New("may not be read; check its permissions")
	case err == nil:
		return data, nil
	}
	return nil, Problems{{Place: Place{File: path}, Message: err.Error()}}
}

// readAndClose returns all of a file, and refuses one over a limit before reading any.
func readAndClose(f fs.File, limit int64) ([]byte, error) {
	defer func() { _ = f.Close() }() // nothing was written
	tooLarge := fmt.Errorf("is over the limit of %d MB; split it", limit>>20)
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("is a folder; name a file in it")
	case info.Size() > limit:
		return nil, tooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if n, err := data.ReadFrom(io.LimitReader(f, limit+1)); err != nil {
		return nil, err
	} else if n > limit { // a pipe has no size
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

// Locate returns the path of a file that another names, whichever way its slashes lean.
func Locate(name, from string) string {
	path := filepath.FromSlash(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(from), path)
	}
	return Respell(path, os.Stat)
}

// Respell returns the spelling of a path that exists, or else the path. An accent
// is one code point or two, depending on the system that wrote the name.
func Respell(path string, stat func(string) (fs.FileInfo, error)) string {
	for _, spelling := range []string{path, norm.NFC.String(path), norm.NFD.String(path)} {
		if _, err := stat(spelling); err == nil {
			return spelling
		}
	}
	return path
}

// PlainText drops a byte-order mark, decodes the UTF-16 that Notepad writes, and
// mends lines that end in a carriage return alone.
func PlainText(data []byte) []byte {
	var decoder transform.Transformer
	switch zero := bytes.IndexByte(data[:min(len(data), 2)], 0); {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		decoder = unicode.BOMOverride(transform.Nop)
	case len(data)%2 != 0:
	case zero == 0:
		decoder = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case zero == 1:
		decoder = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	}
	if decoder != nil {
		if text, _, err := transform.Bytes(decoder, data); err == nil {
			data = text
		}
	}
	data = bytes.TrimLeft(data, "\ufeff")
	if bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data
}

// Open reads and parses a file.
func Open(path string) (*Doc, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// ReadIn returns the bytes of a file in a folder, up to MaxFileSize.
func ReadIn(fsys fs.FS, path string) ([]byte, error) {
	f, err := fsys.Open(path)
	if err != nil {
		return nil, err
	}
	return readAndClose(f, MaxFileSize)
}

// OpenIn is Open for a file in a folder, which messages call by a name.
func OpenIn(fsys fs.FS, path, name string) (*Doc, error) {
	data, err := ReadIn(fsys, path)
	if err != nil {
		return nil, Problems{{Place: Place{File: name}, Message: err.Error()}}
	}
	return Parse(name, data)
}
