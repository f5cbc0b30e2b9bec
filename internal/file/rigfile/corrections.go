package rigfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

// CorrectionsEnding takes the place of a character's own, in the name of its file of corrections.
const CorrectionsEnding = ".rig.toml"

// CorrectionsPath returns that of the file which corrects what is guessed about a character.
func CorrectionsPath(model string) string {
	return strings.TrimSuffix(model, filepath.Ext(model)) + CorrectionsEnding
}

// corrections is what that file says.
type corrections struct {
	up, facing string
	bones      map[string]int          // by a Role's key
	clips      map[Gait]*meshfile.Clip // nil for one that is not to be played
}

// Role is a part that a bone plays, under the key that a file of corrections gives it.
type Role struct {
	Key  string
	Bone *int
}

// Roles lists the parts, with the legs' six first. Left and right are as the character's own names have them.
func (r *Rig) Roles() (roles []Role) {
	sides := []string{"left_", "right_"}
	limb := func(side int) int {
		if r.NamesMirrored {
			return 1 - side
		}
		return side
	}
	for side, prefix := range sides {
		leg := &r.Legs[limb(side)]
		thigh, shin := &leg.Thigh, &leg.Shin
		if leg.Strut != NoBone {
			thigh, shin = &leg.Strut, &leg.Thigh
		}
		roles = append(roles, Role{prefix + "thigh", thigh}, Role{prefix + "shin", shin}, Role{prefix + "foot", &leg.Foot})
	}
	for side, prefix := range sides {
		arm := &r.Arms[limb(side)]
		roles = append(roles, Role{prefix + "arm", &arm.Upper}, Role{prefix + "forearm", &arm.Fore})
	}
	return append(roles, Role{"spine", &r.Spine}, Role{"head", &r.Head})
}

func (c *corrections) applyToBones(r *Rig) {
	for _, role := range r.Roles() {
		if bone, isCorrected := c.bones[role.Key]; isCorrected {
			*role.Bone = bone
		}
	}
}

func readCorrections(path string, rigged *meshfile.Rigged, readFile func(string) ([]byte, error)) (corrections, error) {
	c := corrections{bones: map[string]int{}, clips: map[Gait]*meshfile.Clip{}}
	text, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	if err != nil {
		return c, err
	}
	doc, err := tomlfile.Parse(path, text)
	if err != nil {
		return c, err
	}
	root := doc.Root()
	if !root.CheckFormat() {
		return c, doc.Problems.Err()
	}
	c.up = root.Choice("up", "", axisNames...)
	c.facing = root.Choice("facing", "", axisNames...)
	if c.up != "" && c.facing != "" && c.up[1] == c.facing[1] {
		root.Fail("facing", errors.New("it cannot face along its up; give another axis"))
	}
	c.readBones(root.Table("bones"), rigged.Bones)
	c.readClips(root.Table("clips"), rigged.Clips)
	root.Done()
	return c, doc.Problems.Err()
}

func (c *corrections) readBones(table *tomlfile.Table, bones []meshfile.Bone) {
	var names []string
	for i := range bones {
		names = append(names, bones[i].Name)
	}
	for _, role := range new(Rig).Roles() {
		if bone, isGiven := choose(table, role.Key, "bone", names); isGiven {
			c.bones[role.Key] = bone
		}
	}
	table.Done()
}

func (c *corrections) readClips(table *tomlfile.Table, clips []meshfile.Clip) {
	var names []string
	for i := range clips {
		names = append(names, clips[i].Name)
	}
	for gait := range MotionCount {
		if index, isGiven := choose(table, gait.String(), "clip", names); isGiven && index >= 0 {
			c.clips[gait] = &clips[index]
		} else if isGiven {
			c.clips[gait] = nil
		}
	}
	table.Done()
}

// choose returns the index of the name that a key gives, or -1 for an empty one.
func choose(table *tomlfile.Table, key, kind string, names []string) (index int, isGiven bool) {
	if table.Node(key) == nil {
		return -1, false
	}
	name := table.Text(key, "")
	if name == "" {
		return -1, true
	}
	index = slices.Index(names, name)
	if index < 0 {
		index = slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, strings.TrimSpace(name)) })
	}
	if index < 0 {
		table.Fail(key, fmt.Errorf("the character has no %s %q; %s", kind, name, tomlfile.Suggest(name, names, "`sandbox rig FILE --all` lists them")))
	}
	return index, true
}
