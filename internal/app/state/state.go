// Package state keeps .darn/, the files that belong to one machine and stay out of version control: the URL that
// each spec was recorded on, the history of runs, and the lines typed at darn try.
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

// recording holds the URL that a spec was recorded on. It is kept here because a plan is shared, and so holds no
// host.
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

// RememberURL saves the URL that a spec passed on. It replaces a known URL only if recorded is true, which means
// that steps were grounded there. Errors are ignored, since the URL is only a default.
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

// SpecName returns a spec's path relative to the project, however the path was written.
func (s Store) SpecName(specPath string) string {
	dir, dirErr := filepath.Abs(s.Project)
	file, fileErr := filepath.Abs(specPath)
	if relative, err := filepath.Rel(dir, file); dirErr == nil && fileErr == nil && err == nil {
		return relative
	}
	return specPath
}

// Lock takes a named lock, such as "planning", that all darn processes in this project share.
func (s Store) Lock(work string) (unlock func(), err error) {
	if err := s.Make(); err != nil {
		return nil, err
	}
	return disk.Lock(filepath.Join(s.dir(), work))
}
