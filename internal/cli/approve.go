package cli

import (
	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/plan"
)

func (in *invocation) approveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:        "approve [NAME|PATH...]",
		Short:      "Accept new or changed pictures as the baselines",
		SuggestFor: []string{"accept"},
		Long: `Accept the pictures that did not match in earlier runs, so that later runs compare with them.
Look at them first: darn report shows each beside its baseline.

Give a picture's name, a spec or a baseline's file to accept only those.`,
		Example: `  darn approve --dry-run
  darn approve home
  darn approve specs/checkout.md`,
		RunE: func(command *cobra.Command, which []string) error {
			result, err := (&app.Workspace{Dir: in.dir}).Approve(app.ApproveRequest{Which: which, DryRun: on(command, "dry-run")})
			if in.answer.Result = result; !in.json && (err == nil || len(result.Pictures) > 0) {
				showPictures(in.out, result.Pictures)
			}
			return err
		},
	}
	command.Flags().Bool("dry-run", false, "list the pictures that wait, and accept none")
	return command
}

func showPictures(out *stream, pictures []plan.Picture) {
	if len(pictures) == 0 {
		out.line("No picture waits for approval.")
	}
	for _, picture := range pictures {
		status := out.paint(bold, "Waiting ")
		if picture.Written {
			status = out.paint(green, "Approved")
		}
		out.line(status + " " + out.safe(picture.Baseline))
		if picture.Before == "" {
			out.line(out.paint(faint, "  a new picture"))
		}
		for _, change := range picture.Changes {
			out.line(out.paint(faint, "  "+change))
		}
	}
}
