package levelfile_test

import (
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

func TestSurfacesAndZonesAreRead(t *testing.T) {
	folder{"a.toml": `planar = true
solid = [{ shape = "box", size = [1, 1, 1], one_way = true, grip = 0.1, bounce = 3 }]
zone = [{ kind = "water", at = [1, 2, 3], size = [4, 5, 6] }, { kind = "gravity", mode = "probes", size = [1, 1, 1] }]
`}.enter(t)
	level := mustLoad(t, newLoader(), "a.toml").Level
	if body := level.Solids[0].Body; !level.Planar || !body.OneWay || body.Grip != 0.1 || body.Bounce != 3 {
		t.Errorf("planar = %v, and the solid is %+v", level.Planar, body)
	}
	if len(level.Zones) != 1 || len(level.Gravity.Zones) != 1 {
		t.Fatalf("got %d zones and %d of gravity, want one of each", len(level.Zones), len(level.Gravity.Zones))
	}
	if z := level.Zones[0]; z.Kind != collision.Water || z.Place.At != geom.V(1, 2, 3) || z.Size != geom.V(4, 5, 6) {
		t.Errorf("the water is %+v", z)
	}
}

func TestNonsenseInSurfacesAndZonesIsRefused(t *testing.T) {
	folder{"a.toml": `solid = [{ shape = "box", size = [1, 1, 1], grip = 0, bounce = -1 }]
zone = [
  { kind = "lader", size = [1, 1, 1] },
  { kind = "water", mode = "probes", size = [1, 1, 1] },
]
`}.enter(t)
	refused(t, "a.toml",
		"a.toml:1: solid 1: grip: 0 is out of range",
		"a.toml:1: solid 1: bounce: -1 m is out of range",
		`did you mean "ladder"`,
		"a.toml:4: zone 2: mode: a water zone has none")
}

func TestAHazardMayNotCoverWhereItReturnsTheCharacter(t *testing.T) {
	folder{"a.toml": `zone = [
  { kind = "hazard", at = [0, 1, 0], size = [2, 2, 2] },
  { kind = "checkpoint", at = [9, 1, 0], size = [1, 2, 1] },
  { kind = "hazard", at = [9, 0, 0], size = [2, 1, 2] },
]
`, "under.toml": `zone = [{ kind = "hazard", at = [0, -1, 0], size = [9, 2, 9] }]`}.enter(t)
	refused(t, "a.toml", "a.toml:2: zone 1: this hazard covers the spawn", "a.toml:3: zone 2: the middle of this checkpoint's floor")
	mustLoad(t, newLoader(), "under.toml")
}
