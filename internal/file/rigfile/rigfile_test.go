package rigfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/geom"
	made "example.com/footfall/internal/dev/courier"
	"example.com/footfall/internal/file/meshfile"
)

func readGLB(glb []byte, corrections string) (*Rig, error) {
	files := map[string][]byte{"hero.glb": glb}
	if corrections != "" {
		files["hero.rig.toml"] = []byte(corrections)
	}
	return read("hero.glb", readFrom(files))
}

func mustRead(t *testing.T, glb []byte, corrections string) *Rig {
	t.Helper()
	rig, err := readGLB(glb, corrections)
	if err != nil {
		t.Fatal(err)
	}
	return rig
}

// naming renames the bones of the legs by a pattern of side and part, and gives the other bones no useful name.
func naming(pattern, leftWord, rightWord string, parts ...string) func(string) string {
	return func(name string) string {
		part, side, isSided := strings.Cut(name, ".")
		for i, own := range []string{"thigh", "shin", "foot", "toe"} {
			if part == own {
				return fmt.Sprintf(pattern, map[string]string{"L": leftWord, "R": rightWord}[side], parts[i])
			}
		}
		if isSided {
			return fmt.Sprintf("Bone.%x", name)
		}
		return name
	}
}

func TestLegsAndSpeedsAreFoundHoweverTheCharacterWasExported(t *testing.T) {
	exports := map[string]made.Export{
		"plain":    {},
		"Mixamo":   {Rename: naming("mixamorig:%s%s", "Left", "Right", "UpLeg", "Leg", "Foot", "ToeBase"), Scale: 0.01, RootMotion: true},
		"Unreal":   {Rename: naming("%[2]s_%[1]s", "l", "r", "thigh", "calf", "foot", "ball"), Scale: 100, Turn: geom.V(90, 0, 0)},
		"Rigify":   {Rename: naming("DEF-%[2]s.%[1]s", "L", "R", "thigh", "shin", "foot", "toe"), Turn: geom.V(-90, 0, 0)},
		"VRoid":    {Rename: naming("J_Bip_%s_%s", "L", "R", "UpperLeg", "LowerLeg", "Foot", "ToeBase"), Turn: geom.V(0, 180, 0)},
		"Biped":    {Rename: naming("Bip01 %s %s", "L", "R", "Thigh", "Calf", "Foot", "Toe0"), Turn: geom.V(0, 90, 0), RootMotion: true},
		"Daz":      {Rename: naming("%s%s", "l", "r", "ThighBend", "Shin", "Foot", "Toe"), Scale: 1e-4},
		"Maya":     {Rename: naming("%s_%s_jnt", "L", "R", "hip", "knee", "ankle", "ball")},
		"numbered": {Rename: naming("leg_joint_%s_%s", "L", "R", "1", "2", "3", "5")},
		"unnamed":  {Rename: naming("Bone.%s%s", "1", "2", "01", "02", "03", "04"), Turn: geom.V(0, 180, 0)},
	}
	for tool, export := range exports {
		t.Run(tool, func(t *testing.T) {
			rig := mustRead(t, export.GLB(), "")
			for i, want := range []string{"thigh.L", "shin.L", "foot.L", "thigh.R", "shin.R", "foot.R"} {
				if export.Rename != nil {
					want = export.Rename(want)
				}
				if role := rig.Roles()[i]; *role.Bone == NoBone || rig.Bones[*role.Bone].Name != want {
					t.Fatalf("%s is bone %d, want %q", role.Key, *role.Bone, want)
				}
			}
			if toe := Origin(&rig.Standing[rig.Legs[left].Toe]).Scale(made.Height); toe.Dist(geom.V(0.095, 0, 0.125)) > 0.005 {
				t.Errorf("the left toe stands at %v", toe)
			}
			for gait, want := range map[Gait]float64{Walk: made.WalkSpeed, Run: made.RunSpeed} {
				if got := rig.Motions[gait].Speed * made.Height; !(math.Abs(got-want) < 0.02*want) {
					t.Errorf("%v was made for %v m/s, and measures %.3f", gait, want, got)
				}
			}
		})
	}
}

func TestMirroredNamesDoNotTurnACharacterRound(t *testing.T) {
	rig := mustRead(t, made.Export{Rename: naming("%s-%s", "r", "l", "thigh", "leg", "foot", "toe")}.GLB(), "")
	if rig.Facing != "+z" || !rig.NamesMirrored || rig.Bones[*rig.Roles()[0].Bone].Name != "l-thigh" {
		t.Errorf("it faces %s, and its left thigh is reported as %q", rig.Facing, rig.Bones[*rig.Roles()[0].Bone].Name)
	}
}

func TestClipsAreFoundAmongTheirVariations(t *testing.T) {
	r := reader{Rig: &Rig{Rigged: &meshfile.Rigged{}}}
	for _, name := range []string{
		"Walk_Backward", "WalkJump", "Crouch_Walk_Loop", "Armature|Walking|Base Layer", "Run Left", "Sprint_Loop", "MM_Run_Fwd",
		"Falling Idle", "Sword_Idle", "Idle_Loop", "idle_to_fight", "Jump_Land", "Jump_Start", "Running Jump",
	} {
		r.Clips = append(r.Clips, meshfile.Clip{Name: name, Seconds: 1})
	}
	for gait, want := range []string{"Idle_Loop", "Armature|Walking|Base Layer", "MM_Run_Fwd", "Jump_Start", "Falling Idle"} {
		if got := r.clipFor(Gait(gait)); got == nil || got.Name != want {
			t.Errorf("%v is %+v, want %q", Gait(gait), got, want)
		}
	}
}

