package state

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/darn/darn/internal/disk"
)

// mostTypedLines is how many lines of the prompt's history are kept.
const mostTypedLines = 500

type typedLines struct {
	Version int      `json:"version"`
	Lines   []string `json:"lines"`
}

func (s Store) typedPath() string { return filepath.Join(s.dir(), "prompt.json") }

// TypedLines returns what was typed at the prompt of darn try, oldest first.
func (s Store) TypedLines() []string {
	var stored typedLines
	if data, err := os.ReadFile(s.typedPath()); err != nil || json.Unmarshal(data, &stored) != nil || stored.Version != version {
		return nil
	}
	return stored.Lines
}

// KeepTypedLines appends lines to the prompt's history. A line with a secret in it is left out.
func (s Store) KeepTypedLines(lines []string) error {
	all := s.TypedLines()
	for _, line := range lines {
		if s.Redactor.Redact(line) == line {
			all = append(all, line)
		}
	}
	data, err := json.Marshal(typedLines{version, all[max(len(all)-mostTypedLines, 0):]})
	if err != nil {
		return err
	}
	if err := s.Make(); err != nil {
		return err
	}
	return disk.WriteUnsynced(s.typedPath(), append(data, '\n'), 0o600)
}
