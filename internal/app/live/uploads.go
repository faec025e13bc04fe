package live

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// fixturesFolder gets the uploaded files. It is not among the specs, where one might be taken for a spec.
const fixturesFolder = "fixtures"

// keepFiles returns the value of an Upload step, having copied into the project the files that it lacks.
func (r *Recording) keepFiles(files []inpage.File) string {
	paths := make([]string, len(files))
	for i, file := range files {
		path, err := r.keepFile(file)
		if err != nil {
			r.note("Could not keep a copy of %s: %v", file.Name, err)
		}
		from, _ := filepath.Abs(filepath.Dir(r.session.file))
		to, _ := filepath.Abs(path)
		if relative, err := filepath.Rel(from, to); err == nil {
			to = relative
		}
		paths[i] = plan.Escape(filepath.ToSlash(to))
	}
	return strings.Join(paths, "\n")
}

// keepFile returns the path of an uploaded file in the project. It looks beside the spec, in the project's folder and
// in fixtures/, and otherwise saves a copy in fixtures/.
func (r *Recording) keepFile(file inpage.File) (string, error) {
	name, fixtures := filepath.Base(filepath.FromSlash("/"+file.Name)), r.session.draft.Path(fixturesFolder)
	holdsIt := func(path string) (same bool, err error) {
		data, err := os.ReadFile(path)
		return err == nil && (file.Data == nil || bytes.Equal(data, file.Data)), err
	}
	for _, folder := range []string{filepath.Dir(r.session.file), r.session.draft.Path(".")} {
		if same, _ := holdsIt(filepath.Join(folder, name)); same {
			return filepath.Join(folder, name), nil
		}
	}
	// The file cannot be renamed, since the page sees its name. So a different file with the same name goes into a
	// numbered folder.
	for n, path := 2, filepath.Join(fixtures, name); ; n, path = n+1, filepath.Join(fixtures, strconv.Itoa(n), name) {
		switch same, err := holdsIt(path); {
		case same || file.Data == nil:
			return path, nil
		case errors.Is(err, fs.ErrNotExist):
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), disk.Write(path, file.Data, 0o644)); err != nil {
				return path, err
			}
			r.note("Kept a copy of the file as %s.", path)
			return path, nil
		case err != nil:
			return path, err
		}
	}
}
