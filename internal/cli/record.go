package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

const recordHelp = `Alt-click anything in the page to check it. Here you can type:
  1, 2, 3     add that check, of those offered after an action
  check       make the next click a check, as Alt does
  Verify …    add a check in your own words
  undo        forget the last step
  done        finish, as Ctrl-C and closing the window do`

func (in *invocation) recordCommand() *cobra.Command {
	command := &cobra.Command{
		Use:        "record --save FILE",
		Short:      "Write a spec from what you do in a browser",
		SuggestFor: []string{"codegen", "recorder"},
		Long: `Open the app in a window, and write down what you do there as steps. At the end,
save them as a spec and replay it.

` + recordHelp,
		Example: `  darn record --url http://localhost:8000 --save specs/checkout.md
  darn record --url http://localhost:8000 --save specs/checkout.md --cdp-url http://localhost:9222`,
		Args: noArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			file, _ := command.Flags().GetString("save")
			if file == "" {
				return usageError(command, "say where to save the spec, as in --save specs/checkout.md")
			}
			if err := preferWindow(command); err != nil {
				return err
			}
			err := in.operate(command, func(workspace *app.Workspace, chosen *settings.Settings) (*app.Result, error) {
				if in.browserConfig(chosen).CDPURL == "" && (!in.hasScreen() || on(command, "headless")) {
					return app.NewResult(), &plan.InputError{Message: "there is no window to record in", Hint: "Run this on a desktop, or join a running browser with --cdp-url."}
				}
				return in.record(command, workspace, file)
			})
			in.show(in.answer.Result, report.Print)
			return err
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.String("save", "", "save the steps as the new spec `FILE`")
	flags.Bool("no-verify", false, "save the steps without replaying them")
	appFlags(flags)
	return command
}

func (in *invocation) record(command *cobra.Command, workspace *app.Workspace, file string) (*app.Result, error) {
	ctx := command.Context()
	session, err := live.New(workspace, file)
	if err == nil {
		err = session.CheckNewFile(file)
	}
	if err != nil {
		return app.NewResult(), err
	}
	defer session.Close()
	view := &recordView{out: in.err}
	recording, err := session.Record(ctx, live.Listener{Update: view.show})
	if err != nil {
		return app.NewResult(), err
	}
	view.begin(session.Opening())
	in.endsByInterrupt = true
	view.readCommands(ctx, recording, linesOf(in.stdin))
	recording.Stop()
	// The first Ctrl-C has only ended the recording. A second one ends darn, and the spec is saved by then.
	return session.SaveRecorded(context.WithoutCancel(ctx), file, !on(command, "no-verify"))
}

// recordView prints a recording as it grows. A line that has changed is printed again, with its number.
type recordView struct {
	out *stream

	mu      sync.Mutex
	printed []string
	offers  []string
}

func (v *recordView) begin(opening string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.out.line(v.out.paint(red, "●"), "Recording. Press Ctrl-C or close the window to finish.")
	v.out.line(v.out.paint(faint, "Alt-click anything to check it, or type help."))
	if opening == "" {
		v.out.line(v.out.paint(faint, "Begin by typing your app's address into the browser."))
	}
}

func (v *recordView) show(update live.Update) {
	v.mu.Lock()
	defer v.mu.Unlock()
	lines := update.Lines
	if update.Typing && len(update.Offers) == 0 {
		lines = lines[:max(len(lines)-1, min(len(v.printed), len(lines)))]
	}
	same := 0
	for same < min(len(lines), len(v.printed)) && lines[same] == v.printed[same] {
		same++
	}
	// A step that types into a field is printed when typing starts and when it ends, not after each key.
	if !update.Typing || len(update.Offers) > 0 || same == len(v.printed) {
		for i := same; i < len(lines); i++ {
			v.out.line(v.out.paint(faint, strconv.Itoa(i+1)+"."), v.out.safe(lines[i]))
		}
		v.printed = lines
	}
	for _, note := range update.Notes {
		v.out.block("   ", note)
	}
	if !slices.Equal(v.offers, update.Offers) {
		for i, offer := range update.Offers {
			v.out.line("    ", v.out.paint(cyan, "["+strconv.Itoa(i+1)+"]"), v.out.paint(faint, offer))
		}
	}
	v.offers = update.Offers
}

// readCommands handles lines typed at the terminal until the recording ends. If the input ends first, the
// recording goes on.
func (v *recordView) readCommands(ctx context.Context, recording *live.Recording, typed <-chan string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-recording.Done():
			return
		case text, open := <-typed:
			if !open {
				typed = nil
			} else if isQuit(text) || text == "done" {
				return
			} else {
				v.handle(recording, text)
			}
		}
	}
}

func (v *recordView) handle(recording *live.Recording, text string) {
	v.mu.Lock()
	offers := v.offers
	v.mu.Unlock()
	number, notNumber := strconv.Atoi(strings.Trim(text, "[]."))
	switch {
	case text == "help" || text == "?":
		v.out.block("", recordHelp)
	case text == "check":
		recording.Point(true)
		v.out.line(v.out.paint(faint, "Click what you want to check."))
	case text == "undo":
		if line := recording.Undo(); line != "" {
			v.out.line(v.out.paint(yellow, "↶"), "Forgot", v.out.safe(line))
		}
	case notNumber == nil && (number < 1 || number > len(offers)):
		v.out.line("No check is on offer with that number.")
	default:
		if notNumber == nil {
			text = offers[number-1]
		}
		if failure := recording.Add(text); failure != nil {
			showAnswer(v.out, live.Answer{StepResult: plan.StepResult{Step: text}, Failure: failure}, false)
		}
	}
}
