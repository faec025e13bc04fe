package app

import (
	"errors"
	"io/fs"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/settings"
)

var ignoresEnv = regexp.MustCompile(`(?m)^(?:/|\*\*/)?\*?\.env\*?[ \t]*$`)

// keepSecrets adds secrets to .env, having first made sure that git ignores it.
func (a *Workspace) keepSecrets(secrets settings.Env, result *Result) error {
	if len(secrets) == 0 {
		return nil
	}
	path := a.path(".gitignore")
	rules, err := disk.ReadText(path, 1<<20)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if text := rules.String(); !ignoresEnv.MatchString(text) {
		rule := settings.EnvFile + "\n"
		if text != "" && !strings.HasSuffix(text, "\n") {
			rule = "\n" + rule
		}
		data, err := rules.Apply(disk.Edit{Start: len(text), End: len(text), Text: rule})
		if err != nil {
			return err
		}
		if err := disk.Write(path, data, 0o644); err != nil {
			return err
		}
	}
	if err := settings.AddEnv(a.Dir, secrets); err != nil {
		return err
	}
	a.Env = a.Env.Over(secrets)
	result.wrote(a.path(settings.EnvFile))
	return nil
}
