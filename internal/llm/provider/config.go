// Package provider connects to Anthropic, OpenAI, Gemini and Ollama. The vendors'
// SDKs are imported here and nowhere else.
package provider

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/plan"
)

// The providers.
const (
	Anthropic = "anthropic"
	OpenAI    = "openai"
	Gemini    = "gemini"
	Ollama    = "ollama"
)

type vendor struct {
	name        string
	base, model string
	// otherKeyVar is the second name for a key that the vendor's client knows.
	keyVar, otherKeyVar, baseVar, headersVar string
	// signInVars each let the vendor's client get a credential by itself.
	signInVars []string
	// prefixes begin the names of the variables that the vendor's client reads.
	prefixes []string
	// models and keys match the vendor's model names and API keys. They are only used to guess the provider.
	models, keys *regexp.Regexp
}

var vendors = []vendor{{
	name: Anthropic, base: "https://api.anthropic.com", model: "claude-sonnet-5-5",
	keyVar: "ANTHROPIC_API_KEY", otherKeyVar: "ANTHROPIC_AUTH_TOKEN", baseVar: "ANTHROPIC_BASE_URL", headersVar: "ANTHROPIC_CUSTOM_HEADERS",
	signInVars: []string{"ANTHROPIC_PROFILE", "ANTHROPIC_FEDERATION_RULE_ID"}, prefixes: []string{"ANTHROPIC_"},
	models: regexp.MustCompile(`^claude[^:]*$`), keys: regexp.MustCompile(`^sk-ant-`),
}, {
	name: OpenAI, base: "https://api.openai.com/v1", model: "gpt-5.5",
	keyVar: "OPENAI_API_KEY", baseVar: "OPENAI_BASE_URL", headersVar: "OPENAI_CUSTOM_HEADERS", prefixes: []string{"OPENAI_"},
	models: regexp.MustCompile(`^(ft:|(gpt|chatgpt|o\d)[^:]*$)`), keys: regexp.MustCompile(`^sk-`),
}, {
	name: Gemini, base: "https://generativelanguage.googleapis.com", model: "gemini-3.8-flash",
	keyVar: "GEMINI_API_KEY", otherKeyVar: "GOOGLE_API_KEY", baseVar: "GOOGLE_GEMINI_BASE_URL",
	prefixes: []string{"GEMINI_", "GOOGLE_API_KEY", "GOOGLE_GENAI_"},
	models:   regexp.MustCompile(`^(models/)?gemini[^:]*$`), keys: regexp.MustCompile(`^(AIza|AQ\.)`),
}, {
	name: Ollama, base: "http://127.0.0.1:11434", model: "qwen2.5-coder:1.5b",
	baseVar: "OLLAMA_HOST", models: regexp.MustCompile(`:`),
}}

func vendorOf(name string) vendor {
	for _, v := range vendors {
		if v.name == name {
			return v
		}
	}
	return vendor{}
}

// Config names a model and the way to it.
type Config struct {
	Provider, Model string
	Key             string `json:"-"`
	BaseURL         string
	// Variables are those for the vendor's client, such as ANTHROPIC_CUSTOM_HEADERS.
	Variables map[string]string `json:"-"`
}

// String names the model for people, with no key.
func (c Config) String() string {
	text := c.Model + " (" + c.Provider
	if address, err := url.Parse(c.BaseURL); err == nil && address.Host != "" && (!c.official() || c.Provider == Ollama) {
		text += " at " + address.Host
	}
	return text + ")"
}

func (c Config) official() bool { return c.BaseURL == vendorOf(c.Provider).base }

// signsIn reports whether the vendor's client is to get a credential by itself.
func (c Config) signsIn() bool {
	return c.Key == "" && slices.ContainsFunc(vendorOf(c.Provider).signInVars, func(name string) bool { return c.Variables[name] != "" })
}

