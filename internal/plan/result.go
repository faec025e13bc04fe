package plan

// Status is how a test or step ended.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Healed  Status = "healed"
	Flaky   Status = "flaky"
	Skipped Status = "skipped"
	Failed  Status = "failed"
	Blocked Status = "blocked"
)

// Green reports whether the status counts as a pass.
func (s Status) Green() bool { return s == Passed || s == Healed || s == Flaky }

// Cause is why a test failed.
type Cause string

// The causes.
const (
	CauseApp         Cause = "app"
	CauseGone        Cause = "gone"
	CauseAmbiguous   Cause = "ambiguous"
	CauseEnvironment Cause = "environment"
	CauseBlocked     Cause = "blocked"
	// CauseInput is a fault in the spec that only running it showed, such as an
	// invalid selector or, under --frozen, a step that was never grounded.
	CauseInput Cause = "input"
)

// The exit codes.
const (
	ExitOK          = 0
	ExitFailed      = 1
	ExitUsage       = 2
	ExitEnvironment = 3
	ExitBlocked     = 4
	ExitInterrupted = 130
)

// Report is the outcome of a run, and what --json prints. It holds no secret.
type Report struct {
	Agent         string `json:"agent"`
	OverallStatus string `json:"overall_status"`
	TotalTests    int    `json:"total_tests"`
	PassedTests   int    `json:"passed_tests"`
	FailedTests   int    `json:"failed_tests"`
	HealedTests   int    `json:"healed_tests"`
	SkippedTests  int    `json:"skipped_tests"`
	ModelCalls    int    `json:"model_calls"`
	URL           string `json:"url,omitempty"`
	DurationMS    int64  `json:"duration_ms"`
	Interrupted   bool   `json:"interrupted,omitempty"`
	Tests         []Test `json:"tests"`
	ModelUse
}

// Test is the outcome of one scenario.
type Test struct {
	Name       string   `json:"name"`
	Spec       string   `json:"spec"`
	Line       int      `json:"line,omitempty"`
	Tags       []string `json:"tags,omitempty"`
	Status     Status   `json:"status"`
	Cause      Cause    `json:"cause,omitempty"`
	SkipReason string   `json:"skip_reason,omitempty"`
	URL        string   `json:"url,omitempty"`
	DurationMS int64    `json:"duration_ms"`
	Attempts   int      `json:"attempts,omitempty"`
	Warnings   []string `json:"warnings,omitempty"`
	// Example gives the values of the scenario's example row, such as: user "ann", city "Oslo".
	Example string `json:"example,omitempty"`
	// Failure is the first one; for a flaky test, that of the last failed attempt.
	Failure *Failure     `json:"failure,omitempty"`
	Results []StepResult `json:"results"`
	// StartedFrom are the steps of the earlier scenarios that this one continued from.
	StartedFrom []string `json:"started_from,omitempty"`
	// Trace is the path of the file with the page's DOM, requests and console.
	Trace string `json:"trace,omitempty"`
	// Again is the command that runs a failed scenario again.
	Again string `json:"run_again,omitempty"`
	// Edition identifies this version of the test. It changes when the steps, their values or the app's URL do.
	Edition string `json:"-"`
	// Grounded is the scenario with its new steps bound to elements, when it passed
	// and had any. Heals are not applied to it, and it is not redacted.
	Grounded *Scenario `json:"-"`
}

// StepResult is the outcome of one step.
type StepResult struct {
	Step       string `json:"step"`
	File       string `json:"file,omitempty"`
	Line       int    `json:"line"`
	Status     Status `json:"status"`
	Rule       string `json:"rule,omitempty"`
	Cleanup    bool   `json:"cleanup,omitempty"`
	Grounded   bool   `json:"grounded,omitempty"`
	DurationMS int64  `json:"duration_ms"`
	Error      string `json:"error,omitempty"`
	// Exchanges are the requests that an HTTP step made.
	Exchanges []Exchange `json:"exchanges,omitempty"`
	// Actions are the explicit actions and checks that an intent step was turned into, in English.
	Actions []string `json:"actions,omitempty"`
	// Notes tell of choices made, such as a name that matched only in part.
	Notes      []string `json:"notes,omitempty"`
	Heals      []Heal   `json:"heals,omitempty"`
	Screenshot string   `json:"screenshot,omitempty"`
	// Pictures are the step's picture checks that did not simply match.
	Pictures []Picture `json:"pictures,omitempty"`
	// Trace is the path of a picture of the page after the step, under --trace.
	Trace string `json:"trace,omitempty"`
	// ModelJudged is true for an Explore or Judge step, whose outcome a model decided.
	ModelJudged bool `json:"model_judged,omitempty"`
	// Explored are the grounded steps that the model took for an Explore step. They are not redacted.
	Explored []Step `json:"-"`
}

