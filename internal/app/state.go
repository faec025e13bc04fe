package app

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"

	"github.com/darn/darn/internal/disk"
)

// stateVersion is the format of the files under .darn/.
const stateVersion = 1

// recording is where a spec was recorded. A plan holds no host, so that it can
// be shared, and this stays on the user's machine instead.
type recording struct {
	Version int    `json:"version"`
	URL     string `json:"url"`
}

// recordingPath gives each spec a file of its own, so that runs never contend for one.
func (a *Workspace) recordingPath(specPath string) string {
	sum := sha256.Sum256([]byte(filepath.ToSlash(a.fromProject(specPath))))
	return filepath.Join(a.path(stateDir), "recorded", hex.EncodeToString(sum[:8])+".json")
}

func (a *Workspace) readRecording(specPath string) recording {
	var stored recording
	if data, err := os.ReadFile(a.recordingPath(specPath)); err != nil || json.Unmarshal(data, &stored) != nil {
		return recording{}
	}
	return stored
}

// recordedURL is the URL that a spec was recorded on, if it is known.
func (a *Workspace) recordedURL(specPath string) string {
	if stored := a.readRecording(specPath); stored.Version == stateVersion {
		return stored.URL
	}
	return ""
}

// rememberURL notes the URL that a spec passed on, if it was just recorded there
// or none is known. The note is a convenience, so failing to keep it fails nothing.
func (a *Workspace) rememberURL(specPath, address string, recorded bool) {
	stored := a.readRecording(specPath)
	parsed, err := url.Parse(address)
	if address == "" || err != nil || stored.Version > stateVersion || stored.URL != "" && !recorded {
		return
	}
	parsed.User = nil
	if a.holdsSecret(parsed.String()) {
		parsed = &url.URL{Scheme: parsed.Scheme, Host: parsed.Host}
	}
	data, err := json.Marshal(recording{stateVersion, parsed.String()})
	if err == nil && a.makeStateDir() == nil {
		_ = disk.Write(a.recordingPath(specPath), append(data, '\n'), 0o644)
	}
}

func (a *Workspace) holdsSecret(text string) bool { return a.Options.Redactor.Redact(text) != text }

// makeStateDir makes .darn/, which keeps itself out of git.
func (a *Workspace) makeStateDir() error {
	ignore := filepath.Join(a.path(stateDir), ".gitignore")
	if _, err := os.Stat(ignore); err == nil {
		return nil
	}
	return disk.Write(ignore, []byte("*\n"), 0o644)
}
