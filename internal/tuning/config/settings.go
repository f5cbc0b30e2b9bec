// Package config gathers every setting. Each is declared once, as a tagged field;
// loading, validation, the inspector and the printed reference all read that.
package config

import (
	"example.com/footfall/engine"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/movement"
)

// Settings is all that a user can set.
type Settings struct {
	Seed  int64          `toml:"seed" range:"0,4294967295" slider:"1,100" help:"Drives all noise."`
	Tick  engine.Ticking `toml:"tick"`
	Frame Frame          `toml:"frame" scope:"local"`
	movement.Settings
	Mobility Mobility           `toml:"mobility"`
	Stream   streaming.Settings `toml:"stream"`
	Net      Net                `toml:"net" scope:"local"`
	Cues     Cues               `toml:"cues" scope:"local"`
	IK       IK                 `toml:"ik" scope:"local"`
	Figure   Figure             `toml:"figure" scope:"local"`
	Crowd    Crowd              `toml:"crowd" scope:"local"`
	Camera   Camera             `toml:"camera" scope:"local"`
	Overlay  Overlay            `toml:"overlay" scope:"local"`
	Faults   fault.Set          `toml:"faults"`
	Render   Render             `toml:"render" scope:"window"`
	Audio    Audio              `toml:"audio" scope:"window"`
	Input    Input              `toml:"input" scope:"window"`
	Keys     Keys               `toml:"keys" scope:"window"`
	Gamepad  Gamepad            `toml:"gamepad" scope:"window"`
}

// CopyView takes from other settings all that only decides how a run is looked at.
func (s *Settings) CopyView(from *Settings) {
	s.Camera = from.Camera
	s.Overlay = from.Overlay
	s.Cues.Paths = from.Cues.Paths
	s.Render = from.Render
	s.Audio = from.Audio
	s.Input = from.Input
	s.Keys = from.Keys
	s.Gamepad = from.Gamepad
}

// OfView reports whether CopyView takes a setting.
func (f *Field) OfView() bool {
	return f.Scope == Window || f.Section() == "camera" || f.Section() == "overlay"
}

// Drawing is the settings that change how a run's frames are drawn and measured, and nothing that it simulates.
type Drawing struct {
	Smoothing       engine.Smoothing
	IK              IK
	Figure          Figure
	Camera          Camera
	ShakeAndFlashes bool
}

// Drawing returns that part of the settings.
func (s *Settings) Drawing() Drawing {
	return Drawing{s.Tick.Smoothing, s.IK, s.Figure, s.Camera, s.Cues.ShakeAndFlashes}
}

// SetDrawing replaces that part of the settings.
func (s *Settings) SetDrawing(d Drawing) {
	s.Tick.Smoothing = d.Smoothing
	s.IK = d.IK
	s.Figure = d.Figure
	s.Camera = d.Camera
	s.Cues.ShakeAndFlashes = d.ShakeAndFlashes
}

// Frame emulates a display.
type Frame struct {
	Rate     float64 `toml:"rate" unit:"Hz" range:"5,1000" slider:"0,240" zero:"display" help:"Emulated frames a second. 0 follows the display, and means 60 where there is none."`
	JitterMS float64 `toml:"jitter_ms" unit:"ms" range:"0,100" slider:"0,20" help:"Seeded noise on each frame's time, either way, up to 45% of a frame."`
}

// Role is a pane's part in a network game.
type Role string

// The roles.
const (
	Offline Role = "offline"
	Client  Role = "client"
	Host    Role = "host"
)

// Screen is whose picture of a network game a pane shows.
type Screen string

// The screens.
const (
	OnClient Screen = "client"
	OnServer Screen = "server"
	OnSecond Screen = "second"
)

// Net governs network play, and the emulated link.
type Net struct {
	Role         Role    `toml:"role" stays:"page" choices:"offline,client,host" help:"Play as a client of a server in the same process, or as its host."`
	RttMS        float64 `toml:"rtt_ms" unit:"ms" range:"0,2000" slider:"0,500" help:"Emulated round trip, on top of any real one."`
	JitterMS     float64 `toml:"jitter_ms" unit:"ms" range:"0,500" slider:"0,150" help:"Spread of each packet's delay, half early and half late."`
	LossPercent  float64 `toml:"loss_percent" unit:"%" range:"0,100" slider:"0,50" help:"Share of packets lost, each way."`
	LossBurst    float64 `toml:"loss_burst" range:"1,100" slider:"1,12" help:"Mean length of a run of lost packets. 1 loses each on its own."`
	Screen       Screen  `toml:"screen" choices:"client,server,second" help:"Show the first player as they see themselves, as the server does, or as a second player does."`
	BaseRotation bool    `toml:"base_rotation" help:"Place other players in their base's own frame. Off, they drift on a spinning one, in the picture only."`
}

// NeedsFixed is why a network game refuses Independent ticking.
const NeedsFixed = "networking needs Fixed ticking: client and server must take the same steps, and under Independent each takes its own frames' lengths"

// Mobility chooses the abilities.
type Mobility struct {
	Module string `toml:"module" help:"The mobility module: mma3, mma4, none, or one of your own. It gives the defaults of dash and double_jump."`
}

// Cues governs what events show.
type Cues struct {
	Paths           cuepack.Folders `toml:"paths" scope:"window" help:"Folders of your own cues, relative to this file. Modules go in a folder called modules within one."`
	Abilities       abilityCueChoices
	ShakeAndFlashes bool `toml:"shake_and_flashes" help:"Off, cues never shake the camera, kick its field of view, or flash."`
}

