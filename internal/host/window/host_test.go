package window

import (
	"bufio"
	"fmt"
	"image"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"

	"example.com/footfall/internal/dev/testbed"
)

// The sandbox runs as a guest, whose drawing a host replays on a real display. The
// host must own its main thread, so it is this test binary, run again under Xvfb
// with the guest's path in this variable.
const guestVariable = "FOOTFALL_TEST_GUEST"

func TestMain(m *testing.M) {
	if os.Getenv(guestVariable) == "" {
		os.Exit(m.Run())
	}
	h := &host{tests: m, status: 1}
	ebiten.SetWindowVisible(false)
	if err := ebiten.RunGame(h); err != nil {
		fmt.Println(err)
	}
	os.Exit(h.status)
}

type host struct {
	tests  *testing.M
	status int
}

func (h *host) Update() error {
	h.status = h.tests.Run()
	return ebiten.Termination
}

func (*host) Draw(*ebiten.Image)         {}
func (*host) Layout(w, h int) (int, int) { return w, h }

// underXvfb reports whether the test should go on in this process. If not, it has
// been run in another, or skipped.
func underXvfb(t *testing.T) bool {
	if os.Getenv(guestVariable) != "" {
		return true
	}
	testbed.Need(t, "Xvfb", "xvfb")
	guest := filepath.Join(t.TempDir(), "sandbox")
	if out, err := exec.Command("go", "build", "-pgo=off", "-tags", "ebitenginevmguest", "-o", guest, "../../../cmd/sandbox").CombinedOutput(); err != nil {
		t.Fatalf("building the guest: %v\n%s", err, out)
	}
	again := exec.Command(os.Args[0], "-test.v", "-test.timeout=4m", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), "DISPLAY=:"+startXvfb(t), guestVariable+"="+guest)
	if out, err := again.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Fatalf("%v\n%s", err, out)
	}
	return false
}

func startXvfb(t *testing.T) (display string) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24")
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	display, err = bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return strings.TrimSpace(display)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var screenSize = image.Pt(960, 540)

// sandbox is the real program in a window.
type sandbox struct {
	*vmhost.GuestSession
	t      *testing.T
	screen *ebiten.Image
}

func launch(t *testing.T, args ...string) *sandbox {
	dir := t.TempDir()
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(dir, "s"), Net: "unix"})
	must(t, err)
	defer func() { must(t, listener.Close()) }()
	endpoint, err := vmhost.EndpointURLFromAddr(listener.Addr())
	must(t, err)
	guest := exec.Command(os.Getenv(guestVariable), args...)
	guest.Dir, guest.Stderr = dir, os.Stderr
	guest.Env = append(os.Environ(), "EBITENGINE_VM_ENDPOINT="+endpoint, "XDG_CONFIG_HOME="+dir, "PULSE_SERVER=unix:"+filepath.Join(dir, "no-sound"))
	must(t, guest.Start())
	t.Cleanup(func() {
		_ = guest.Process.Kill()
		_ = guest.Wait()
	})
	must(t, listener.SetDeadline(time.Now().Add(time.Minute)))
	conn, err := listener.Accept()
	must(t, err)
	session, err := vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{IdleTimeout: time.Minute})
	must(t, err)
	s := &sandbox{session, t, ebiten.NewImage(screenSize.X, screenSize.Y)}
	must(t, s.SetOutsideScreen(s.screen))
	return s
}

// after plays some frames, and returns the screen.
func (s *sandbox) after(frames int) *image.RGBA {
	s.AdvanceTicks(frames)
	s.AdvanceFrame()
	if !s.WaitFrame() || !s.CompositeFrame() {
		s.t.Fatalf("no frame came: %v", s.Err())
	}
	picture := image.NewRGBA(image.Rectangle{Max: screenSize})
	s.screen.ReadPixels(picture.Pix)
	return picture
}
