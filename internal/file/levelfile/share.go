package levelfile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
)

// WithoutFolders returns parts that make the same level and name none of the user's folders, for a recording or a joiner.
func WithoutFolders(parts []Part) ([]Part, error) {
	parts = slices.Clone(parts)
	renamed := map[string]string{}
	taken := map[string]bool{}
	edit := func(key, text string) string {
		switch key {
		case "file":
			return renamed[strings.TrimSpace(text)]
		case "paths", "cues.paths":
			return ""
		}
		return text
	}
	for i, p := range parts {
		if p.Map != nil {
			continue
		}
		if p.Mesh == nil {
			doc, err := tomlfile.ParseExact("the level", p.Text)
			if err != nil {
				return nil, err
			}
			parts[i].Text = excerpt(doc.Root(), edit)
			continue
		}
		name := baseName(p.Name)
		for n := 2; taken[name]; n++ {
			name = fmt.Sprint(n, "-", baseName(p.Name))
		}
		taken[name] = true
		renamed[p.Name] = name
		parts[i].Name = name
	}
	return parts, nil
}

// baseName drops the folders of a path that may have been written on any system.
func baseName(name string) string {
	return strings.TrimSpace(path.Base(strings.ReplaceAll(name, `\`, "/")))
}
