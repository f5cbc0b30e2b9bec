package mapfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
)

// Thing is a kind of tile, an IntGrid value, an object or a brush, as it is judged.
type Thing struct {
	Labels []Label // its own, the most telling first
	Count  int     // how many of it the layer has
	// Fallback, unless empty, is why it is solid if neither its labels nor its layer's say anything.
	Fallback string
	// IsSolid says that it is so with no need of a reason, as a brush is.
	IsSolid bool
	// Identity, unless empty, is what the account calls it.
	Identity string
	// Verdict is what Judge made of it.
	Verdict Verdict
}

// Verdict is a thing's role, and the reason for it.
type Verdict struct {
	Role  Role
	Slope Slope
	why   string
}

// Layer is things that share some labels. Layers of one name are reported together.
type Layer struct {
	Title  string // as in `layer "Ground"`
	Labels []Label
	Unit   string // what its things are counted in, such as "tile"
}

// A judge gives things their roles, and remembers how.
type judge struct {
	rules map[string]Role // by folded name
	names map[string]bool // every name in the map
	bold  bool

	tallies []*tally
	byTitle map[string]*tally
}

// A tally counts one layer's things by their verdicts.
type tally struct {
	Layer
	counts map[Verdict]int
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// Bold reports whether a first try found nothing solid, so that a reader should guess more freely.
func (j *judge) Bold() bool { return j.bold }

// Mention notes names that a rule may use, although nothing that is judged has them.
func (j *judge) Mention(labels ...Label) {
	for _, label := range labels {
		j.names[label.Name] = true
		j.names[label.alias] = true
	}
}

// Judge gives each of a layer's things its verdict.
func (j *judge) Judge(layer Layer, things []*Thing) {
	t := j.byTitle[layer.Title]
	if t == nil {
		t = &tally{Layer: layer, counts: map[Verdict]int{}}
		j.byTitle[layer.Title] = t
		j.tallies = append(j.tallies, t)
	}
	j.Mention(layer.Labels...)
	marksItsOwn := marksItsOwnSolids(things)
	for _, thing := range things {
		j.Mention(thing.Labels...)
		thing.Verdict = j.decide(thing, layer.Labels, marksItsOwn)
		t.counts[Verdict{Role: thing.Verdict.Role, why: cmp.Or(thing.Identity, thing.Verdict.why)}] += thing.Count
	}
}

// marksItsOwnSolids reports whether so many of a layer's things are solid by a property that
// the rest must be decoration, even if the layer is called "ground".
func marksItsOwnSolids(things []*Thing) bool {
	marked, all := 0, 0
	for _, thing := range things {
		all += thing.Count
		if _, found := first(thing.Labels, markedGuess); found {
			marked += thing.Count
		}
	}
	return 4*marked >= all
}

func first(labels []Label, guesses ...guess) (Label, bool) {
	for _, label := range labels {
		if slices.Contains(guesses, label.guess) {
			return label, true
		}
	}
	return Label{}, false
}

func (j *judge) decide(thing *Thing, layer []Label, marksItsOwn bool) Verdict {
	labels := slices.Concat(thing.Labels, layer)
	verdict, ruled := j.byRule(labels)
	if !ruled {
		verdict = j.byGuess(thing, labels, marksItsOwn)
	}
	if i := slices.IndexFunc(labels, func(l Label) bool { return l.slope.IsSet() }); i >= 0 {
		verdict.Slope = labels[i].slope
	}
	return verdict
}

func (j *judge) byRule(labels []Label) (Verdict, bool) {
	for _, label := range labels {
		for _, name := range []string{label.Name, label.alias} {
			if role, found := j.rules[fold(name)]; found && label.Kind != offKind {
				return Verdict{Role: role, why: fmt.Sprintf("%q in [map]", name)}, true
			}
		}
	}
	return Verdict{}, false
}

func (j *judge) byGuess(thing *Thing, labels []Label, marksItsOwn bool) Verdict {
	i := slices.IndexFunc(labels, func(l Label) bool { return l.guess != noGuess })
	if i < 0 && (thing.IsSolid || thing.Fallback != "") {
		return Verdict{Role: Solid, why: thing.Fallback}
	}
	if i < 0 {
		return Verdict{}
	}
	label, rest := labels[i], labels[i+1:]
	if label.guess == terrainGuess && i >= len(thing.Labels) && marksItsOwn {
		return Verdict{why: "not marked, as the others are"}
	}
	if other, found := first(rest, j.outranking(label.guess)...); found {
		label = other
	}
	return Verdict{Role: roleOf[label.guess], why: label.describe()}
}

// outranking returns the guesses that win over one, although they come from a less telling label.
func (j *judge) outranking(g guess) []guess {
	switch {
	case g == passableGuess: // a ladder does not collide
		return []guess{hazardGuess, ladderGuess, waterGuess, checkpointGuess}
	case g == markedGuess && j.bold:
		return []guess{oneWayGuess}
	case g == markedGuess || g == terrainGuess: // the ground's tiles are also used for walls in the distance
		return []guess{oneWayGuess, sceneryGuess}
	}
	return nil
}

func (l Label) describe() string {
	switch {
	case l.Kind == "layer":
		return "its name"
	case l.alias != "" && !l.slope.IsSet():
		return fmt.Sprintf("%s = %.40s", l.Name, l.alias)
	}
	return l.Kind + " " + l.Name
}

// reading returns a line for each layer, that says how its things were taken.
func (j *judge) reading() []string {
	var lines []string
	for _, t := range j.tallies {
		if len(t.counts) > 0 {
			lines = append(lines, tomlfile.Printable(t.Title+": "+t.describe()))
		}
	}
	return lines
}

func (t *tally) describe() string {
	const mostReasons = 6
	var parts []string
	for _, role := range []Role{Solid, Clip, OneWay, Ladder, Water, Hazard, Checkpoint, Ignored} {
		count := 0
		var reasons []string
		for verdict, n := range t.counts {
			if verdict.Role == role {
				count += n
				reasons = append(reasons, verdict.why)
			}
		}
		if count == 0 {
			continue
		}
		slices.Sort(reasons)
		reasons = slices.DeleteFunc(reasons, func(why string) bool { return why == "" })
		if len(reasons) > mostReasons {
			reasons = append(reasons[:mostReasons], "and others")
		}
		part := fmt.Sprint(countOf(count, t.Unit), " ", role)
		if len(reasons) > 0 {
			part += " (" + strings.Join(reasons, ", ") + ")"
		}
		parts = append(parts, part)
	}
	return cmp.Or(strings.Join(parts, "; "), "empty")
}

func countOf(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "brush":
		noun = "brushes"
	case noun == "entity":
		noun = "entities"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// checkRules refuses a rule that names nothing in the map, since it is probably misspelt.
func (j *judge) checkRules(rules []Rule) error {
	delete(j.names, "")
	known := slices.Sorted(maps.Keys(j.names))
	folded := map[string]bool{}
	for _, name := range known {
		folded[fold(name)] = true
	}
	var problems tomlfile.Problems
	for _, rule := range rules {
		if !folded[fold(rule.Name)] && !problems.Full() {
			problems.Addf(rule.Place, "map: no layer, class, property or value is called %q; %s",
				rule.Name, tomlfile.Suggest(rule.Name, known, "`sandbox check` on the map lists its layers"))
		}
	}
	return problems.Err()
}
