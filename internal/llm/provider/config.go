// Package provider connects to Anthropic, OpenAI, Gemini and Ollama. The vendors'
// SDKs are imported here and nowhere else.
package provider

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"regexp"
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
	name            string
	keyVar, baseVar string
	base, model     string
	// models and keys recognise the vendor's own, to infer it. They restrict nothing.
	models, keys *regexp.Regexp
}

var vendors = []vendor{
	{Anthropic, "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "https://api.anthropic.com", "claude-sonnet-5-5", regexp.MustCompile(`^claude[^:]*$`), regexp.MustCompile(`^sk-ant-`)},
	{OpenAI, "OPENAI_API_KEY", "OPENAI_BASE_URL", "https://api.openai.com/v1", "gpt-5.5", regexp.MustCompile(`^(ft:|(gpt|chatgpt|o\d)[^:]*$)`), regexp.MustCompile(`^sk-`)},
	{Gemini, "GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com", "gemini-3.8-flash", regexp.MustCompile(`^(models/)?gemini[^:]*$`), regexp.MustCompile(`^AIza`)},
	{Ollama, "", "OLLAMA_HOST", "http://127.0.0.1:11434", "qwen2.5-coder:1.5b", regexp.MustCompile(`:`), nil},
}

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

// Keys lists the providers' keys that the environment holds.
func Keys(env map[string]string) []string {
	var keys []string
	for _, v := range vendors {
		if key := strings.TrimSpace(env[v.keyVar]); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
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
	c.Model, c.Key = cmp.Or(c.Model, v.model), strings.TrimSpace(cmp.Or(c.Key, env[v.keyVar]))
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
	if c.Key == "" && v.keyVar != "" && (c.official() || v.name == Gemini) {
		return c, fmt.Errorf("%w: %s needs a key: set %s, in the environment or in .env", llm.ErrUnavailable, v.name, v.keyVar)
	}
	return c, nil
}

const chooseHint = "Choose one with --provider or `darn config --provider`: anthropic, openai, gemini or ollama."

func infer(c Config, env map[string]string) (string, error) {
	var present, variables []string
	for _, v := range vendors {
		if strings.TrimSpace(env[v.keyVar]) != "" {
			present, variables = append(present, v.name), append(variables, v.keyVar)
		}
	}
	compatible := env[vendorOf(OpenAI).baseVar] != ""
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
