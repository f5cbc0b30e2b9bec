package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
)

type rigCommand struct {
	File string `arg:"" help:"A glTF or GLB character, or courier."`
	JSON bool   `name:"json" help:"Print one JSON object."`
	All  bool   `help:"List every bone and clip too."`
}

// A rigReport is what was found, under the file's own names. What was not found is absent.
type rigReport struct {
	Bones     map[string]string  `json:"bones"`
	Clips     map[string]string  `json:"clips"`
	Speeds    map[string]float64 `json:"speeds"`
	Height    float64            `json:"height"`
	Up        string             `json:"up"`
	Facing    string             `json:"facing"`
	Triangles int                `json:"triangles"`
	Notes     []string           `json:"notes"`
}

func (c *rigCommand) Run(env *environment) error {
	sources, err := env.sources()
	if err != nil {
		return err
	}
	model, err := rigfile.Reload(c.File)
	if err != nil {
		return err
	}
	rig := model.Rig()
	report := reportOn(rig, config.Resolve(sources.Around()...).Body.Height)
	if c.JSON {
		out := json.NewEncoder(env.stdout)
		out.SetIndent("", "  ")
		return out.Encode(report)
	}
	out := tabwriter.NewWriter(env.stdout, 0, 0, 2, ' ', 0)
	c.describe(out, rig, &report)
	if c.All {
		listNames(out, rig)
	}
	return out.Flush()
}

func reportOn(rig *rigfile.Rig, height float64) rigReport {
	report := rigReport{
		Bones:     map[string]string{},
		Clips:     map[string]string{},
		Speeds:    map[string]float64{},
		Height:    height,
		Up:        rig.Up,
		Facing:    rig.Facing,
		Triangles: rig.Triangles(),
		Notes:     append([]string{}, rig.Notes...),
	}
	for _, role := range rig.Roles() {
		if *role.Bone != rigfile.NoBone {
			report.Bones[role.Key] = rig.Bones[*role.Bone].Name
		}
	}
	for gait := range rigfile.MotionCount {
		m := rig.Motions[gait]
		if m == nil {
			continue
		}
		report.Clips[gait.String()] = m.Name
		if m.Speed > 0 {
			report.Speeds[gait.String()] = math.Round(1000*m.Speed*height) / 1000
		}
	}
	return report
}

func (c *rigCommand) describe(out io.Writer, rig *rigfile.Rig, report *rigReport) {
	_, _ = fmt.Fprintf(out, "%s: %s, %s and %s. Its up is %s, and it faces %s.\n\nBones\n", tomlfile.Printable(c.File),
		count(report.Triangles, "triangle"), count(len(rig.Bones), "node"), count(len(rig.Clips), "clip"), rig.Up, rig.Facing)
	for _, role := range rig.Roles() {
		found := "not found"
		if name, isFound := report.Bones[role.Key]; isFound {
			found = tomlfile.Quote(name)
		}
		_, _ = fmt.Fprintf(out, "  %s\t%s\n", role.Key, found)
	}
	_, _ = fmt.Fprintf(out, "\nClips, at a height of %v m\n", report.Height)
	for gait := range rigfile.MotionCount {
		found := "not found, so our own pose drives its bones"
		if m := rig.Motions[gait]; m != nil {
			found = fmt.Sprintf("%s, %.2f s", tomlfile.Quote(m.Name), m.Seconds)
		}
		if speed, isMeasured := report.Speeds[gait.String()]; isMeasured {
			found += fmt.Sprintf(", made for %.2f m/s", speed)
		}
		_, _ = fmt.Fprintf(out, "  %v\t%s\n", gait, found)
	}
	_, _ = fmt.Fprintln(out)
	for _, note := range report.Notes {
		_, _ = fmt.Fprintln(out, "note:", note)
	}
	if rigfile.IsPath(c.File) {
		_, _ = fmt.Fprintf(out, "To correct any of this, give the right names under [bones] or [clips] in %s.\n", tomlfile.Printable(rigfile.CorrectionsPath(c.File)))
	}
}

func listNames(out io.Writer, rig *rigfile.Rig) {
	const deepestIndent = 40
	_, _ = fmt.Fprintln(out, "\nEvery bone")
	depths := make([]int, len(rig.Bones))
	for i, bone := range rig.Bones {
		if bone.Parent != rigfile.NoBone {
			depths[i] = min(depths[bone.Parent]+1, deepestIndent)
		}
		_, _ = fmt.Fprintf(out, "  %s%s\n", strings.Repeat(" ", depths[i]), tomlfile.Quote(bone.Name))
	}
	_, _ = fmt.Fprintln(out, "\nEvery clip")
	for _, clip := range rig.Clips {
		_, _ = fmt.Fprintf(out, "  %s\t%.2f s\n", tomlfile.Quote(clip.Name), clip.Seconds)
	}
}