// Audio governs sound.
type Audio struct {
	Volume float64 `toml:"volume" range:"0,1" help:"Level of all sound. Only the chosen pane is heard, or A with all chosen."`
	Mute   bool    `toml:"mute" help:"Silence all sound."`
}

// IK governs foot placement.
type IK struct {
	Enabled bool `toml:"enabled" help:"Plant the soles on the ground, and lower the pelvis to reach it."`
}

// Crowd fills a level with bots.
type Crowd struct {
	Count int64 `toml:"count" range:"0,10000" slider:"0,2000" help:"Bots that run round the spawn on the same Step. They pass through everyone, and are no part of the history."`
}

// Ghost is the letter of a pane, in lower case.
type Ghost string

// NoGhost names no pane.
const NoGhost Ghost = "none"

// Overlay chooses what is drawn over the world.
type Overlay struct {
	Capsule    bool  `toml:"capsule" help:"The collision capsule, and its contacts."`
	Simulated  bool  `toml:"simulated" help:"The simulated pose at the latest tick, beside the drawn one."`
	Dots       bool  `toml:"dots" help:"A dot for each frame, at the drawn feet. Frames that show the same place stack up."`
	Onion      bool  `toml:"onion" help:"Onion skins of the last few frames, which show judder in a still picture."`
	Footprints bool  `toml:"footprints" help:"A print for each footfall, smeared in red by how far the foot slid."`
	Surfaces   bool  `toml:"surfaces" help:"Surfaces as green if walkable, red if too steep, yellow if only for crouching, and violet if too low even for that."`
	Fields     bool  `toml:"fields" help:"The flow of the level's gravity fields, and outlines of its zones."`
	Probes     bool  `toml:"probes" help:"Every cast of gravity's probes, the chosen direction, and a readout."`
	Cues       bool  `toml:"cues" help:"The cue registry, and a log of every event and whether it played."`
	Net        bool  `toml:"net" help:"Each correction as predicted and true capsules, a log of why, and graphs of the link."`
	Graph      bool  `toml:"graph" help:"The companion's navigation graph, as far as it is usable."`
	Path       bool  `toml:"path" help:"The companion's path, or the trail that it is following."`
	Sublevels  bool  `toml:"sublevels" help:"Each sublevel's bounds, and whether it is loaded."`
	Reach      bool  `toml:"reach" stays:"page" help:"Where the character can get to in the level, and how hard each jump is."`
	Arc        bool  `toml:"arc" help:"A held jump's arc, ahead of the character. Drag its apex or its end to solve for the settings."`
	Camera     bool  `toml:"camera" help:"The camera's pivot, its dead zone, the point that it looks ahead to, its offsets and its bounds."`
	Ghost      Ghost `toml:"ghost" choices:"none,a,b,c,d" help:"Another pane's character, laid over this one, with a graph of the gap between them."`
	Samples    bool  `toml:"samples" help:"The stuck detector's samples, each tied to its base and red once it dangles, with a readout."`
}

// Backend is what draws the 3D views.
type Backend string

// The back ends.
const (
	Auto Backend = "auto"
	CPU  Backend = "cpu"
	GPU  Backend = "gpu"
)

// Render governs the window's picture.
type Render struct {
	Backend Backend `toml:"backend" choices:"auto,cpu,gpu" help:"What draws the 3D views. Auto times both briefly, and takes the faster."`
	Scale   float64 `toml:"scale" unit:"×" range:"0.25,1" slider:"0,1" zero:"auto" help:"Resolution of the 3D views. 0 lowers it only as far as the CPU needs to hold the display's rate."`
}

// Input governs devices.
type Input struct {
	DeadZone    float64 `toml:"dead_zone" range:"0,0.9" slider:"0,0.5" help:"Share of a stick's travel that does nothing."`
	LookSpeed   float64 `toml:"look_speed" unit:"°/s" range:"10,1000" slider:"30,400" help:"How fast a stick or key turns the camera."`
	MouseSpeed  float64 `toml:"mouse_speed" unit:"°/px" range:"0.01,2" slider:"0.02,0.6" help:"How far the mouse turns the camera."`
	InvertPitch bool    `toml:"invert_pitch" help:"Push forward to look down."`
	Rumble      bool    `toml:"rumble" help:"Let cues rumble the gamepad."`
}

// Defaults returns the built-in settings.
func Defaults() Settings { return Resolve() }

// declaredDefaults is Defaults before the module has had its say.
func declaredDefaults() Settings {
	return Settings{
		Seed:     1,
		Tick:     engine.DefaultTicking(),
		Settings: movement.DefaultSettings(),
		Mobility: Mobility{Module: "mma3"},
		Net:      Net{Role: Offline, LossBurst: 1, Screen: OnClient, BaseRotation: true},
		Cues:     Cues{Abilities: defaultAbilityCues(), ShakeAndFlashes: true},
		Audio:    Audio{Volume: 0.7},
		IK:       IK{Enabled: true},
		Figure:   Figure{Model: rigfile.Mannequin, MatchStride: true},
		Camera:   defaultCamera(),
		Render:   Render{Backend: Auto},
		Overlay:  Overlay{Ghost: NoGhost},
		Input:    Input{DeadZone: 0.18, LookSpeed: 170, MouseSpeed: 0.18, Rumble: true},
		Keys:     defaultKeys(),
		Gamepad:  defaultGamepad(),
	}
}
