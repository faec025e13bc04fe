package plan

import (
	"cmp"
	"strings"
)

// An intent step says what the tester is after and leaves the controls to darn:
// `Add "Mug" to the cart`. The first run works it out on the live page, as explicit
// actions and checks, and writes those to Grounding.Fields. The plan keeps them, the
// run prints them, and a replay performs them and nothing else. Where the page
// gives no evidence for an intent, its step fails and says what darn looked for.
//
// Each comment names the fields of Action that the verb reads. Intent is nil
// where it would be empty, so read it through Action.Aim.
const (
	// GoTo reaches the page called Target.Name, and ends with a check that it is that page.
	// If the page is open already, it only checks. Otherwise it follows the one link, tab or
	// menu item that has the name or a synonym, or else a usual path such as /login. It never
	// submits a form. With no page open yet, it starts from the app's home page. The name
	// may begin or end with the site's own name, and that name alone means the home page.
	GoTo Verb = "go_to"
	// LogIn reaches the login form, logs in with the account Value ("" is the default one) and
	// checks that it worked, unless Intent.Try is set. If Intent.Fit is Wrong, it types a wrong
	// password and does not check. Target is set on a bare "Log in": if the scenario has typed
	// credentials itself, or no account is set up, LogIn only clicks that control.
	LogIn Verb = "log_in"
	// LogOut clicks the control that logs out, and first opens the account menu if that hides
	// it. Target holds the tester's words for it, such as "Sign out"; a synonym will do.
	LogOut Verb = "log_out"
	// Achieve reaches Intent.Goal with the controls that the page has for it.
	Achieve Verb = "achieve"
	// Provide fills Target with a value that the step describes but does not give, such as "an invalid email". Intent
	// holds the description. Target may be a field, a dropdown or a group of options, and nil is the focused field.
	Provide Verb = "provide"
	// TestPage goes to the page called Target.Name (nil is the open page) and tries what it
	// offers: that it loads, that its form rejects empty input and, on a login page, that a
	// wrong password is rejected and that the default account, if there is one, gets in.
	TestPage Verb = "test_page"
	// Translate holds in Value a clause that the grammar cannot read. A model turns it into actions, once.
	// Intent.Expected is true if the clause is a check.
	Translate Verb = "translate"
)

// Unfold and Fold expand and collapse Target. They are not intents. They click it unless it is already in that state,
// and then confirm that it is.
const (
	Unfold Verb = "expand"   // Target
	Fold   Verb = "collapse" // Target
)

// Goal is a common task, such as adding to a cart, that most apps offer in much the same way.
type Goal string

// The goals of Achieve. Where a goal acts on an item, Target names it by its text ("Mug"), or by a noun and perhaps a
// position ("the first book"). With a noun alone, the first that fits is used. Action.Many asks for several.
const (
	// Add puts Target into Intent.Place ("cart", "wishlist") with the control for that in the
	// thing's row or card, or on its own page. With no Place, the thing is a new one: Target.Name
	// is typed into the field that adds such things.
	Add Goal = "add"
	// Remove uses the remove or delete control of Target, in Intent.Place if that is given.
	// Target is nil in "remove one": any of the things that the scenario added.
	Remove Goal = "remove"
	// Sort orders a list by Intent.By ("price"; empty in "sort A to Z") in Intent.Direction.
	Sort Goal = "sort"
	// Filter narrows a list to Value, under the heading or control Intent.By if that is given.
	Filter Goal = "filter"
	// Register reaches the sign-up form, fills it with generated values and submits it.
	Register Goal = "register"
	// CheckOut goes from the cart through each page of a checkout, with generated values.
	// Intent.Way is "guest" to go without an account.
	CheckOut Goal = "check_out"
	// Use works the control whose label is Intent.Way, or a synonym. Way is the step's own verb
	// with any words that belong to it: "edit", "approve", "mark as read", "accept cookies".
	// The control is in the row or card of Target where that names one thing. Where Target
	// is a bare noun ("complete the order"), the noun may be part of the label ("Place order").
	Use Goal = "use"
	// FindEmpty checks that Intent.Place is empty, as a precondition of the next check in its step: "the checkout
	// button is disabled when the cart is empty". It first opens the cart, unless that button is already visible.
	FindEmpty Goal = "find_empty"
)

