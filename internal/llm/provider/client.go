package provider

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/secret"
)

const (
	tries     = 5
	firstWait = time.Second
	// longestWait is the most that a server may ask darn to wait.
	longestWait = 2 * time.Minute
	// patience bounds one try. A local model on a CPU takes minutes.
	patience = 10 * time.Minute
)

// Client is an llm.Model that tries again when that may help. The SDKs' own retries
// are off, so that every provider has the same limits.
type Client struct {
	Config
	// Retrying, if set, is told of each failed try that another will follow.
	Retrying func(cause string, wait time.Duration)

	http     *http.Client
	patience time.Duration
	sleep    func(context.Context, time.Duration) error
	// ask is the vendor's client, which is built for the first question.
	ask      func() asker
	askSight sync.Once
	blind    atomic.Bool
}

// asker makes one try at a question.
type asker func(context.Context, llm.Request) (llm.Reply, error)

// New returns the client of a resolved Config. It does no work until it is asked something.
func New(config Config) *Client {
	c := &Client{Config: config, http: &http.Client{Transport: transport{}}, patience: patience, sleep: sleep}
	c.ask = sync.OnceValue(func() asker { return withVariables(c.Config, c.connect) })
	return c
}

func (c *Client) connect() asker {
	switch c.Provider {
	case Anthropic:
		return c.anthropic()
	case Gemini:
		return c.gemini()
	case Ollama:
		return c.ollama
	}
	return c.openai()
}

// Complete asks the model. Every error but the context's is an llm.ErrUnavailable.
func (c *Client) Complete(ctx context.Context, request llm.Request) (llm.Reply, error) {
	request.MaxTokens = cmp.Or(request.MaxTokens, llm.DefaultMaxTokens)
	if len(request.Images) > 0 {
		return c.withPictures(ctx, request)
	}
	return c.askWithRetries(ctx, request)
}

// askWithRetries tries until there is an answer, an error that a retry cannot help, or no try left.
func (c *Client) askWithRetries(ctx context.Context, request llm.Request) (llm.Reply, error) {
	for try := 1; ; try++ {
		reply, err := c.once(ctx, request)
		switch {
		case err == nil:
			return reply, nil
		case ctx.Err() != nil:
			return reply, ctx.Err()
		case errors.Is(err, llm.ErrUnavailable):
			return reply, err
		}
		fault := c.classify(err)
		if c.Key != "" && (secret.Distinctive(c.Key) || len(c.Key) >= 8) {
			// Some servers quote the key that they reject.
			fault.cause = strings.ReplaceAll(fault.cause, c.Key, secret.Mask)
		}
		if fault.wait > longestWait {
			fault.retryable, fault.cause = false, fmt.Sprintf("%s; it asks for a wait of %s", fault.cause, fault.wait.Round(time.Second))
		}
		if !fault.retryable || try == tries {
			if try > 1 {
				fault.cause += fmt.Sprintf(" (tried %d times)", try)
			}
			return reply, &unavailable{c.String(), fault}
		}
		backoff := firstWait << (try - 1)
		wait := cmp.Or(fault.wait, backoff-rand.N(backoff/4))
		if c.Retrying != nil {
			c.Retrying(fault.cause, wait)
		}
		if err := c.sleep(ctx, wait); err != nil {
			return reply, err
		}
	}
}

func (c *Client) once(ctx context.Context, request llm.Request) (llm.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, c.patience)
	defer cancel()
	return c.ask()(ctx, request)
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}

func refused(why string) error { return fmt.Errorf("%w: %s", llm.ErrRefused, why) }

// schemaMap is a schema as the SDKs take it. Its members stay encoded, which keeps
// the properties in the order in which the model should write them.
func schemaMap(schema *llm.Schema) map[string]any {
	var members map[string]json.RawMessage
	_ = json.Unmarshal([]byte(llm.SchemaText(schema)), &members) // a schema is always an object
	out := map[string]any{}
	for name, member := range members {
		out[name] = member
	}
	return out
}

// withSchema returns the system prompt with the schema added. Some servers enforce a schema without showing it to the
// model, and some ignore it.
func withSchema(request llm.Request) string {
	if request.Schema == nil {
		return request.System
	}
	return strings.TrimSpace(request.System + "\n\nAnswer with one JSON object that fits this schema:\n" + llm.SchemaText(request.Schema))
}

func dataURL(image []byte) string {
	return "data:" + http.DetectContentType(image) + ";base64," + base64.StdEncoding.EncodeToString(image)
}
