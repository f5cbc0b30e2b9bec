package atomicfile

import (
	"bytes"
	"io"
	"os"
)

// Kind is a kind of file, known by what it holds.
type Kind struct {
	Name      string // with its article, as in "a recording"
	Extension string
	// Matches reports whether a file that exists is of this kind. If it is nil, no file is replaced.
	Matches func(path string) bool
}

// Head returns the first bytes of a file, which are enough to know most kinds by. It is empty if they cannot be read.
func Head(path string) []byte {
	const size = 64 << 10
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // nothing was written
	head, _ := io.ReadAll(io.LimitReader(file, size))
	return head
}

// StartsWith returns a Matches for files that begin with a signature.
func StartsWith(signature string) func(path string) bool {
	return func(path string) bool { return bytes.HasPrefix(Head(path), []byte(signature)) }
}

// Equals returns a Matches for files that hold exactly some data, so that replacing one loses nothing.
func Equals(data []byte) func(path string) bool {
	return func(path string) bool {
		old, err := os.ReadFile(path)
		return err == nil && bytes.Equal(old, data)
	}
}
