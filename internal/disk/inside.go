package disk

import (
	"os"
	"path/filepath"
)

// Inside reports whether path is root or lies under it once links are followed,
// and returns it relative to root. The path need not exist.
func Inside(root, path string) (relative string, inside bool) {
	root, rootErr := followLinks(root)
	path, pathErr := followLinks(path)
	relative, err := filepath.Rel(root, path)
	return relative, rootErr == nil && pathErr == nil && err == nil && filepath.IsLocal(relative)
}

// followLinks returns the absolute path with links resolved, as far as the path exists.
func followLinks(path string) (string, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil && filepath.IsAbs(target) {
		return target, nil
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	target, err := filepath.EvalSymlinks(path)
	// A link that leads nowhere is an error, since a write would follow it.
	if _, missing := os.Lstat(path); err == nil || missing == nil || filepath.Dir(path) == path {
		return target, err
	}
	parent, err := followLinks(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}
