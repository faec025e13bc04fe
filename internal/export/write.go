package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"github.com/gofrs/flock"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/settings"
)

const (
	lockName  = ".darn-export.lock"
	generated = " linguist-generated"
)

// Written says what Write did. Paths are relative to the project's folder.
type Written struct {
	// Files were created or brought up to date.
	Files     []string
	Unchanged []string
	// Amended are an existing project's own files, to which lines were added.
	Amended []string
	// Removed were generated earlier, never edited, and are no longer needed.
	Removed []string
	// Kept were edited by a person, and so were left as they are.
	Kept []Kept
}

// Kept is a file that Write would not overwrite.
type Kept struct {
	Path string
	// Diff is a unified diff from the file on disk to the generated one.
	Diff string
}

// Write saves a project in dir. It locks dir and generates the project again from what is there now, updating *project,
// so that several exports to one folder can run at once. Each file is replaced atomically. If the syntax check fails,
// none is.
func Write(project *Project, dir string) (*Written, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockName))
	if err := lock.Lock(); err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	defer func() { _ = lock.Close() }()

	earlier, err := readFolder(dir)
	if err != nil {
		return nil, err
	}
	opts := project.opts
	opts.Dir = dir
	fresh, err := generate(project.specs, opts, earlier)
	if err != nil {
		return nil, err
	}
	*project = *fresh
	for _, file := range project.Files {
		if !filepath.IsLocal(filepath.FromSlash(file.Path)) {
			return nil, fmt.Errorf("%s is outside %s", file.Path, dir)
		}
	}
	if err := targets[project.Target].checkSyntax(project.checkable()); err != nil {
		return nil, err
	}

	w := &writer{folder: earlier, project: project, digests: map[string]string{}}
	maps.Copy(w.digests, earlier.Files)
	err = w.all()
	// Save the digests even after a failure, or the files already replaced would look as if a person had edited them.
	if err = errors.Join(err, w.record()); err != nil {
		return nil, err
	}
	return &w.Written, nil
}

type writer struct {
	Written
	folder  *folder
	project *Project
	digests map[string]string
}

func (w *writer) all() error {
	// Git has to ignore .env before it holds anything.
	ignored := append([]string{".env", lockName, "screenshots/"}, targets[w.project.Target].ignored...)
	if w.project.theirs != nil {
		ignored = ignored[:2]
	}
	if err := w.extend(".gitignore", ignored, 0o644); err != nil {
		return err
	}
	if !w.project.opts.Existing {
		// These marks make GitHub collapse the files in a diff.
		if err := w.extend(".gitattributes", []string{manifestName + generated, "fingerprints.json" + generated, "engine.js" + generated}, 0o644); err != nil {
			return err
		}
	}
	if err := w.passwords(); err != nil {
		return err
	}
	if err := w.amend(); err != nil {
		return err
	}
	needed := map[string]bool{}
	for _, file := range w.project.Files {
		needed[file.Path] = true
		if err := w.file(file); err != nil {
			return err
		}
	}
	for _, feature := range w.project.built.Suite.Features {
		for _, path := range feature.Uploads {
			needed[path] = true
		}
	}
	for _, path := range slices.Sorted(maps.Keys(w.digests)) {
		if !needed[path] && !w.project.keeps(path) {
			if err := w.remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *writer) passwords() error {
	var lines []string
	passwords := w.project.toStore()
	for _, name := range slices.Sorted(maps.Keys(passwords)) {
		if set, _ := w.folder.stored(name, passwords[name]); !set {
			lines = append(lines, settings.EnvLine(name, passwords[name]))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	if err := os.Chmod(w.folder.path(".env"), 0o600); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return w.extend(".env", lines, 0o600)
}

// extend adds the lines that a file lacks, and changes none that it has.
func (w *writer) extend(name string, lines []string, perm os.FileMode) error {
	data, _, err := w.folder.read(name)
	if err != nil {
		return err
	}
	present := strings.Split(strings.ReplaceAll(string(data), "\r", ""), "\n")
	missing := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(present, line) })
	if len(missing) == 0 {
		return nil
	}
	if len(data) > 0 && !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, '\n')
	}
	w.Files = append(w.Files, name)
	return disk.Write(w.folder.path(name), append(data, strings.Join(missing, "\n")+"\n"...), perm)
}

func (w *writer) file(file File) error {
	current, exists, err := w.folder.read(file.Path)
	switch {
	case err != nil:
		return err
	case exists && digest(current) == digest(file.Data):
		w.Unchanged = append(w.Unchanged, file.Path)
	case exists && digest(current) != w.digests[file.Path]:
		diff := "The files differ.\n"
		if utf8.Valid(current) && utf8.Valid(file.Data) {
			diff = udiff.Unified(file.Path+" (yours)", file.Path+" (generated)", strings.ReplaceAll(string(current), "\r\n", "\n"), string(file.Data))
		}
		w.Kept = append(w.Kept, Kept{Path: file.Path, Diff: w.project.redactor().Redact(diff)})
		return nil
	default:
		if err := disk.Write(w.folder.path(file.Path), file.Data, 0o644); err != nil {
			return err
		}
		w.Files = append(w.Files, file.Path)
	}
	w.digests[file.Path] = digest(file.Data)
	return nil
}

// remove deletes a file that is no longer generated. If a person has edited it, it is kept and no longer tracked.
func (w *writer) remove(path string) error {
	current, exists, err := w.folder.read(path)
	if exists && digest(current) == w.digests[path] {
		err = os.Remove(w.folder.path(path))
		w.Removed = append(w.Removed, path)
	}
	if err == nil {
		delete(w.digests, path)
	}
	return err
}

func (w *writer) record() error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(manifest{Version: manifestVersion, Files: w.digests, Suite: *w.project.built.Suite}); err != nil {
		return err
	}
	if current, _, _ := w.folder.read(manifestName); bytes.Equal(current, out.Bytes()) {
		return nil
	}
	return disk.Write(w.folder.path(manifestName), out.Bytes(), 0o644)
}
