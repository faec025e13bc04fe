package settings

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/system"
)

// inheritedFile holds the settings of selenium-agent.
const inheritedFile = ".selenium-agent.json"

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// inherit reads selenium-agent's settings file, from dir or else from the home folder. It does nothing if dir has
// a darn.toml, and ignores the home folder's file if the user has a darn.toml of their own.
func (s *Settings) inherit(dir string, env Env) error {
	path := filepath.Join(dir, inheritedFile)
	if home := system.Current.Home(env); !exists(path) && home != "" && !exists(UserFile(env)) {
		path = filepath.Join(home, inheritedFile)
	}
	if exists(filepath.Join(dir, FileName)) {
		return nil
	}
	values, err := readInherited(path)
	for _, key := range keys {
		if value, ok := values[key.name]; ok {
			if err := s.set(key.name, value, path); err != nil {
				return &plan.InputError{File: path, Message: fmt.Sprintf("%s %v", key.name, err)}
			}
		}
	}
	return err
}

func readInherited(path string) (map[string]string, error) {
	text, err := readText(path)
	if err != nil || strings.TrimSpace(text.String()) == "" {
		return nil, err
	}
	var stored map[string]any
	if err := json.Unmarshal([]byte(text.String()), &stored); err != nil {
		return nil, &plan.InputError{File: path, Message: "these settings are not a JSON object", Hint: "Mend the file or delete it."}
	}
	values := map[string]string{}
	for _, name := range []string{"provider", "model", "headless", "mode", urlAlias, "project"} {
		if value := stored[name]; value != nil && value != "" {
			values[strings.TrimPrefix(name, "base_")] = fmt.Sprint(value)
		}
	}
	// selenium-agent saves its default provider even if the user never chose one. Taking it would make darn ask
	// for a key that it does not need.
	if values["provider"] == "anthropic" && values["model"] == "" {
		delete(values, "provider")
	}
	return values, nil
}

// withInherited adds selenium-agent's settings to the changes that create a darn.toml, since its file is no longer
// read once that exists.
func withInherited(path string, changes map[string]string) map[string]string {
	values, _ := readInherited(filepath.Join(filepath.Dir(path), inheritedFile)) // A damaged file has none to keep.
	if exists(path) || values == nil {
		return changes
	}
	maps.Copy(values, changes)
	return values
}
