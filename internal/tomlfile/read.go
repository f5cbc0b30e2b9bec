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

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize is far above any file written by hand, and still quick to refuse.
const maxFileSize = 64 << 20

// ReadFile returns a file's bytes, or an error that says what to do.
func ReadFile(path string) ([]byte, error) {
	data, err := readLimited(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("no such file; check its name and folder")
	case err == nil:
		return data, nil
	}
	return nil, Problems{{Place{File: path}, err.Error()}}
}

func readLimited(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // nothing was written
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("is a folder; name a file in it")
	}
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("is over the limit of %d MB; split it", maxFileSize>>20)
	}
	return data, err
}

// toUTF8 drops a byte-order mark, and decodes the UTF-16 that Notepad writes.
func toUTF8(data []byte) []byte {
	var fallback transform.Transformer = transform.Nop
	switch zero := bytes.IndexByte(data[:min(len(data), 2)], 0); {
	case len(data)%2 != 0:
	case zero == 0:
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case zero == 1:
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	}
	if text, _, err := transform.Bytes(unicode.BOMOverride(fallback), data); err == nil {
		return text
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
