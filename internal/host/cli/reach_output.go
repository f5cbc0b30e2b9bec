package cli

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/file/tomlfile"
)

// reachSummary is what `reach --json` prints.
type reachSummary struct {
	Places  []placeSummary `json:"places"`
	Stopped bool           `json:"stopped"`
	Steps   int64          `json:"steps"`
	Lost    []string       `json:"lost,omitzero"`
	Gained  []string       `json:"gained,omitzero"`
}

type placeSummary struct {
	Name     string     `json:"name"`
	At       [3]float64 `json:"at"`
	Reached  bool       `json:"reached"`
	Needs    []string   `json:"needs"`
	WindowMS float64    `json:"window_ms,omitempty"`
	Trap     bool       `json:"trap"`
	Short    float64    `json:"short_m,omitempty"`
	// Solids is only for a name that several solids share.
	Solids solidsSummary `json:"solids,omitzero"`
}

type solidsSummary struct {
	All     int `json:"all"`
	Reached int `json:"reached"`
	Traps   int `json:"traps"`
}

func solidsOf(p *reach.Place) solidsSummary {
	if len(p.Solids) < 2 {
		return solidsSummary{}
	}
	return solidsSummary(p.Tally())
}

func (c *reachCommand) summarise(found *reach.Map, changes []reach.Change) reachSummary {
	summary := reachSummary{Places: []placeSummary{}, Stopped: found.Stopped, Steps: found.Steps}
	round := func(x float64) float64 { return math.Round(100*x)/100 + 0 }
	for _, p := range found.Places {
		at := p.Middle.At(0)
		summary.Places = append(summary.Places, placeSummary{
			Name:     p.Name,
			At:       [3]float64{round(at.X), round(at.Y), round(at.Z)},
			Reached:  p.Reached,
			Needs:    p.Needs.Names(),
			WindowMS: math.Round(1000 * p.Window),
			Trap:     p.Trap,
			Short:    round(p.Short),
			Solids:   solidsOf(&p),
		})
	}
	if c.Against != "" {
		summary.Lost = namesOf(changes, reach.Lost)
		summary.Gained = namesOf(changes, reach.Gained)
	}
	return summary
}

// namesOf lists the places that had one kind of change, once each, and is never nil.
func namesOf(changes []reach.Change, kind reach.ChangeKind) []string {
	names := []string{}
	listed := map[string]bool{}
	for _, change := range changes {
		if change.Kind == kind && !listed[change.Name] {
			listed[change.Name] = true
			names = append(names, change.Name)
		}
	}
	return names
}

func printPlaces(env *environment, found *reach.Map) {
	table := tabwriter.NewWriter(env.stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "place\treached\tneeds\twindow\t")
	for _, p := range found.Places {
		needs := strings.Join(p.Needs.Names(), ", ")
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t\n", tomlfile.Printable(p.Name), statusOf(&p, found.Stopped), needs, windowOf(&p))
	}
	_ = table.Flush() // as with all that is printed
	env.printf("\n%d of %d places reached", found.Reached(), len(found.Places))
	if partly := found.PartlyReached(); partly > 0 && !found.Stopped {
		env.printf(", %d only in part", partly)
	}
	env.printf(".\n")
}

func statusOf(p *reach.Place, stopped bool) string {
	switch {
	case p.Reached:
		return reachedStatusOf(p, stopped)
	case stopped:
		return "not found before the search stopped"
	case p.Short > 0:
		return fmt.Sprintf("not found, %.2f m short", p.Short)
	}
	return "not found"
}

func reachedStatusOf(p *reach.Place, stopped bool) string {
	status := "yes"
	solids := p.Tally()
	if solids.Reached < solids.All {
		status += fmt.Sprintf(", %d of its %d solids", solids.Reached, solids.All)
		if stopped {
			status += " before the search stopped"
		}
	}
	switch {
	case p.Trap:
		status += ", a trap"
	case solids.Traps > 0:
		status += fmt.Sprintf(", a trap on %d of its solids", solids.Traps)
	}
	return status
}

func windowOf(p *reach.Place) string {
	switch {
	case p.Window >= reach.LongestWindow:
		return "1 s or more"
	case p.Window > 0:
		return fmt.Sprintf("%.0f ms", 1000*p.Window)
	}
	return ""
}

func (c *reachCommand) printChanges(env *environment, changes []reach.Change) {
	if c.Against == "" {
		return
	}
	list := func(kind reach.ChangeKind) string {
		return tomlfile.Printable(cmp.Or(strings.Join(namesOf(changes, kind), ", "), "none"))
	}
	env.printf("Lost: %s. Gained: %s.\n", list(reach.Lost), list(reach.Gained))
	env.printf("Broken jumps lead to: %s. New shortcuts lead to: %s.\n", list(reach.Broke), list(reach.Shortcut))
}
