// Package watch tells when a project's specs or settings change.
package watch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/spec"
)

// watchPeriod is how often files are polled. Unlike notifications, polling works on mounted and network folders,
// and however an editor saves.
const watchPeriod = 300 * time.Millisecond

// unwatched are folders that a run writes to, or that are other tools'.
var unwatched = []string{"reports", "triage", "generated_tests", "node_modules", "__pycache__"}

type stamp struct{ size, modified int64 }

// Watcher tells when a project's files change.
type Watcher struct {
	roots []string
	seen  map[string]stamp
}

// New watches the specs under paths, or under specs/, the project's flows
// and settings, and whatever else is named.
func New(dir string, paths, others []string) *Watcher {
	if len(paths) == 0 {
		paths = []string{spec.DefaultFolder}
	}
	w := &Watcher{}
	for _, path := range slices.Concat(paths, others, []string{"flows", filepath.Join(spec.DefaultFolder, "flows"), settings.FileName, settings.EnvFile}) {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		w.roots = append(w.roots, path)
	}
	w.seen = w.look()
	return w
}

// Wait blocks until files have changed and then stayed the same for one period. It returns those that changed
// since it last returned.
func (w *Watcher) Wait(ctx context.Context) ([]string, error) {
	for last := w.look(); ; {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(watchPeriod):
		}
		now := w.look()
		if !maps.Equal(now, last) || maps.Equal(now, w.seen) {
			last = now
			continue
		}
		either := slices.AppendSeq(slices.Collect(maps.Keys(now)), maps.Keys(w.seen))
		changed := slices.DeleteFunc(either, func(path string) bool { return now[path] == w.seen[path] })
		slices.Sort(changed)
		w.seen = now
		return slices.Compact(changed), nil
	}
}

func (w *Watcher) look() map[string]stamp {
	found := map[string]stamp{}
	for _, root := range w.roots {
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			// The separator makes the walk enter a root that is a link.
			root += string(filepath.Separator)
		}
		// What cannot be read now counts as absent, and is seen once it can.
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			name := entry.Name()
			passedOver := path != root && (strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".lock"))
			if entry.IsDir() && (passedOver || path != root && slices.Contains(unwatched, name)) {
				return fs.SkipDir
			}
			if info, err := os.Stat(path); err == nil && !passedOver && !info.IsDir() {
				found[path] = stamp{info.Size(), info.ModTime().UnixNano()}
			}
			return nil
		})
	}
	// Plans are left out. A run writes them, which would start another run.
	for path := range found {
		if strings.HasSuffix(path, ".plan.json") {
			delete(found, path)
		} else if filepath.Ext(path) != ".json" {
			delete(found, plan.PathFor(path))
		}
	}
	return found
}
