// Package atomicfile is the one door through which Footfall writes a user's files.
// It writes a file whole or not at all, and replaces only one of the same kind.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
)

// Output is a file to be written.
type Output struct {
	Path string
	Kind Kind
}

// Check refuses outputs that could not be written, or that would replace an input,
// one another, or a file of another kind. It changes nothing, so call it before long work.
func Check(inputs []string, outputs ...Output) error {
	var problems error
	for i, o := range outputs {
		isInput := func(input string) bool { return Same(o.Path, input) }
		isShared := func(other Output) bool { return Same(o.Path, other.Path) }
		var err error
		switch {
		case slices.ContainsFunc(inputs, isInput):
			err = fmt.Errorf("%s: this would overwrite a file that the command reads; choose another name for the output", o.Path)
		case slices.ContainsFunc(outputs[:i], isShared):
			err = fmt.Errorf("%s: two outputs name this file; give each its own", o.Path)
		default:
			err = o.check()
		}
		problems = errors.Join(problems, err)
	}
	return problems
}

func (o Output) check() error {
	info, err := os.Stat(o.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return cannotWrite(o.Path, err)
	case info.IsDir():
		return fmt.Errorf("%s: this is a folder; name a file within it", o.Path)
	case !info.Mode().IsRegular():
		return nil
	case info.Mode().Perm()&0o200 == 0:
		return fmt.Errorf("%s: this file is read-only; choose another name, or make it writable", o.Path)
	case info.Size() == 0: // there is nothing to lose, and scripts reserve names in this way
	case o.Kind.Matches == nil:
		return fmt.Errorf("%s exists already; choose another name, or remove it", o.Path)
	case !o.Kind.Matches(o.Path):
		return fmt.Errorf("%s: this would overwrite a file that is not %s; choose another name, or remove it", o.Path, o.Kind.Name)
	}
	// Only a trial tells whether a folder takes new files, on every system.
	trial, err := os.CreateTemp(filepath.Dir(resolve(o.Path)), ".footfall-*")
	if err == nil {
		err = errors.Join(trial.Close(), os.Remove(trial.Name()))
	}
	return cannotWrite(o.Path, err)
}

// Write puts data in the file. It follows links, and keeps an old file's permissions.
func (o Output) Write(data []byte) error {
	if err := o.check(); err != nil { // the file may have appeared since Check
		return err
	}
	info, err := os.Stat(o.Path)
	switch {
	case err != nil:
		err = create(resolve(o.Path), data)
	case info.Mode().IsRegular():
		err = atomic.WriteFile(resolve(o.Path), bytes.NewReader(data))
	default: // a pipe or a terminal cannot be replaced
		err = os.WriteFile(o.Path, data, 0o666)
	}
	return cannotWrite(o.Path, err)
}

// Create writes a new file, and the folders that it needs. If the name is taken, its error is fs.ErrExist.
func Create(path string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: cannot write: %v; name a folder that you may write to", pathErr.Path, pathErr.Err) //nolint:errorlint // not the file's own ErrExist
	}
	return cannotWrite(path, create(path, data))
}

// create first claims the name with an empty file. That gets the umask's permissions, and the whole one inherits them.
func create(path string, data []byte) error {
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	err = claim.Close()
	if err == nil {
		err = atomic.WriteFile(path, bytes.NewReader(data))
	}
	if err != nil {
		_ = os.Remove(path) // the first error is the one to report
	}
	return err
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: cannot write: %w; name a file in a folder that exists and that you may write to", path, err)
}
