//go:build !js

package canvas

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
)

// systemFonts is the fonts of this machine. They are first looked for when a character needs one, so they cost a start nothing.
var systemFonts struct {
	sync.Mutex
	index  *fontscan.FontMap
	parsed map[fontscan.Location]*opentype.Font // nil for one that cannot be read
}

// systemFace returns a face of the system's that has a character, at a size in pixels, or nil if there is none.
func systemFace(r rune, size float64) font.Face {
	s := &systemFonts
	s.Lock()
	defer s.Unlock()
	if s.index == nil {
		s.index = scanSystemFonts()
		s.parsed = map[fontscan.Location]*opentype.Font{}
	}
	s.index.SetScript(language.LookupScript(r))
	found := s.index.ResolveFace(r)
	if found == nil {
		return nil
	}
	location := s.index.FontLocation(found.Font)
	typeface, tried := s.parsed[location]
	if !tried {
		typeface, _ = parseFont(location) // the character is then drawn as a box
		s.parsed[location] = typeface
	}
	if typeface == nil {
		return nil
	}
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72}) // it never fails
	if _, has := face.GlyphAdvance(r); !has {
		return nil
	}
	return face
}

func scanSystemFonts() *fontscan.FontMap {
	index := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	index.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
	if cache, err := os.UserCacheDir(); err == nil {
		_ = index.UseSystemFonts(filepath.Join(cache, "footfall")) // with none, no character is found
	}
	return index
}

func parseFont(location fontscan.Location) (*opentype.Font, error) {
	data, err := os.ReadFile(location.File)
	if err != nil {
		return nil, err
	}
	collection, err := opentype.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	return collection.Font(int(location.Index))
}
