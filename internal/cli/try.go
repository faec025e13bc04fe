package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/run/outline"
	"github.com/darn/darn/internal/settings"
)

const promptHelp = `Type a step, such as: Click "Sign in". Tab completes names from the page.
  1, 2, 3     take that suggestion after a miss
  undo        forget the last step, and put the page back
  steps       list the steps that have worked
  page        show what is on the page
  save FILE   save the steps as a spec, such as specs/login.md
  quit        leave, as Ctrl-D does`

func (in *invocation) tryCommand() *cobra.Command {
	command := &cobra.Command{
		Use:        "try",
		Short:      "Type steps at a live page, and see each one run",
		SuggestFor: []string{"repl", "shell"},
		Long: `Open the app, and run each step as soon as it is typed. A step that cannot work
answers once the page has settled, with steps to try in its place.

` + promptHelp + `

From a pipe, it stops at the first step that fails, and exits as darn run does.`,
		Example: `  darn try --url http://localhost:8000 --save specs/login.md
  darn try --from specs/checkout.md:12
  echo 'Verify that the page shows "Welcome"' | darn try --url http://localhost:8000`,
		Args: noArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if in.isInteractive() && in.hasScreen() {
				if err := preferWindow(command); err != nil {
					return err
				}
			}
			err := in.operate(command, func(workspace *app.Workspace, chosen *settings.Settings) (*app.Result, error) {
				return in.try(command, workspace, chosen)
			})
			in.show(in.answer.Result, func(io.Writer, plan.Report, report.Style) {})
			return err
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.String("from", "", "first run the steps before this line of a spec, given as `SPEC:LINE`")
	flags.String("save", "", "at the end, save the steps that worked as the new spec `FILE`")
	flags.Bool("keep-going", false, "from a pipe, go on after a step that fails")
	appFlags(flags)
	return command
}

// trial is one use of darn try.
type trial struct {
	out     *stream
	session *live.Session
	// test gathers the answers, for the exit code and --json.
	test plan.Test
	// choices are the steps suggested after the last failure. At a terminal they are shown with numbers.
	choices     []string
	interactive bool
	// saved is true while there is nothing new since the steps were saved.
	saved bool
}

func (in *invocation) try(command *cobra.Command, workspace *app.Workspace, chosen *settings.Settings) (*app.Result, error) {
	ctx, result := command.Context(), app.NewResult()
	file, _ := command.Flags().GetString("save")
	from, _ := command.Flags().GetString("from")
	session, err := live.New(workspace, file)
	if err == nil && file != "" {
		err = session.CheckNewFile(file)
	}
	if err != nil {
		return result, err
	}
	defer session.Close()
	session.Patient = command.Flags().Changed("timeout")
	t := &trial{out: in.out, session: session, interactive: in.isInteractive(), test: plan.Test{Name: "Live page", Spec: file, URL: chosen.URL, Status: plan.Passed}}
	if from != "" {
		path, line := splitPlace(from)
		if err := session.From(ctx, path, line, t.note); err != nil {
			return result, err
		}
	}
	if t.interactive {
		in.endsByInterrupt, err = true, in.promptLoop(ctx, t, workspace.State())
	} else {
		err = t.readPipe(ctx, in.stdin, on(command, "keep-going"))
	}
	if file != "" {
		var failed error
		result, failed = session.Save(file)
		err = errors.Join(err, failed)
	} else if t.interactive && !t.saved && len(session.Lines()) > 1 {
		t.out.line("These steps worked, and are not saved:")
		t.listSteps()
	}
	if !t.interactive && len(t.test.Results) > 0 {
		result.Report = plan.NewReport([]plan.Test{t.test})
	}
	return result, err
}

// splitPlace reads SPEC:LINE. With no line it gives 0.
func splitPlace(place string) (path string, line int) {
	if at := strings.LastIndex(place, ":"); at > 0 {
		if line, err := strconv.Atoi(place[at+1:]); err == nil {
			return place[:at], line
		}
	}
	return place, 0
}

// note shows an answer, and counts it towards the verdict.
func (t *trial) note(answer live.Answer) {
	showAnswer(t.out, answer, t.interactive)
	t.test.Results, t.test.DurationMS = append(t.test.Results, answer.StepResult), t.test.DurationMS+answer.DurationMS
	if t.choices, t.saved = nil, false; answer.Failure == nil {
		return
	}
	if t.choices = answer.Failure.Suggestions; t.test.Failure == nil {
		t.test.Status, t.test.Cause, t.test.Failure = answer.Status, answer.Failure.Cause, answer.Failure
	}
}

// step tries a line, after opening the app if the line needs that. It reports whether it worked.
func (t *trial) step(ctx context.Context, text string, later ...string) bool {
	if t.session.NeedsOpening(text) && !t.step(ctx, t.session.Opening()) {
		return false
	}
	answer, err := t.session.Try(ctx, text, later...)
	if ctx.Err() != nil {
		return false
	}
	if err != nil {
		answer.Failure = live.AsFailure(err)
		answer.Step, answer.Status, answer.Error = text, plan.Failed, answer.Failure.Message
	}
	t.note(answer)
	return answer.Failure == nil
}

// handle runs a line as one of the prompt's commands, or else as a step. It reports whether that worked.
func (t *trial) handle(ctx context.Context, text string, later ...string) bool {
	word, file, _ := strings.Cut(strings.TrimPrefix(text, ":"), " ")
	number, notNumber := strconv.Atoi(strings.TrimSuffix(text, "."))
	switch whole := strings.TrimPrefix(text, ":"); {
	case whole == "help" || whole == "?":
		t.out.block("", promptHelp)
	case whole == "steps":
		t.listSteps()
	case whole == "page":
		t.showPage(ctx)
	case whole == "undo":
		return t.undo(ctx)
	case word == "save" && strings.HasSuffix(file, ".md"):
		t.save(strings.TrimSpace(file))
	case whole == "save":
		t.out.line("Say where, as in: save specs/login.md")
	case notNumber == nil && number >= 1 && number <= len(t.choices):
		return t.step(ctx, t.choices[number-1], later...)
	case notNumber == nil && t.interactive:
		t.out.line("There is no suggestion", strconv.Itoa(number)+".")
	default:
		return t.step(ctx, text, later...)
	}
	return true
}

func (t *trial) listSteps() {
	for i, text := range t.session.Lines() {
		t.out.line(t.out.paint(faint, strconv.Itoa(i+1)+"."), t.out.safe(text))
	}
}

func (t *trial) showPage(ctx context.Context) {
	if t.session.Page() == nil {
		t.out.line("No page is open yet.")
	} else if text, err := t.session.Page().Outline(ctx, outline.Options{}); err != nil {
		t.out.problem(err)
	} else {
		t.out.block("  ", outlineNumber.ReplaceAllString(text, "$1"))
	}
}

func (t *trial) undo(ctx context.Context) bool {
	text, failure, err := t.session.Undo(ctx)
	if t.choices, t.saved = nil, false; text != "" {
		t.out.line(t.out.paint(yellow, "↶"), "Undid", t.out.safe(text))
	}
	if err != nil {
		t.out.problem(err)
	} else if failure != nil {
		t.out.block("    ", "The page could not be put back. “"+failure.Step+"” failed this time: "+failure.Message+"\nIf the steps change data, give --reset COMMAND.")
	}
	return err == nil && failure == nil
}

func (t *trial) save(file string) {
	if err := t.session.CheckNewFile(file); err != nil {
		t.out.problem(err)
		return
	}
	result, err := t.session.Save(file)
	for _, path := range result.Written {
		t.out.line(t.out.paint(faint, "Saved"), t.out.safe(path))
	}
	for _, note := range result.Notes {
		t.out.block("", note)
	}
	if t.saved = err == nil; err != nil {
		t.out.problem(err)
	}
}

func isQuit(text string) bool {
	text = strings.TrimPrefix(text, ":")
	return text == "quit" || text == "exit"
}

// linesOf sends the lines that are not blank or headings, until the input ends.
func linesOf(input io.Reader) <-chan string {
	lines := make(chan string, 256)
	go func() {
		defer close(lines)
		if input == nil {
			return
		}
		for reader := bufio.NewReader(input); ; {
			text, err := reader.ReadString('\n')
			if text = strings.TrimSpace(text); text != "" && !strings.HasPrefix(text, "#") {
				lines <- text
			}
			if err != nil {
				return
			}
		}
	}()
	return lines
}

// pipePause is how long to wait for more piped lines. A step needs to know the next one, which may say how to
// answer a dialog that it opens.
const pipePause = 5 * time.Millisecond

// arrived returns the lines that can be read without waiting longer than pipePause.
func arrived(lines <-chan string) (all []string) {
	for {
		select {
		case text, open := <-lines:
			if !open {
				return all
			}
			all = append(all, text)
		case <-time.After(pipePause):
			return all
		}
	}
}

func (t *trial) readPipe(ctx context.Context, input io.Reader, keepGoing bool) error {
	lines := linesOf(input)
	var queue []string
	for ctx.Err() == nil && (keepGoing || t.test.Failure == nil) {
		if len(queue) == 0 {
			select {
			case text, open := <-lines:
				if !open && len(t.test.Results) == 0 {
					return &plan.InputError{Message: "no step was given", Hint: "Run darn try in a terminal, or pipe steps to it, one a line."}
				} else if !open {
					return nil
				}
				queue = append([]string{text}, arrived(lines)...)
			case <-ctx.Done():
				return nil
			}
		}
		if isQuit(queue[0]) {
			return nil
		}
		t.handle(ctx, queue[0], queue[1:]...)
		queue = queue[1:]
	}
	return nil
}
