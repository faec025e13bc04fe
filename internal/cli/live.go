package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/system"
)

// hasScreen reports whether a browser could open a window here.
func (in *invocation) hasScreen() bool {
	return system.Current.HasScreen(in.env)
}

// preferWindow shows the browser, unless a flag says how to run it.
func preferWindow(command *cobra.Command) error {
	if flags := command.Flags(); !flags.Changed("headless") && !flags.Changed("headed") {
		return flags.Set("headed", "true")
	}
	return nil
}

// showAnswer prints how a typed step was read, and why it failed if it did. With numbered, the suggested steps get
// numbers to choose them by.
func showAnswer(out *stream, answer live.Answer, numbered bool) {
	mark := out.paint(green, "✓")
	if answer.Failure != nil {
		mark = out.paint(red, "✗")
	}
	out.line(mark, out.safe(answer.Step), out.paint(faint, report.Duration(answer.DurationMS)))
	for _, group := range [][]string{answer.Reading, answer.Actions, answer.Notes} {
		for _, text := range group {
			out.line("   ", out.paint(faint, text))
		}
	}
	for _, exchange := range answer.Exchanges {
		out.line("   ", out.paint(faint, fmt.Sprintf("%d %.300s", exchange.Status, out.redactor.Redact(exchange.ResponseBody))))
	}
	failure := answer.Failure
	if failure == nil {
		return
	}
	out.line("   ", out.paint(red, failure.Message))
	field := func(label string, values ...string) {
		if text := strings.Join(values, "; "); text != "" {
			out.block("    ", label+text)
		}
	}
	field("Observed: ", failure.Observed)
	field("The page has: ", failure.Proposal)
	field("The page says: ", failure.Messages...)
	if len(failure.Suggestions) == 0 {
		field("Nearest: ", failure.Candidates...)
		field("", failure.Hint)
	}
	for i, suggestion := range failure.Suggestions {
		label := "Try:"
		if numbered {
			label = fmt.Sprintf("%d.", i+1)
		}
		out.line("   ", out.paint(cyan, label), out.safe(suggestion))
	}
}
