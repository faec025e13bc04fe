package input

import (
	"path/filepath"
	"strings"
)

// UploadPaths returns the files that an Upload names, one on each line, as absolute paths.
func UploadPaths(value, specFile string) []string {
	var paths []string
	for path := range strings.Lines(value) {
		if path = strings.TrimSpace(path); !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(specFile), path)
		}
		if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		paths = append(paths, path)
	}
	return paths
}
