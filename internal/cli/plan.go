package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/agent"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
	"github.com/darn/darn/internal/settings"
)

func (in *invocation) planCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   `plan "INSTRUCTION"`,
		Short: "Turn an instruction into a spec and its plan",
		Long: `Perform an instruction in a browser, replay it in a fresh context, and save it as
specs/<name>.md with its plan. A password in the instruction goes to a git-ignored
.env. No code is generated unless --mode asks for it.`,
		Example: `  darn plan "Go to http://localhost:8000/login, sign in as ann with password s3cret-pw, then check that Welcome is shown"
  darn plan "Click Add, type Milk into Title, press Enter, check that Milk is shown" --url localhost:3000 --reset "make seed"`,
		RunE: func(command *cobra.Command, args []string) error {
			return in.plan(command, args, command.Flags().Changed("mode"))
		},
	}
	planFlags(command, "none")
	return command
}

// acceptInstruction makes the bare command the whole pipeline.
func (in *invocation) acceptInstruction(root *cobra.Command) {
	planFlags(root, "pytest")
	root.RunE = func(command *cobra.Command, args []string) error {
		if len(args) == 0 && command.Flags().NFlag() == 0 {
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
	passFlags(flags)
}

// mistypedCommand tells a wrong command name from an instruction, which has spaces.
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
	if len(args) != 1 {
		return usageError(command, "give one instruction, in quotes")
	}
	err := in.operate(command, func(worker *agent.Agent, chosen *settings.Settings) (*agent.Result, error) {
		request := agent.PlanRequest{Instruction: args[0], URL: flagURL(chosen), Verify: !on(command, "no-verify")}
		if generate && chosen.Mode != "none" {
			request.Code = &agent.CodeRequest{Target: chosen.Mode, Dir: chosen.OutputDir, Verify: request.Verify}
		}
		return worker.Plan(command.Context(), request)
	})
	in.show(in.answer.Result, report.Print)
	return err
}
