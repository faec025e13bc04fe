package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/doctor"
	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/llm/provider"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

const modelHint = "Set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY, in the environment or in .env, or pass --provider ollama."

func modelFlags(flags *pflag.FlagSet) {
	flags.String("provider", "", "the model provider's `NAME`: anthropic, openai, gemini or ollama")
	flags.String("model", "", "the model's `NAME`")
	flags.String("api-key", "", "the provider's `KEY`, which is safer in the environment or .env")
	flags.String("max-tokens", "", "stop asking the model after `N` tokens (default 1000000)")
	flags.Bool("debug", false, "show each prompt and reply, with the time")
}

// unusable stands in for a model whose settings are wrong. It returns the error only when asked, so commands that
// need no model still work.
type unusable struct{ err error }

func (u unusable) Complete(context.Context, llm.Request) (llm.Reply, error) {
	return llm.Reply{}, u.err
}

// modelConfig works out which model is meant, and tells the redactor of the keys.
func (in *invocation) modelConfig(command *cobra.Command, chosen *settings.Settings) (provider.Config, error) {
	key, _ := command.Flags().GetString("api-key")
	for _, key := range append(provider.Keys(in.env), key) {
		// A local server's key is often a word such as "none". As a secret, that word would be masked in all
		// output.
		if secret.Distinctive(key) || len(key) >= 12 {
			in.redactor.Add(key)
		}
	}
	return provider.Resolve(provider.Config{Provider: chosen.Provider, Model: chosen.Model, Key: key}, in.env)
}

// giveModel gives a workspace the configured model, if there is one. Nothing is contacted yet.
func (in *invocation) giveModel(command *cobra.Command, chosen *settings.Settings, workspace *app.Workspace) error {
	config, err := in.modelConfig(command, chosen)
	workspace.AI = on(command, "ai")
	switch {
	case err != nil && workspace.AI:
		return err
	case err != nil:
		workspace.Model = unusable{err}
	case config.Provider != "":
		client := provider.New(config)
		client.Retrying = func(cause string, wait time.Duration) {
			in.err.line(in.err.paint(faint, fmt.Sprintf("The model %s. Trying again in %s.", cause, wait.Round(100*time.Millisecond))))
		}
		meter := &llm.Meter{Model: client, Name: config.String(), Redactor: in.redactor, Cap: chosen.MaxTokens}
		if on(command, "debug") {
			meter.Debug = debugStream{in.err}
		}
		workspace.Model = meter
	case workspace.AI:
		return &plan.InputError{Message: "--ai needs a model, and none is configured", Hint: modelHint}
	}
	return nil
}

// debugStream keeps the page's and the model's text from controlling the terminal.
type debugStream struct{ to *stream }

func (d debugStream) Write(data []byte) (int, error) {
	d.to.block("", string(data))
	return len(data), nil
}

func showModelUse(out *stream, report plan.Report) {
	if report.ModelCalls == 0 {
		return
	}
	calls, about := "calls", ""
	if report.ModelCalls == 1 {
		calls = "call"
	}
	if report.TokensEstimated {
		about = "about "
	}
	out.line(out.paint(faint, fmt.Sprintf("Model %s: %d %s, %s%d tokens, %.1fs", report.Model, report.ModelCalls, calls, about, report.Tokens, float64(report.ModelMS)/1000)))
}

// checkModel says which model would be used, and whether it answers.
func (in *invocation) checkModel(command *cobra.Command, chosen *settings.Settings, workspace *app.Workspace) doctor.Finding {
	config, err := in.modelConfig(command, chosen)
	if err == nil && config.Provider == "" {
		return doctor.Finding{Name: doctor.ModelName, OK: true, Detail: "none, which only goals and --ai need"}
	}
	finding := doctor.Model(command.Context(), workspace.Model, config.String())
	finding.Required = workspace.AI
	return finding
}
