package report

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"
)

const (
	labelWidth = 11
	// A whole page can end up in one value, and a page can log without end. The
	// JSON result has what these limits leave out.
	maxValue = 1200
	maxItems = 8
	// Below this many columns, wrapping hurts more than it helps.
	minWrap = 24
)

// sheet collects text laid out for one Style.
type sheet struct {
	strings.Builder
	Style
}

// row writes parts that are already safe, skipping the empty ones.
func (s *sheet) row(indent int, parts ...string) {
	separator := strings.Repeat(" ", indent)
	for _, part := range parts {
		if part != "" {
			s.WriteString(separator + part)
			separator = " "
		}
	}
	s.WriteByte('\n')
}

// gap ends a block with one empty line.
func (s *sheet) gap() {
	if s.Len() > 0 && !strings.HasSuffix(s.String(), "\n\n") {
		s.WriteByte('\n')
	}
}

// hang writes untrusted text after lead, with later rows lined up under the
// first. The text's own line breaks get a bar, so that it cannot pose as a line
// of the report.
func (s *sheet) hang(indent int, lead string, look lipgloss.Style, text string) {
	lead = strings.Repeat(" ", indent) + lead
	margin := lipgloss.Width(lead)
	for i, line := range lines(clip(text, maxValue)) {
		if i > 0 {
			line = "│ " + line
		}
		rows := []string{line}
		if s.Terminal && s.Width-margin >= minWrap {
			rows = wrap(line, s.Width-margin)
		}
		for _, row := range rows {
			s.WriteString(lead + s.paint(look, row) + "\n")
			lead = strings.Repeat(" ", margin)
		}
	}
}

// field writes labelled values, one a row, and nothing when there are none.
func (s *sheet) field(indent int, label string, look lipgloss.Style, values ...string) {
	for i, value := range values {
		if value == "" {
			continue
		}
		lead := s.paint(faint, label) + strings.Repeat(" ", labelWidth+1-len(label))
		if i >= maxItems {
			s.hang(indent, lead, faint, fmt.Sprintf("and %d more", len(values)-i))
			return
		}
		s.hang(indent, lead, look, value)
		label = ""
	}
}
