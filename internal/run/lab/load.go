package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

// Options converts a bare mesh, and hears of progress.
type Options = levelfile.Options

// readingShare is about how much of a large mesh's load goes on reading it. The rest goes on its BVH and chunks.
const readingShare = 0.6

// Load reads a lab file. A scenario, a level, a mesh, a map, a recording or the name of a built-in level
// becomes a lab of one page and one pane. Even with an error it returns every file
// that it read or looked for, since a save to any of them may mend the mistake.
//
// It may run on any goroutine, and calls Progress on that one.
func Load(nameOrPath string, options Options) (l *Lab, files []string, err error) {
	loader, latest := script.NewLoader(options), ""
	if options.Progress != nil {
		loader.Progress = func(file string, share float64) {
			latest = file
			options.Progress(file, readingShare*share)
		}
	}
	if options.CaptureLevel != "" && !capture.IsCapture(nameOrPath) {
		return nil, nil, fmt.Errorf("%s: --level is the ground for a capture, and this is not one; leave it out", nameOrPath)
	}
	l, err = read(nameOrPath, loader)
	if err == nil && !capture.IsCapture(nameOrPath) && (options.Scale != 0 || options.ZUp) && !loader.Imported() {
		err = fmt.Errorf("%s: --scale and --z-up convert a bare mesh or a map, and this opens none; give a [[solid]] scale or z_up instead", nameOrPath)
	}
	if err != nil {
		return nil, loader.Files(), err
	}
	if latest != "" {
		l.prepare()
		options.Progress(latest, 1)
	}
	if p := l.Pages[0]; p.Seconds == 0 && !loader.Imported() && p.neverLands() {
		l.Notes = append(l.Notes, fmt.Sprintf("%s: a character falls from the spawn, %s, and lands on nothing; put spawn.at over some ground",
			tomlfile.Printable(nameOrPath), tomlfile.FormatVec(p.Level.Spawn)))
	}
	if rigfile.IsCharacter(nameOrPath) {
		l.Notes = append(l.Notes, tomlfile.Printable(nameOrPath)+": this is open as a level; to play it as a character, drop it on the window or name it in figure.model")
	}
	l.Files = loader.Files()
	l.Notes = append(l.Notes, loader.Notes()...)
	l.Reading = loader.Reading()
	l.Options = Options{Scale: options.Scale, ZUp: options.ZUp, CaptureLevel: options.CaptureLevel}
	if slices.Contains(l.Files, nameOrPath) { // and so it is no built-in level
		l.path, err = filepath.Abs(nameOrPath)
	}
	return l, l.Files, err
}

// prepare does now what would otherwise stall the first frame. The shapes keep the result.
func (l *Lab) prepare() {
	for _, p := range l.Pages {
		engine.NewWorld(p.Level, new(config.Defaults()).NewController(), engine.DefaultTicking())
		render.Prepare(p.Level)
	}
}

// neverLands reports whether a character that is left alone falls out of the level.
func (p *Page) neverLands() bool {
	const longestFall = 30 // s
	w := engine.NewWorld(p.Level, new(config.Resolve(p.Set)).NewController(), engine.DefaultTicking())
	s := &w.Spawn(new(engine.Log).Reader()).State
	for away := 0.0; s.BaseMode() == movement.Falling && w.Time() < longestFall; w.Step() {
		before := away
		away = s.Feet().Dist(p.Level.Spawn)
		if before > p.Level.RespawnBeyond && away < 1 {
			return true
		}
	}
	return false
}

// Open is Load with no options.
func Open(nameOrPath string) (*Lab, error) {
	l, _, err := Load(nameOrPath, Options{})
	return l, err
}

func read(nameOrPath string, loader *levelfile.Loader) (*Lab, error) {
	if recording.Is(nameOrPath) {
		loader.Uses(nameOrPath)
		return openRecording(nameOrPath)
	}
	if capture.IsCapture(nameOrPath) {
		return openCapture(nameOrPath, loader)
	}
	if !IsTOML(nameOrPath) {
		s, err := script.OfLevel(nameOrPath, loader)
		if err != nil {
			return nil, err
		}
		return single(&scenario.Scenario{Script: s, File: nameOrPath}), nil
	}
	loader.Uses(nameOrPath)
	doc, err := tomlfile.Open(nameOrPath)
	if err != nil {
		return nil, err
	}
	return ofAnyKind(doc, loader)
}

// IsTOML reports whether a name is that of a file that exists, and is no mesh, map, recording or built-in level.
func IsTOML(nameOrPath string) bool {
	_, err := os.Stat(nameOrPath)
	return err == nil && !levelfile.IsImported(nameOrPath) && !recording.Is(nameOrPath) && !capture.IsCapture(nameOrPath) && !slices.Contains(levels.Names(), nameOrPath)
}

// FromDoc is Open for a file that has been parsed.
func FromDoc(doc *tomlfile.Doc) (*Lab, error) { return ofAnyKind(doc, script.NewLoader(Options{})) }

func ofAnyKind(doc *tomlfile.Doc, loader *levelfile.Loader) (*Lab, error) {
	if doc.Root().Has("page") {
		return fromDoc(doc, loader)
	}
	s, err := scenario.Load(doc, loader)
	if err != nil {
		return nil, err
	}
	l := single(s)
	l.Pages[0].script = scriptText(doc.Root())
	return l, nil
}
