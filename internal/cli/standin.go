package cli

import (
	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/proxy"
)

// standInCommand is what a suite runs in the place of its browser's driver.
func (in *invocation) standInCommand() *cobra.Command {
	return &cobra.Command{
		Use: proxy.StandInCommand, Hidden: true, DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			return proxy.StandIn(command.Context(), args, in.env.Entries(), in.out.to, in.err.to)
		},
	}
}
