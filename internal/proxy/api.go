// Package proxy heals the locators of a user's own Selenium or Playwright suite. It stands between the suite and its
// browser: as a WebDriver endpoint for Selenium, and through hooks in the suite's processes for Playwright.
//
// On a green run, one in which the suite passes, the proxy records the element that each locator found, and where a
// locator rightly found nothing. That is the history (store.go). When a locator misses in a later run, and history
// says that it should not have, package match chooses the element or refuses (find.go, judge.go and heal.go, and
// list.go for lists).
//
// A Playwright locator is a chain of calls, such as getByRole("row").getByText("Edit"). Each call is a link, and is
// recorded and healed by itself (walk.go).
package proxy

import (
	"context"

	"github.com/darn/darn/internal/project/playwright"
	"github.com/darn/darn/internal/secret"
)

// Mode says what the proxy does about a broken locator.
type Mode string

// The modes.
const (
	// Healing answers with the element that the locator has become. It is the default.
	Healing Mode = "heal"
	// ReportOnly notes the heal, and gives the suite the driver's own answer.
	ReportOnly Mode = "report-only"
	// Learn only observes, so that a green run can be committed.
	Learn Mode = "learn"
	// Off forwards every command and observes nothing.
	Off Mode = "off"
)

// Config sets up a Server. The zero value heals in front of local drivers, with no history.
type Config struct {
	// Upstream is the URL of a running driver or Grid. If it is empty, the proxy starts local drivers.
	Upstream string
	// Port is on loopback. 0 picks a free one.
	Port int
	// StoreDir holds the history. If it is empty, none is read or kept.
	StoreDir string
	Mode     Mode
	// Continuous is for a proxy that is never told whether a run was green. It saves what each session found when
	// that session ends, and heals from it at once.
	Continuous bool
	// Lists is for libraries that find every element through findElements, as Robot's does.
	// A locator that has never found more than one is then healed as a single element.
	Lists bool
	// Environ is the environment in which drivers are looked for. If nil, it is the process's own.
	Environ []string
	// Executable is the path of the darn binary that stand-ins run (see Env). If empty, it is this process's own.
	Executable string
	// Ignore lists locators that are never healed. An empty Using stands for any strategy.
	Ignore []Locator
	// Accept holds the codes of refused candidates that a person has chosen.
	Accept []string
	// Describe returns what the source calls a locator, given as on the wire: the name
	// of its constant, or a description. It may be nil, and is called from many goroutines.
	Describe func(using, value string) string
	// Chooser, if not nil, is asked when the matcher is unsure.
	Chooser  Chooser
	Redactor *secret.Redactor
	// Warn is told, once each, of problems that do not stop the suite.
	Warn func(message string)
	// Healed is told of each heal when it is first made.
	Healed func(Heal)
}

// Chooser picks one of several elements, all of which the matcher's rules allow.
type Chooser interface {
	// Choose returns an index of the candidates, or -1 for none of them, and why.
	Choose(ctx context.Context, choice Choice) (index int, reason string, err error)
}

// Choice is the question put to a Chooser. Its texts are redacted, and come from an untrusted page.
type Choice struct {
	Locator     string   `json:"broken_locator"`
	Description string   `json:"description,omitempty"`
	Recorded    string   `json:"recorded_element,omitempty"`
	Page        string   `json:"page"`
	Candidates  []string `json:"candidates"`
}

// Locator is a Selenium strategy, such as source.ByID, and its value. For Playwright, Using is playwright.Using and
// Value is one link of a chain.
type Locator struct {
	Using string `json:"using"`
	Value string `json:"value"`
}

// Heal is one broken locator and the element that it has become. A locator that
// healed to different elements in different places has a Heal for each.
type Heal struct {
	// Using and Value are as on the wire, where clients write ids, names and classes as CSS.
	Using string `json:"using"`
	Value string `json:"value"`
	// Page is the path of the first page on which it healed, with * for record ids.
	Page string `json:"page"`
	// Within names the element or shadow root that was searched, if it was not the document.
	Within string `json:"within,omitempty"`
	// Locators find the element or list and no other, from the same search context, in every
	// place where this heal was made. The most stable and readable comes first.
	Locators []Locator `json:"locators"`
	// Listed is true if the suite asked for all that the locator finds.
	Listed bool `json:"listed,omitempty"`
	// Was and Now describe the element. Was is empty if there was no history.
	Was        string   `json:"was,omitempty"`
	Now        string   `json:"now"`
	Confidence float64  `json:"confidence"`
	Reasons    []string `json:"reasons"`
	// Conflict, if not empty, says where the same locator still matched, or healed to
	// something else. No one edit of it is then right everywhere.
	Conflict string `json:"conflict,omitempty"`

	// At is the line that built a Playwright locator, and Callers the lines that led there. Each line has a Heal of its own.
	At      playwright.Place   `json:"-"`
	Callers []playwright.Place `json:"-"`
	// Elsewhere says where the same locator still matched, whichever line built it. Beside lists the locators built
	// on line At that matched without healing.
	Elsewhere string   `json:"-"`
	Beside    []string `json:"-"`
}

// Refusal is a locator that seemed broken, and was not healed.
type Refusal struct {
	Using string `json:"using"`
	Value string `json:"value"`
	Page  string `json:"page"`
	// Was describes the recorded element. If it is empty there is no history, and the
	// suite may only have been checking that the element is absent.
	Was string `json:"was,omitempty"`
	// Cause is "gone", "ambiguous" or "blocked", as in a test's result, or "moved" for a
	// locator that now finds another element.
	Cause      string   `json:"cause"`
	Reason     string   `json:"reason"`
	Candidates []string `json:"candidates,omitempty"`
	// Codes holds a code for each candidate, by which Config.Accept takes it.
	Codes []string `json:"codes,omitempty"`
	// Stale is true if the locator matched in a green run, and never in this one. A test that still passed, such as
	// a check that the element is absent, has then proved nothing.
	Stale bool `json:"stale,omitempty"`
}
