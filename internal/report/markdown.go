package report

import (
	"regexp"
	"strings"
)

// markdown builds a document in which untrusted text is code, the one place
// where no renderer makes links, images, HTML or mentions of it.
type markdown struct{ strings.Builder }

func (m *markdown) paragraph(markup string) { m.WriteString(markup + "\n\n") }

func (m *markdown) item(markup string) { m.WriteString("- " + markup + "\n") }

func (m *markdown) block(text string) {
	body := strings.Join(lines(text), "\n")
	fence := fenceFor(body, "```")
	m.paragraph(fence + "text\n" + body + "\n" + fence)
}

// section writes untrusted values under a heading, and nothing when there are none.
func (m *markdown) section(heading string, values ...string) {
	if text := strings.Join(values, "\n"); text != "" {
		m.paragraph("## " + heading)
		m.block(text)
	}
}

// CodeSpan makes untrusted text one line of Markdown code.
func CodeSpan(text string) string {
	text = Text(text)
	fence := fenceFor(text, "`")
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// fenceFor lengthens a fence until nothing in text can close it.
func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

var markupSign = regexp.MustCompile("(?i)[\\\\`*_~\\[\\]<>&#|$@]|://|www\\.")

// prose makes untrusted text safe in a heading. It stays plain text unless it has a character that Markdown would
// act on.
func prose(text string) string {
	if markupSign.MatchString(text) {
		return CodeSpan(text)
	}
	return Text(text)
}
