// Package state keeps .darn/, where darn remembers what is true of one machine: the URL that
// each spec was recorded on, and the history of runs.
package state

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/history"
	"github.com/darn/darn/internal/secret"
)

// version is the format of the files under .darn/.
const version = 1

// Store is the state of one project.
type Store struct {
	// Project is the project's folder.
	Project  string
	Redactor *secret.Redactor
}

func (s Store) dir() string { return filepath.Join(s.Project, ".darn") }

// recording is where a spec was recorded. A plan holds no host, so that it can
// be shared, and this stays on the user's machine instead.
type recording struct {
	Version int    `json:"version"`
	URL     string `json:"url"`
}

// recordingPath gives each spec a file of its own, so that runs never contend for one.
func (s Store) recordingPath(specPath string) string {
	sum := sha256.Sum256([]byte(filepath.ToSlash(s.SpecName(specPath))))
	return filepath.Join(s.dir(), "recorded", hex.EncodeToString(sum[:8])+".json")
}

func (s Store) readRecording(specPath string) recording {
	var stored recording
	if data, err := os.ReadFile(s.recordingPath(specPath)); err != nil || json.Unmarshal(data, &stored) != nil {
		return recording{}
	}
	return stored
}

// RecordedURL is the URL that a spec was recorded on, if it is known.
func (s Store) RecordedURL(specPath string) string {
	if stored := s.readRecording(specPath); stored.Version == version {
		return stored.URL
	}
	return ""
}

// RememberURL notes the URL that a spec passed on, if it was just recorded there
// or none is known. The note is a convenience, so failing to keep it fails nothing.
func (s Store) RememberURL(specPath, address string, recorded bool) {
	stored := s.readRecording(specPath)
	parsed, err := url.Parse(address)
	if address == "" || err != nil || stored.Version > version || stored.URL != "" && !recorded {
		return
	}
	parsed.User = nil
	if s.holdsSecret(parsed.String()) {
		parsed = &url.URL{Scheme: parsed.Scheme, Host: parsed.Host}
	}
	data, err := json.Marshal(recording{version, parsed.String()})
	if err == nil && s.Make() == nil {
		_ = disk.Write(s.recordingPath(specPath), append(data, '\n'), 0o644)
	}
}

func (s Store) holdsSecret(text string) bool { return s.Redactor.Redact(text) != text }

// Make makes .darn/, which keeps itself out of git.
func (s Store) Make() error {
	ignore := filepath.Join(s.dir(), ".gitignore")
	if _, err := os.Stat(ignore); err == nil {
		return nil
	}
	return disk.Write(ignore, []byte("*\n"), 0o644)
}

// History is the project's record of past runs.
func (s Store) History() history.Store {
	return history.Store{Path: filepath.Join(s.dir(), history.File)}
}

// SpecName gives a spec one name however its path was written.
func (s Store) SpecName(specPath string) string {
	dir, dirErr := filepath.Abs(s.Project)
	file, fileErr := filepath.Abs(specPath)
	if relative, err := filepath.Rel(dir, file); dirErr == nil && fileErr == nil && err == nil {
		return relative
	}
	return specPath
}

// Lock keeps other darns in this project from a piece of work until unlock is called.
func (s Store) Lock(work string) (unlock func(), err error) {
	if err := s.Make(); err != nil {
		return nil, err
	}
	return disk.Lock(filepath.Join(s.dir(), work))
}
