package app

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

func TestDraftsHoldNoPasswordOrHostInTheirSteps(t *testing.T) {
	for _, c := range []struct {
		instruction, url, first, title string
		secrets                        settings.Env
	}{
		{
			"Go to http://127.0.0.1:8000/admin/, sign in as admin with password admin-pass-123, then check that Site administration is shown",
			"http://127.0.0.1:8000", "Open /admin/", "Log in and see Site administration", settings.Env{"ADMIN_PASSWORD": "admin-pass-123"},
		},
		{
			`Open https://shop.test?a=1, log in as root with password root, check that the title is "Home"`,
			"https://shop.test", "Open /?a=1", "Log in and check the title", settings.Env{"APP_PASSWORD": "root"},
		},
		{
			`Log in as taken with password "pw-{{x}}-9", then check that the page does not show "pw-{{x}}-9"`,
			"http://saved.test/app/", "Open /app/", "Log in", settings.Env{"TAKEN_PASSWORD_2": "pw-{x}-9"},
		},
		{
			"Visit localhost:3000/#/new, click Save",
			"http://localhost:3000", "Open /#/new", "Click Save", settings.Env{},
		},
	} {
		a := &Workspace{Dir: t.TempDir(), Env: settings.Env{"TAKEN_PASSWORD": "another"}, Options: run.Options{URL: "http://saved.test/app/", Redactor: &secret.Redactor{}}}
		d, err := a.newDraft(PlanRequest{Instruction: c.instruction})
		if err != nil {
			t.Errorf("%s: %v", c.instruction, err)
			continue
		}
		if title := a.title(d.steps); d.url != c.url || d.steps[0] != c.first || !strings.HasPrefix(title, c.title) || !maps.Equal(d.secrets, c.secrets) {
			t.Errorf("%s:\n%s %q %q %q", c.instruction, d.url, d.steps, title, d.secrets)
		}
		if slices.ContainsFunc(d.steps, func(step string) bool {
			return strings.Contains(step, "pw-") || strings.Contains(step, "password root")
		}) {
			t.Errorf("a password is left in %q", d.steps)
		}
	}
}
