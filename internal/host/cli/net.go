package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/host/window"
	"example.com/footfall/internal/net/quiclink"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/app"
)

type hostCommand struct {
	File     string `arg:"" optional:"" default:"playground" help:"A level, mesh or scenario file, or a built-in level's name."`
	Listen   string `default:"127.0.0.1:0" help:"Address and port to listen on. Port 0 takes any free one." placeholder:"IP:PORT"`
	Address  string `help:"The address that joiners should use, if not the one listened on." placeholder:"IP"`
	Headless bool   `help:"Serve with no window, and no player of its own."`

	Mesh meshFlags `embed:""`
}

func withRole(sources config.Sources, role config.Role) config.Sources {
	sources.Flags = append(slices.Clone(sources.Flags), config.Change{Field: config.Lookup("net.role"), Value: config.Value{Choice: string(role)}})
	return sources
}

func (c *hostCommand) listen() (*quiclink.Host, error) {
	listen, err := netip.ParseAddrPort(c.Listen)
	if bare, notBare := netip.ParseAddr(c.Listen); notBare == nil {
		listen, err = netip.AddrPortFrom(bare, 0), nil
	}
	if err != nil {
		return nil, fmt.Errorf("--listen: %q is not an address; write it as 127.0.0.1:7777", c.Listen)
	}
	reachAt, err := netip.ParseAddr(c.Address)
	if err != nil && (c.Address != "" || listen.Addr().IsUnspecified()) {
		return nil, errors.New("--address: the join code needs one IP address that joiners can reach; give it, or listen on that one")
	}
	host, err := quiclink.Listen(listen, reachAt)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w; choose an address of this machine, and a free port", err)
	}
	return host, nil
}

func (c *hostCommand) Run(env *environment) error {
	sources, l, _, err := subject{File: c.File, Mesh: c.Mesh}.loadToShow(env)
	if err == nil && l.Pages[0].Limits().Rerun != nil {
		err = fmt.Errorf("%s: %w", c.File, l.Pages[0].Limits().Rerun)
	}
	sources = withRole(sources, config.Host)
	if err == nil {
		err = workspace.Of(sources, l, 0).CheckLabSettings()
	}
	switch {
	case err != nil:
		return err
	case l.Pages[0].InLab:
		return fmt.Errorf("%s: this is a lab; host a level or a scenario", c.File)
	case !c.Headless && !window.HasDisplay():
		return errors.New("there is no display for the window; add --headless")
	}
	page := l.Pages[0]
	shared, err := levelfile.WithoutFolders(page.Parts)
	if err != nil {
		return err
	}
	parts := levelfile.Pack(shared)
	if err := wire.CheckLevel(parts); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	host, err := c.listen()
	if err != nil {
		return err
	}
	defer func() { _ = host.Close() }() // the program is ending
	server := script.NewServer(page.Level, parts, workspace.Of(sources, l, 0).Settings(0))
	server.Log = func(line string) { env.printf("%s\n", line) }
	defer server.Close("the host has stopped")
	online := &script.Online{Server: server, Joiners: host, Code: host.Code}
	env.printf("sandbox join %s\n", host.Code)
	if !c.Headless {
		return play(sources, &script.Script{Level: page.Level, Set: page.Set, Online: online}, "Host")
	}
	ctx, stop := untilInterrupted()
	defer stop()
	inRealTime(ctx, func(now float64) bool {
		online.AdmitJoiners()
		server.Advance(now)
		return streaming.Of(server.World).Audit.Caught == nil
	})
	if caught := streaming.Of(server.World).Audit.Caught; caught != nil {
		env.warn(tomlfile.Printable(caught.Error()))
		return errFailed
	}
	return nil
}

func untilInterrupted() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

// inRealTime calls a function often with the seconds gone, until it returns false or the context ends.
func inRealTime(ctx context.Context, each func(now float64) bool) {
	for start := time.Now(); ctx.Err() == nil && each(time.Since(start).Seconds()); {
		time.Sleep(2 * time.Millisecond)
	}
}

func play(sources config.Sources, s *script.Script, title string) error {
	a, err := app.New(workspace.Of(sources, lab.OnlineGame(s, title), 0))
	if err == nil {
		_, err = window.Run(a)
	}
	return err
}

type joinCommand struct {
	Code   string `arg:"" help:"What the host printed."`
	Script string `help:"Play a scenario's input with no window, and print its summary." placeholder:"FILE"`
}

func (c *joinCommand) Run(env *environment) error {
	sources, err := env.sources()
	played := &scenario.Scenario{Script: &script.Script{}}
	if c.Script != "" {
		var l *lab.Lab
		sources, l, _, err = subject{File: c.Script}.load(env)
		if err == nil {
			played = l.Pages[0].Scenario
		}
	}
	sources = withRole(sources, config.Client)
	if err == nil {
		err = config.Check(sources.Around(played.Set)...)
	}
	switch i := slices.IndexFunc(sources.Flags, func(c config.Change) bool { return c.Field.Scope == config.Simulation && c.Field.Key != "seed" }); {
	case err != nil:
		return err
	case i >= 0:
		return fmt.Errorf("--set: refused: only the host changes %s; set it there", sources.Flags[i].Field.Key)
	case c.Script != "" && played.Seconds == 0:
		return fmt.Errorf("%s: this is a level, with no length to play for; give a scenario, with seconds = 3", c.Script)
	case len(played.Events) > 0:
		return fmt.Errorf("%s: refused: only the host teleports players and changes settings; remove its events", c.Script)
	case c.Script == "" && !window.HasDisplay():
		return errors.New("there is no display for the window; add --script FILE to play without one")
	}
	// From here on an interrupt says goodbye to the host, and is reported.
	ctx, stop := untilInterrupted()
	defer stop()
	joined, err := quiclink.Join(ctx, c.Code)
	if err != nil {
		return fmt.Errorf("cannot join: %w", err)
	}
	defer joined.Close("goodbye")
	game, err := script.FromHost(&script.Online{Conn: joined.Conn, RoundTrip: joined.RoundTrip.Seconds()}, joined.First)
	if err != nil {
		return fmt.Errorf("cannot join: %w", err)
	}
	if c.Script == "" {
		stop() // the window takes interrupts itself
		return play(sources, game, "Joined")
	}
	game.Seconds = played.Seconds
	game.Input = played.Input
	game.Waits = played.Waits
	game.Set = slices.Concat(played.Set, game.Set)
	played.Script = game
	return playScript(ctx, env, played, config.Resolve(sources.Around(game.Set)...))
}

func playScript(ctx context.Context, env *environment, s *scenario.Scenario, settings config.Settings) error {
	var lost error
	result := s.Play(settings, func(runTo func(float64) error) {
		inRealTime(ctx, func(now float64) bool {
			lost = runTo(min(now, s.Seconds))
			return now < s.Seconds && lost == nil
		})
	})
	if lost != nil {
		return fmt.Errorf("the game has ended: %w", lost)
	}
	for _, note := range result.Notes {
		env.warn("note: " + tomlfile.Printable(note))
	}
	if err := json.NewEncoder(env.stdout).Encode(result.Summary); err != nil || result.Summary.Passed {
		return err
	}
	return errFailed
}
