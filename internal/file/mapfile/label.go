package mapfile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Label is one of the names that a thing goes by, and what that name suggests.
type Label struct {
	Kind  string // such as "layer" or "class"
	Name  string
	alias string // a property's value, by which a rule may name it too
	guess guess
	slope Slope
}

// A guess is what a label suggests. Of one thing's properties, the one with the lowest guess decides.
type guess uint8

const (
	noGuess guess = iota
	hazardGuess
	ladderGuess
	waterGuess
	checkpointGuess
	oneWayGuess
	passableGuess // a property says that it does not collide
	solidGuess    // a name says that it collides
	markedGuess   // a property says that it collides
	clipGuess
	terrainGuess // a name such as "ground", which is solid unless something says otherwise
	sceneryGuess
	propGuess // a coin, an enemy or a trigger
)

var roleOf = [...]Role{
	hazardGuess:     Hazard,
	ladderGuess:     Ladder,
	waterGuess:      Water,
	checkpointGuess: Checkpoint,
	oneWayGuess:     OneWay,
	solidGuess:      Solid,
	markedGuess:     Solid,
	clipGuess:       Clip,
	terrainGuess:    Solid,
	propGuess:       Ignored,
}

// vocabulary lists the words that suggest something. In a name of several words, the earliest line wins.
var vocabulary = []struct {
	guess guess
	words []string
}{
	{passableGuess, strings.Fields("nonsolid notsolid nocollision nocollide noncolliding noclip passable")},
	{sceneryGuess, strings.Fields("background backdrop bg back backwall decor deco decoration decorative scenery parallax shadow shading")},
	{hazardGuess, strings.Fields("hazard spike lava acid death deadly kill killzone lethal danger damage hurt trap donttouch")},
	{ladderGuess, strings.Fields("ladder climb climbable vine rope")},
	{waterGuess, strings.Fields("water swim swimmable liquid")},
	{checkpointGuess, strings.Fields("checkpoint savepoint")},
	{propGuess, strings.Fields("coin gem item pickup collectible collectable enemy enemie mob npc bomb key flag door exit trigger camera light spawn spawner")},
	{oneWayGuess, strings.Fields("oneway unisolid semisolid jumpthrough jumpthru passthrough dropthrough fallthrough onesided")},
	{solidGuess, strings.Fields("solid collision collide collider collidable colliding blocked blocking blocker obstacle impassable")},
	{terrainGuess, strings.Fields("ground floor wall platform terrain block slope ramp ceiling ledge bridge dirt stone brick crate")},
}

// word matches each word of "OneWay", "one_way", "BGTiles" or "walls2", once startOfWord has parted them.
var (
	word        = regexp.MustCompile(`[a-z]+`)
	startOfWord = regexp.MustCompile(`[A-Z][a-z]`)
)

func wordsOf(name string) []string {
	const longestName = 200
	name = strings.ReplaceAll(name[:min(len(name), longestName)], "'", "")
	return word.FindAllString(strings.ToLower(startOfWord.ReplaceAllString(name, " $0")), -1)
}

func guessFrom(name string) guess {
	words := wordsOf(name)
	for i := range len(words) - 1 {
		words = append(words, words[i]+words[i+1])
	}
	for _, line := range vocabulary {
		for _, w := range words {
			if slices.Contains(line.words, w) || slices.Contains(line.words, strings.TrimSuffix(w, "s")) {
				return line.guess
			}
		}
	}
	return noGuess
}

// Named returns a label whose words are guessed from.
func Named(kind, name string) Label {
	return Label{Kind: kind, Name: name, guess: guessFrom(name), slope: slopeFrom(name, "")}
}

// Plain returns a label that suggests nothing, and that a rule can still name.
func Plain(kind, name string) Label { return Label{Kind: kind, Name: name} }

// Known returns a label whose meaning the map's format defines.
func Known(kind, name string, role Role) Label {
	meaning := propGuess
	if role != Ignored {
		meaning = guess(slices.Index(roleOf[:], role))
	}
	return Label{Kind: kind, Name: name, guess: meaning}
}

// SuggestsGround reports whether the label's words are those of something to stand on.
func (l Label) SuggestsGround() bool { return roleOf[l.guess] == Solid }

// Property is a custom property, or an entity's field.
type Property struct {
	Name  string `json:"name"  xml:"name,attr"`
	Value Value  `json:"value" xml:"value,attr"`
}

// kindKeys are the last words of properties whose value says what a thing is, as in bodyType = "static".
var kindKeys = strings.Fields("type kind class tag body role category")

