package studio

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
)

var extensions = []string{".md", ".markdown", ".feature", ".robot", ".csv", ".tsv"}

// files are the specs that the studio may read and write. A name is a path from the project's folder, with slashes.
type files struct {
	project *app.Workspace
	roots   []string
	first   string
}

type fileInfo struct {
	Name string `json:"name"`
	// Stamp changes when the file does.
	Stamp string `json:"stamp"`
	// Status is the worst of its scenarios' in the last run.
	Status plan.Status `json:"status,omitempty"`
}

// version is a file's text. Its digest is empty if the file is not there.
type version struct {
	Text   string `json:"text"`
	Digest string `json:"digest"`
}

func newFiles(project *app.Workspace, paths []string) (*files, error) {
	f := &files{project: project, roots: []string{spec.DefaultFolder, "flows"}}
	for _, path := range paths {
		info, err := os.Stat(f.path(path))
		if err != nil {
			return nil, &plan.InputError{File: path, Message: "no such file or folder"}
		}
		if _, inside := disk.Inside(project.Dir, f.path(path)); !inside {
			return nil, &plan.InputError{File: path, Message: "it is outside this project", Hint: "Start darn studio in the project that holds it."}
		}
		if f.roots = append(f.roots, f.name(path)); info.IsDir() || f.first != "" {
			continue
		}
		if _, err := f.allowed(f.name(path)); err != nil {
			return nil, err
		}
		f.first = f.name(path)
	}
	return f, nil
}

func (f *files) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.project.Dir, filepath.FromSlash(name))
}

func (f *files) name(path string) string {
	dir, _ := filepath.Abs(f.project.Dir) // If either fails, so does Rel.
	whole, _ := filepath.Abs(f.path(path))
	if relative, err := filepath.Rel(dir, whole); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func isHidden(part string) bool { return strings.HasPrefix(part, ".") || part == "node_modules" }

func isSpecName(name string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) && !slices.ContainsFunc(strings.Split(name, "/"), isHidden)
}

// allowed gives the path of a spec, or refuses a name that is anything else. A link must lead to a spec of the project too.
func (f *files) allowed(name string) (string, error) {
	listed := slices.ContainsFunc(f.roots, func(root string) bool { return root == "." || name == root || strings.HasPrefix(name, root+"/") })
	target, inside := disk.Inside(f.project.Dir, f.path(name))
	if !listed || !inside || name != f.name(name) || !isSpecName(name) || !isSpecName(filepath.ToSlash(target)) {
		return "", &plan.InputError{Message: name + " is not a spec of this project", Hint: "The studio edits Markdown, Gherkin, Robot and CSV files under specs/ and flows/."}
	}
	return f.path(name), nil
}

func (f *files) list() []fileInfo {
	all := []fileInfo{}
	for _, root := range f.roots {
		// What cannot be read now counts as absent, and is seen once it can.
		_ = fs.WalkDir(os.DirFS(f.path(".")), root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && name != root && isHidden(entry.Name()) {
				return fs.SkipDir
			}
			if err != nil || !isSpecName(name) || strings.HasPrefix(strings.ToLower(entry.Name()), "readme.") {
				return nil
			}
			if path, err := f.allowed(name); err == nil && stampOf(path) != "" {
				all = append(all, fileInfo{Name: name, Stamp: stampOf(path)})
			}
			return nil
		})
	}
	slices.SortFunc(all, func(a, b fileInfo) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(all)
}

// stampOf is empty for what is not a plain file.
func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return fmt.Sprint(info.Size(), "-", info.ModTime().UnixNano())
}

func versionOf(text string) version {
	return version{text, fmt.Sprintf("%.12x", sha256.Sum256([]byte(text)))}
}

func readVersion(path string) (disk.Text, version, error) {
	text, err := disk.ReadText(path, spec.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return text, version{}, nil
	}
	return text, versionOf(text.String()), err
}

// saved is the result of a save. If the file had been changed elsewhere, nothing was overwritten: Theirs is what the
// file holds, and Copy is where the editor's text was put.
type saved struct {
	Digest string   `json:"digest"`
	Theirs *version `json:"theirs,omitempty"`
	Copy   string   `json:"copy,omitempty"`
}

// save writes a text, but only if the file still has the digest in replaces. It keeps the file's encoding and line
// endings.
func (f *files) save(name, text, replaces string) (saved, error) {
	path, err := f.allowed(name)
	if err != nil {
		return saved{}, err
	}
	if len(text) > spec.MaxBytes {
		return saved{}, &plan.InputError{Message: fmt.Sprintf("the text is larger than the limit of %d MB", spec.MaxBytes>>20)}
	}
	unlock, err := disk.Lock(path)
	if err != nil {
		return saved{}, err
	}
	defer unlock()
	current, theirs, err := readVersion(path)
	switch {
	case err != nil || theirs == versionOf(text):
		return saved{Digest: theirs.Digest}, err
	case theirs.Digest != replaces:
		copied, err := f.setAside(name, text)
		return saved{Theirs: &theirs, Copy: copied}, err
	}
	var edits []disk.Edit
	for _, edit := range udiff.Strings(theirs.Text, text) {
		edits = append(edits, disk.Edit{Start: edit.Start, End: edit.End, Text: edit.New})
	}
	data, err := current.Apply(edits...)
	if err != nil {
		return saved{}, err
	}
	return saved{Digest: versionOf(text).Digest}, disk.Write(path, data, 0o644)
}

// setAside saves the losing text of a conflict under .darn/conflicts, and returns its name.
func (f *files) setAside(name, text string) (string, error) {
	if err := f.project.State().Make(); err != nil {
		return "", err
	}
	copied := fmt.Sprintf(".darn/conflicts/%.8s-%s", versionOf(text).Digest, filepath.Base(name))
	return copied, disk.Write(f.path(copied), []byte(text), 0o600)
}
