package journal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// trial returns a project whose a.py has been changed from "old" to "new".
func trial(t *testing.T) (*Journal, string) {
	root := t.TempDir()
	path := filepath.Join(root, "a.py")
	must(t, os.WriteFile(path, []byte("old"), 0o755))
	j := New(root)
	must(t, j.Write("a.py", []byte("old"), []byte("first")))
	must(t, j.Write("a.py", []byte("old"), []byte("new")))
	return j, path
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestKeptChangesStay(t *testing.T) {
	j, path := trial(t)
	must(t, j.Keep())
	must(t, j.Restore())
	_, err := Recover(j.root)
	must(t, err)
	holds(t, path, "new")
}

func TestADeadTrialIsUndoneAndALiveOneIsNot(t *testing.T) {
	j, path := trial(t)
	if _, err := Recover(j.root); err == nil {
		t.Error("a live trial was recovered")
	}
	holds(t, path, "new")
	j.release()
	if restored, err := Recover(j.root); err != nil || len(restored) != 1 {
		t.Fatal(restored, err)
	}
	holds(t, path, "old")
	if info, _ := os.Stat(path); info.Mode()&0o100 == 0 {
		t.Errorf("its mode became %v", info.Mode())
	}
}

func TestSomeoneElsesEditIsNeverLost(t *testing.T) {
	j, path := trial(t)
	must(t, os.WriteFile(path, []byte("theirs"), 0o644))
	if j.Write("a.py", []byte("old"), []byte("newer")) == nil {
		t.Error("it was overwritten")
	}
	if err := j.Restore(); err == nil || !strings.Contains(err.Error(), "a.py.orig") {
		t.Errorf("got %v", err)
	}
	holds(t, path, "theirs")
	holds(t, j.abs(rescueDir+"/a.py.orig"), "old")
}

func TestNothingOutsideTheProjectIsWritten(t *testing.T) {
	parent := t.TempDir()
	root, outside := filepath.Join(parent, "project"), filepath.Join(parent, "a.py")
	must(t, os.Mkdir(root, 0o755))
	must(t, os.WriteFile(outside, []byte("old"), 0o644))
	must(t, os.Symlink(parent, filepath.Join(root, "up")))
	for _, name := range []string{"../a.py", "up/a.py"} {
		j := New(root)
		if j.Write(name, []byte("old"), []byte("new")) == nil {
			t.Errorf("%s was written", name)
		}
		must(t, j.Restore())
	}
	holds(t, outside, "old")
}
