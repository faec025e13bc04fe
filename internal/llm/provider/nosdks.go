//go:build nosdks

package provider

import (
	"context"
	"fmt"

	"github.com/darn/darn/internal/llm"
)

// The vendors' SDKs are nearly half of the time that a first build takes. "make demo" needs no model, so it leaves
// them out with the build tag nosdks.

func (c *Client) anthropic() asker { return withoutSDK }
func (c *Client) gemini() asker    { return withoutSDK }
func (c *Client) openai() asker    { return withoutSDK }

func withoutSDK(context.Context, llm.Request) (llm.Reply, error) {
	return llm.Reply{}, fmt.Errorf(`%w: this darn was built for the demo, without the vendors' SDKs: run "make build" and use bin/darn`, llm.ErrUnavailable)
}
