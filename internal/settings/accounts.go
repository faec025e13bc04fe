package settings

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

const accountForm = `write [accounts.default], and below it username = "ann" and password = "${SHOP_PASSWORD}"`

// takeAccounts reads the [accounts] table. An account replaces the whole of one with the same name from an earlier
// file, so that a username and password never come from different files. On an error, at is the key at fault.
func (s *Settings) takeAccounts(value any, path string) (at string, err error) {
	table, ok := value.(map[string]any)
	if !ok {
		return "accounts", errors.New("each account is a table with a name: " + accountForm)
	}
	var read plan.Accounts
	for _, name := range slices.Sorted(maps.Keys(table)) {
		entries, ok := table[name].(map[string]any)
		if !ok || strings.TrimSpace(name) == "" {
			return "accounts." + name, errors.New("each account is a table with a name: " + accountForm)
		}
		account, at, err := readAccount(name, entries)
		if err != nil {
			return at, err
		}
		if first := slices.IndexFunc(read, sameName(name)); first >= 0 {
			return "accounts." + name, fmt.Errorf("the accounts %q and %q differ only in letter case: rename one", read[first].Name, name)
		}
		read = append(read, account)
	}
	for _, account := range read {
		s.setAccount(account, path)
	}
	return "", nil
}

func sameName(name string) func(plan.Account) bool {
	return func(other plan.Account) bool { return strings.EqualFold(other.Name, name) }
}

// shellVariable matches $NAME, where ${NAME} was surely meant.
var shellVariable = regexp.MustCompile(`^\$[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$|^\$PASSWORD$`)

// readAccount reads one account. Its errors quote no value, since any may be a password.
func readAccount(name string, entries map[string]any) (account plan.Account, at string, err error) {
	account.Name, at = name, "accounts."+name
	fields := map[string]*string{"username": &account.Username, "password": &account.Password}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		text, isText := entries[key].(string)
		switch {
		case fields[key] == nil:
			return account, at + "." + key, fmt.Errorf("the account %q has %q, but an account has only username and password (an email address is a username too)", name, key)
		case !isText:
			return account, at + "." + key, fmt.Errorf("%s.%s must be %s", at, key, textKind)
		case shellVariable.MatchString(text):
			return account, at + "." + key, fmt.Errorf("%s.%s needs braces to name a secret: write ${NAME}, and set NAME in .env", at, key)
		}
		*fields[key] = text
	}
	switch {
	case entries["username"] == nil:
		return account, at, fmt.Errorf(`the account %q has no username: add username = "ann", or username = "" if the app asks for none`, name)
	case account.Password == "":
		return account, at, fmt.Errorf(`the account %q has no password: add password = "${NAME}", and set NAME in .env`, name)
	}
	return account, "", nil
}

func (s *Settings) setAccount(account plan.Account, source string) {
	if old := slices.IndexFunc(s.Accounts, sameName(account.Name)); old >= 0 {
		delete(s.chosen, "accounts."+s.Accounts[old].Name+".username")
		delete(s.chosen, "accounts."+s.Accounts[old].Name+".password")
		s.Accounts = slices.Delete(s.Accounts, old, old+1)
	}
	s.Accounts = append(s.Accounts, account)
	slices.SortFunc(s.Accounts, func(a, b plan.Account) int { return strings.Compare(a.Name, b.Name) })
	for field, value := range map[string]string{"username": account.Username, "password": shownPassword(account.Password)} {
		key := "accounts." + account.Name + "." + field
		s.chosen[key] = Choice{key, value, source}
	}
}

// shownPassword returns what darn config shows for a password: ${NAME} as it is, and otherwise a placeholder.
func shownPassword(template string) string {
	if parts := plan.Parts(template); len(parts) == 1 && parts[0].Kind == plan.Secret {
		return template
	}
	return "<password>"
}
