package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/panel"
)

type reachCommand struct {
	Subject  subject  `embed:""`
	Pane     string   `help:"In a lab, the pane whose settings to use, such as B." placeholder:"LETTER"`
	JSON     bool     `help:"Print one object."`
	To       string   `help:"The place that --scenario leads to." placeholder:"NAME"`
	Scenario string   `help:"Save the easiest route to that place, as a scenario that ends at rest there." placeholder:"OUT.toml"`
	Require  []string `help:"Exit 1 unless this place is reached. May be repeated." placeholder:"NAME" sep:"none"`
	Against  string   `help:"Compare with a search that has this as its settings file, and exit 1 if a place is lost." placeholder:"FILE"`
	Plot     string   `help:"Draw the map." placeholder:"OUT.png"`
	Budget   float64  `default:"50" help:"The most steps of the controller to take, in millions."`
}

func (c *reachCommand) check() error {
	switch {
	case c.Subject.File == "" && c.Subject.Lab == "":
		return errors.New("nothing to search; name a level, as in `sandbox reach playground`")
	case (c.To == "") != (c.Scenario == ""):
		return errors.New("--to and --scenario go together; write --to NAME --scenario OUT.toml")
	case !(c.Budget > 0 && c.Budget <= 1e6):
		return fmt.Errorf("--budget: %v is out of range; use over 0 and up to a million", c.Budget)
	}
	return nil
}

func (c *reachCommand) Run(env *environment) error {
	if err := c.check(); err != nil {
		return err
	}
	sources, l, page, err := c.Subject.load(env)
	if err != nil {
		return err
	}
	w := workspace.Of(sources, l, page)
	pane, err := paneNamed(c.Pane, len(w.Page().Panes))
	if err != nil {
		return err
	}
	route, plot := output(c.Scenario, newScenarioKind), output(c.Plot, pngKind)
	if err := checkOutputs(slices.Concat(env.inputs(sources), l.Files, []string{c.Against}), route, plot); err != nil {
		return err
	}
	earlier, err := c.searchAgainst(env, w, pane)
	if err != nil {
		return err
	}
	question := script.ReachQuestion(w.Page().Level, w.Settings(pane))
	question.Earlier = earlier
	found := c.search(env, question)
	if err := c.checkNames(found); err != nil {
		return err
	}

	var changes []reach.Change
	if earlier != nil {
		changes = reach.Compare(earlier, found)
	}
	if c.JSON {
		err = json.NewEncoder(env.stdout).Encode(c.summarise(found, changes))
	} else {
		printPlaces(env, found)
		c.printChanges(env, changes)
	}
	warnIfStopped(env, found, earlier)
	if c.Plot != "" && err == nil {
		err = writePNG(plot, panel.ReachPicture(found, w.Page().Level, new(w.Settings(pane))))
	}
	if c.To != "" && err == nil {
		err = c.saveRoute(env, w, pane, question, found, route)
	}
	return cmp.Or(err, c.verdict(env, found, changes))
}

func (c *reachCommand) searchAgainst(env *environment, w workspace.Workspace, pane int) (*reach.Map, error) {
	if c.Against == "" {
		return nil, nil
	}
	sources, err := config.Load(c.Against, nil)
	if err != nil {
		return nil, err
	}
	w = workspace.Of(sources, w.Lab(), w.Place().Page)
	if err := w.Check(); err != nil {
		return nil, err
	}
	return c.search(env, script.ReachQuestion(w.Page().Level, w.Settings(pane))), nil
}

// search says how it is getting on, once it has taken long enough for anyone to wonder.
func (c *reachCommand) search(env *environment, q reach.Question) *reach.Map {
	const first, every = 800 * time.Millisecond, 3 * time.Second
	q.Budget = int64(math.Ceil(1e6 * c.Budget))
	due := time.Now().Add(first)
	q.Progress = func(steps int64, soFar func() *reach.Map) {
		if time.Now().Before(due) {
			return
		}
		m := soFar()
		env.warn(fmt.Sprintf("searching: %d of %d places so far, in %.1f of at most %g million steps",
			m.Reached(), len(m.Places), float64(steps)/1e6, c.Budget))
		due = time.Now().Add(every)
	}
	return reach.Search(context.Background(), q)
}

func (c *reachCommand) checkNames(found *reach.Map) (problems error) {
	var names []string
	for _, p := range found.Places {
		names = append(names, p.Name)
	}
	for _, name := range append([]string{c.To}, c.Require...) {
		if name != "" && found.Find(name) < 0 {
			hint := tomlfile.Suggest(name, names, "give that name to a solid that can be stood on")
			problems = errors.Join(problems, fmt.Errorf("no place is called %q; %s", name, hint))
		}
	}
	return problems
}

func warnIfStopped(env *environment, found, earlier *reach.Map) {
	for _, m := range []*reach.Map{found, earlier} {
		switch {
		case m == nil || m.StoppedAt == reach.NoLimit:
			continue
		case m.StoppedAt == reach.StepLimit:
			env.warn("note: the search stopped at its budget, so some places were never tried; raise --budget")
		default:
			env.warn("note: the search stopped at the most ground that it can hold, so some places were never tried; search a part of the level")
		}
		return
	}
}

func (c *reachCommand) saveRoute(env *environment, w workspace.Workspace, pane int, q reach.Question, found *reach.Map, to atomicfile.Output) error {
	place := &found.Places[found.Find(c.To)]
	proof, ok := reach.Prove(q, place)
	if !ok {
		env.warn(fmt.Sprintf("no route to %q was found, so no scenario is saved", place.Name))
		return errFailed
	}
	if !proof.AtRest {
		env.warn(fmt.Sprintf("note: no way was found to stay on %q, so the scenario ends as it gets there", place.Name))
	}
	text, err := w.Page().Route(w.Settings(pane), q.Rate, proof.Commands, proof.End)
	if err != nil {
		return err
	}
	return to.Write([]byte("# The easiest route that `sandbox reach` found to " + tomlfile.Printable(place.Name) + ".\n" + text))
}

func (c *reachCommand) verdict(env *environment, found *reach.Map, changes []reach.Change) (err error) {
	for _, name := range c.Require {
		if !found.Places[found.Find(name)].Reached {
			env.warn(fmt.Sprintf("%q is required, and was not found", name))
			err = errFailed
		}
	}
	if len(namesOf(changes, reach.Lost)) > 0 {
		err = errFailed
	}
	return err
}
