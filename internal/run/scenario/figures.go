package scenario

// Figure is one of a summary's numbers.
type Figure struct {
	Key string
	Of  func(r *Result) float64
}

func figureOf(c column) Figure {
	return Figure{c.name, func(r *Result) float64 { return c.cell(r, 0).Number }}
}

// Figures lists the numbers that an expectation can name as summary.KEY, but for the cues.
func Figures() (figures []Figure) {
	for _, c := range summary.columns {
		if !c.isWord {
			figures = append(figures, figureOf(c))
		}
	}
	return figures
}

// CueFigure is how many times the cue with a tag played.
func CueFigure(tag string) Figure { return figureOf(cueColumn(tag)) }

// Expects reports whether the scenario has any expectation, and so can fail.
func (s *Scenario) Expects() bool { return len(s.expectations) > 0 }
