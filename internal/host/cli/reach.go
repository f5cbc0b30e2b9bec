package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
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

// reached is what --json prints.
type reached struct {
	Places  []reachedPlace `json:"places"`
	Stopped bool           `json:"stopped"`
	Steps   int64          `json:"steps"`
	Lost    []string       `json:"lost,omitzero"`
	Gained  []string       `json:"gained,omitzero"`
}

type reachedPlace struct {
	Name     string     `json:"name"`
	At       [3]float64 `json:"at"`
	Reached  bool       `json:"reached"`
	Needs    []string   `json:"needs"`
	WindowMS float64    `json:"window_ms,omitempty"`
	Trap     bool       `json:"trap"`
	Short    float64    `json:"short_m,omitempty"`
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
	found := c.search(env, &question)
	if err := c.checkNames(found); err != nil {
		return err
	}

	result := summariseReach(found, earlier)
	if c.JSON {
		err = json.NewEncoder(env.stdout).Encode(result)
	} else {
		printReach(env, result)
	}
	if found.Stopped {
		env.warn("note: the search stopped at its budget, so some places were never tried; raise --budget")
	}
	if c.Plot != "" && err == nil {
		err = writePNG(plot, panel.ReachPicture(found, w.Page().Level, new(w.Settings(pane))))
	}
	if c.To != "" && err == nil {
		err = c.saveRoute(env, w, pane, question, found, route)
	}
	return cmp.Or(err, c.verdict(env, found, result))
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
	return c.search(env, new(script.ReachQuestion(w.Page().Level, w.Settings(pane)))), nil
}

// search says how it is getting on, once it has taken long enough for anyone to wonder.
func (c *reachCommand) search(env *environment, q *reach.Question) *reach.Map {
	const every = 3 * time.Second
	q.Budget = int64(math.Ceil(1e6 * c.Budget))
	said := time.Now()
	q.Progress = func(steps int64, _ func() *reach.Map) {
		if time.Since(said) > every {
			said = time.Now()
			env.warn(fmt.Sprintf("searching: %.0f of at most %g million steps", float64(steps)/1e6, c.Budget))
		}
	}
	return reach.Search(context.Background(), *q)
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

func summariseReach(found, earlier *reach.Map) reached {
	result := reached{Places: []reachedPlace{}, Stopped: found.Stopped, Steps: found.Steps}
	round := func(x float64) float64 { return math.Round(100*x)/100 + 0 }
	for _, p := range found.Places {
		result.Places = append(result.Places, reachedPlace{
			Name:     p.Name,
			At:       [3]float64{round(p.At.X), round(p.At.Y), round(p.At.Z)},
			Reached:  p.Reached,
			Needs:    p.Needs.Names(),
			WindowMS: math.Round(1000 * p.Window),
			Trap:     p.Trap,
			Short:    round(p.Short),
		})
	}
	if earlier == nil {
		return result
	}
	result.Lost = []string{}
	result.Gained = []string{}
	for _, change := range reach.Compare(earlier, found) {
		switch change.Kind {
		case reach.Lost:
			result.Lost = append(result.Lost, change.Name)
		case reach.Gained:
			result.Gained = append(result.Gained, change.Name)
		}
	}
	return result
}

func printReach(env *environment, result reached) {
	table := tabwriter.NewWriter(env.stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "place\treached\tneeds\twindow\t")
	count := 0
	for _, p := range result.Places {
		status, window := "not found", ""
		switch {
		case p.Trap:
			status = "yes, a trap"
		case p.Reached:
			status = "yes"
		case p.Short > 0:
			status = fmt.Sprintf("not found, %.2f m short", p.Short)
		}
		if p.WindowMS >= 1000*reach.LongestWindow {
			window = "1 s or more"
		} else if p.WindowMS > 0 {
			window = fmt.Sprint(p.WindowMS, " ms")
		}
		if p.Reached {
			count++
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t\n", tomlfile.Printable(p.Name), status, strings.Join(p.Needs, ", "), window)
	}
	_ = table.Flush() // as with all that is printed
	env.printf("\n%d of %d places reached.\n", count, len(result.Places))
	if result.Lost != nil {
		list := func(names []string) string { return tomlfile.Printable(cmp.Or(strings.Join(names, ", "), "none")) }
		env.printf("Lost: %s. Gained: %s.\n", list(result.Lost), list(result.Gained))
	}
}

func (c *reachCommand) saveRoute(env *environment, w workspace.Workspace, pane int, q reach.Question, found *reach.Map, to atomicfile.Output) error {
	place := &found.Places[found.Find(c.To)]
	commands, end, ok := reach.Prove(q, place)
	if !ok {
		env.warn(fmt.Sprintf("no route was found that ends at rest on %q, so no scenario is saved", place.Name))
		return errFailed
	}
	text, err := w.Page().Route(w.Settings(pane), q.Rate, commands, end)
	if err != nil {
		return err
	}
	return to.Write([]byte("# The easiest route that `sandbox reach` found to " + tomlfile.Printable(place.Name) + ".\n" + text))
}

func (c *reachCommand) verdict(env *environment, found *reach.Map, result reached) (err error) {
	for _, name := range c.Require {
		if !found.Places[found.Find(name)].Reached {
			env.warn(fmt.Sprintf("%q is required, and was not found", name))
			err = errFailed
		}
	}
	if len(result.Lost) > 0 {
		err = errFailed
	}
	return err
}
