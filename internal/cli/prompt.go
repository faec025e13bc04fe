package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/app/state"
)

const (
	// mostCompletions is how many are listed when several fit.
	mostCompletions = 24
	// completionLimit keeps Tab from hanging on a page that never settles.
	completionLimit = 2 * time.Second
)

// outlineNumber matches the [12] by which a model refers to an element in an outline. It is removed for people,
// who use names.
var outlineNumber = regexp.MustCompile(`(?m)(^ *|: |\| )\[\d+\] `)

// isInteractive reports whether a person is typing.
func (in *invocation) isInteractive() bool {
	file, ok := in.stdin.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && in.out.style.Terminal
}

// promptLoop reads and handles lines at a terminal, until the person leaves.
func (in *invocation) promptLoop(ctx context.Context, t *trial, store state.Store) error {
	t.out.line(t.out.paint(faint, "Type a step, or help. Tab completes, and Ctrl-D leaves."))
	if opening := t.session.Opening(); opening == "" {
		t.out.line(t.out.paint(faint, "Begin with: Open http://localhost:8000"))
	} else if len(t.session.Lines()) == 0 {
		t.step(ctx, opening)
	}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in.stdin, in.out.to}, t.out.paint(cyan.Bold(true), "darn>")+" ")
	for _, text := range store.TypedLines() {
		editor.History.Add(text)
	}
	editor.AutoCompleteCallback = t.completer(ctx, editor)
	var typed []string
	// The history is a convenience, so failing to keep it fails nothing.
	defer func() { _ = store.KeepTypedLines(typed) }()
	for ctx.Err() == nil {
		text, err := readLine(ctx, editor, int(in.stdin.(*os.File).Fd()))
		switch {
		case errors.Is(err, io.EOF) || ctx.Err() != nil:
			t.out.line()
			return nil
		case err != nil || isQuit(text):
			return err
		case text != "":
			typed = append(typed, text)
			t.handle(ctx, text)
		}
	}
	return nil
}

// readLine has the terminal in raw mode only while a line is typed, so that Ctrl-C can stop a step.
func readLine(ctx context.Context, editor *term.Terminal, descriptor int) (string, error) {
	before, err := term.MakeRaw(descriptor)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(descriptor, before) }()
	if width, height, err := term.GetSize(descriptor); err == nil && width > 0 {
		_ = editor.SetSize(width, height)
	}
	type reply struct {
		text string
		err  error
	}
	replies := make(chan reply, 1)
	go func() {
		text, err := editor.ReadLine()
		replies <- reply{strings.TrimSpace(text), err}
	}()
	select {
	case got := <-replies:
		return got.text, got.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// completer handles Tab. It inserts the start that all the completions share, or lists them if that adds nothing.
func (t *trial) completer(ctx context.Context, editor *term.Terminal) func(string, int, rune) (string, int, bool) {
	return func(text string, cursor int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		ctx, cancel := context.WithTimeout(ctx, completionLimit)
		defer cancel()
		from, options := live.Complete(text[:cursor], t.session.Names(ctx))
		for i := range options {
			options[i] = t.out.safe(options[i])
		}
		if shared := sharedStart(options); len(shared) > cursor-from {
			return text[:from] + shared + text[cursor:], from + len(shared), true
		}
		if len(options) > mostCompletions {
			options = append(options[:mostCompletions], fmt.Sprintf("and %d more", len(options)-mostCompletions))
		}
		if len(options) > 0 {
			fmt.Fprintln(editor, t.out.paint(faint, strings.Join(options, "  ")))
		}
		return text, cursor, true
	}
}

func sharedStart(options []string) string {
	if len(options) == 0 {
		return ""
	}
	shared := options[0]
	for _, option := range options {
		for !strings.HasPrefix(option, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	return shared
}
