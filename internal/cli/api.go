package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/darn/darn/internal/author/requests"
)

func apiFlags(flags *pflag.FlagSet) {
	flags.String("openapi", "", "take the API's description from `FILE|URL`; with no instruction, write specs for all of it")
	flags.StringSlice("api-tag", nil, "write specs only for the operations with this `TAG` (repeatable)")
	flags.Bool("allow-writes", false, "let darn choose API calls that change data")
}

func apiRequest(command *cobra.Command) requests.Limits {
	// apiFlags defined them with these types.
	location, _ := command.Flags().GetString("openapi")
	tags, _ := command.Flags().GetStringSlice("api-tag")
	return requests.Limits{OpenAPI: location, Tags: tags, AllowWrites: on(command, "allow-writes")}
}
