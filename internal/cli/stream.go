package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"

	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
	"github.com/darn/darn/internal/system"
)

var (
	bold   = lipgloss.NewStyle().Bold(true)
	faint  = lipgloss.NewStyle().Faint(true)
	green  = lipgloss.NewStyle().Foreground(lipgloss.Green)
	red    = lipgloss.NewStyle().Foreground(lipgloss.Red)
	yellow = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
	cyan   = lipgloss.NewStyle().Foreground(lipgloss.Cyan)
)

// stream is standard output or error, with secrets masked. Each write is redacted by itself, so callers write
// whole lines: a secret split over two writes would get through.
type stream struct {
	mu       sync.Mutex
	to       io.Writer
	redactor *secret.Redactor
	style    report.Style
	// omit is a folder that is cut from the paths shown. The demo sets it to its temporary folder.
	omit string
}

func newStream(to io.Writer, env settings.Env, redactor *secret.Redactor) *stream {
	s := &stream{to: to, redactor: redactor}
	if file, ok := to.(interface{ Fd() uintptr }); ok && term.IsTerminal(int(file.Fd())) && env["TERM"] != "dumb" && system.AcceptEscapes(file.Fd()) {
		s.style = report.Style{Terminal: true, Color: env["NO_COLOR"] == ""}
		s.style.Width, _, _ = term.GetSize(int(file.Fd()))
	}
	return s
}

func (s *stream) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	text := string(data)
	if s.omit != "" {
		text = strings.ReplaceAll(text, s.omit, "")
	}
	_, err := io.WriteString(s.to, s.redactor.Redact(text))
	return len(data), err
}

// Fd lets live progress follow the terminal's size. It is -1 for what is not a file.
func (s *stream) Fd() uintptr {
	if file, ok := s.to.(interface{ Fd() uintptr }); ok {
		return file.Fd()
	}
	return ^uintptr(0)
}

// line prints words that have been through safe or paint. It ignores errors, since a closed stream should not stop
// a run.
func (s *stream) line(words ...string) { _, _ = fmt.Fprintln(s, strings.Join(words, " ")) }

// safe masks secrets and then escapes control characters. The other order would hide a secret from the redactor.
func (s *stream) safe(text string) string { return report.Text(s.redactor.Redact(text)) }

// paint makes one line of untrusted text safe, and colours it.
func (s *stream) paint(look lipgloss.Style, text string) string {
	if text = s.safe(text); s.style.Color && text != "" {
		return look.Render(text)
	}
	return text
}

// block writes untrusted text of any number of lines, wrapped to fit a terminal.
func (s *stream) block(indent, text string) {
	for line := range strings.SplitSeq(strings.TrimRight(s.redactor.Redact(text), "\n"), "\n") {
		words := strings.TrimLeft(line, " ")
		lead := indent + line[:len(line)-len(words)]
		words = report.Text(words)
		if room := s.style.Width - len(lead); room > 20 {
			words = strings.ReplaceAll(lipgloss.Wrap(words, room, ""), "\n", "\n"+lead)
		}
		s.line(strings.TrimRight(lead+words, " "))
	}
}

func (s *stream) problem(err error) {
	first, rest, _ := strings.Cut(s.redactor.Redact(err.Error()), "\n")
	s.line(s.paint(red.Bold(true), "darn:"), s.safe(first))
	if rest != "" {
		s.block("", rest)
	}
}
