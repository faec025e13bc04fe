package plan

import (
	"slices"
	"strings"
)

// Cast keeps track of the people in a scenario that has several, as in `As admin: click "Approve"`. Each person has a
// browser context and a number. Number 0 is the one that the scenario begins as.
type Cast struct {
	Accounts Accounts
	// Current is the number of the person who is acting.
	Current int
	// names holds each person's key, or "" while it is unknown. begun is true once any action has used a page.
	names []string
	begun bool
}

// key normalises a person's name, so that an account's name and its username give the same key.
func (c *Cast) key(name string) string {
	if account, ok := c.Accounts.Find(name); ok {
		name = account.Name
	}
	return strings.ToLower(spaced.Replace(name))
}

// Note must be called after each action. When a person who has no name yet logs in with an
// account, they take its name.
func (c *Cast) Note(action Action) {
	if c.names == nil {
		c.names = []string{""}
	}
	c.begun = c.begun || action.NeedsPage() && !action.SetsScene()
	_, isAccount := c.Accounts.Find(action.Value)
	typesUsername := action.Verb == Type && action.Value != "" && isAccount && action.Target != nil && action.Target.Kind == KindUsername
	if c.names[c.Current] == "" && (action.Verb == LogIn && !action.Aim().Try || typesUsername) {
		c.names[c.Current] = c.key(action.Value)
	}
}

// Turn switches to the named person, and reports whether this is their first turn. If no page has been used yet, the
// first person to be named becomes number 0.
func (c *Cast) Turn(name string) (isNew bool) {
	c.Note(Action{Verb: ActAs})
	at := slices.Index(c.names, c.key(name))
	switch {
	case name == FirstPerson:
		at = 0
	case at >= 0:
	case !c.begun && c.names[0] == "":
		at, isNew, c.names[0] = 0, true, c.key(name)
	default:
		at, isNew, c.names = len(c.names), true, append(c.names, c.key(name))
	}
	c.Current = at
	return isNew
}

// Account returns the current person's account, if they have one.
func (c *Cast) Account() (Account, bool) {
	if c.names == nil || c.names[c.Current] == "" {
		return Account{}, false
	}
	return c.Accounts.Find(c.names[c.Current])
}

// LogsInItself reports whether the later actions log the current person in, so that darn need
// not. Typing a password does not prove that, since it may be for a user whom they create: it
// must be the account's own, or follow its username.
func (c *Cast) LogsInItself(later []Action) bool {
	account, _ := c.Account()
	own, named := true, false
	for _, action := range later {
		switch {
		case action.Verb == ActAs:
			own = c.key(action.Value) == c.names[c.Current]
		case !own:
		case action.Verb == LogOut || action.Verb == ClearCookies:
			return false
		case action.Verb == LogIn, action.Verb == Provide && action.Aim().Sort == "password":
			return true
		case typesPassword(action) && (named || action.Value == account.Password):
			return true
		default:
			named = named || action.Verb == Type && strings.EqualFold(action.Value, account.Username)
		}
	}
	return false
}

// Name returns the current person's key, or FirstPerson for number 0.
func (c *Cast) Name() string {
	if c.Current == 0 {
		return FirstPerson
	}
	return c.names[c.Current]
}