// Resolve completes what the user chose from the environment. With nothing chosen and
// no key, it returns the zero Config and no error: darn works without a model.
func Resolve(c Config, env map[string]string) (Config, error) {
	if c.Provider == "" {
		var err error
		if c.Provider, err = infer(c, env); c.Provider == "" {
			return Config{}, err
		}
	}
	v := vendorOf(c.Provider)
	if v.name == "" {
		return Config{}, &plan.InputError{Message: fmt.Sprintf("%q is not a provider", c.Provider), Hint: chooseHint}
	}
	c.Model, c.Variables = cmp.Or(c.Model, v.model), v.variables(env)
	c.Key = strings.TrimSpace(cmp.Or(c.Key, strings.TrimSpace(env[v.keyVar]), env[v.otherKeyVar]))
	c.BaseURL = strings.TrimRight(strings.TrimSpace(cmp.Or(c.BaseURL, env[v.baseVar], v.base)), "/")
	if v.name == Ollama {
		c.BaseURL = ollamaURL(c.BaseURL)
	}
	// Neither value is quoted, since either may be a secret.
	if address, err := url.Parse(c.BaseURL); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return c, &plan.InputError{Message: v.baseVar + " must be an http or https address, such as " + v.base}
	}
	if strings.ContainsFunc(c.Key, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return c, &plan.InputError{Message: "the key for " + v.name + " holds a space or a character that no key has", Hint: "Copy it again."}
	}
	// Another server may want no key, but Gemini's SDK always does.
	if c.Key == "" && v.keyVar != "" && !c.signsIn() && (c.official() || v.name == Gemini) {
		return c, fmt.Errorf("%w: %s needs a key: set %s, in the environment or in .env", llm.ErrUnavailable, v.name, v.keyVar)
	}
	return c, nil
}

const chooseHint = "Choose one with --provider or `darn config --provider`: anthropic, openai, gemini or ollama."

// keysIn lists the vendors for which a variable is set, and those variables.
func keysIn(env map[string]string, variable func(vendor) string) (present, variables []string) {
	for _, v := range vendors {
		if strings.TrimSpace(env[variable(v)]) != "" {
			present, variables = append(present, v.name), append(variables, variable(v))
		}
	}
	return present, variables
}

func infer(c Config, env map[string]string) (string, error) {
	compatible := env[vendorOf(OpenAI).baseVar] != ""
	present, variables := keysIn(env, func(v vendor) string { return v.keyVar })
	// A variable such as GOOGLE_API_KEY may be set for another program, so it counts only when nothing else does.
	if len(present) == 0 && !compatible && c.Model == "" {
		present, variables = keysIn(env, func(v vendor) string { return v.otherKeyVar })
	}
	for _, v := range vendors {
		// A gateway serves other vendors' models under their own names.
		if v.models.MatchString(strings.ToLower(c.Model)) && (!compatible || env[v.keyVar] != "") {
			return v.name, nil
		}
	}
	if compatible && (c.Model != "" || len(present) == 0) {
		return OpenAI, nil
	}
	for _, v := range vendors {
		if v.keys != nil && v.keys.MatchString(c.Key) {
			return v.name, nil
		}
	}
	switch {
	case len(present) == 1 && c.Key == "":
		return present[0], nil
	case c.Key != "":
		// A guess would hand the key to a company that it does not belong to.
		return "", &plan.InputError{Message: "nothing says which provider --api-key is for", Hint: chooseHint}
	case len(present) > 1:
		return "", &plan.InputError{Message: "there are keys for several providers: " + strings.Join(variables, ", "), Hint: chooseHint}
	case c.Model != "":
		return Ollama, nil
	}
	return "", nil
}

// ollamaURL reads OLLAMA_HOST as Ollama does, where the scheme and port are optional.
func ollamaURL(host string) string {
	if strings.Contains(host, "://") {
		return host
	}
	name, port, err := net.SplitHostPort(host)
	if err != nil {
		name, port = strings.Trim(host, "[]"), "11434"
	}
	return "http://" + net.JoinHostPort(cmp.Or(name, "127.0.0.1"), port)
}
