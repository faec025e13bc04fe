package checking

import (
	"errors"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/compare"
	"github.com/darn/darn/internal/steps"
)

// explain completes the failure of a check with what was expected, and with any text that looks like a rewording of that.
func (c *Checker) explain(answer inpage.Answer, err error) error {
	failure, failed := errors.AsType[*plan.Failure](err)
	if !failed {
		return err
	}
	failure.Observed = c.shorten(failure.Observed)
	if answer.Expected != nil && *answer.Expected == c.ExpandedValue() {
		failure.Expected = expectation(*c.Check, c.ExpandedValue())
	}
	if c.Check.Of == plan.OfText && !c.Check.Not && answer.Text != "" {
		failure.Proposal, _ = match.Reworded(c.ExpandedValue(), compare.Lines(answer.Text))
	}
	return err
}

// expectation describes what a check expects, for a failure's message: `"Saved"`, `not visible`, `at least 3`.
func expectation(check plan.Check, want string) string {
	comparison, _ := steps.ComparisonOf(check.Op)
	reader, _ := steps.ReaderOf(check.Of)
	switch {
	case check.Op == plan.Exists, check.TakesPicture():
		return ""
	case comparison.Bare:
		want = ""
	case reader.Value.Type != steps.Number && reader.Value.Type != steps.Word:
		want = `"` + want + `"`
	}
	if check.Op == plan.Contains && check.Of == plan.OfText && !check.Not {
		return want
	}
	words := comparison.Words.Pick(check.Not) + " "
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(words, "is "), "are ") + want)
}

// longestExcerpt is the most characters of page text that a failure quotes.
const longestExcerpt = 300

// shorten redacts a text before it cuts it, since half a secret would not be recognised.
func (c *Checker) shorten(text string) string {
	runes := []rune(c.Redactor.Redact(text))
	if len(runes) > longestExcerpt {
		return string(runes[:longestExcerpt]) + "…"
	}
	return string(runes)
}
