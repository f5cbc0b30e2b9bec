package config_test

import (
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
)

func TestValuesReadAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		key       string
		want      config.Value
		spellings []string
	}{
		{"walk.speed", config.Value{Number: 0.5}, []string{".5", "+.5", "00.50", " .5 ", "5.e-1", ".05E1", ".5m/s", "0.5\u00a0m/s", "０．５"}},
		{"walk.speed", config.Value{Number: 10}, []string{"10.", "010", "1_0", "0xA", "10. m/s"}},
		{"walk.acceleration", config.Value{Number: 6}, []string{"6 m/s²", "6m/s^2", "6 m/s2"}},
		{"walk.max_slope", config.Value{Number: 30}, []string{"30°"}},
		{"tick.rate", config.Value{Number: 30}, []string{"30.", "30hz", "30 Hz"}},
		{"ik.enabled", config.Value{On: true}, []string{"True", "TRUE", "on", "Yes", "1"}},
		{"ik.enabled", config.Value{}, []string{"False", " FALSE", "Off", "no", "0"}},
		{"gravity.direction", config.Value{Vec: geom.V(0, -0.5, 1)}, []string{"[0, -.5, 1.]", "0,-.5,1", "0 −0.5 1", "(0, -0.5, 1)", "[0, -0.5, 1,]"}},
	} {
		for _, text := range c.spellings {
			layer, err := config.FromFlags([]string{c.key + "=" + text})
			if err != nil || layer[0].Value != c.want {
				t.Errorf("%s=%s gives %+v, %v; want %+v", c.key, text, layer, err, c.want)
			}
		}
	}
}

func TestATypedValueIsNeverGuessedAt(t *testing.T) {
	for pair, want := range map[string]string{
		"walk.speed=1,5":          "decimal comma",
		"walk.speed=.":            `"." is not a number`,
		"walk.speed=5²":           `"5²" is not a number`,
		"walk.speed=NaN":          "is not a number",
		"walk.speed=5 km/h":       `"5 km/h" is not a number`,
		"walk.speed=-.5":          "-0.5 m/s is out of range",
		"jump.coyote=.1ms":        `".1ms" is not a number`,
		"jump.height=5cm":         `"5cm" is not a number`,
		"ik.enabled=2":            "2 is not a switch",
		"gravity.direction=0,5 1": `"0,5 1" is not a list of 3`,
	} {
		if _, err := config.FromFlags([]string{pair}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", pair, err, want)
		}
	}
}
