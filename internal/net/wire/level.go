package wire

import "fmt"

const (
	levelPartBits = 10
	// maxLevelBytes fits the length of any part, and a joiner's limit on a message.
	maxLevelBytes = 120 << 20
)

// CheckLevel refuses a level that a [Welcome] cannot carry.
func CheckLevel(parts [][]byte) error {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if len(parts) >= 1<<levelPartBits || size > maxLevelBytes {
		return fmt.Errorf("it is %d MB in %d files, and a host can send %d MB in %d; use fewer, simpler meshes",
			size>>20, len(parts), maxLevelBytes>>20, 1<<levelPartBits-1)
	}
	return nil
}
