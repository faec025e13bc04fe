package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/watch"
)

// watchable gives a command --watch, which repeats it whenever its files change.
func (in *invocation) watchable(command *cobra.Command) *cobra.Command {
	var others []string
	command.Flags().Bool("watch", false, "run again whenever a spec, darn.toml or .env changes")
	command.Flags().StringArrayVar(&others, "watch-path", nil, "watch `PATH` too, such as the app's source (repeatable)")
	command.Example += "\n  darn " + command.Name() + " --watch --watch-path src"
	once := command.RunE
	command.RunE = func(command *cobra.Command, paths []string) error {
		if !on(command, "watch") && len(others) == 0 {
			return once(command, paths)
		}
		if in.json {
			return usageError(command, "--watch runs many times, and --json prints one result")
		}
		for _, path := range others {
			if _, err := os.Stat(filepath.Join(in.dir, path)); err != nil && !filepath.IsAbs(path) {
				return usageError(command, "--watch-path: there is no "+path)
			}
		}
		ctx, env, watcher := command.Context(), in.env, watch.New(in.dir, paths, others)
		for {
			// Each run reads .env afresh.
			in.env, in.answer.Result = env, app.NewResult()
			if err := once(command, paths); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				in.err.problem(err)
			}
			in.err.line(in.err.paint(faint, "Watching for changes. Press Ctrl+C to stop."))
			changed, err := watcher.Wait(ctx)
			if err != nil {
				return err
			}
			in.err.line("\n" + in.err.paint(bold, "Changed: "+strings.Join(changed[:min(len(changed), 3)], ", ")))
		}
	}
	return command
}
