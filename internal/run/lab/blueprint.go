package lab

import "example.com/footfall/internal/file/levelfile"

// Blueprint returns the page's level, taken apart for editing. That is done when it is first asked for.
func (p *Page) Blueprint() *levelfile.Blueprint {
	if p.blueprint == nil {
		p.blueprint = levelfile.NewBlueprint(p.Level, p.Parts)
	}
	return p.blueprint
}

// HasBlueprint reports whether the page's level has been opened for editing.
func (p *Page) HasBlueprint() bool { return p.blueprint != nil }

// UseLevel gives a copy of a page another level, and leaves the original with its own.
func (p *Page) UseLevel(built *levelfile.Built) {
	p.Scenario = new(*p.Scenario)
	p.Script = new(*p.Script)
	p.Level = built.Level
	p.Parts = built.Parts
}
