// Package setup adds darn's files to a project: its own, and those that coding agents read.
// It never overwrites what a person has written.
package setup

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/darn/darn/internal/disk"
)

//go:embed files
var files embed.FS

const largestFile = 4 << 20

// Fate is what became of a file.
type Fate string

// The fates.
const (
	Created   Fate = "created"
	Merged    Fate = "merged"
	Unchanged Fate = "unchanged"
	// Kept is a file that differs from darn's, and was left as it is.
	Kept Fate = "kept"
)

// File is one file of a set-up.
type File struct {
	// Path is relative to the project, with slashes.
	Path string
	Fate Fate
}

// wanted is a file to write. If it exists already, merge returns what to add to it. With no merge, it is left
// alone.
type wanted struct {
	path, text string
	merge      func(existing string) (*disk.Edit, error)
}

func embedded(name string) string {
	data, _ := files.ReadFile("files/" + name) // the tests read every one
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// write works out every change before it makes one, so that a file that cannot be merged leaves the project as it was.
func write(dir string, all []wanted) ([]File, error) {
	done, contents := make([]File, len(all)), make([][]byte, len(all))
	for i, want := range all {
		fate, content, err := want.decide(filepath.Join(dir, want.path))
		if err != nil {
			return nil, err
		}
		done[i], contents[i] = File{want.path, fate}, content
	}
	for i, content := range contents {
		if content == nil {
			continue
		}
		if err := disk.Write(filepath.Join(dir, done[i].Path), content, 0o644); err != nil {
			return done[:i], err
		}
	}
	return done, nil
}

func (w wanted) decide(path string) (Fate, []byte, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return Created, []byte(w.text), nil
	}
	existing, err := disk.ReadText(path, largestFile)
	switch {
	case err == nil && existing.String() == w.text:
		return Unchanged, nil, nil
	case w.merge == nil:
		return Kept, nil, nil
	case err != nil:
		return "", nil, err
	}
	edit, err := w.merge(existing.String())
	if err != nil || edit == nil {
		return Unchanged, nil, err
	}
	content, err := existing.Apply(*edit)
	return Merged, content, err
}

// appended adds lines at the end of a text, after a blank line.
func appended(existing, lines string) *disk.Edit {
	if existing != "" {
		lines = "\n" + lines
		if !strings.HasSuffix(existing, "\n") {
			lines = "\n" + lines
		}
	}
	return &disk.Edit{Start: len(existing), End: len(existing), Text: lines}
}
