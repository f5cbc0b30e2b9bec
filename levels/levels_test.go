package levels_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
)

func Example() {
	level, settings, err := levels.Load("playground")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s asks for %s = %s\n", level.Name, settings[0].Key, settings[0].Value)
	// Output: Playground asks for camera.view = "third"
}

func TestSettingsComeFromAFileAndThenFromALevel(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"tuned.toml": "walk.speed = 7\njump.height = 2\ntick.rate = 30",
		"yard.toml":  "level = 'flat'\nset = { jump.height = 3, camera.view = 'top' }",
		"wide.toml":  "level = 'flat'\nset = { walk.speed = 1, body.radius = 1.5 }",
		"slip.toml":  "\nwalk.sped = 7",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	settings, err := levels.LoadSettings("tuned.toml")
	if err != nil || settings.Jump.Height != 2 || settings.Dash.Charges == 0 {
		t.Fatalf("got %+v, %v", settings, err)
	}
	want := settings
	want.Jump.Height = 3
	for name, fits := range map[string]bool{"yard.toml": true, "wide.toml": false} {
		_, set, err := levels.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		got := settings
		if err := levels.Apply(&got, set); fits && (err != nil || got != want) || !fits && (err == nil || got != settings) {
			t.Errorf("%s gave %+v, %v", name, got, err)
		}
	}
	if _, err := levels.LoadSettings("slip.toml"); err == nil || !strings.Contains(err.Error(), `slip.toml:2: unknown setting "walk.sped"`) {
		t.Errorf("got %v", err)
	}
}

func TestEveryBuiltInLevelSpawnsOnTheGround(t *testing.T) {
	for _, name := range levels.Names() {
		level, _, err := levels.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		world := engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
		if s := world.Spawn(new(engine.Log).Reader()).State; s.Mode() != movement.Walking || s.Feet().Dist(level.Spawn) > 0.02 {
			t.Errorf("%s: spawned at %v, %v", name, s.Feet(), s.Tags())
		}
	}
}