func TestALoneClipIsKnownByItsStride(t *testing.T) {
	rename := strings.NewReplacer("idle", "", "walk", "", "jump", "", "fall", "", "run", "mixamo.com").Replace
	if rig := mustRead(t, made.Export{Rename: rename}.GLB(), ""); rig.Motions[Run] == nil || rig.Motions[Walk] != nil {
		t.Errorf("its clips are %v", rig.Motions)
	}
}

func TestCorrectionsWin(t *testing.T) {
	rig := mustRead(t, courier, "format = 1\nfacing = \"-z\"\n[bones]\nleft_foot = \"toe.L\"\nhead = \"\"\n[clips]\nwalk = \"run\"\nrun = \"\"\n")
	if rig.Facing != "-z" || rig.Bones[*rig.Roles()[2].Bone].Name != "toe.L" || rig.Head != NoBone {
		t.Errorf("it faces %s, with legs %v and head %d", rig.Facing, rig.Legs, rig.Head)
	}
	if rig.Motions[Walk].Name != "run" || rig.Motions[Run] != nil {
		t.Errorf("its clips are %v", rig.Motions)
	}
	_, err := readGLB(courier, "format = 1\n[bones]\nleft_shin = \"shine.L\"\n")
	if err == nil || !strings.Contains(err.Error(), "hero.rig.toml:3") || !strings.Contains(err.Error(), `"shin.L"`) {
		t.Errorf("a misspelt bone gives %v", err)
	}
}

// edited returns a GLB file with one piece of its JSON replaced.
func edited(t *testing.T, glb []byte, old, replacement string) []byte {
	end := 20 + int(binary.LittleEndian.Uint32(glb[12:]))
	text := strings.Replace(string(glb[20:end]), old, replacement, 1)
	if text == string(glb[20:end]) {
		t.Fatalf("the file has no %s", old)
	}
	out := append(append(bytes.Clone(glb[:20]), text...), glb[end:]...)
	binary.LittleEndian.PutUint32(out[8:], uint32(len(out)))
	binary.LittleEndian.PutUint32(out[12:], uint32(len(text)))
	return out
}

func TestWhatIsBrokenOrPastALimitIsRefusedWithTheReason(t *testing.T) {
	var wide bytes.Buffer
	if err := png.Encode(&wide, image.NewGray(image.Rect(0, 0, meshfile.MaxTextureSide+1, 1))); err != nil {
		t.Fatal(err)
	}
	for want, glb := range map[string][]byte{
		"cut short":           courier[:len(courier)/2],
		"limit of 2048":       edited(t, courier, `"nodes":[{`, `"nodes":[`+strings.Repeat("{},", meshfile.MaxBones)+"{"),
		"keys, over the":      edited(t, courier, `"count":37,`, `"count":4000000,`),
		"limit of 4096":       edited(t, courier, `"images":[`, `"images":[{"uri":"wide.png"},`),
		"is not in the scene": edited(t, courier, `"joints":[0,`, `"joints":[99,`),
		"its own ancestor":    edited(t, courier, `"children":[1,`, `"children":[0,1,`),
		"no interpolation":    edited(t, courier, `"input":`, `"interpolation":"BEZIER","input":`),
		"no height":           edited(t, courier, `"scale":[1,1,1]`, `"scale":[0,0,0]`),
	} {
		_, err := read("hero.glb", readFrom(map[string][]byte{"hero.glb": glb, "wide.png": wide.Bytes()}))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABundleNeedsNoneOfItsFiles(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "hero.glb")
	for name, data := range map[string][]byte{path: courier, CorrectionsPath(path): []byte("format = 1\nclips.run = \"\"\n")} {
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	bundle, err := Pack(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	if err := bundle.Unpack(); err != nil || bytes.Contains(bundle.Zip, []byte(folder)) {
		t.Fatalf("unpacking gives %v, or the bundle names its folder", err)
	}
	if m, err := Open(bundle.Name); err != nil || m.Rig().Motions[Run] != nil || m.Rig().Motions[Walk] == nil {
		t.Errorf("%s has lost its corrections: %v", bundle.Name, err)
	}
	bundle.Name = "hero.glb#000000000000"
	if bundle.Unpack() == nil {
		t.Error("a bundle was let stand for another")
	}
}

func TestTheCourierThatShipsIsTheOneThatIsGenerated(t *testing.T) {
	shipped, fresh := mustRead(t, courier, ""), mustRead(t, made.Export{}.GLB(), "")
	if len(shipped.Parts[0].Vertices) != len(fresh.Parts[0].Vertices) || math.Abs(shipped.Motions[Run].Speed-fresh.Motions[Run].Speed) > 1e-3 {
		t.Fatal("run go generate")
	}
	for i, v := range fresh.Parts[0].Vertices {
		if v.At.Dist(shipped.Parts[0].Vertices[i].At) > 1e-4 {
			t.Fatal("run go generate")
		}
	}
}

func BenchmarkReading15000TrianglesAnd60Bones(b *testing.B) {
	glb := made.Export{Sides: 26, Spares: 42}.GLB()
	for b.Loop() {
		if _, err := readGLB(glb, ""); err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(made.Export{Sides: 4}.GLB(), "")
	f.Add(made.Export{Sides: 4, RootMotion: true}.GLB(), "format = 1\nup = \"+z\"\nbones.left_shin = \"head\"\nclips.walk = \"jump\"")
	f.Fuzz(func(t *testing.T, glb []byte, corrections string) {
		rig, err := readGLB(glb, corrections)
		if err != nil {
			return
		}
		for _, m := range rig.Motions {
			if m != nil && !(m.Speed >= 0 && m.Travel(m.Seconds/2).Finite()) {
				t.Errorf("%q has a speed of %v, or travels nowhere", m.Name, m.Speed)
			}
		}
	})
}
