package proxy

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestFingerprintsOfTheLastReleaseOpenWholeAndHeal(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "testdata", "released", "fingerprints"))); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, StoreFile)
	before, _ := os.ReadFile(path)
	if err := updateStore(path, func(map[spot]*record) {}); err != nil {
		t.Fatal(err)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Errorf("reading and writing the file changed it to:\n%s", after)
	}
	session := connect(t, start(t, Config{StoreDir: dir}))
	if got := session.read("<p>Total: <b id=total>$40</b><p>Budget: <b id=cap>$30</b>", "#sum"); got != "$40" {
		t.Errorf("the total reads %q", got)
	}
	if got := session.read("<button id=store>Save</button><button id=drop>Delete</button>", "#keep"); got != "Save" {
		t.Errorf("the button reads %q", got)
	}
}
