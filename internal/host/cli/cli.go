// Package cli is the sandbox's command line.
package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/internal/ui/editor"
)

// Exit statuses.
const (
	success     = 0
	failedCheck = 1
	badInput    = 2
)

// errFailed means that a run went through, and an expectation did not hold.
var errFailed = errors.New("an expectation failed")

type commands struct {
	Config string   `help:"Settings file. Without it: config.toml in the working folder, else in your config folder." placeholder:"FILE"`
	Preset string   `help:"Lay a preset over the settings file and the level; --set still wins." placeholder:"NAME"`
	Set    []string `help:"Change one setting, such as tick.rate=30. May be repeated." placeholder:"KEY=VALUE" sep:"none"`

	Open     openCommand     `cmd:"" default:"withargs" help:"Open the window on a lab, level, mesh, scenario or recording. This is the default."`
	Run      runCommand      `cmd:"" help:"Play scenarios with no display, and check their expectations."`
	Shot     shotCommand     `cmd:"" help:"Draw one frame, or a clip, with no display."`
	Replay   replayCommand   `cmd:"" help:"Simulate a recording again and compare, or see how far --set moves its path."`
	Check    checkCommand    `cmd:"" help:"Validate files. With none: all that a start would load."`
	Settings configCommand   `cmd:"" name:"config" help:"Print or save the settings in force as commented TOML."`
	Init     initCommand     `cmd:"" help:"Write your settings, and commented copies of the built-in files, to start from. It overwrites nothing."`
	Cues     cuesCommand     `cmd:"" help:"List every cue file, its tag, and whether it registered."`
	Rig      rigCommand      `cmd:"" help:"Say which legs and clips were found in a character, and the speeds that its clips were made for."`
	Solve    solveCommand    `cmd:"" help:"Print or save the settings that give some outcomes, such as a jump's distance."`
	Presets  presetsCommand  `cmd:"" help:"List the presets and their outcomes, or save one."`
	Sweep    sweepCommand    `cmd:"" help:"Play a scenario under every combination of some settings, or with an input slid in time."`
	Reach    reachCommand    `cmd:"" help:"Find where a character can get to in a level, how hard each jump is, and what a change broke."`
	Export   exportCommand   `cmd:"" help:"Print or save the tuning as code for Godot, Unreal or Unity."`
	Logger   loggerCommand   `cmd:"" help:"Print a script with which Godot, Unity, Unreal or Ebitengine writes a capture of your game."`
	Diagnose diagnoseCommand `cmd:"" help:"Say why a captured game jitters, and what to change. Exits 1 if it does."`
	Host     hostCommand     `cmd:"" help:"Host a network game, and print its join code."`
	Join     joinCommand     `cmd:"" help:"Join a network game."`
	Bench    benchCommand    `cmd:"" help:"Time the controller, beside the figures of Jolt and Bullet."`
	Version  versionCommand  `cmd:"" help:"Print the version."`
	Help     helpCommand     `cmd:"" help:"List the commands, or the flags of one."`
}

// environment is what every command is given.
type environment struct {
	stdout, stderr io.Writer
	settingsFile   string
	flags          []string
	preset         preset.Preset
	commands       []string
	noted          []string // so that each is said once

	loading *editor.Loading // the subject's file, if reading it began before it was asked for
}

func (e *environment) sources() (config.Sources, error) {
	sources, err := config.Load(e.settingsFile, e.flags)
	sources.Flags = slices.Concat(e.preset.Layer, sources.Flags)
	return sources, err
}

// rereadSources is sources for a window, whose preset may have been saved since the start.
func (e *environment) rereadSources() (config.Sources, error) {
	if err := e.loadPreset(e.preset.Name); err != nil {
		return config.Sources{}, err
	}
	return e.sources()
}

// checkedSources is sources for a command with no level, once they are known to be sound.
func (e *environment) checkedSources() (config.Sources, error) {
	sources, err := e.sources()
	if err != nil {
		return sources, err
	}
	e.noteEmptied(sources)
	return sources, config.Check(sources.Around()...)
}

