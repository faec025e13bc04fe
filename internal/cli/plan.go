package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) planCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   `plan "INSTRUCTION"...`,
		Short: "Turn an instruction into a spec and its plan",
		Long: `Perform an instruction in a browser, replay it in a fresh context, and save it as
specs/<name>.md with its plan. A password in the instruction goes to a git-ignored
.env. No code is generated unless --mode asks for it.

An instruction is plain steps or, with a model, a goal. A goal is broken into
scenarios, each worked out in the browser and saved as steps that need no model.`,
		Example: `  darn plan "Go to http://localhost:8000/login, sign in as ann with password s3cret-pw, then check that Welcome is shown"
  darn plan "Click Add, type Milk into Title, press Enter, check that Milk is shown" --url localhost:3000 --reset "make seed"
  darn plan "make sure a new customer can order two things and cancel one" --url localhost:3000
  darn plan "test the sign-in form" --url localhost:3000/login
  darn plan --file goals.txt --explore 5`,
		RunE: func(command *cobra.Command, args []string) error {
			return in.plan(command, args, command.Flags().Changed("mode"))
		},
	}
	planFlags(command, "none")
	return command
}

// acceptInstruction makes `darn "INSTRUCTION"` plan the instruction, generate code and run it.
func (in *invocation) acceptInstruction(root *cobra.Command) {
	planFlags(root, "pytest")
	root.RunE = func(command *cobra.Command, args []string) error {
		if len(args) == 0 && command.Flags().NFlag() == 0 && !in.canPrompt() {
			return command.Help()
		}
		if err := mistypedCommand(command, args); err != nil {
			return err
		}
		return in.plan(command, args, true)
	}
}

func planFlags(command *cobra.Command, mode string) {
	flags := command.Flags()
	flags.String("mode", "", "generate code for `TARGET`: pytest, bdd, unittest, robot, playwright, java or none (default "+mode+")")
	flags.String("output-dir", "", "write the code to `DIR` (default generated_tests)")
	flags.Bool("no-verify", false, "perform the steps once: no replay, and no run of the code")
	flags.StringP("file", "f", "", "read more instructions from `FILE`, one a line")
	flags.Bool("goal", false, "take the instruction as a goal, even if it reads as steps")
	flags.Int("explore", 0, "visit up to `N` more pages of the app before planning a goal")
	exploreFlags(command)
	apiFlags(flags)
	passFlags(flags)
}

// mistypedCommand returns an error if the first argument is one word. An instruction has spaces, so that is a
// wrong command name.
func mistypedCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 || len(strings.Fields(args[0])) != 1 {
		return nil
	}
	problem := &plan.InputError{Message: fmt.Sprintf("%q is not a command", args[0]), Hint: "An instruction goes in quotes. `darn --help` lists the commands."}
	if strings.HasSuffix(args[0], ".md") {
		problem.Hint = "Did you mean `darn run " + args[0] + "`?"
	} else if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		problem.Hint = "Did you mean `darn " + strings.Join(near, "` or `darn ") + "`?"
	}
	return problem
}

func (in *invocation) plan(command *cobra.Command, args []string, generate bool) error {
	if asked := apiRequest(command); len(args) == 0 && !command.Flags().Changed("file") && (asked.OpenAPI != "" || len(asked.Tags) > 0) {
		args = []string{""} // the description stands for the instruction
	}
	instructions, err := in.instructions(command, args)
	if err != nil {
		return err
	}
	explore, err := countFlag(command, "explore", 0)
	if err != nil {
		return err
	}
	err = in.operate(command, func(workspace *app.Workspace, chosen *settings.Settings) (*app.Result, error) {
		request := app.PlanRequest{API: apiRequest(command), URL: flagURL(chosen), Verify: !on(command, "no-verify"), Goal: on(command, "goal"), Explore: explore, Pin: on(command, "pin")}
		if generate && chosen.Mode != "none" {
			request.Code = &app.CodeRequest{Target: chosen.Mode, Dir: chosen.OutputDir, Verify: request.Verify}
		}
		var requests []app.PlanRequest
		for _, request.Instruction = range instructions {
			requests = append(requests, request)
		}
		return workspace.PlanAll(command.Context(), requests)
	})
	in.show(in.answer.Result, report.Print)
	return err
}
