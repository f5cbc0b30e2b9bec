package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"sync"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

// A file is the magic, the version and its checksum, and then parts. A part is its length, the checksum
// of that, the checksum of its bytes, and the bytes: CBOR under Zstandard. With a checksum of its own, a
// damaged length is never taken for a file that was cut short.
const (
	magic = "\x89Footfall\r\n\x1a"
	// Version is the format that this release writes, and the newest that it reads. Version 2 has
	// the column "origin", without which a reader would take a script's loop for damage.
	Version = 2

	// maxBytes bounds a file, and all its parts together once they are unpacked.
	maxBytes = 1 << 30
)

var le = binary.LittleEndian

type part interface{ header | reel }

// The options are valid, so these cannot fail.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBytes))
		return d
	})
	encoding, _ = cbor.EncOptions{ShortestFloat: cbor.ShortestFloat16}.EncMode()
	decoding, _ = cbor.DecOptions{MaxArrayElements: 1 << 20, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

func appendChecked(file []byte, n uint32) []byte {
	file = le.AppendUint32(file, n)
	return le.AppendUint32(file, crc32.ChecksumIEEE(file[len(file)-4:]))
}

func startFile() []byte { return appendChecked([]byte(magic), Version) }

func appendPart[T part](file []byte, p *T) ([]byte, error) {
	plain, err := encoding.Marshal(p)
	return appendPlain(file, plain), err
}

func appendPlain(file, plain []byte) []byte {
	packed := compressor().EncodeAll(plain, nil)
	return append(le.AppendUint32(appendChecked(file, uint32(len(packed))), crc32.ChecksumIEEE(packed)), packed...)
}

// A reader takes a file apart. It returns io.ErrUnexpectedEOF where the file ends too soon.
type reader struct {
	version  int
	rest     []byte
	size     int
	unpacked int
}

func (r *reader) damaged(what string) error {
	return fmt.Errorf("is damaged near byte %d (%s); use another copy, or record it again", r.size-len(r.rest), what)
}

func (r *reader) checked() (uint32, error) {
	if len(r.rest) < 8 {
		return 0, io.ErrUnexpectedEOF
	}
	if crc32.ChecksumIEEE(r.rest[:4]) != le.Uint32(r.rest[4:]) {
		return 0, r.damaged("a checksum does not match")
	}
	n := le.Uint32(r.rest)
	r.rest = r.rest[8:]
	return n, nil
}

func openFile(file []byte) (*reader, error) {
	rest, isOurs := bytes.CutPrefix(file, []byte(magic))
	switch {
	case bytes.HasPrefix([]byte(magic), file):
		return nil, io.ErrUnexpectedEOF
	case !isOurs:
		return nil, errors.New("is not a recording, or its start is damaged; `sandbox run FILE --record OUT` makes one")
	}
	r := &reader{rest: rest, size: len(file)}
	if len(rest) >= 4 && le.Uint32(rest) > Version { // whose next bytes may be laid out in any way
		return nil, fmt.Errorf("is of format %d, and this release reads up to %d; open it with a newer Footfall", le.Uint32(rest), Version)
	}
	version, err := r.checked()
	r.version = int(version)
	return r, err
}

func (r *reader) plain() ([]byte, error) {
	length, err := r.checked()
	if err != nil {
		return nil, err
	}
	if uint64(len(r.rest)) < 4+uint64(length) {
		return nil, io.ErrUnexpectedEOF
	}
	packed := r.rest[4 : 4+length]
	if crc32.ChecksumIEEE(packed) != le.Uint32(r.rest) {
		return nil, r.damaged("a checksum does not match")
	}
	plain, err := decompressor().DecodeAll(packed, nil)
	r.unpacked += len(plain)
	if err != nil || r.unpacked > maxBytes {
		return nil, r.damaged("a part does not unpack within 1 GB")
	}
	r.rest = r.rest[4+length:]
	return plain, nil
}

func readPart[T part](r *reader) (p T, err error) {
	plain, err := r.plain()
	if err == nil && decoding.Unmarshal(plain, &p) != nil {
		err = r.damaged("a part is not of this format")
	}
	return p, err
}
