package cdp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
)

// passedOver holds the paths of the browsers that failed to start when a later candidate worked. They are tried last
// from then on, so that each worker and each restart need not find that out again.
var passedOver sync.Map

// errSandbox is in the error of a browser that blamed its sandbox.
var errSandbox = errors.New("its sandbox cannot start on this machine")

// aboutSandbox matches the last line of a browser's log if its sandbox made it exit. The zygote is the process that
// sets the sandbox up.
var aboutSandbox = regexp.MustCompile(`(?i)sandbox|zygote`)

const sandboxAdvice = `no browser starts with its sandbox
Install Chrome (or on Debian: apt install chromium-sandbox).
Or, if you trust the app, pass --no-sandbox or set DARN_NO_SANDBOX=true.`

// Sandboxed reports whether the browser keeps its sandbox, which refuses to run as root.
func (c Config) Sandboxed() bool { return !c.NoSandbox && os.Geteuid() != 0 }

// NoteRoot tells the user when the sandbox is off without their asking.
func (c Config) NoteRoot() {
	if !c.Sandboxed() && !c.NoSandbox {
		c.note("The browser runs without its sandbox, which does not work for root.")
	}
}

func (c Config) note(text string) {
	if c.Note != nil {
		c.Note(text)
	}
}

// StartFirst calls start with each browser that config allows, until one starts. The
// user is told why those before it did not. The error has the reason of every one.
func StartFirst(ctx context.Context, config Config, start func(path string) error) error {
	paths, err := candidates(config)
	if err != nil {
		return err
	}
	var failures []error
	for _, path := range paths {
		err := start(path)
		if err == nil {
			for i, failure := range failures {
				passedOver.Store(paths[i], true)
				config.note(fmt.Sprintf("Using %s, since %v", path, failure))
			}
			config.NoteRoot()
			return nil
		}
		if failures = append(failures, err); ctx.Err() != nil {
			break
		}
	}
	if err = errors.Join(failures...); errors.Is(err, errSandbox) {
		// The advice goes first, since reports show only the start of a long message.
		return fmt.Errorf("%s\n%w", sandboxAdvice, err)
	}
	return err
}

// Explain finds a better error than fault for a browser that another program, such as chromedriver, failed to start.
// Such programs hide the browser's own message, so darn starts it directly. If that works, fault is returned.
func Explain(ctx context.Context, config Config, path string, fault error) error {
	config.Path = path
	if _, err := runningVersion(ctx, config); err != nil && ctx.Err() == nil {
		return err
	}
	return fault
}

// lastWords are the lines of a browser's log that say why it ended: the fatal one, which
// a long stack trace follows, or else the last few.
func lastWords(log string) []string {
	lines := strings.FieldsFunc(log, func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range lines {
		if strings.Contains(line, ":FATAL:") {
			return []string{line}
		}
	}
	return lines[max(0, len(lines)-5):]
}
