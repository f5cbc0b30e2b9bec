package quakefile

import (
	"bytes"
	"fmt"
	"strconv"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/mapfile"
)

// The limits, each checked as the file is read.
const (
	MaxBrushes = 200_000
	maxFaces   = 2048 // of one brush
	// farthest bounds a coordinate. It is 32 km, and far past what any of Quake's compilers takes.
	farthest = 1 << 20
)

type entity struct {
	line    int
	keys    map[string]string
	brushes []brush
}

type brush struct {
	line  int
	faces []face
}

// A face is a plane, in the file's units and axes. The brush lies behind it.
type face struct {
	normal   geom.Vec // zero if its three points lie in a line
	offset   float64
	texture  string
	contents uint32 // Quake 2's flags
	surface  uint32
}

// A parser reads a file's tokens. After a mistake it gives only empty ones.
type parser struct {
	path string
	text []byte
	line int
	err  error

	textures map[string]string // so that faces share their names
	brushes  int
	patches  int
}

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = mapfile.Errorf(p.path, p.line, "%s", fmt.Sprintf(format, args...))
	}
	p.text = nil
}

func (p *parser) failExpecting(want string, got []byte) {
	if len(got) == 0 {
		p.failf("the file ends where %s should be; it was cut short, so save it again from its editor", want)
	} else {
		p.failf("%.40q is where %s should be; save the file again from its editor, as a Quake .map", got, want)
	}
}

// peek skips spaces and comments, and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for len(p.text) > 0 {
		switch c := p.text[0]; {
		case c <= ' ':
			if c == '\n' {
				p.line++
			}
			p.text = p.text[1:]
		case c == ';' || bytes.HasPrefix(p.text, []byte("//")):
			p.text = p.text[p.endOfLine():]
		default:
			return c
		}
	}
	return 0
}

func (p *parser) endOfLine() int {
	if end := bytes.IndexByte(p.text, '\n'); end >= 0 {
		return end
	}
	return len(p.text)
}

func (p *parser) take(n int) []byte {
	taken := p.text[:n]
	p.text = p.text[n:]
	return taken
}

func isBracket(c byte) bool {
	return c == '(' || c == ')' || c == '[' || c == ']' || c == '{' || c == '}'
}

// token returns a bracket, or all that comes before the next bracket or space.
func (p *parser) token() []byte {
	if isBracket(p.peek()) {
		return p.take(1)
	}
	n := 0
	for n < len(p.text) && p.text[n] > ' ' && !isBracket(p.text[n]) {
		n++
	}
	return p.take(n)
}

// word returns a quoted text, or all that comes before a space. A texture's name may start with a brace.
func (p *parser) word() []byte {
	if p.peek() == '"' {
		return p.quoted()
	}
	n := 0
	for n < len(p.text) && p.text[n] > ' ' {
		n++
	}
	return p.take(n)
}

// quoted reads a key or a value. A backslash escapes a quote, unless that ends the line, as after a Windows folder.
func (p *parser) quoted() []byte {
	if p.peek() != '"' {
		p.failExpecting("a value in quotes", p.token())
		return nil
	}
	for n := 1; n < len(p.text); n++ {
		if p.text[n] != '"' {
			continue
		}
		rest := bytes.TrimLeft(p.text[n+1:], " \t\r")
		if p.text[n-1] != '\\' || len(rest) == 0 || rest[0] == '\n' {
			text := p.take(n + 1)
			p.line += bytes.Count(text, []byte("\n"))
			return text[1:n]
		}
	}
	p.failf("this quote is never closed; save the file again from its editor")
	return nil
}

func (p *parser) expect(bracket byte) {
	if got := p.token(); len(got) != 1 || got[0] != bracket {
		p.failExpecting(strconv.Quote(string(bracket)), got)
	}
}

func (p *parser) number() float64 {
	token := p.token()
	x, err := strconv.ParseFloat(string(token), 64)
	if err != nil {
		p.failExpecting("a number", token)
	}
	return x
}

func (p *parser) point() geom.Vec {
	p.expect('(')
	v := geom.V(p.number(), p.number(), p.number())
	p.expect(')')
	if !isNear(v) {
		p.failf("a point is over %d units from the origin; move its brush nearer", farthest)
	}
	return v
}

func isNear(v geom.Vec) bool { return v.Finite() && max(v.X, v.Y, v.Z, -v.X, -v.Y, -v.Z) <= farthest }

func (p *parser) entities(progress func(bytesLeft int)) []entity {
	var all []entity
	for p.peek() != 0 {
		e := entity{line: p.line, keys: map[string]string{}}
		p.expect('{')
		for p.err == nil && p.peek() != '}' {
			switch p.peek() {
			case '"':
				key := string(p.quoted())
				e.keys[key] = string(p.quoted())
			case '{':
				p.readBrush(&e)
				progress(len(p.text))
			default:
				p.failExpecting(`a key, a brush or "}"`, p.token())
			}
		}
		p.expect('}')
		all = append(all, e)
	}
	return all
}

func (p *parser) readBrush(e *entity) {
	const usualFaces = 6
	b := brush{line: p.line, faces: make([]face, 0, usualFaces)}
	p.expect('{')
	switch {
	case p.peek() == 'p' && bytes.HasPrefix(p.text, []byte("patchDef")):
		p.skipPatch()
		return
	case bytes.HasPrefix(p.text, []byte("brushDef")):
		p.failf("this brush is in the format of Quake 3 or Doom 3; save the map with standard, Valve 220 or Quake 2 faces")
	case p.brushes == MaxBrushes:
		p.failf("there are over %d brushes; split the map", MaxBrushes)
	}
	for p.peek() == '(' {
		b.faces = append(b.faces, p.face())
		if len(b.faces) > maxFaces {
			p.failf("this brush has over %d faces; split it", maxFaces)
		}
	}
	p.expect('}')
	p.brushes++
	e.brushes = append(e.brushes, b)
}

func (p *parser) skipPatch() {
	p.patches++
	for range 2 { // its own closing brace, and the brush's
		for p.peek() != '}' {
			if len(p.word()) == 0 {
				break
			}
		}
		p.expect('}')
	}
}

func (p *parser) face() face {
	a := p.point()
	b := p.point()
	c := p.point()
	f := face{normal: a.Sub(b).Cross(c.Sub(b)).Unit()} // the points go clockwise, seen from outside
	f.offset = f.normal.Dot(b)
	name := p.word()
	if p.textures[string(name)] == "" {
		p.textures[string(name)] = string(name)
	}
	f.texture = p.textures[string(name)]
	placement := 5        // offsets, rotation and scales
	for p.peek() == '[' { // Valve 220 gives each axis with its offset
		p.expect('[')
		p.skipNumbers(4)
		p.expect(']')
		placement = 3
	}
	p.skipNumbers(placement)
	var extras [3]float64
	count := 0
	for ; p.peek() != '(' && p.peek() != '}' && p.err == nil; count++ {
		if x := p.number(); count < len(extras) {
			extras[count] = x
		}
	}
	if count >= len(extras) { // Hexen 2 has one, which means nothing
		f.contents = uint32(int64(extras[0]))
		f.surface = uint32(int64(extras[1]))
	}
	return f
}

func (p *parser) skipNumbers(count int) {
	for range count {
		if token := p.token(); len(token) == 0 || isBracket(token[0]) {
			p.failExpecting("a number that places the texture", token)
		}
	}
}
