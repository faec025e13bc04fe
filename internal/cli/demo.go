package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/demo"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/settings"
)

// demoTimeout is the step timeout of the tour's last act. It is short because the failing check waits for all of
// it.
const demoTimeout = 4 * time.Second

func (in *invocation) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo",
		Short: "Take a tour on a built-in shop",
		Long: `Plan a purchase on a small built-in shop, run it, heal it after a redesign, and see
it fail on a real bug. The files go to a temporary folder. It exits 0 only when all
of that happened.

With --serve, it only serves the shop, for you to write tests of your own.`,
		Example: `  darn demo
  darn demo --headed
  darn demo --serve
  darn demo --serve --redesign --bug`,
		Args: noArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if on(command, "serve") {
				return in.serveShop(command)
			}
			if changesShop(command) {
				return usageError(command, "--port, --redesign and --bug need --serve")
			}
			return in.operate(command, func(workspace *app.Workspace, _ *settings.Settings) (*app.Result, error) {
				return in.demo(command.Context(), workspace)
			})
		},
	}
	shopFlags(command.Flags())
	browserFlags(command.Flags())
	return command
}

// An act is one part of the tour. expected reports whether it went as the story says.
type act struct {
	title, story, command string
	perform               func() (*app.Result, error)
	expected              func(*app.Result) bool
}

func acts(ctx context.Context, workspace *app.Workspace, shop *demo.Shop) []act {
	green := func(result *app.Result) bool { return result.ExitCode() == plan.ExitOK && result.PassedTests == 1 }
	return []act{{
		"Write a test in plain English",
		"darn performs each step in a real browser, replays it all to be sure, and saves it. The password goes to .env.",
		"darn plan '" + demo.Instruction + "'",
		func() (*app.Result, error) {
			return workspace.Plan(ctx, app.PlanRequest{Instruction: demo.Instruction, Verify: true})
		},
		green,
	}, {
		"Run it",
		"The spec is Markdown that you can edit. Running it takes no model and no key.",
		"darn run",
		func() (*app.Result, error) { return workspace.Run(ctx, app.RunRequest{}) },
		func(result *app.Result) bool { return green(result) && result.HealedTests == 0 },
	}, {
		"The shop is redesigned",
		"Ids, classes, layout and some captions change. darn finds the same elements, proves the repair, and shows what it wrote.",
		"darn heal",
		func() (*app.Result, error) {
			shop.SetRedesign(true)
			return workspace.Heal(ctx, app.HealRequest{Verify: true})
		},
		func(result *app.Result) bool {
			return green(result) && result.HealedTests == 1 && len(result.Written) > 0
		},
	}, {
		"The shop gets a real bug",
		"Delivery is now charged twice. Healing never changes what a test expects, so this one has to fail.",
		"darn run",
		func() (*app.Result, error) {
			shop.SetBug(true)
			return workspace.Run(ctx, app.RunRequest{})
		},
		func(result *app.Result) bool {
			if len(result.Triage) != 1 {
				return false
			}
			// Any earlier failure would not be the bug.
			steps := result.Tests[0].Results
			return steps[len(steps)-1].Status == plan.Failed
		},
	}}
}

func (in *invocation) demo(ctx context.Context, workspace *app.Workspace) (*app.Result, error) {
	outcome := app.NewResult()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return outcome, err
	}
	shop := demo.NewShop()
	server := &http.Server{Handler: shop, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	defer func() { _ = server.Close() }()
	dir, err := os.MkdirTemp("", "darn-demo-")
	if err != nil {
		return outcome, err
	}
	// Of the user's settings only the browser applies: above all, not their reset command.
	workspace.Dir, workspace.Env, workspace.Reset = dir, settings.Env{}, ""
	workspace.Options = run.Options{Driver: workspace.Options.Driver, Redactor: in.redactor, Observe: workspace.Options.Observe, URL: "http://" + listener.Addr().String()}
	in.out.omit = dir + string(filepath.Separator)
	in.err.omit = in.out.omit

	all := acts(ctx, workspace, shop)
	for i, act := range all {
		if i == len(all)-1 {
			workspace.Options.Timeout = demoTimeout
		}
		in.introduce(act, i+1, len(all))
		result, err := act.perform()
		shown := *result
		if err == nil && act.expected(result) {
			shown = abridge(shown, dir)
		}
		in.show(&shown, report.PrintRepairs)
		if err != nil || ctx.Err() != nil || result.ExitCode() == plan.ExitEnvironment {
			return result, errors.Join(err, os.RemoveAll(dir))
		}
		if !act.expected(result) {
			result.Refused = true
			in.err.problem(fmt.Errorf("part %d of the demo did not go as it should; its files are in %s", i+1, dir))
			return result, nil
		}
	}
	in.out.line()
	in.out.line(in.out.paint(green.Bold(true), "That is darn:"), "it survived the redesign, and it caught the bug.")
	in.out.line("The spec, its plan and the bug report are in", in.out.paint(bold, dir))
	in.out.line("Next, on your own app:", in.out.paint(cyan, `darn "Go to http://localhost:8000 and check that Welcome is shown"`))
	outcome.Written = []string{dir}
	return outcome, nil
}

func (in *invocation) introduce(act act, number, of int) {
	in.redactor.Add(demo.Password)
	in.out.line()
	in.out.line(in.out.paint(cyan.Bold(true), fmt.Sprintf("━━ %d of %d: %s", number, of, act.title)))
	in.out.block("", act.story)
	in.out.line()
	in.out.block("  ", "$ "+act.command)
	in.out.line()
}

// abridge shortens a result for the tour: it keeps only two heals, and drops the plan's diff.
func abridge(result app.Result, dir string) app.Result {
	const shown = 2
	result = withoutPlanDiffs(result)
	for i, change := range result.Changes {
		result.Changes[i].Path = strings.TrimPrefix(change.Path, dir+string(filepath.Separator))
	}
	result.Tests = slices.Clone(result.Tests)
	steps := slices.Clone(result.Tests[0].Results)
	result.Tests[0].Results = steps
	heals := 0
	for i := range steps {
		found := len(steps[i].Heals)
		steps[i].Heals = steps[i].Heals[:min(found, max(0, shown-heals))]
		heals += found
	}
	if heals > shown {
		result.Notes = append(result.Notes, fmt.Sprintf("The tour shows %d of the %d heals.", shown, heals))
	}
	return result
}
