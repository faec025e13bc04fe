package export

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/settings"
)

const (
	manifestName    = ".darn-export.json"
	manifestVersion = 3
)

// manifest is what an export leaves for the next one.
type manifest struct {
	Version int `json:"version"`
	// Files has the digest of each file as it was last written.
	Files map[string]string `json:"files"`
	Suite model.Suite       `json:"suite"`
}

// folder is an output folder as it is before an export.
type folder struct {
	manifest
	dir    string
	dotenv string
}

func readFolder(dir string) (*folder, error) {
	f := &folder{dir: dir}
	if dir == "" {
		return f, nil
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, &plan.InputError{File: dir, Message: "this is a file, and the project needs a folder"}
	}
	dotenv, _, err := f.read(".env")
	if err != nil {
		return nil, err
	}
	f.dotenv = string(dotenv)
	data, exists, err := f.read(manifestName)
	if !exists {
		return f, err
	}
	err = json.Unmarshal(data, &f.manifest)
	if f.Version > manifestVersion {
		return nil, &plan.InputError{File: f.path(manifestName), Message: fmt.Sprintf("format version %d is newer than this darn reads", f.Version), Hint: "Upgrade darn."}
	}
	if err == nil {
		err = f.check()
	}
	if err != nil {
		return nil, &plan.InputError{
			File: f.path(manifestName), Message: "the record of earlier exports is damaged: " + err.Error(),
			Hint: "Restore it from version control, or export all the specs to a new folder.",
		}
	}
	f.Suite.Upgraded = f.Suite.Upgraded || f.Version < 3
	return f, nil
}

func (m *manifest) check() error {
	if m.Version < 1 {
		return errors.New("it has no version")
	}
	for path := range m.Files {
		if !filepath.IsLocal(filepath.FromSlash(path)) {
			return fmt.Errorf("%s is outside the folder", path)
		}
	}
	return m.Suite.Check()
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *folder) read(name string) (data []byte, exists bool, err error) {
	data, err = os.ReadFile(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, err == nil, err
}

// digest ignores line endings, which git changes on some checkouts.
func digest(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}

// remainingSuite returns the earlier suite without the features that have no test file.
func (f *folder) remainingSuite() *model.Suite {
	suite := f.Suite
	suite.Features = slices.DeleteFunc(slices.Clone(suite.Features), func(feature *model.Feature) bool {
		to, known := targets[feature.Target]
		if !known || feature.Retained {
			return feature.Retained
		}
		_, err := os.Stat(f.path(testFileOf(to, feature)))
		return errors.Is(err, fs.ErrNotExist)
	})
	return &suite
}

// stored reports whether .env sets a name, and whether it does so as Write would for this value.
func (f *folder) stored(name, value string) (set, same bool) {
	for line := range strings.Lines(f.dotenv) {
		line = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "export "))
		if key, _, found := strings.Cut(line, "="); found && strings.TrimSpace(key) == name {
			set, same = true, line == settings.EnvLine(name, value)
		}
	}
	return set, same
}
