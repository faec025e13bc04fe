package settings

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestAccounts(t *testing.T) {
	home := folder(t, filepath.Join("darn", FileName), "[accounts.Default]\nusername = 'old'\npassword = 'old'\n[accounts.store_manager]\nusername = 'Rosa'\npassword = 'hunter2'\n")
	for form, text := range asSaved("[accounts.default]\nusername = \"ann\"\npassword = \"${SHOP_PASSWORD}\"\n") {
		s, err := Load(folder(t, FileName, text), Env{"XDG_CONFIG_HOME": home})
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		ann := plan.Account{Name: "default", Username: "ann", Password: "${SHOP_PASSWORD}"}
		rosa := plan.Account{Name: "store_manager", Username: "Rosa", Password: "hunter2"}
		for name, want := range map[string]plan.Account{"": ann, "ANN": ann, "Store manager": rosa, "rosa": rosa, "old": {}} {
			if got, _ := s.Accounts.Find(name); got != want {
				t.Errorf("%s: %q found %+v", form, name, got)
			}
		}
		if shown := fmt.Sprint(s.Choices()); strings.Contains(shown, "hunter2") || strings.Contains(shown, "Default") || !strings.Contains(shown, "accounts.default.password ${SHOP_PASSWORD}") {
			t.Errorf("%s: the choices are %s", form, shown)
		}
		if !slices.Contains(s.Credentials(), "hunter2") {
			t.Errorf("%s: a written-out password is not among the credentials", form)
		}
	}
}

func TestBadAccountsAreNamedWithoutTheirPasswords(t *testing.T) {
	for text, want := range map[string]string{
		"accounts = 'hunter2'":                                                                 ":1: each account is a table with a name",
		"[accounts]\nusername = 'ann'\npassword = 'hunter2'":                                   ":3: each account is a table with a name",
		"[[accounts]]\nusername = 'ann'\npassword = 'hunter2'":                                 ":1: each account is a table with a name",
		"[account.default]\nusername = 'ann'":                                                  "Did you mean accounts?",
		"\n[accounts.a]\nusername = 'ann'":                                                     `:2: the account "a" has no password`,
		"[accounts.a]\npassword = 'hunter2'":                                                   `:1: the account "a" has no username`,
		"[accounts.a]\nemail = 'a@b.test'\npassword = 'hunter2'":                               `:2: the account "a" has "email"`,
		"[accounts.a]\nusername = 'ann'\npassword = 12345":                                     ":3: accounts.a.password must be text in quotes",
		"[accounts.a]\nusername = 'ann'\npassword = hunter2":                                   ":3: ",
		"[accounts.a]\nusername = 'ann'\npassword = '$SHOP_PASS'":                              ":3: accounts.a.password needs braces",
		"[accounts]\nA = {username = '', password = 'x'}\na = {username = '', password = 'x'}": ":3: the accounts \"A\" and \"a\" differ only",
	} {
		_, err := Load(folder(t, FileName, text), Env{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), "12345") {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
