package speaker_test

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/host/speaker"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/app"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/view/mixer"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, cmd *exec.Cmd) (stop func()) {
	must(t, cmd.Start())
	stop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	t.Cleanup(stop)
	return stop
}

func waitFor(t *testing.T, what string, done func() bool) {
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// privateServer starts a PulseAudio of the test's own, whose one output is a null sink.
func privateServer(t *testing.T) (stop func()) {
	testbed.Need(t, "pulseaudio", "pulseaudio")
	testbed.Need(t, "parec", "pulseaudio-utils")
	dir := t.TempDir()
	socket := filepath.Join(dir, "s")
	for _, name := range []string{"HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"} {
		t.Setenv(name, dir)
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(dir, "no-bus"))
	t.Setenv("PULSE_SERVER", "unix:"+socket)
	stop = start(t, exec.Command("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
		"-L", "module-null-sink sink_name=null rate=48000 format=float32le norewinds=1", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket))
	waitFor(t, "the server", func() bool { _, err := os.Stat(socket); return err == nil })
	return stop
}

func sandbox(t *testing.T) *app.App {
	l, err := lab.Open("flat")
	must(t, err)
	a, err := app.New(workspace.Of(config.Sources{}, l, 0))
	must(t, err)
	a.Update(input.Raw{Focused: true}, 1.0/60)
	return a
}

func pressDash(a *app.App) { a.Update(input.Raw{Focused: true, Keys: []string{"X"}}, 1.0/60) }

func left(t *testing.T, stream io.Reader, samples int) (out []float64) {
	data := make([]byte, samples*mixer.FrameBytes)
	_, err := io.ReadFull(stream, data)
	must(t, err)
	for frame := range slices.Chunk(data, mixer.FrameBytes) {
		out = append(out, float64(math.Float32frombits(binary.LittleEndian.Uint32(frame))))
	}
	return out
}

// likeness returns the best correlation, from 0 to 1, of a piece with any part of a recording.
func likeness(piece, recording []float64) (best float64) {
	for at := range len(recording) - len(piece) {
		var both, a, b float64
		for i, x := range piece {
			y := recording[at+i]
			both += x * y
			a += x * x
			b += y * y
		}
		best = max(best, both/math.Sqrt(a*b+1e-12))
	}
	return best
}

func TestTheDashReachesARealSinkAndALostOneIsReported(t *testing.T) {
	stopServer := privateServer(t)
	offline := sandbox(t)
	left(t, &offline.Sound.Mixer, mixer.Rate/10)
	pressDash(offline)
	dash := left(t, &offline.Sound.Mixer, mixer.Rate/5)

	recorder := exec.Command("parec", "-d", "null.monitor", "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=5")
	stream, err := recorder.StdoutPipe()
	must(t, err)
	start(t, recorder)
	a := sandbox(t)
	s := speaker.Open(&a.Sound.Mixer)
	if before := left(t, stream, mixer.Rate); slices.Max(before) != 0 || s.Err() != nil {
		t.Fatalf("before the press the peak is %v, and the device says %v", slices.Max(before), s.Err())
	}
	pressDash(a)
	recording := left(t, stream, 2*mixer.Rate)
	// A busy machine may drop a buffer, so any one of several pieces will do.
	best := 0.0
	for piece := range slices.Chunk(dash, 2400) {
		best = max(best, likeness(piece[:400], recording))
	}
	if best < 0.99 {
		t.Errorf("the dash is not in the recording: the best likeness is %.2f", best)
	}
	t.Logf("the sound began %.0f ms after the press", 1000*float64(slices.IndexFunc(recording, func(x float64) bool { return x != 0 }))/mixer.Rate)

	stopServer()
	waitFor(t, "the loss to be noticed", func() bool { return s.Err() != nil })
	pressDash(a)
}
