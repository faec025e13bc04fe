package plan

import "strings"

// Rule is a named group of a scenario's steps. Its guards are the checks before its first action, and the rest is its
// body. The steps themselves are in Scenario.Steps, where each names its rule.
type Rule struct {
	Name string
	// Parents must all have passed for the rule to run.
	Parents []string
	// Retries is how many times to retry after a guard fails. A retry waits RetryDelayMS,
	// performs the body, and checks the guards again.
	Retries, RetryDelayMS int
	// Abort stops the whole spec when a guard fails.
	Abort bool
	// TimeoutMS is how long each check waits, and also the time after which no further step of the rule may begin.
	TimeoutMS int
	// Patient gives the checks that are not guards three times the step timeout.
	Patient bool
	// Interrupts replace the scenario's if OwnInterrupts is set.
	Interrupts    []Target
	OwnInterrupts bool
	// ShotOnEnter asks for a screenshot before the first step.
	ShotOnEnter bool
	// Author is a file to which the steps that the rule explored are written, as a Robot suite.
	Author string
}

// The verbs that rules and Robot suites add.
const (
	Emit      Verb = "emit"        // Value: the record's name; Emissions: its fields
	AddParams Verb = "add_params"  // Value: a query to merge into the current URL
	PickDate  Verb = "select_date" // Value: an ISO date; Calendar
	Script    Verb = "js"          // Value: JavaScript for the page
	Shell     Verb = "shell"       // Value: a command
)

// The subjects that rules and Robot suites add.
const (
	OfHeaders     Subject = "headers" // the column headings of Target, joined by |
	OfShellExit   Subject = "shell_exit"
	OfShellOutput Subject = "shell_stdout"
	OfShellErrors Subject = "shell_stderr"
)

// The comparisons that rules and Robot suites add.
const (
	Includes Op = "includes" // anywhere, even inside a word
	HasWord  Op = "has_word" // as one of a list that spaces separate, such as classes
)

// Attached is the state of an element that is in the document, seen or not.
const Attached = "attached"

// The variables that every scenario has.
const (
	// BaseURL is the app's URL, without a final slash.
	BaseURL = "BASE_URL"
	// APIBaseURL and APIAuthorization come from AITESTER_API_BASE_URL and AITESTER_API_TOKEN.
	APIBaseURL       = "aitester.api"
	APIAuthorization = "aitester.authorization"
)

// Dialect is the prefix of a Target.Selector that is written in Playwright's selector syntax.
const Dialect = "selector="

// InDialect reports whether the target is a selector in Playwright's dialect.
func (t *Target) InDialect() bool { return t != nil && strings.HasPrefix(t.Selector, Dialect) }

// Emission is one field of an emitted record. All but Name and Source are templates.
type Emission struct {
	Name string
	// Source says what to record. With text, attr, count, html, value, class, is_visible,
	// is_enabled or is_checked, it is read from the element of Selector. With js it is the
	// result of the script in Value, and with given it is Value itself.
	Source                     string
	Selector, Attribute, Value string
}

// Calendar says how to page through a date picker. Its selectors may be empty.
type Calendar struct {
	Forward, Heading string
	MaxClicks        int
}

// Checks reports whether a step ends in a check and changes nothing on the way.
func (s Step) Checks() bool {
	checks := false
	for _, a := range s.Actions {
		checks = a.Verb == Verify || a.Verb == Judge
		if !checks && a.Verb != Remember && a.Verb != SetHeader && (a.Verb != Send || !a.API.Request.Safe()) {
			return false
		}
	}
	return checks
}

// MapStrings returns a copy of a JSON value in which change has rewritten every string.
func MapStrings(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		out := make([]any, len(value))
		for i, item := range value {
			out[i] = MapStrings(item, change)
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(value))
		for key, item := range value {
			out[change(key)] = MapStrings(item, change)
		}
		return out
	}
	return value
}

// Walk holds the details of RuleEntered and the events after it, for the rule logs. Each kind
// of event sets only the fields that it needs.
type Walk struct {
	// Suite is the spec's title, and Scenario the name that logs know the scenario by.
	Suite, Scenario, Rule  string
	Parents, ParentsPassed []string
	// Keyword is the step's own name for what it does, if it has one.
	Keyword string
	Verb    Verb
	Check   *Check
	Target  string
	// Guard is true of a check that comes before its rule's first action.
	Guard, OK          bool
	Expected, Observed string
	DurationMS         int64
	Attempt            int
	// FailureKind and Step describe a rule that failed. Reason is why it failed, or why it is retried.
	FailureKind, Step, Reason string
	// Name, URL and Data are those of an emitted record.
	Name, URL string
	Data      map[string]any
}
