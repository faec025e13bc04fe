package intents

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/vars"
)

// The two values of an account, as plan.Intent.Sort names them.
const (
	username = "username"
	password = "password"
)

// wrongPassword is well formed, and differs from the {unique.password} that a scenario signs up with.
const wrongPassword = "{unique.password.2}"

var notInName = regexp.MustCompile(`[^A-Z0-9]+`)

// credential returns the action that types an account's username or password. The action names the account, so that a
// replay uses whatever darn.toml says then. A password that darn.toml spells out is replaced by a placeholder such as
// ${ACCOUNT_ADMIN_PASSWORD}, which keeps it out of the plan. Only an export needs that to be set.
func credential(account plan.Account, sort string) plan.Action {
	action := plan.Action{Verb: plan.Type, Value: account.Username}
	if sort == password {
		action.Value = account.Password
	}
	if account.Name == "" {
		return action
	}
	action.Intent = &plan.Intent{Account: account.Name, Sort: sort}
	if parts := plan.Parts(action.Value); sort == password && (len(parts) != 1 || vars.IsLiteral(action.Value)) {
		action.Value = "${" + notInName.ReplaceAllString(strings.ToUpper("account "+account.Name+" password"), "_") + "}"
	}
	return action
}

// account returns the account with a name. If darn.toml has none, and the name is empty or like "the new account", it
// returns the one that the scenario has registered.
func (w *Worker) account(name string) (plan.Account, bool) {
	if account, ok := w.Accounts.Find(name); ok {
		return account, true
	}
	if name != "" && !mentions(name, "new", "same", "registered", "created") {
		return plan.Account{}, false
	}
	for _, earlier := range slices.Backward(w.Earlier) {
		if earlier.Aim().Goal != plan.Register {
			continue
		}
		for _, id := range []string{"{unique.username}", "{unique.email}"} {
			if slices.ContainsFunc(earlier.Fields, func(a plan.Action) bool { return a.Value == id }) {
				return plan.Account{Username: id, Password: "{unique.password}"}, true
			}
		}
	}
	return plan.Account{}, false
}

func noAccount(name string) error {
	failure := fault.New(plan.CauseInput, "there is no account to log in with")
	if name != "" {
		failure = fault.New(plan.CauseInput, "there is no account called %q, or with that username", name)
	} else {
		name = plan.DefaultAccount
	}
	failure.Hint = "Add one to darn.toml: [accounts." + strings.Join(strings.Fields(name), "_") + `], and below it username = "…" and password = "${PASSWORD}".`
	return failure
}
