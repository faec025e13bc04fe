package plan

import (
	"slices"
	"strings"
)

// Cast tells the people of a scenario apart, as its actions go by. Each has a browser context,
// and a number: 0 is the one that the scenario begins in.
type Cast struct {
	Accounts Accounts
	// Current is whose turn it is.
	Current int
	// names holds what each is called, and begun whether the first has been on a page.
	names []string
	begun bool
}

// key is the same for each way to name one person.
func (c *Cast) key(name string) string {
	if account, ok := c.Accounts.Find(name); ok {
		name = account.Name
	}
	return strings.ToLower(spaced.Replace(name))
}

// Note follows an action that was done. Whoever logs in as someone is that person from then on, unless they have a name already.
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

// Turn gives the turn to the person of a name, and reports whether they have not had one.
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

// Account returns the account of whoever has the turn, if they have one.
func (c *Cast) Account() (Account, bool) {
	if c.names == nil || c.names[c.Current] == "" {
		return Account{}, false
	}
	return c.Accounts.Find(c.names[c.Current])
}

// LogsInItself reports whether the person who has just had their first turn logs in, in the actions that follow.
// A password alone does not show that: it may be for a user whom they create.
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

// Name is the one name of whoever has the turn.
func (c *Cast) Name() string {
	if c.Current == 0 {
		return FirstPerson
	}
	return c.names[c.Current]
}
