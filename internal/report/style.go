// Package report shows runs to people: progress, results, diffs and bug reports.
//
// Almost any string in a result may quote the page under test, so all of them
// pass through Text before they are written.
package report

import (
	"charm.land/lipgloss/v2"

	"github.com/darn/darn/internal/plan"
)

// Style says what the destination can show. The zero value suits a pipe.
type Style struct {
	// Terminal allows redrawing in place and wrapping of long lines.
	Terminal bool
	// Color allows colour and bold type.
	Color bool
	// Width is the terminal's width in columns, or 0 when it is unknown.
	Width int
}

// The palette keeps to the sixteen colours that a terminal's theme defines, so
// that it reads on light and dark backgrounds.
var (
	plain  = lipgloss.NewStyle()
	bold   = plain.Bold(true)
	faint  = plain.Faint(true)
	green  = plain.Foreground(lipgloss.Green)
	red    = plain.Foreground(lipgloss.Red)
	yellow = plain.Foreground(lipgloss.Yellow)
	cyan   = plain.Foreground(lipgloss.Cyan)
)

// paint colours one line.
func (s Style) paint(look lipgloss.Style, line string) string {
	if !s.Color || line == "" {
		return line
	}
	return look.TabWidth(lipgloss.NoTabConversion).Render(line)
}

// mark is the sign for a status. Each has its own shape, so that colour is
// never the only difference.
func (s Style) mark(status plan.Status) string {
	switch status {
	case plan.Passed:
		return s.paint(green, "✓")
	case plan.Healed:
		return s.paint(cyan, "↻")
	case plan.Flaky:
		return s.paint(yellow, "~")
	case plan.Skipped:
		return s.paint(faint, "-")
	case plan.Blocked:
		return s.paint(yellow, "⊘")
	}
	return s.paint(red, "✗")
}
