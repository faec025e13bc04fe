// Package fault creates and classifies the errors of a step. Its main distinction is between a failure that ends the
// step at once, and a temporary one, after which the step tries again until its timeout.
package fault

import (
	"errors"
	"fmt"
	"strings"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/plan"
)

// ErrHung means that a call into the page got no answer in time.
var ErrHung = errors.New("the page stopped responding")

// ErrRunTimeout is the cause with which a run's context ends when its time is up.
var ErrRunTimeout = errors.New("the run's time limit was reached")

// Temporary is a failure that may go away, such as an element that has not appeared yet. It ends the step only when the
// time is up.
type Temporary struct{ *plan.Failure }

// Unwrap returns the failure.
func (n Temporary) Unwrap() error { return n.Failure }

// New returns a failure that ends the step.
func New(cause plan.Cause, format string, args ...any) *plan.Failure {
	return &plan.Failure{Cause: cause, Message: fmt.Sprintf(format, args...)}
}

// NotYet returns a Temporary failure.
func NotYet(cause plan.Cause, format string, args ...any) error {
	return Temporary{Failure: New(cause, format, args...)}
}

// Blocked is the failure of a page that shows a CAPTCHA or a bot wall.
func Blocked(sign string) *plan.Failure {
	failure := New(plan.CauseBlocked, "%s", sign)
	failure.Hint = "darn does not solve challenges. Turn this one off for the test environment, or use its test keys."
	return failure
}

// IsTemporary reports whether it is worth trying again after an error.
func IsTemporary(err error) bool {
	return errors.As(err, &Temporary{}) || errors.Is(err, browser.ErrStale)
}

// HasCause reports whether an error is a failure with that cause.
func HasCause(err error, cause plan.Cause) bool {
	failure, ok := errors.AsType[*plan.Failure](err)
	return ok && failure.Cause == cause
}

// IsGone reports whether an error says that an element is not on the page.
func IsGone(err error) bool { return HasCause(err, plan.CauseGone) }

// IsStale reports whether an element or its document went away during a call.
func IsStale(err error) bool { return errors.Is(err, browser.ErrStale) }

// AfterInput filters the error of sending an input, or of the call just after it. If the document or tab went away at
// that moment, the input most likely caused it, as a click on a link does. So that is not an error.
func AfterInput(err error) error {
	if errors.Is(err, browser.ErrStale) || errors.Is(err, browser.ErrClosed) {
		return nil
	}
	return err
}

// From turns any error into a failure with a cause. It returns a copy, which the caller may change.
func From(err error) *plan.Failure {
	if failure, ok := errors.AsType[*plan.Failure](err); ok {
		copied := *failure
		return &copied
	}
	switch {
	case errors.Is(err, ErrHung), errors.Is(err, browser.ErrClosed):
		return New(plan.CauseApp, "%v", err)
	case errors.Is(err, browser.ErrStale):
		return New(plan.CauseApp, "the page kept loading anew")
	case errors.Is(err, browser.ErrUnreachable):
		failure := New(plan.CauseEnvironment, "%v", err)
		if failure.Hint = "Is the app running at that address?"; strings.Contains(err.Error(), "CERT") {
			failure.Hint = "To accept a self-signed certificate, pass --insecure."
		}
		return failure
	}
	return New(plan.CauseEnvironment, "%v", err)
}
