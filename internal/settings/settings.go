// Package settings works out how darn is set up. A flag wins over a DARN_*
// variable, which wins over the project's darn.toml, which wins over the user's.
package settings

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/system"
)

// FileName is the name of a settings file.
const FileName = "darn.toml"

// Settings are the choices that hold for one command.
type Settings struct {
	URL        string
	Timeout    time.Duration
	RunTimeout time.Duration
	Workers    int
	Retries    int
	FailOnHeal bool
	Reset      string

	Headless    bool
	Backend     string
	Browser     string
	BrowserPath string
	NoSandbox   bool
	Profile     plan.Profile
	Connection

	// SMTPPort is that of darn's own inbox. MailpitURL, if set, is read in its place.
	SMTPPort   int
	MailpitURL string

	// Shard is this machine's part of the suite, from 1, out of Shards.
	Shard, Shards int

	Provider  string
	Model     string
	MaxTokens int
	Mode      string
	OutputDir string
	Project   string

	Vars     map[string]string
	Accounts plan.Accounts

	chosen map[string]Choice
}

// Choice is a setting's value as it was written, and where.
type Choice struct {
	Key    string `json:"key"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

// FromDefault is the Source of a value that nobody chose.
const FromDefault = "default"

func empty() *Settings { return &Settings{Vars: map[string]string{}, chosen: map[string]Choice{}} }

// Check validates a value for a key, as Set does, and stores nothing.
func Check(name, value, source string) error { return empty().Set(name, value, source) }

// Load reads the defaults, both settings files and the environment. Flags are
// applied afterwards, with Set.
func Load(dir string, env Env) (*Settings, error) {
	s := empty()
	for _, key := range keys {
		if key.fallback != "" {
			if err := s.Set(key.name, key.fallback, FromDefault); err != nil {
				return nil, err
			}
		}
	}
	for _, path := range []string{UserFile(env), filepath.Join(dir, FileName)} {
		if err := s.readFile(path); err != nil {
			return nil, err
		}
	}
	if err := s.inherit(dir, env); err != nil {
		return nil, err
	}
	if value := env[backendAlias]; value != "" && env["DARN_BACKEND"] == "" {
		if err := s.Set("backend", value, backendAlias); err != nil {
			return nil, err
		}
	}
	for _, key := range keys {
		name := "DARN_" + strings.ToUpper(key.name)
		if value := env[name]; value != "" {
			if err := s.Set(key.name, value, name); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// UserFile is the path of the user's own settings, or empty if they have no home.
func UserFile(env Env) string {
	switch {
	case env["XDG_CONFIG_HOME"] != "":
		return filepath.Join(env["XDG_CONFIG_HOME"], "darn", FileName)
	case system.Current == system.Windows && env["APPDATA"] != "":
		return filepath.Join(env["APPDATA"], "darn", FileName)
	case env["HOME"] != "":
		return filepath.Join(env["HOME"], ".config", "darn", FileName)
	}
	return ""
}

// Set gives a key a value, which came from source: a flag or a variable.
func (s *Settings) Set(name, value, source string) error {
	if err := s.set(name, value, source); err != nil {
		return &plan.InputError{Message: fmt.Sprintf("%s %v", source, err)}
	}
	return nil
}

func (s *Settings) set(name, value, source string) error {
	key, known := lookup(name)
	if !known {
		return fmt.Errorf("is not a setting")
	}
	if err := key.set(s, strings.TrimSpace(value)); err != nil {
		return err
	}
	s.chosen[key.name] = Choice{key.name, value, source}
	return nil
}

// Source says where a key's value came from. It is empty if the key has none.
func (s *Settings) Source(name string) string { return s.chosen[name].Source }

// Choices lists every key with its value, then the accounts, headers and
// variables. It holds no account's password.
func (s *Settings) Choices() []Choice {
	var all []Choice
	for _, key := range keys {
		choice := s.chosen[key.name]
		choice.Key = key.name
		all = append(all, choice)
	}
	for _, name := range slices.Sorted(maps.Keys(s.chosen)) {
		if strings.Contains(name, ".") {
			all = append(all, s.chosen[name])
		}
	}
	return all
}

// SetVar gives {name} a value.
func (s *Settings) SetVar(name, value, source string) error {
	if parts := plan.Parts("{" + name + "}"); len(parts) != 1 || parts[0] != (plan.Part{Kind: plan.Variable, Text: name}) {
		return fmt.Errorf("%q cannot name a variable: start with a letter, and go on with letters, digits, _ . or -", name)
	}
	s.Vars[name] = value
	s.chosen["vars."+name] = Choice{"vars." + name, value, source}
	return nil
}

// SetHeader adds a header to every request to the app.
func (s *Settings) SetHeader(name, value, source string) error {
	if !headerName.MatchString(name) {
		return fmt.Errorf("a header's name must be one word, such as X-Team")
	}
	if strings.ContainsAny(value, "\r\n\x00") {
		return fmt.Errorf("the header %s must be on one line", name)
	}
	if s.Profile.Headers == nil {
		s.Profile.Headers = map[string]string{}
	}
	for old := range s.Profile.Headers {
		if strings.EqualFold(old, name) {
			delete(s.Profile.Headers, old)
			delete(s.chosen, "headers."+old)
		}
	}
	s.Profile.Headers[name] = value
	s.chosen["headers."+name] = Choice{"headers." + name, value, source}
	return nil
}
