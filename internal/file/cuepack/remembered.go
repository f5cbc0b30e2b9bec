package cuepack

import (
	"bytes"
	"io/fs"
	"sync"

	"example.com/footfall/internal/file/tomlfile"
)

// remembered is a folder whose files stay as they were when first opened, so that
// a library still holds its good cues after a save has broken one.
type remembered struct {
	folder fs.FS
	files  sync.Map
}

type reading struct {
	info fs.FileInfo
	data []byte
	err  error
}

func (r *remembered) Open(name string) (fs.File, error) {
	kept, ok := r.files.Load(name)
	if !ok {
		first := &reading{}
		first.info, first.err = fs.Stat(r.folder, name)
		if first.err == nil {
			if first.info.IsDir() {
				return r.folder.Open(name)
			}
			first.data, first.err = tomlfile.ReadIn(r.folder, name)
		}
		kept, _ = r.files.LoadOrStore(name, first)
	}
	file := kept.(*reading)
	if file.err != nil {
		return nil, file.err
	}
	return openReading{bytes.NewReader(file.data), file.info}, nil
}

type openReading struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f openReading) Stat() (fs.FileInfo, error) { return f.info, nil }
func (openReading) Close() error                 { return nil }