// Intent holds the arguments of an intent step. Its strings are templates.
type Intent struct {
	Goal  Goal   `json:"goal,omitempty"`
	Place string `json:"place,omitempty"`
	By    string `json:"by,omitempty"`
	Way   string `json:"way,omitempty"`
	// Direction is empty where the step leaves it to the page.
	Direction Direction `json:"direction,omitempty"`
	// Try is true where the step only attempts it, and later steps judge the result.
	Try bool `json:"try,omitempty"`
	// Expected is true for a Translate whose clause is a check.
	Expected bool `json:"expected,omitempty"`

	// Sort is the kind of value that Provide makes: one of UniqueSorts, one of the Sort
	// constants, or empty for whatever suits the field. On a login form, a valid username,
	// email or password comes from the default account and is never made up.
	Sort string `json:"sort,omitempty"`
	// Fit says whether the value should be valid. It applies to Provide, FillForm and LogIn. It is also set on a Type
	// in Grounding.Fields whose value is meant to be invalid, so that the field is allowed to change what was typed.
	Fit Fit `json:"fit,omitempty"`
	// Length is how many characters Provide types, if the step says.
	Length int `json:"length,omitempty"`

	// Account is set on a Type in Grounding.Fields that types an account's username or password (Sort says which). A
	// replay reads the value from the settings.
	Account string `json:"account,omitempty"`

	// Only limits FillForm to some fields, and Except lists fields to skip. FillForm always skips the fields that an
	// earlier step of the scenario typed into or cleared.
	Only   FieldSet `json:"only,omitempty"`
	Except []Target `json:"except,omitempty"`
}

// Direction is the way that Sort orders things.
type Direction string

// The directions. Dates rise from the oldest.
const (
	Rising  Direction = "ascending"
	Falling Direction = "descending"
)

// Fit says whether a generated value should be accepted by its field.
type Fit string

// The values of Fit.
const (
	// Fitting keeps to the field's rules.
	Fitting Fit = ""
	// Unfit breaks them: an email with no "@", letters for a number, a date that does not exist.
	Unfit Fit = "invalid"
	// Wrong is well formed but not the right one: a wrong password, an email that has no account.
	Wrong Fit = "wrong"
	// TooLong and TooShort miss the field's own limit, or any likely one if it states none.
	TooLong  Fit = "too_long"
	TooShort Fit = "too_short"
)

// The sorts of value that Provide makes, besides UniqueSorts.
const (
	SortLetters  = "letters"
	SortDigits   = "digits"
	SortSymbols  = "symbols"
	SortSpaces   = "spaces"
	SortNegative = "negative_number"
	SortDecimal  = "decimal_number"
	SortDate     = "date"
	SortURL      = "url"
)

// FieldSet is the part of a form that FillForm fills. Empty is all of it.
type FieldSet string

// The sets of fields.
const (
	RequiredFields FieldSet = "required"
	// EmptyFields are those that have no value yet.
	EmptyFields FieldSet = "empty"
)

// All is the Action.Many that means every match, of which there must be at least one.
const All = -1

// MaxRounds is how often an action with Until is done before its step fails.
const MaxRounds = 50

// The subjects of checks that darn decides from the page as a whole. None records an element.
const (
	// OfContent uses Exists, and is never negated. Value is the tester's word for a sort of
	// content, such as "booking reference", "price" or "recipes". It is never searched for as
	// text, and a heading or label with no value does not count. The evidence is a value that is
	// labelled so or is plainly of that sort or, for a plural, a list or table of one or more
	// things that is not navigation. Target, if set, is where to look.
	OfContent Subject = "content"
	// OfSession uses Exists. Someone is logged in when no login form shows, no error does,
	// and there is a way to log out or an account menu, or the page changed with the login.
	// Negated, it needs a login form or a control that logs in.
	OfSession Subject = "session"
	// OfLoad uses Exists: the page has loaded, has content, and is not an error page.
	OfLoad Subject = "load"
)