// Heal records that an element was found by other means than its first locator.
type Heal struct {
	Element    string   `json:"element"`
	OldLocator string   `json:"old_locator"`
	NewLocator string   `json:"new_locator"`
	OldName    string   `json:"old_name,omitempty"`
	NewName    string   `json:"new_name,omitempty"`
	Confidence float64  `json:"confidence"`
	Reasons    []string `json:"reasons"`
	// Opened are the clicks that opened the menu, tab or disclosure into which the element has moved.
	Opened []Step `json:"-"`
	// Accepted is the code by which a person chose the element after a refusal.
	Accepted string `json:"accepted,omitempty"`
	// Repair is the table entry that would replace the old one.
	Repair *Element `json:"-"`
}

// Failure is why a step failed, with the evidence.
type Failure struct {
	Cause    Cause  `json:"cause"`
	Message  string `json:"message"`
	Step     string `json:"step,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Expected string `json:"expected,omitempty"`
	Observed string `json:"observed,omitempty"`
	// Details say more of what was observed, such as each element that moved or each rule that is broken.
	Details []string `json:"details,omitempty"`
	// Doubt says what darn had to guess about the step. A failure with one is not blamed on the app.
	Doubt string `json:"doubt,omitempty"`
	// Proposal is text on the page that looks like a rewording of what was
	// expected. It is shown and never applied.
	Proposal   string   `json:"proposal,omitempty"`
	Hint       string   `json:"hint,omitempty"`
	Candidates []string `json:"candidates,omitempty"`
	// Suggestions are rewritten versions of the step, which name the likeliest candidates.
	Suggestions []string `json:"suggestions,omitempty"`
	URL         string   `json:"url,omitempty"`
	// Curl repeats the request of an HTTP step, and Response is its status and the start of its body.
	Curl     string `json:"curl,omitempty"`
	Response string `json:"response,omitempty"`
	// Messages are the errors and alerts visible on the page.
	Messages   []string `json:"messages,omitempty"`
	Requests   []string `json:"failed_requests,omitempty"`
	Console    []string `json:"console_errors,omitempty"`
	Screenshot string   `json:"screenshot,omitempty"`
	// Mark is where the element is on the screenshot.
	Mark *Mark `json:"mark,omitempty"`
	// PageText is the visible text, redacted, which is kept only for a Diagnosis.
	PageText  string     `json:"-"`
	Diagnosis *Diagnosis `json:"diagnosis,omitempty"`
}

func (f *Failure) Error() string { return f.Message }

// NewReport counts the tests.
func NewReport(tests []Test) Report {
	report := Report{Agent: "darn", OverallStatus: "PASS", TotalTests: len(tests), Tests: append([]Test{}, tests...)}
	for _, test := range tests {
		switch {
		case test.Status.Green():
			report.PassedTests++
		case test.Status == Skipped:
			report.SkippedTests++
		default:
			report.FailedTests++
			report.OverallStatus = "FAIL"
		}
		if test.Status == Healed {
			report.HealedTests++
		}
	}
	return report
}

// ExitCode is the lowest non-zero code among the tests.
func (r Report) ExitCode() int {
	if r.Interrupted {
		return ExitInterrupted
	}
	lowest := ExitOK
	for _, test := range r.Tests {
		if code := test.exitCode(); code != ExitOK && (lowest == ExitOK || code < lowest) {
			lowest = code
		}
	}
	return lowest
}

func (t Test) exitCode() int {
	switch {
	case t.Status == Blocked:
		return ExitBlocked
	case t.Status != Failed:
		return ExitOK
	case t.Cause == CauseEnvironment:
		return ExitEnvironment
	case t.Cause == CauseInput:
		return ExitUsage
	}
	return ExitFailed
}

// Heals lists the heals of all the test's steps.
func (t Test) Heals() []Heal {
	var all []Heal
	for _, step := range t.Results {
		all = append(all, step.Heals...)
	}
	return all
}
