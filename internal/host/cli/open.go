package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/host/window"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/ui/app"
	"example.com/footfall/internal/ui/editor"
)

type openCommand struct {
	Subject subject `embed:""`
}

func (c *openCommand) Run(env *environment) error {
	resuming := c.Subject == subject{}
	if resuming {
		c.Subject.Lab = firstLab(env)
	}
	first := c.Subject
	slow := c.startLoading(env)
	if slow != nil { // an empty floor stands in until it comes
		first = subject{File: "flat"}
	}
	sources, l, page, err := first.loadToShow(env)
	if _, missing := os.Stat(c.Subject.File); err != nil && missing != nil {
		if command := tomlfile.Suggest(c.Subject.File, env.commands, ""); strings.HasPrefix(command, "did you") {
			return fmt.Errorf("sandbox: %q is neither a file nor a command; %s", c.Subject.File, command)
		}
	}
	if err != nil {
		return err
	}
	why := "There is no display"
	if window.HasDisplay() {
		a, err := app.New(workspace.Of(sources, l, page))
		if err != nil {
			return err
		}
		a.Editor.Watch(env.rereadSources)
		if shelf, ok := editor.UserShelf(); ok {
			if kept := a.Editor.Keep(shelf); resuming {
				a.Editor.Reopen(kept.Own)
			}
		}
		if slow != nil {
			a.Editor.Await(slow)
		}
		opened, err := window.Run(a)
		_ = a.Editor.Close() // the process is ending
		if errors.Is(err, window.ErrGPU) {
			return reopenOnCPU(env, err)
		} else if opened || err == nil {
			return err
		}
		why = fmt.Sprintf("The display cannot be used (%v)", err)
	}
	if slow != nil {
		env.loading = slow
		sources, l, page, err = c.Subject.loadToShow(env)
		if err != nil {
			return err
		}
	}
	target := c.Subject.File
	if target == "" {
		target = "--lab " + c.Subject.Lab
	}
	target += c.Subject.Mesh.String()
	env.printf("%s, so the window cannot open.\n", why)
	if l.Pages[page].Seconds > 0 {
		env.printf("This is what `sandbox run %s` prints:\n\n", target)
		printTable(env, l, l.Pages[page], runPanes(workspace.Of(sources, l, page)))
	}
	env.printf("\nTo draw a picture with no display:\n  sandbox shot %s --at %.3g -o picture.png\n", target, min(2, l.Pages[page].Seconds))
	return nil
}

// startLoading starts reading the file, and returns that if it takes so long that the window should open without it.
func (c *openCommand) startLoading(env *environment) *editor.Loading {
	options, err := c.Subject.Mesh.options()
	if err != nil || c.Subject.File == "" || c.Subject.Lab != "" || !window.HasDisplay() {
		return nil // loading the subject says what is wrong, if anything is
	}
	loading := editor.StartLoading(c.Subject.File, options)
	if loading.IsSlow() {
		return loading
	}
	env.loading = loading
	return nil
}

// firstLab returns the lab that the window was closed on, if it can be opened again.
func firstLab(env *environment) string {
	if last := (subject{Lab: window.LastLab()}); window.HasDisplay() {
		sources, l, _, err := last.read(env)
		if err == nil && workspace.Of(sources, l, 0).CheckLabSettings() == nil {
			return last.Lab
		}
	}
	return lab.Names[0]
}

// reopenOnCPU starts the program again, since a process can open its window only once.
func reopenOnCPU(env *environment, why error) error {
	self, err := os.Executable()
	if err != nil {
		return why
	}
	env.warn(fmt.Sprintf("%v\nOpening again on the CPU. To skip this, set render.backend = \"cpu\".", why))
	again := exec.Command(self, append(os.Args[1:], "--set", "render.backend=cpu")...)
	again.Stdout, again.Stderr = env.stdout, env.stderr
	return again.Run()
}
