package cuepack

import (
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
)

// sockets are the places on the mannequin that a cue's jets can follow.
var sockets = []string{"mobility_module", "upper_spine"}

// UnknownSockets returns a line for each cue whose socket the mannequin lacks.
// Such a cue still plays, since it may have been written for a game with another rig.
func (l *Library) UnknownSockets() (notes []string) {
	for _, f := range l.files {
		doc, err := tomlfile.OpenIn(f.FS, f.Path, f.String())
		if err != nil { // which a scan reports
			continue
		}
		exhaust := doc.Root().Table("exhaust")
		socket := exhaust.Text("socket", sockets[0])
		if !slices.Contains(sockets, strings.ToLower(strings.TrimSpace(socket))) {
			notes = append(notes, tomlfile.Printable(fmt.Sprintf("%v: exhaust.socket: the mannequin has no socket %q, so its jets come from the upper spine; %s",
				exhaust.Place("socket"), socket, tomlfile.Suggest(socket, sockets, ""))))
		}
	}
	return notes
}
