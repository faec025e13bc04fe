package cdp

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	profilePrefix = "darn-browser-"
	lockFile      = "owner.lock"
)

var preferencesFile = filepath.Join("Default", "Preferences")

// preferences turn off the bubbles that have no flag.
const preferences = `{"credentials_enable_service":false,"translate":{"enabled":false},
"profile":{"password_manager_enabled":false,"password_manager_leak_detection":false},
"autofill":{"profile_enabled":false,"credit_card_enabled":false},"safebrowsing":{"enabled":false}}`

// profile is a temporary user data folder. Its owner holds a lock on it, which the
// system drops when the owner dies.
type profile struct {
	dir  string
	lock *flock.Flock
}

func profileAt(dir string) *profile {
	return &profile{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
}

func newProfile() (*profile, error) {
	dir, err := os.MkdirTemp("", profilePrefix)
	if err != nil {
		return nil, err
	}
	p := profileAt(dir)
	file := filepath.Join(dir, preferencesFile)
	if err := errors.Join(p.lock.Lock(), os.Mkdir(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(preferences), 0o600)); err != nil {
		p.remove()
		return nil, err
	}
	return p, nil
}

// downloads is the folder for sessions that name none.
func (p *profile) downloads() string { return filepath.Join(p.dir, "downloads") }

// remove does its best: a later run sweeps up what is left.
func (p *profile) remove() {
	// A killed browser leaves its socket behind, in a folder outside the profile.
	if socket, err := os.Readlink(filepath.Join(p.dir, "SingletonSocket")); err == nil {
		folder := filepath.Dir(socket)
		for _, name := range []string{"SingletonSocket", "SingletonCookie", ""} {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
	_ = p.lock.Close()
	// Dying processes may still write, and on Windows they hold their files.
	for range 20 {
		if os.RemoveAll(p.dir) == nil {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// sweepProfiles removes the profiles of runs that were killed.
func sweepProfiles() {
	entries, _ := os.ReadDir(os.TempDir()) // What cannot be listed is left.
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), profilePrefix) {
			continue
		}
		p := profileAt(filepath.Join(os.TempDir(), entry.Name()))
		if !p.pastCreation() {
			continue
		}
		if free, _ := p.lock.TryLock(); free {
			p.remove()
		}
	}
}

// pastCreation is false for a folder so new that its owner may not have locked it yet.
func (p *profile) pastCreation() bool {
	if _, err := os.Stat(filepath.Join(p.dir, preferencesFile)); err == nil {
		return true
	}
	info, err := os.Stat(p.dir)
	return err == nil && time.Since(info.ModTime()) > time.Hour
}
