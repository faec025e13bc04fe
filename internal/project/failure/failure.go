// Package failure tells what kind of error a Selenium or Playwright suite failed with, from its text alone.
package failure

import (
	"regexp"
	"strings"
)

// Remedy is what can be done about a kind of failure.
type Remedy int

// The remedies.
const (
	// None means that the app or the test's meaning is at fault, which no edit may hide.
	None Remedy = iota
	// Edit means that a wait, a fresh look-up, an import or a constant may be missing.
	Edit
	// Environment means that the browser or its driver failed.
	Environment
	// Blocked means a CAPTCHA or bot wall.
	Blocked
)

// Kind is a class of failure.
type Kind struct {
	Name     string `json:"kind"`
	Severity string `json:"severity"`
	Cause    string `json:"cause"`
	Fix      string `json:"fix"`
	Remedy   Remedy `json:"-"`
	// Line is the line of the text that showed it.
	Line string `json:"line"`

	pattern *regexp.Regexp
}

// The names that callers act on.
const (
	NoSuchElement = "no such element"
	Timeout       = "timeout"
)

func kind(name, severity, pattern string, remedy Remedy, cause, fix string) Kind {
	return Kind{Name: name, Severity: severity, Cause: cause, Fix: fix, Remedy: remedy, pattern: regexp.MustCompile("(?i)" + pattern)}
}

// kinds is in order of precedence: a line that matches several is of the first.
var kinds = []Kind{
	kind("import", "high", `ImportError|ModuleNotFoundError|Cannot find module`, Edit,
		"A module or name cannot be imported.", "Correct the import, or install the package."),
	kind("syntax", "high", `SyntaxError|IndentationError|COMPILATION ERROR`, None,
		"The code does not compile.", "Correct it, then heal again."),
	kind("missing name", "high", `NameError|AttributeError: (?:type object|'\w+' object|module)`, Edit,
		"The code uses a constant or name that is not defined.", "Define it in the page object, or import it."),
	kind("fixture", "high", `fixture '\w+' not found`, None,
		"A fixture is not defined.", "Define it in conftest.py, or install the plugin that has it."),
	kind("no browser", "high", `NoSuchDriver|session not created|SessionNotCreated|unexpectedly exited|Executable doesn't exist`, Environment,
		"The browser or its driver did not start.", "Run `darn doctor`."),
	kind("unreachable", "high", `net::ERR_(?:CONNECTION|NAME_NOT|ADDRESS|INTERNET)`, Environment,
		"The browser cannot reach the app.", "Start the app, or correct its URL."),
	kind("invalid session", "high", `invalid session id|InvalidSessionId|NoSuchSession`, Environment,
		"The browser was closed or crashed.", "Do not use a driver after quit(), and check the machine's memory."),
	kind("invalid selector", "high", `invalid selector|InvalidSelector`, None,
		"A locator is not valid CSS or XPath.", "Correct its syntax."),
	kind(NoSuchElement, "high", `no such element|NoSuchElement|Unable to locate element|with locator '.*' not found`, Edit,
		"A locator found nothing.", "If the element comes late, wait for it. If it is gone, the app has changed."),
	kind("captcha", "high", `(?:\b|re|h)captcha\b|verify (?:that )?you are (?:a )?human|not a robot|challenges\.cloudflare`, Blocked,
		"A CAPTCHA or bot wall stops the flow.", "Turn it off where the tests run. darn never works around one."),
	kind("stale element", "high", `stale element reference|StaleElementReference`, Edit,
		"The page replaced an element after it was found.", "Find it again just before it is used."),
	kind("not interactable", "medium", `element not interactable|ElementNotInteractable`, Edit,
		"The element is hidden, or not ready for input.", "Wait until it is clickable."),
	kind("click intercepted", "medium", `element click intercepted|ElementClickIntercepted`, Edit,
		"Another element covers the target.", "Wait for the cover to go. If it stays, users cannot click either."),
	kind("out of bounds", "low", `move target out of bounds|MoveTargetOutOfBounds`, None,
		"The pointer was sent outside the window.", "Scroll to the element, or use a larger window."),
	kind("no alert", "low", `no (?:such )?alert|NoAlertPresent`, Edit,
		"No dialog was open.", "Wait for the dialog before switching to it."),
	kind("unexpected alert", "medium", `unexpected alert|UnexpectedAlert|UnhandledAlert`, None,
		"A dialog opened that the test does not expect.", "If the app is right to show it, answer it in the test."),
	kind("assertion", "high", `AssertionError|AssertionFailedError|Error: expect\(|ComparisonFailure|^(?:E +)?assert |^(?:E +)?Failed: `, None,
		"A check failed.", "The app does not do what the test expects. Healing never changes that."),
	kind("implicit wait", "medium", `implicit wait`, None,
		"Implicit and explicit waits are mixed.", "Set the implicit wait to zero, and wait explicitly."),
	kind(Timeout, "medium", `Timeout(?:Exception|Error)|timed out|timeout (?:of )?\d+ms exceeded`, Edit,
		"A wait ran out.", "If the app is only slow, wait longer. The condition itself must stay."),
}

var (
	neverArrived = kind("url never reached", "high", `wait_for_url|url_(?:contains|to_be|matches|changes)`, None,
		"The page never reached the address that the test waits for.", "Look at what the page says: the step before probably failed.")
	// errorLine tells an error from the source lines and test names that tracebacks quote.
	errorLine = regexp.MustCompile(`^E  |^(?:\[ERROR\] |Caused by: |\s*)[\w.]*(?:Exception|Error|Failure)\b[^(]*?:|^\[ERROR\] |^FAILURE_(?:PAGE_TEXT|ERRORS):|with locator '.*' not found`)
	colour    = regexp.MustCompile(`\x1b\[[\d;]*m`)
)

// Classify lists the kinds of error in a suite's output, each once, in the order in which they appear.
func Classify(output string) []Kind {
	var found []Kind
	seen := map[string]bool{}
	for line := range strings.Lines(colour.ReplaceAllString(output, "")) {
		if !errorLine.MatchString(line) {
			continue
		}
		for _, k := range kinds {
			// FAILURE_ lines quote the page's text. That can show a bot wall, but is not an error of the suite.
			if !k.pattern.MatchString(line) || strings.HasPrefix(line, "FAILURE_") && k.Remedy != Blocked {
				continue
			}
			if k.Name == Timeout && neverArrived.pattern.MatchString(output) {
				k = neverArrived
			}
			if k.Line = strings.TrimSpace(strings.TrimPrefix(line, "E ")); !seen[k.Name] {
				found, seen[k.Name] = append(found, k), true
			}
			break
		}
	}
	return found
}
