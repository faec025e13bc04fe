package watch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/darn/darn/internal/disk"
)

func TestTheWatcherSeesEditsAndNotWhatARunWrites(t *testing.T) {
	dir := t.TempDir()
	write := func(names ...string) {
		for _, name := range names {
			old, _ := os.ReadFile(filepath.Join(dir, name))
			if err := disk.Write(filepath.Join(dir, name), append(old, 'x'), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	write("specs/a.md")
	watcher := New(dir, nil, []string{"."})
	for _, edited := range []string{"specs/a.md", "specs/new/b.md", "specs/schema.json", ".env", "app.py"} {
		write("specs/a.json", "specs/.a.md.swp", "reports/report.html", ".darn/history.db", edited)
		if changed, err := watcher.Wait(t.Context()); err != nil || !slices.Equal(changed, []string{filepath.Join(dir, edited)}) {
			t.Errorf("after an edit to %s: %v, %v", edited, changed, err)
		}
	}
}
