package levels_test

import (
	"fmt"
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
