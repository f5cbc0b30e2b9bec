// Package tomlfile is the one reader of every TOML file. It knows each key's line, forgives
// how editors save text, and collects a file's mistakes. BurntSushi/toml decodes and
// encodes the values, and go-toml's parser finds where each key and value stands.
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

// ReadOrdinary is ReadUpTo for a file that another may name. It refuses a pipe or a device, which might never end.
func ReadOrdinary(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, fmt.Errorf("%s: is a pipe or a device; name an ordinary file", Printable(path))
	}
	return ReadUpTo(path, limit)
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
	n, err := data.ReadFrom(io.LimitReader(f, limit+1))
	if err != nil {
		return nil, err
	}
	if n > limit { // a pipe has no size to check beforehand
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

// PlainText returns a text file as UTF-8 with no byte-order mark, in which each line ends in LF or CRLF.
func PlainText(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if start := text[:min(len(text), 1024)]; bytes.IndexByte(start, 0) >= 0 {
		return nil, errors.New("it has zero bytes, so it is UTF-16 with no byte-order mark, or not text at all; save it as UTF-8")
	}
	mendLineEndings(text)
	return text, nil
}

// mendLineEndings makes a line feed of each carriage return that ends a line by itself.
func mendLineEndings(text []byte) {
	for {
		at := bytes.IndexByte(text, '\r')
		if at < 0 {
			return
		}
		switch rest := text[at+1:]; {
		case bytes.HasPrefix(rest, []byte("\r\n")): // a CRLF that was converted to CRLF again
			text[at] = ' '
		case !bytes.HasPrefix(rest, []byte("\n")):
			text[at] = '\n'
		}
		text = text[at+1:]
	}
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
