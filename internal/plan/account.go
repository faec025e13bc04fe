package plan

import "strings"

// DefaultAccount names the account that "Log in" and "valid credentials" mean.
const DefaultAccount = "default"

// Account is someone who can log in to the app. Username and Password are
// templates, and whatever Password comes to is a secret.
type Account struct {
	Name string
	// Username is empty for an app that asks for a password alone.
	Username string
	Password string
}

// Accounts are those of darn.toml, in the order of their names.
type Accounts []Account

// Find returns the account with a name or, failing that, with that username,
// whatever its letter case. In a name, a space, "_" and "-" are alike. The empty
// name means the default account, or the only one.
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

// Credential returns the template that an action types, if that is the username or password of one of the accounts.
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
