// Package journal makes changes to a project's files that can be undone until they are kept. It saves the originals
// on disk first, so that a later process can undo the changes if this one is killed. A set of such changes is a
// trial.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/darn/darn/internal/disk"
)

const (
	version = 1
	// Path is the journal's file in a project. It exists only during a trial.
	Path      = ".darn/patch.json"
	lockPath  = ".darn/patch.lock"
	rescueDir = ".darn/originals"
)

// Entry is one changed file.
type Entry struct {
	Path     string `json:"path"`
	Original []byte `json:"original"`
	// Current is the last content to be written, and Previous the one before. The file has Previous if the process
	// died between saving the journal and writing it.
	Current  []byte `json:"current"`
	Previous []byte `json:"previous"`
}

type stored struct {
	Version int     `json:"version"`
	Files   []Entry `json:"files"`
}

// Journal is one trial. It locks the project from its first write to its end.
type Journal struct {
	root    string
	lock    *flock.Flock
	entries []Entry
}

// New starts a trial in a project's folder.
func New(root string) *Journal { return &Journal{root: root} }

// Recover undoes the trial of a process that died, and lists the files that it put back.
func Recover(root string) ([]string, error) {
	j := New(root)
	if _, err := os.Stat(j.abs(Path)); err != nil {
		return nil, nil
	}
	if err := j.acquire(); err != nil {
		return nil, err
	}
	defer j.release()
	data, err := os.ReadFile(j.abs(Path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var left stored
	if err == nil {
		err = json.Unmarshal(data, &left)
	}
	if err == nil && left.Version != version {
		err = fmt.Errorf("it is in format %d, and this darn reads format %d", left.Version, version)
	}
	if err != nil {
		return nil, fmt.Errorf("%s, left by an interrupted heal, cannot be read: %w\nCheck your sources against version control, then remove it", Path, err)
	}
	j.entries = left.Files
	return j.restore()
}

func (j *Journal) abs(name string) string { return filepath.Join(j.root, filepath.FromSlash(name)) }

func (j *Journal) acquire() error {
	if j.lock != nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(j.abs(lockPath)), 0o755); err != nil {
		return err
	}
	lock := flock.New(j.abs(lockPath))
	if held, err := lock.TryLock(); err != nil {
		return fmt.Errorf("cannot lock %s: %w", lockPath, err)
	} else if !held {
		return errors.New("another darn is proving a patch in this project; try again when it has ended")
	}
	j.lock = lock
	return nil
}

func (j *Journal) release() {
	if j.lock != nil {
		_ = j.lock.Unlock()
	}
	j.lock, j.entries = nil, nil
}

// read returns a file's bytes. It refuses a path that goes through a symbolic link or leaves the project.
func (j *Journal) read(name string) ([]byte, error) {
	root, err := filepath.EvalSymlinks(j.root)
	if err != nil {
		return nil, err
	}
	direct := filepath.Join(root, filepath.FromSlash(name))
	if resolved, err := filepath.EvalSymlinks(direct); !filepath.IsLocal(name) || err == nil && resolved != direct {
		return nil, fmt.Errorf("%s is not a file inside the project", name)
	}
	return os.ReadFile(direct)
}

// Write replaces a file. Read is what the caller last read from it: if someone
// else has changed the file since, nothing is written.
func (j *Journal) Write(name string, read, data []byte) error {
	if err := j.acquire(); err != nil {
		return err
	}
	if _, err := os.Stat(j.abs(Path)); err == nil && len(j.entries) == 0 {
		return errors.New("another darn was killed while it proved a patch here; run this again to put its files back")
	}
	now, err := j.read(name)
	if err != nil {
		return err
	}
	// disk.Write replaces a file by renaming, which works even on a read-only one. So check first that it is
	// writable.
	probe, err := os.OpenFile(j.abs(name), os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("%s is read-only: %w", name, err)
	}
	_ = probe.Close()
	at := slices.IndexFunc(j.entries, func(e Entry) bool { return e.Path == name })
	if at >= 0 {
		read = j.entries[at].Current
	}
	if !bytes.Equal(now, read) {
		return fmt.Errorf("%s was changed while the suite ran, so darn did not patch it; run this again", name)
	}
	if at < 0 {
		at, j.entries = len(j.entries), append(j.entries, Entry{Path: name, Original: now})
	}
	j.entries[at].Previous, j.entries[at].Current = now, data
	record, err := json.Marshal(stored{version, j.entries})
	if err == nil {
		err = disk.Write(j.abs(Path), record, 0o600)
	}
	if err != nil {
		return err
	}
	return disk.Write(j.abs(name), data, 0o644)
}

// Changed lists the files that now differ from what they were.
func (j *Journal) Changed() []Entry {
	return slices.DeleteFunc(slices.Clone(j.entries), func(e Entry) bool { return bytes.Equal(e.Original, e.Current) })
}

// Keep ends the trial and leaves its changes.
func (j *Journal) Keep() error {
	if len(j.entries) > 0 {
		if err := os.Remove(j.abs(Path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	j.release()
	return nil
}

// Restore ends the trial and undoes it. After Keep it does nothing.
func (j *Journal) Restore() error {
	defer j.release()
	if len(j.entries) == 0 {
		return nil
	}
	_, err := j.restore()
	return err
}

// restore writes the originals back. If someone else has edited a file meanwhile, it leaves that file, and saves the
// original in rescueDir.
func (j *Journal) restore() (restored []string, err error) {
	var edited, failed []error
	for _, e := range j.entries {
		now, err := j.read(e.Path)
		switch {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
		case err == nil && bytes.Equal(now, e.Original):
		case err == nil && (bytes.Equal(now, e.Current) || bytes.Equal(now, e.Previous)):
			if err = disk.Write(j.abs(e.Path), e.Original, 0o644); err == nil {
				restored = append(restored, e.Path)
			}
		default:
			aside := rescueDir + "/" + e.Path + ".orig"
			err = disk.Write(j.abs(aside), e.Original, 0o600)
			edited = append(edited, fmt.Errorf("%s was edited after darn patched it, and may still hold that unproven patch; its original is in %s", e.Path, aside))
		}
		if err != nil {
			failed = append(failed, fmt.Errorf("cannot restore %s from %s: %w", e.Path, Path, err))
		}
	}
	if len(failed) == 0 {
		if err := os.Remove(j.abs(Path)); !errors.Is(err, fs.ErrNotExist) {
			failed = append(failed, err)
		}
	}
	return restored, errors.Join(append(edited, failed...)...)
}
