package state

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/darn/darn/internal/disk"
)

func (s Store) lastURLPath() string { return filepath.Join(s.dir(), "url.json") }

// KeepURL remembers an address for the next instruction, without any secret in it.
func (s Store) KeepURL(address string) error {
	parsed, err := url.Parse(address)
	if err != nil {
		return err
	}
	if parsed.User = nil; s.holdsSecret(parsed.String()) {
		parsed = &url.URL{Scheme: parsed.Scheme, Host: parsed.Host}
	}
	data, err := json.Marshal(recording{version, parsed.String()})
	if err != nil {
		return err
	}
	if err := s.Make(); err != nil {
		return err
	}
	return disk.Write(s.lastURLPath(), append(data, '\n'), 0o644)
}

// KeptURL returns the address that KeepURL last saved, or "" if there is none newer than after.
func (s Store) KeptURL(after time.Time) string {
	var stored recording
	info, statErr := os.Stat(s.lastURLPath())
	data, err := os.ReadFile(s.lastURLPath())
	if statErr != nil || err != nil || !info.ModTime().After(after) || json.Unmarshal(data, &stored) != nil || stored.Version != version {
		return ""
	}
	return stored.URL
}
