package cli

import (
	"bufio"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// largestInstructions bounds a file of instructions, in bytes.
const largestInstructions = 1 << 20

// instructions returns the instructions in the arguments and --file. With none, it asks at the terminal.
func (in *invocation) instructions(command *cobra.Command, args []string) ([]string, error) {
	if len(args) > 1 && slices.ContainsFunc(args, func(arg string) bool { return len(strings.Fields(arg)) == 1 }) {
		return nil, usageError(command, "put each instruction in quotes")
	}
	if path, _ := command.Flags().GetString("file"); path != "" {
		if !filepath.IsAbs(path) {
			path = filepath.Join(in.dir, path)
		}
		text, err := disk.ReadText(path, largestInstructions)
		if err != nil {
			return nil, &plan.InputError{Message: "--file: " + err.Error()}
		}
		read := splitInstructions(text.String())
		if len(read) == 0 {
			return nil, &plan.InputError{File: path, Message: "the file holds no instruction"}
		}
		args = append(args, read...)
	}
	if len(args) == 0 && in.canPrompt() {
		args = in.prompt(command.Context())
	}
	if len(args) == 0 {
		return nil, usageError(command, "give an instruction in quotes, or a file of them with --file")
	}
	return args, nil
}

var continuesInstruction = regexp.MustCompile(`^(\s+\S|\s*(\d+[.)]|[-*+•])\s)`)

// splitInstructions takes each line as an instruction, except that indented lines
// and list items join the lines before them, up to a blank line.
func splitInstructions(text string) (all []string) {
	open := false
	for line := range strings.Lines(text) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "" || strings.HasPrefix(line, "#"):
			open = open && trimmed != ""
		case open && continuesInstruction.MatchString(line):
			all[len(all)-1] += "\n" + trimmed
		default:
			all, open = append(all, trimmed), true
		}
	}
	return all
}

func (in *invocation) canPrompt() bool {
	file, ok := in.stdin.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(file.Fd())) && in.err.style.Terminal && !in.json
}

// prompt reads instructions up to an empty line.
func (in *invocation) prompt(ctx context.Context) []string {
	in.err.line("What should darn test? Give one instruction a line, and an empty line to begin.", in.err.paint(faint, "(darn --help lists the commands.)"))
	// A read from the terminal cannot be cancelled, so it runs in a goroutine that is abandoned on Ctrl-C.
	typed := make(chan []string, 1)
	go func() {
		var all []string
		for scanner := bufio.NewScanner(in.stdin); ; {
			_, _ = fmt.Fprint(in.err, "> ")
			if !scanner.Scan() || strings.TrimSpace(scanner.Text()) == "" {
				break
			}
			all = append(all, scanner.Text())
		}
		typed <- all
	}()
	select {
	case all := <-typed:
		return all
	case <-ctx.Done():
		return nil
	}
}

// exploreFlags adds the flags of the commands that may run an Explore step.
func exploreFlags(command *cobra.Command) {
	command.Flags().Int("max-steps", 20, "ask the model at most `N` times for one scenario or Explore step")
	command.Flags().Bool("pin", false, "replace each Explore step that passes by the steps that it came to")
}

// countFlag reads a flag that is a number with a lower limit.
func countFlag(command *cobra.Command, name string, least int) (int, error) {
	if command.Flags().Lookup(name) == nil {
		return 0, nil
	}
	n, _ := command.Flags().GetInt(name)
	if n < least {
		return 0, usageError(command, fmt.Sprintf("--%s must be at least %d", name, least))
	}
	return n, nil
}
