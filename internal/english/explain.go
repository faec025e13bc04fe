package english

import (
	"fmt"

	"github.com/darn/darn/internal/plan"
)

// Explain says in plain words what each action does. For an intent, it names the
// evidence that darn will look for.
func Explain(actions []plan.Action) []string {
	all := make([]string, len(actions))
	for i, action := range actions {
		all[i] = writer{}.step(action)
		if sought := evidence(action); sought != "" {
			all[i] += " (" + sought + ")"
		}
	}
	return all
}

func evidence(a plan.Action) string {
	aim := a.Aim()
	switch a.Verb {
	case plan.GoTo:
		return "by the link of that name, unless its title, main heading, current navigation item or path shows that it is open"
	case plan.LogIn:
		return loginEvidence(a)
	case plan.ActAs:
		return "in that person's own browser context, logged in at first if darn.toml has the account"
	case plan.Mock, plan.Delay:
		return "the scenario fails if the page makes no such request"
	case plan.LogOut:
		return "by the control that logs out, in the account menu if need be"
	case plan.Achieve:
		return goalEvidence(aim)
	case plan.Provide:
		if aim.Fit == plan.Fitting && oneOf(aim.Sort, "username", "email", "password") {
			return "the default account's on a login form, and a made-up one elsewhere"
		}
		return "a made-up value or, in a dropdown or a list of suggestions, one of its options"
	case plan.FillForm:
		return "with made-up values; what earlier steps typed stays"
	case plan.TestPage:
		return "that it loads and that its form rejects empty input; on a login page, that a wrong password is rejected and the default account gets in"
	case plan.Verify:
		return checkEvidence(a)
	}
	return ""
}

func loginEvidence(a plan.Action) string {
	text := "on the login form, with the " + pick(a.Value == "", "default account", "account of that name") + " in darn.toml"
	switch {
	case a.Target != nil:
		return fmt.Sprintf("%s; only a click on %s if credentials were just typed or there is no account", text, a.Target)
	case a.Aim().Fit == plan.Wrong:
		return text + ", but a wrong password"
	}
	return text + pick(a.Aim().Try, "", "; the form must go, with no error")
}

func goalEvidence(aim plan.Intent) string {
	switch aim.Goal {
	case plan.Add:
		return pick(aim.Place == "", "by the field that adds such things", "by the control in its row or card that adds it there")
	case plan.Remove:
		return "by the remove or delete control in its row or card"
	case plan.Sort:
		return "by the sort option or column heading for that"
	case plan.Filter:
		return "by the checkbox, option or link of that name"
	case plan.Register:
		return "by the sign-up form, with made-up values"
	case plan.CheckOut:
		return "from the cart through each page of the checkout, with made-up values"
	}
	return fmt.Sprintf("by the control labelled %s, or a synonym", quote(capitalise(aim.Way)))
}

func checkEvidence(a plan.Action) string {
	if a.API != nil {
		return ""
	}
	switch c := a.Check; {
	case c.Of == plan.OfPage:
		return "by its title, main heading, current navigation item or path; a link to it is not enough"
	case c.Of == plan.OfOutcome && a.Value == plan.Succeeded:
		return "after the last action, a new message or page says so, and there is no error or refused request"
	case c.Of == plan.OfOutcome:
		return "after the last action, an error shows or a field is marked invalid"
	case c.Of == plan.OfError:
		return "an error message with some text in it" + pick(a.Target == nil, "", ", at that field")
	case c.Of == plan.OfContent:
		return fmt.Sprintf("a value with that label, or a list of one or more such things; the words %s alone are not enough", quote(a.Value))
	case c.Of == plan.OfOnly:
		return "the list has an entry for each name, and no others"
	case c.Of == plan.OfSession:
		return pick(c.Not, "a login form or a control that logs in shows", "no login form or error shows, and there is a way to log out or the page changed")
	case c.Of == plan.OfLoad:
		return "it has content, and is no error page"
	case oneOf(c.Op, plan.Rises, plan.Falls, plan.Changes):
		return "compared with just before the last action"
	case c.Each && !oneOf(c.Op, plan.Ascending, plan.Descending):
		return "there must be at least one"
	}
	return ""
}
