package export

import "errors"

// Written says what Write did. Paths are relative to the project's folder.
type Written struct {
	// Files were created or brought up to date.
	Files     []string
	Unchanged []string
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

// Write saves a project in dir, which must be the Options.Dir it was generated for.
func Write(project *Project, dir string) (*Written, error) {
	return nil, errors.New("export: no target is built in yet")
}