// printf writes to standard output. If that is closed there is nobody left to tell.
// Like warn, it keeps any text from a file from acting as commands to a terminal.
func (e *environment) printf(format string, args ...any) {
	_, _ = fmt.Fprint(e.stdout, tomlfile.PrintableLines(fmt.Sprintf(format, args...)))
}

// printTable lines up the columns of some lines, which tabs divide.
func (e *environment) printTable(table string) {
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 3, ' ', 0)
	_, _ = w.Write([]byte(table)) // a Builder never fails
	_ = w.Flush()
	e.printf("%s", aligned.String())
}

func (e *environment) warn(text string) { _, _ = fmt.Fprintln(e.stderr, tomlfile.PrintableLines(text)) }

// Main runs a command line, and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	var line commands
	helped := false
	env := &environment{stdout: stdout, stderr: stderr}
	parser := kong.Must(&line,
		kong.Name("sandbox"), kong.Description("Footfall: a wind tunnel for character movement."),
		kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }),
	)
	for _, command := range parser.Model.Children {
		env.commands = append(env.commands, command.Name)
	}
	ctx, err := parser.Parse(args)
	if helped {
		return success
	}
	if err != nil {
		env.warn(fmt.Sprintf("sandbox: %v\n`sandbox help` lists the commands, and `sandbox help COMMAND` their flags.", err))
		return badInput
	}
	if ctx.Selected().Name == "help" {
		return line.Help.show(env)
	}
	env.settingsFile, env.flags = line.Config, line.Set
	if err := env.loadPreset(line.Preset); err != nil {
		env.warn(err.Error())
		return badInput
	}
	switch err := ctx.Run(env); {
	case err == nil:
		return success
	case errors.Is(err, errFailed):
		return failedCheck
	default:
		env.warn(err.Error())
		return badInput
	}
}

// subject is the file or the lab that a command is about.
type subject struct {
	File string `arg:"" optional:"" help:"A level, mesh, map, scenario, recording, capture or lab file, or a built-in level's name."`
	Lab  string `help:"A built-in lab; NAME:2 is its second page." placeholder:"NAME"`

	Mesh meshFlags `embed:""`
}

// load returns the settings, and the page that is meant, with all their mistakes at once.
func (s subject) load(env *environment) (sources config.Sources, l *lab.Lab, page int, err error) {
	sources, l, page, err = s.read(env)
	if err == nil {
		err = workspace.Of(sources, l, 0).CheckLab()
	}
	return sources, l, page, err
}

// loadToShow is load for a window or a picture, in which the mannequin stands in for a character that is refused.
func (s subject) loadToShow(env *environment) (sources config.Sources, l *lab.Lab, page int, err error) {
	sources, l, page, err = s.read(env)
	if err == nil {
		err = workspace.Of(sources, l, 0).CheckLabSettings()
	}
	if err != nil {
		return sources, l, page, err
	}
	if refusal := workspace.Of(sources, l, page).CheckModels(); refusal != nil {
		env.warn(refusal.Error() + "\nThe mannequin is shown in its place.")
	}
	return sources, l, page, nil
}

func (s subject) read(env *environment) (sources config.Sources, l *lab.Lab, page int, err error) {
	sources, settingsErr := env.sources()
	switch {
	case s.File != "" && s.Lab != "":
		err = errors.New("--lab takes the place of a file; give one or the other")
	case s.File != "":
		l, err = s.Mesh.open(env, s.File)
	case s.Mesh.Level != "":
		err = errors.New("--level is the ground for a capture; name its file")
	case s.Mesh != meshFlags{}:
		err = errNoMesh
	case s.Lab != "":
		l, page, err = lab.Find(s.Lab)
	default:
		err = errors.New("nothing to play; name a file, or a lab as in --lab tick")
	}
	return sources, l, page, errors.Join(settingsErr, err)
}
