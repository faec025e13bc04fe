package browser

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// ErrOneFile refuses several files for a field that does not take them.
var ErrOneFile = errors.New("the field takes only one file")

// Uploads makes paths absolute and checks them: a browser would take a missing file for an empty one.
func Uploads(paths []string) ([]string, error) {
	files := make([]string, len(paths))
	for i, path := range paths {
		_, err := os.Stat(path)
		if err == nil {
			files[i], err = filepath.Abs(path)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot upload the file: %w", err)
		}
	}
	return files, nil
}
