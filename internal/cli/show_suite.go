package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/suite"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/proxy"
)

// showSuite prints the outcome of healing the user's own suite. It lists no tests, since the suite has printed
// those itself.
func (in *invocation) showSuite(result *app.Result, outcome *suite.Outcome, finished bool) {
	out := in.out
	if !in.json && outcome.Runs > 0 {
		out.line()
		for _, repair := range outcome.Repairs {
			showSuiteRepair(out, repair)
		}
		for _, attempt := range outcome.Attempts {
			out.line(out.paint(cyan, "~"), "The model:", out.safe(attempt.Fix))
			for _, objection := range attempt.Objections {
				out.block("    ", "Refused: "+objection)
			}
		}
		for _, refusal := range outcome.Refusals {
			out.line(out.paint(red, "✗"), out.safe(fmt.Sprintf("%s on %s was not healed (%s)", proxy.Locator{Using: refusal.Using, Value: refusal.Value}.Plain(), refusal.Page, refusal.Cause)))
			lines := []string{refusal.Reason}
			for i, candidate := range refusal.Candidates {
				lines = append(lines, refusal.Codes[i]+"  "+candidate)
			}
			out.block("    ", strings.Join(lines, "\n  "))
		}
		if slices.ContainsFunc(outcome.Refusals, func(r proxy.Refusal) bool { return len(r.Codes) > 0 }) {
			out.line("If one of these candidates is right, run this command again with --accept and its code.")
		}
		for _, kind := range outcome.Failures {
			out.line(out.paint(red, "✗"), out.paint(bold, kind.Name+":"), out.safe(kind.Cause+" "+kind.Fix))
		}
	}
	untested := *result
	untested.Tests = nil
	in.show(&untested, nil)
	if in.json || !finished {
		return
	}
	switch {
	case outcome.Status == plan.Passed && outcome.Learned > 0:
		out.line(out.paint(green, "✓"), fmt.Sprintf("The suite passes. Nothing was changed. Locators learned: %d.", outcome.Learned))
	case outcome.Status == plan.Passed:
		out.line(out.paint(green, "✓"), "The suite passes. Nothing was changed.")
	case outcome.Status == plan.Healed && len(result.Written) > 0:
		out.line(out.paint(green, "✓"), "The patched suite passes with no healing.")
	case outcome.Status == plan.Healed:
		out.line(out.paint(green, "✓"), "The suite passes when healed. Leave out --dry-run to patch it.")
	case outcome.Status == plan.Blocked:
		out.line(out.paint(red, "✗"), "The suite is blocked by a CAPTCHA or bot wall.")
	case len(result.Written) > 0:
		out.line(out.paint(red, "✗"), "The repairs marked ~ are written. The suite still fails: what is left is marked ! and ✗.")
	default:
		out.line(out.paint(red, "✗"), "The suite fails.")
	}
}

func showSuiteRepair(out *stream, repair suite.Repair) {
	sign, place := out.paint(yellow, "~"), "Outside the source"
	if repair.File != "" {
		place = strings.TrimSpace(fmt.Sprintf("%s:%d %s", repair.File, repair.Line, repair.Name))
	}
	if repair.Unpatched != "" {
		sign = out.paint(yellow, "!")
	}
	out.line(sign, out.paint(bold, place), out.paint(faint, fmt.Sprintf("%s, %.0f%% sure", repair.Element, 100*repair.Confidence)))
	out.line("   ", out.safe(repair.Old), "→", out.safe(repair.New))
	if repair.MovedTo != "" {
		out.block("    ", "Moved to "+repair.MovedTo+".")
	}
	if repair.Unpatched != "" {
		out.block("    ", "Only a suggestion: "+repair.Unpatched+".")
	}
	if repair.Code != "" {
		out.block("    ", "To write it, run this command again with --accept "+repair.Code+".")
	}
}
