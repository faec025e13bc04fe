package plan

import "strings"

// DefaultAccount names the account that "Log in" and "valid credentials" mean.
const DefaultAccount = "default"

// Account is someone who can log in to the app. Username and Password are templates, and the
// expanded Password is a secret.
type Account struct {
	Name string
	// Username is empty for an app that asks for a password alone.
	Username string
	Password string
}

// Accounts are those of darn.toml, in the order of their names.
type Accounts []Account

// Find looks an account up by its name or, failing that, by its username. Letter case is ignored, and in a name a
// space, "_" and "-" count as the same. The empty name means the only account, or else the default one.
func (all Accounts) Find(name string) (Account, bool) {
	if name == "" {
		if len(all) == 1 {
			return all[0], true
		}
		name = DefaultAccount
	}
	for _, account := range all {
		if strings.EqualFold(spaced.Replace(account.Name), spaced.Replace(name)) {
			return account, true
		}
	}
	for _, account := range all {
		if strings.EqualFold(account.Username, name) {
			return account, true
		}
	}
	return Account{}, false
}

// Credential returns the username or password that an action types, as a template, if the
// action takes it from an account.
func (all Accounts) Credential(action Action) (template string, ok bool) {
	if action.Aim().Account == "" {
		return "", false
	}
	account, ok := all.Find(action.Aim().Account)
	if action.Aim().Sort == "password" {
		return account.Password, ok
	}
	return account.Username, ok
}

var spaced = strings.NewReplacer("_", " ", "-", " ")
