package system

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// aliasNote is the suffix of the file that holds a Windows alias's arguments, beside its .exe.
const aliasNote = ".darn-alias"

// Alias makes a program in dir that runs darn with some arguments before its own, and
// returns its path. On Windows that is a copy of darn: Node.js refuses to start a
// batch file, and other clients look only for an .exe.
func (o OS) Alias(dir, name, darn string, args ...string) (string, error) {
	path := filepath.Join(dir, o.Program(name))
	if o != Windows {
		script := "#!/bin/sh\nexec " + o.Typed(append([]string{darn}, args...)...) + ` "$@"` + "\n"
		return path, os.WriteFile(path, []byte(script), 0o755)
	}
	note, err := json.Marshal(args)
	if err != nil {
		return "", err
	}
	// A hard link to an earlier alias saves a copy. darn itself is never linked to, since Windows could not remove
	// that link while darn runs.
	notes, _ := fs.Glob(os.DirFS(dir), "*"+aliasNote) // The pattern is well formed.
	if len(notes) > 0 {
		darn = filepath.Join(dir, strings.TrimSuffix(notes[0], aliasNote))
	}
	if _, err := os.Stat(darn + aliasNote); err != nil || os.Link(darn, path) != nil {
		if err := copyProgram(darn, path); err != nil {
			return "", err
		}
	}
	return path, os.WriteFile(path+aliasNote, note, 0o600)
}

func copyProgram(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// Args returns this process's arguments, without its name. If it was started as a Windows alias, the alias's
// arguments come first.
func Args() []string {
	var first []string
	if self, err := os.Executable(); err == nil {
		if note, err := os.ReadFile(self + aliasNote); err == nil && json.Unmarshal(note, &first) != nil {
			first = nil
		}
	}
	return append(first, os.Args[1:]...)
}
