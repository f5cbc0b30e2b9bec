package rigfile

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/unicode/norm"

	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

// The built-in values of figure.model. Any other is a path, or the name of a character that a file carries.
const (
	Mannequin = "mannequin"
	Courier   = "courier"
)

//go:generate go run ../../dev/courier/write courier.glb

//go:embed courier.glb
var courier []byte

// Model is a character by name. Reloading it gives every pane that shows it the new rig at once.
type Model struct {
	loaded atomic.Pointer[loaded]
}

type loaded struct {
	rig   *Rig              // nil if no reading has succeeded yet
	err   error             // of the latest reading
	files map[string][]byte // all that it was read from, by their paths from its folder
	paths []string          // all that was read or looked for on the disk
}

// models has each *Model that has been asked for, by name.
var models sync.Map

// carriedName matches a file's name followed by the start of its bundle's hash.
var carriedName = regexp.MustCompile(`(?i)^[^/\\]+\.gl(?:b|tf)#[0-9a-f]{12}$`)

// IsBuiltIn reports whether a name is that of one of our own figures.
func IsBuiltIn(name string) bool { return name == Mannequin || name == Courier }

// IsPath reports whether a name is that of a file on the disk.
func IsPath(name string) bool { return !IsBuiltIn(name) && !carriedName.MatchString(name) }

// ShortName returns a name without its folder or its hash.
func ShortName(name string) string {
	if carriedName.MatchString(name) {
		name = name[:strings.LastIndexByte(name, '#')]
	}
	return tomlfile.Printable(filepath.Base(name))
}

// Named returns the character with a name, and tries to read it only the first time. The mannequin is nil.
// A character that is broken has no rig until it is mended and reloaded.
func Named(name string) *Model {
	if name == Mannequin || name == "" {
		return nil
	}
	if known(name) == nil {
		_, _ = Reload(name) // the model keeps the error
	}
	return known(name)
}

func known(name string) *Model {
	stored, _ := models.Load(name)
	model, _ := stored.(*Model)
	return model
}

// Open returns the character with a name, or says why it cannot be shown. One that has been read is not read again.
func Open(name string) (*Model, error) {
	if name == Mannequin || name == "" {
		return nil, nil
	}
	if model := known(name); model.Rig() != nil {
		return model, nil
	}
	return Reload(name)
}

// Reload reads a character again. If that fails, whatever was read before stays.
func Reload(name string) (*Model, error) {
	switch {
	case name == Courier:
		return load(name, "courier.glb", readFrom(map[string][]byte{"courier.glb": courier}))
	case IsPath(name):
		return load(name, name, readFromDisk)
	}
	return nil, fmt.Errorf("%s is inside a recording or a saved comparison; open that first, or name the character's own file", tomlfile.Printable(name))
}

func load(name, path string, readFile func(string) ([]byte, error)) (*Model, error) {
	l := &loaded{files: map[string][]byte{}}
	l.rig, l.err = read(path, func(file string) ([]byte, error) {
		data, err := readFile(file)
		if err == nil {
			l.files[pathFrom(filepath.Dir(path), file)] = data
		}
		if IsPath(name) {
			l.paths = append(l.paths, file)
		}
		return data, err
	})
	fresh := &Model{}
	fresh.loaded.Store(l)
	stored, wasKnown := models.LoadOrStore(name, fresh)
	model := stored.(*Model)
	if wasKnown {
		model.loaded.Store(l.after(model.loaded.Load()))
	}
	if l.err != nil {
		return nil, l.err
	}
	return model, nil
}

// after returns a reading that takes the place of an earlier one. If it failed, the earlier rig stays.
func (l *loaded) after(earlier *loaded) *loaded {
	if l.err == nil {
		return l
	}
	kept := *earlier
	kept.err = l.err
	kept.paths = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.paths, l.paths))))
	return &kept
}

func pathFrom(folder, file string) string {
	if path, err := filepath.Rel(folder, file); err == nil {
		file = path
	}
	return filepath.ToSlash(file)
}

// readFromDisk tells a missing file from one that cannot be read, since a character need have no corrections.
func readFromDisk(path string) ([]byte, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, missingError(path)
	}
	return tomlfile.ReadOrdinary(path, meshfile.MaxFileSize)
}

type missingError string

func (e missingError) Error() string {
	return tomlfile.Printable(string(e)) + ": no such file; check its name and folder"
}

func (missingError) Unwrap() error { return fs.ErrNotExist }

func readFrom(files map[string][]byte) func(string) ([]byte, error) {
	return func(path string) ([]byte, error) {
		if data, found := files[filepath.ToSlash(path)]; found {
			return data, nil
		}
		// A file may be named by its full path on the machine that packed it, or with its accents spelt another way.
		for _, packed := range slices.Sorted(maps.Keys(files)) {
			if norm.NFC.String(filepath.Base(packed)) == norm.NFC.String(filepath.Base(path)) {
				return files[packed], nil
			}
		}
		return nil, missingError(path)
	}
}

// Rig returns the character as it was last read. It is nil for the mannequin, and for a character that has never been read whole.
func (m *Model) Rig() *Rig {
	if m == nil {
		return nil
	}
	return m.loaded.Load().rig
}

// Err returns why the latest reading failed, if it did.
func (m *Model) Err() error {
	if m == nil {
		return nil
	}
	return m.loaded.Load().err
}

// Paths returns the files to watch for it.
func (m *Model) Paths() []string {
	if m == nil {
		return nil
	}
	return m.loaded.Load().paths
}

// Bundle is a character's files in one piece, for a recording or a saved comparison to carry.
type Bundle struct {
	// Name is what figure.model calls it there. It names no folder.
	Name string `cbor:"name"`
	Zip  []byte `cbor:"zip"`
}

// Pack returns the bundle of a character that is not built in.
func Pack(name string) (Bundle, error) {
	m, err := Open(name)
	if err != nil {
		return Bundle{}, err
	}
	files := m.loaded.Load().files
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		entry, err := archive.Create(path)
		if err == nil {
			_, err = entry.Write(files[path])
		}
		if err != nil {
			return Bundle{}, err
		}
	}
	if err := archive.Close(); err != nil {
		return Bundle{}, err
	}
	if IsPath(name) {
		name = filepath.Base(name) + "#" + hashOf(files)
	}
	return Bundle{name, packed.Bytes()}, nil
}

func hashOf(files map[string][]byte) string {
	hash := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		hash.Write(fmt.Appendf(nil, "%q %x\n", path, sha256.Sum256(files[path])))
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

// Unpack reads a bundle, so that Open finds it by its name. It reads no other file.
func (b Bundle) Unpack() error {
	damaged := fmt.Errorf("the character %q is damaged; save the file again", b.Name)
	archive, err := zip.NewReader(bytes.NewReader(b.Zip), int64(len(b.Zip)))
	if err != nil || !carriedName.MatchString(b.Name) {
		return damaged
	}
	files := map[string][]byte{}
	room := uint64(meshfile.MaxFileSize)
	for _, entry := range archive.File {
		if entry.UncompressedSize64 > room {
			return fmt.Errorf("the character %q is over the limit of %d MB", b.Name, meshfile.MaxFileSize>>20)
		}
		room -= entry.UncompressedSize64
		content, err := entry.Open() // which reads no more than that size
		if err == nil {
			files[entry.Name], err = io.ReadAll(content)
		}
		if err != nil {
			return damaged
		}
	}
	cut := strings.LastIndexByte(b.Name, '#')
	if hashOf(files) != b.Name[cut+1:] {
		return damaged
	}
	_, err = load(b.Name, b.Name[:cut], readFrom(files))
	return err
}