// Properties returns the labels of one thing's properties, with the most telling first.
func Properties(properties []Property) []Label {
	var labels []Label
	for _, p := range properties {
		labels = append(labels, p.label())
	}
	slices.SortStableFunc(labels, func(a, b Label) int { return int(a.guess) - int(b.guess) })
	return labels
}

// bodyTypes are a physics engine's words, which mean this only in a property: a layer called "static" just does not scroll.
var bodyTypes = map[string]guess{
	"static":    solidGuess,
	"kinematic": solidGuess,
	"dynamic":   passableGuess, // it would be pushed aside, and nothing here can be
	"sensor":    passableGuess,
}

// namedInProperty is Named for a property's name or its value.
func namedInProperty(text string) Label {
	label := Named("property", text)
	for _, w := range wordsOf(text) {
		label.guess = cmp.Or(label.guess, bodyTypes[w])
	}
	return label
}

// offKind is the Kind of a property that is false, which no rule matches.
const offKind = "false property"

func (p Property) label() Label {
	label := namedInProperty(p.Name)
	value := strings.ToLower(strings.TrimSpace(string(p.Value)))
	number, err := strconv.ParseFloat(value, 64)
	isOff := value == "false" || value == "no" || value == "none" || err == nil && number == 0
	isSwitch := value == "true" || value == "yes" || value == "" || err == nil
	words := wordsOf(p.Name)
	namesKind := len(words) > 0 && slices.Contains(kindKeys, words[len(words)-1])
	switch {
	case isOff && label.guess == solidGuess:
		return Label{Kind: offKind, Name: p.Name, guess: passableGuess}
	case isOff:
		return Plain(offKind, p.Name)
	case label.slope.IsSet():
		label.slope = slopeFrom(p.Name, value)
	case !isSwitch && (namesKind || label.guess == solidGuess && guessFrom(value) != noGuess):
		label = namedInProperty(string(p.Value))
		label.Name = p.Name
	case !isSwitch && label.guess != solidGuess, // as with water_sound = "splash.wav"
		err == nil && number != 1 && len(words) > 1, // as with ground_friction = 0.5
		label.guess == propGuess:                    // as with light = true
		label.guess = noGuess
	}
	if !isSwitch {
		label.alias = string(p.Value)
	}
	if label.guess == solidGuess || label.guess == terrainGuess {
		label.guess = markedGuess
	}
	return label
}

// Slope is the top edge of a sloping tile.
type Slope struct {
	Left, Right float64 // heights, as shares of the tile's
	// Unsure says that only the neighbouring tiles can tell which way it rises.
	Unsure bool
}

// IsSet reports whether the tile slopes.
func (s Slope) IsSet() bool { return s != Slope{} }

var slopeHeights = regexp.MustCompile(`(?:^|\D)([012])\s*[_,-]\s*([012])$`)

// slopeFrom reads "0_2" as the heights of the left and right ends, in halves of a tile.
// Words are not trusted, since some makers call a slope "left" for its low end and some for its high one.
func slopeFrom(name, value string) Slope {
	isSlope := func(w string) bool { return w == "slope" || w == "slopes" || w == "ramp" || w == "ramps" }
	if !slices.ContainsFunc(wordsOf(name), isSlope) {
		return Slope{}
	}
	heights := slopeHeights.FindStringSubmatch(strings.TrimSpace(name + " " + value))
	if heights == nil {
		return Slope{Unsure: true}
	}
	half := func(digit string) float64 { return float64(digit[0]-'0') / 2 }
	return Slope{Left: half(heights[1]), Right: half(heights[2])}
}

// spawnNames lists what a player's object may be called, however its words are joined. The earliest wins.
var spawnNames = strings.Fields(`info_player_start player hero player_start player_spawn player_spawn_point
	spawn spawn_point start start_point info_player_coop info_player_deathmatch`)

var spawnRanks = func() map[string]int {
	ranks := map[string]int{}
	for i, name := range spawnNames {
		ranks[strings.ReplaceAll(name, "_", "")] = i
	}
	return ranks
}()

// spawnRank returns how well some labels name the player. Lower is better.
func spawnRank(labels []Label) (rank int, found bool) {
	rank = len(spawnNames)
	for _, label := range labels {
		if !slices.Contains([]string{"object", "entity", "class", "name"}, label.Kind) {
			continue
		}
		if i, found := spawnRanks[strings.Join(wordsOf(label.Name), "")]; found {
			rank = min(rank, i)
		}
	}
	return rank, rank < len(spawnNames)
}

// IsPlayer reports whether some labels are those of the object that marks the spawn.
func IsPlayer(labels ...Label) bool {
	_, found := spawnRank(labels)
	return found
}
