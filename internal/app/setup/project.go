package setup

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/spec"
)

// DefaultURL is where a new project looks for its app.
const DefaultURL = "http://localhost:8000"

var ignored = []string{".env", ".darn/", "/reports/", "/triage/"}

// Project gives a folder settings, ignore rules, a CI workflow and, unless it has specs, an example of one.
func Project(dir, address string) ([]File, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, &plan.InputError{Message: "--url is not an http or https address", Hint: "Write it whole, as in " + DefaultURL + "."}
	}
	if parsed.User != nil {
		return nil, &plan.InputError{Message: "--url holds credentials, which do not belong in " + settings.FileName, Hint: "Set DARN_BASIC_AUTH in .env instead."}
	}
	all := []wanted{{path: settings.FileName, text: fmt.Sprintf(embedded("darn.toml"), parsed.String())}}
	if found, _ := spec.Discover([]string{filepath.Join(dir, spec.DefaultFolder)}); len(found) == 0 {
		all = append(all, wanted{path: spec.DefaultFolder + "/example.md", text: embedded("example.md")})
	}
	return write(dir, append(all,
		wanted{path: ".gitignore", text: strings.Join(ignored, "\n") + "\n", merge: mergeIgnored},
		wanted{path: ".github/workflows/darn.yml", text: embedded("workflow.yml")},
	))
}

func mergeIgnored(existing string) (*disk.Edit, error) {
	rules := strings.Fields(existing)
	missing := slices.DeleteFunc(slices.Clone(ignored), func(rule string) bool {
		return slices.ContainsFunc(rules, func(old string) bool { return strings.Trim(old, "/") == strings.Trim(rule, "/") })
	})
	if len(missing) == 0 {
		return nil, nil
	}
	return appended(existing, strings.Join(missing, "\n")+"\n"), nil
}
