package editor

import (
	"fmt"
	"strings"

	"example.com/footfall/internal/tuning/config"
)

// Notice is a line that shows for a while.
type Notice struct {
	Text   string
	Failed bool
	Left   float64 // s
}

// Say shows news for a moment.
func (e *Editor) Say(text string) { e.Notice = Notice{Text: text, Left: 2.5} }

// sayWhere shows news that names a file, and so takes longer to read.
func (e *Editor) sayWhere(text string) { e.Notice = Notice{Text: text, Left: 7.5} }

// Complain shows a problem for a while. With no error it does nothing.
func (e *Editor) Complain(err error) {
	if err != nil {
		e.Notice = Notice{Text: err.Error(), Failed: true, Left: 8}
	}
}

// ListChanges puts a few changes into words, and counts any more.
func ListChanges(changes config.Layer) string {
	if len(changes) > 2 {
		return fmt.Sprint(len(changes), " changed settings")
	}
	var each []string
	for _, c := range changes {
		each = append(each, c.Field.Key+" = "+c.Field.Display(c.Value))
	}
	return strings.Join(each, " and ")
}
