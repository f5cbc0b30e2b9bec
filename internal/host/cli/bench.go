package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/footfall/internal/tool/bench"
)

type benchCommand struct {
	JSON       bool `help:"Print one object, without the peers' figures."`
	Characters int  `help:"How many characters run each workload. The peers ran 1000." default:"1000" placeholder:"N"`
	Runs       int  `help:"How many runs to take the best of." default:"3" placeholder:"N"`
}

func (c *benchCommand) Run(env *environment) error {
	if c.Characters < 10 || c.Characters > bench.Characters {
		return fmt.Errorf("--characters: %d is out of range; use 10 to %d", c.Characters, bench.Characters)
	}
	if c.Runs < 1 {
		return fmt.Errorf("--runs: %d is out of range; use 1 or more", c.Runs)
	}
	if c.JSON {
		return json.NewEncoder(env.stdout).Encode(bench.Run(c.Characters, c.Runs))
	}
	env.printf("Timing %d characters on one thread, best of %d...\n\n", c.Characters, c.Runs)
	r := bench.Run(c.Characters, c.Runs)
	env.printTable(benchTable(&r))
	env.printf("\nU is %.3f ns here. Each character ran %d ticks, and the clock is %s.\n", r.UnitNS, r.Ticks, r.Clock)
	env.printf("The engine's snapshot and restore takes %.0f ns for each character, whose state is %d bytes.\n", r.Snapshot.NS, r.Snapshot.Bytes)
	growth := func(what string, g bench.Growth) {
		env.printf("On the terrain, %d %s take %.2f times as long as %d.\n", g.To, what, g.Ratio, g.From)
	}
	growth("characters", r.MoreCharacters)
	growth("triangles", r.MoreTriangles)
	env.printf("\n%s\n", bench.PeersOrigin)
	return nil
}

func benchTable(r *bench.Report) string {
	var table strings.Builder
	table.WriteString("One character, one tick\tns\tU\tOn the ground\tMean path\tFell through\tAllocations\n")
	row := func(p bench.Peer, allocations string) {
		fmt.Fprintf(&table, "%s, %s\t%.0f\t%.0f\t%.1f%%\t%.1f m\t%d\t%s\n",
			p.Workload, p.Name, p.TickNS, p.TickUnits, p.GroundedPercent, p.MeanPath, p.FellThrough, allocations)
	}
	workload := func(name string, ours bench.Figures) {
		row(bench.Peer{Name: "Footfall", Workload: name, Figures: ours}, fmt.Sprintf("%.2g", ours.Allocs))
		for _, peer := range bench.Peers {
			if peer.Workload == name {
				peer.Name += " (another run)"
				row(peer, "not counted")
			}
		}
	}
	workload("flat", r.Flat)
	workload("course", r.Course)
	workload("terrain", r.Terrain)
	return table.String()
}
