package app

import (
	"context"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// FromPlan runs a spec or another tool's plan and, if it holds and code is wanted, generates that.
func (a *Workspace) FromPlan(ctx context.Context, path string, code *CodeRequest) (*Result, error) {
	result, err := a.Run(ctx, RunRequest{Paths: []string{path}})
	if err != nil || result.ExitCode() != plan.ExitOK || code == nil {
		return result, err
	}
	specs, err := a.load([]string{path})
	if err != nil {
		return result, err
	}
	return result, a.generate(ctx, specs, a.Options.URL, a.Env, *code, result)
}

func (a *Workspace) lastURLPath() string { return filepath.Join(a.path(stateDir), "url.json") }

// KeepURL remembers an address for the next instruction, without any secret in it.
func (a *Workspace) KeepURL(address string) error {
	parsed, err := url.Parse(address)
	if err != nil {
		return err
	}
	if parsed.User = nil; a.holdsSecret(parsed.String()) {
		parsed = &url.URL{Scheme: parsed.Scheme, Host: parsed.Host}
	}
	data, err := json.Marshal(recording{stateVersion, parsed.String()})
	if err != nil {
		return err
	}
	if err := a.makeStateDir(); err != nil {
		return err
	}
	return disk.Write(a.lastURLPath(), append(data, '\n'), 0o644)
}

// KeptURL returns what KeepURL was last given, if that was after a time, and otherwise "".
func (a *Workspace) KeptURL(after time.Time) string {
	var stored recording
	info, statErr := os.Stat(a.lastURLPath())
	data, err := os.ReadFile(a.lastURLPath())
	if statErr != nil || err != nil || !info.ModTime().After(after) || json.Unmarshal(data, &stored) != nil || stored.Version != stateVersion {
		return ""
	}
	return stored.URL
}
