// Package tree gathers the files of a project that a target renders.
package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"strings"
	"text/template"
)

// Tree holds files by path, and the errors met in making them.
type Tree struct {
	Files map[string][]byte
	Err   error

	source    fs.FS
	templates *template.Template
}

// New starts a project from some files. The source has the folders runtime and templates.
func New(source fs.FS, files map[string][]byte) *Tree {
	return &Tree{Files: files, source: source, templates: template.Must(template.ParseFS(source, "templates/*.tmpl"))}
}

// Copy adds every file of the runtime, at the path that place gives it.
func (t *Tree) Copy(place func(path string) string) {
	t.Err = errors.Join(t.Err, fs.WalkDir(t.source, "runtime", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			t.Files[place(strings.TrimPrefix(path, "runtime/"))], err = fs.ReadFile(t.source, path)
		}
		return err
	}))
}

// Drop removes the files whose paths start with a prefix, such as a folder.
func (t *Tree) Drop(folder string) {
	maps.DeleteFunc(t.Files, func(path string, _ []byte) bool { return strings.HasPrefix(path, folder) })
}

// Cut removes from a file whatever a regular expression matches.
func (t *Tree) Cut(path, pattern string) {
	t.Files[path] = regexp.MustCompile(pattern).ReplaceAll(t.Files[path], nil)
}

// Render adds a file from the template of that name, less its .tmpl.
func (t *Tree) Render(path, name string, view any) {
	var out bytes.Buffer
	t.Err = errors.Join(t.Err, t.templates.ExecuteTemplate(&out, name+".tmpl", view))
	t.Add(path, out.Bytes())
}

// Add adds a file. It is an error if the path is taken.
func (t *Tree) Add(path string, data []byte) {
	if t.Files[path] != nil {
		t.Err = errors.Join(t.Err, fmt.Errorf("two files would both be %s: rename one of the specs", path))
	}
	t.Files[path] = data
}
