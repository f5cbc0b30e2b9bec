package mapfile

import "testing"

func TestRolesAreGuessedFromNamesAndProperties(t *testing.T) {
	for _, c := range []struct {
		layer string
		own   []Property
		want  Role
	}{
		{"Tile Layer 1", nil, Ignored},
		{"static", nil, Ignored},
		{"COLLISIONS", nil, Solid},
		{"groundLayer2", nil, Solid},
		{"Wall_shadows", nil, Ignored},
		{"BGWalls", nil, Ignored},
		{"OneWayPlatforms", []Property{{"collides", "true"}}, OneWay},
		{"jump-through", nil, OneWay},
		{"Don't Touch", nil, Hazard},
		{"Background", []Property{{"solid", "true"}}, Ignored},
		{"Ground", []Property{{"solid", "false"}}, Ignored},
		{"Ground", []Property{{"light", "true"}, {"water_sound", "drip.wav"}}, Solid},
		{"Ladders", []Property{{"solid", "false"}}, Ladder},
		{"Main", []Property{{"solid", "true"}, {"one_way", "true"}}, OneWay},
		{"Main", []Property{{"ladder", "false"}, {"isSolid", "1"}}, Solid},
		{"Main", []Property{{"bodyType", "static"}}, Solid},
		{"Ground", []Property{{"bodyType", "dynamic"}}, Ignored},
		{"Main", []Property{{"collision", "one way"}}, OneWay},
		{"Main", []Property{{"type", "Water"}}, Water},
		{"Main", []Property{{"damage", "10"}}, Hazard},
	} {
		thing := &Thing{Labels: Properties(c.own), Count: 1}
		newBuilder("", Options{}, false).Judge(Layer{Labels: []Label{Named("layer", c.layer)}}, []*Thing{thing})
		if thing.Verdict.Role != c.want {
			t.Errorf("%v in layer %q is %v, want %v", c.own, c.layer, thing.Verdict.Role, c.want)
		}
	}
}

func TestALayerThatMarksItsSolidsHasNoOthers(t *testing.T) {
	for marked, want := range map[int]Role{1: Solid, 50: Ignored} {
		rest := &Thing{Count: 50}
		things := []*Thing{{Labels: Properties([]Property{{"solid", "true"}}), Count: marked}, rest}
		newBuilder("", Options{}, false).Judge(Layer{Labels: []Label{Named("layer", "Ground")}}, things)
		if rest.Verdict.Role != want {
			t.Errorf("beside %d marked tiles, 50 others are %v, want %v", marked, rest.Verdict.Role, want)
		}
	}
}
