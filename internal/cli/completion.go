package cli

import "github.com/spf13/cobra"

var completionExamples = map[string]string{
	"bash":       "  source <(darn completion bash)",
	"zsh":        `  darn completion zsh > "${fpath[1]}/_darn"`,
	"fish":       "  darn completion fish > ~/.config/fish/completions/darn.fish",
	"powershell": "  darn completion powershell | Out-String | Invoke-Expression",
}

// addOwnCommands adds cobra's help and completion now, so that they too can be given examples.
func (in *invocation) addOwnCommands(root *cobra.Command) {
	// The completion commands keep the output that is set when they are made.
	root.SetOut(in.out)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Example = "  darn help run"
		case "completion":
			command.Example = completionExamples["bash"] + "\n" + completionExamples["zsh"]
			for _, shell := range command.Commands() {
				shell.Example = completionExamples[shell.Name()]
			}
		}
	}
}
