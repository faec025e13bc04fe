package cli

import (
	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/proxy"
)

// standInCommand is the hidden command that a suite starts in place of chromedriver or geckodriver during darn
// heal.
func (in *invocation) standInCommand() *cobra.Command {
	return &cobra.Command{
		Use: proxy.StandInCommand, Hidden: true, DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			return proxy.StandIn(command.Context(), args, in.env.Entries(), in.out.to, in.err.to)
		},
	}
}
