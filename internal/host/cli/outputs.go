package cli

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/tuning/config"
)

var (
	pngKind = atomicfile.Kind{Name: "a PNG", Extension: ".png", Matches: atomicfile.StartsWith("\x89PNG\r\n\x1a\n")}
	// newScenarioKind matches no file, since a scenario that exists may be the user's own work.
	newScenarioKind = atomicfile.Kind{Name: "a scenario", Extension: ".toml"}
	gifKind         = atomicfile.Kind{Name: "a GIF", Extension: ".gif", Matches: atomicfile.StartsWith("GIF8")}
	csvKind         = atomicfile.Kind{Name: "a CSV table", Extension: ".csv", Matches: isCSV}
)

func output(path string, kind atomicfile.Kind) atomicfile.Output {
	return atomicfile.Output{Path: path, Kind: kind}
}

// isCSV knows a trace or a sweep by its header. Almost any text is valid CSV, so another table must be named as one too.
func isCSV(path string) bool {
	head := atomicfile.Head(path)
	header, err := csv.NewReader(bytes.NewReader(head)).Read()
	if err != nil || len(header) < 2 || bytes.IndexByte(head, 0) >= 0 {
		return false
	}
	target, err := filepath.EvalSymlinks(path)
	isNamed := err == nil && strings.EqualFold(filepath.Ext(target), ".csv")
	isTrace := (header[0] == "tick" || header[0] == "frame") && header[1] == "time"
	isSweep := slices.Equal(header[len(header)-2:], []string{"hash", "failures"})
	return isNamed || isTrace || isSweep
}

// inputs returns the files that the settings come from: their own, the preset's, and the cues and modules.
func (e *environment) inputs(sources config.Sources) []string {
	settings := config.Resolve(sources.Around()...)
	paths := settings.Library().Paths()
	if sources.Found {
		paths = append(paths, sources.Path)
	}
	if e.preset.Path != "" {
		paths = append(paths, e.preset.Path)
	}
	return paths
}

// checkOutputs makes every refusal that can be made before the work. An output with no path was not asked for.
func checkOutputs(inputs []string, outputs ...atomicfile.Output) error {
	outputs = slices.DeleteFunc(outputs, func(o atomicfile.Output) bool { return o.Path == "" })
	if err := atomicfile.Check(inputs, outputs...); err != nil {
		return err
	}
	var problems error
	for _, o := range outputs {
		extension := strings.ToLower(filepath.Ext(o.Path))
		isReserved := meshfile.IsMesh(o.Path) || slices.Contains([]string{".toml", ".mtl", ".wav", recording.Extension}, extension)
		if isReserved && extension != o.Kind.Extension {
			problems = errors.Join(problems, fmt.Errorf("%s would hold %s, and be taken for another kind of file; end its name in %s", o.Path, o.Kind.Name, o.Kind.Extension))
		}
	}
	return problems
}

// deliver writes a command's text to its -o, or prints it if there is none.
func (e *environment) deliver(to atomicfile.Output, text string) error {
	if to.Path == "" {
		e.printf("%s", text)
		return nil
	}
	return to.Write([]byte(text))
}

// noteEmptied tells of a redirection that emptied the settings file before the program began.
func (e *environment) noteEmptied(sources config.Sources) {
	file, isFile := e.stdout.(*os.File)
	if !isFile {
		return
	}
	stdout, stdoutErr := file.Stat()
	settings, settingsErr := os.Stat(sources.Path)
	if stdoutErr == nil && settingsErr == nil && settings.Mode().IsRegular() && settings.Size() == 0 && os.SameFile(stdout, settings) {
		e.warn(fmt.Sprintf("note: the shell's > emptied %s before it could be read, so this starts from the defaults; use -o in place of >", sources.Path))
	}
}

func writePNG(to atomicfile.Output, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return to.Write(file.Bytes())
}