// These comparisons hold between two readings: what the check reads now, and what it read just before the scenario's
// last action that was not a check. They apply to OfText, OfCount and OfURL. For Rises and Falls, Value is the
// amount, or empty for any amount. Changes with Not means "stays the same".
const (
	Rises   Op = "rises"
	Falls   Op = "falls"
	Changes Op = "changes"
)

// Aim returns the action's Intent, which is empty if it has none.
func (a Action) Aim() Intent {
	if a.Intent == nil {
		return Intent{}
	}
	return *a.Intent
}

// IsIntent reports whether the runner must work the action out on the live page, as explicit
// actions in Grounding.Fields.
func (a Action) IsIntent() bool {
	switch a.Verb {
	case GoTo, LogIn, LogOut, Achieve, Provide, TestPage, FillForm, Translate:
		return true
	}
	return a.Verb != Verify && (a.Many != 0 || len(a.Or) > 0)
}

// Explicit returns the actions that replay performs: the Fields of an intent, and otherwise the action itself.
func (a Action) Explicit() []Action {
	if a.IsIntent() {
		return a.Fields
	}
	return []Action{a}
}

// mapped returns a copy in which change has rewritten every template. It returns nil for nil.
func (i *Intent) mapped(change func(string) string) *Intent {
	if i == nil {
		return nil
	}
	out := *i
	out.Place, out.By, out.Way, out.Except = change(i.Place), change(i.By), change(i.Way), nil
	for _, target := range i.Except {
		out.Except = append(out.Except, target.Map(change))
	}
	return &out
}

// mapInner rewrites the templates of the actions that an action holds, and of its Intent.
func mapInner(a Action, change func(string) string) Action {
	others := a.Or
	a.Intent, a.Check, a.World, a.Or = a.Intent.mapped(change), a.Check.Map(change), a.World.mapped(change), nil
	for _, other := range others {
		a.Or = append(a.Or, other.Map(change))
	}
	if a.Until != nil {
		a.Until = new(a.Until.Map(change))
	}
	if a.If != nil && a.If.Claim != nil {
		condition := *a.If
		condition.Claim = new(condition.Claim.Map(change))
		a.If = &condition
	}
	return a
}

// legacyForm converts an action to the form in which older plans stored it, such as Click for Unfold. Steps are
// compared in this form, so that those plans keep their recorded elements.
func legacyForm(a Action) Action {
	switch a.Verb {
	case Unfold, Fold, GoTo, LogIn, LogOut:
		a.Verb = Click
	case Provide:
		a.Verb = Type
	case Verify:
		return legacyCheck(a)
	}
	return a
}

// legacyCheck is legacyForm for checks. None of the checks that it changes needs a recorded element.
func legacyCheck(a Action) Action {
	t, c := a.Target, a.Check
	switch {
	case c == nil:
	case a.API != nil:
		a.Check = nil
	case c.Of == OfPosition && a.To != nil:
		placed := *t
		placed.Scope = &Scope{Relation: Relation(a.Value), Target: *a.To}
		a.Target, a.To, a.Check = &placed, nil, &Check{Of: OfState, Op: Equals, Not: c.Not}
	case t == nil && c.Of == OfError, (c.Of == OfState || c.Of == OfCount) && t != nil && isAnyError(*t):
		a.Target, a.Check = nil, &Check{Of: OfError}
	}
	return a
}

func isAnyError(t Target) bool {
	return t.Kind == KindMessage && !t.Quoted && t.Scope == nil && strings.EqualFold(cmp.Or(t.Name, t.Noun), "error")
}
