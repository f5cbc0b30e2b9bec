package script

import (
	"testing"

	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/tuning/config"
)

func BenchmarkReach(b *testing.B) {
	for _, name := range []string{"playground", "planets", "walls"} {
		b.Run(name, func(b *testing.B) {
			s, err := OfLevel(name, NewLoader(levelfile.Options{}))
			if err != nil {
				b.Fatal(err)
			}
			settings := config.Resolve(s.Set)
			for b.Loop() {
				m := reach.Search(b.Context(), ReachQuestion(s.Level, settings))
				b.ReportMetric(float64(m.Steps), "steps")
			}
		})
	}
}
