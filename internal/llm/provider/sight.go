package provider

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/darn/darn/internal/llm"
)

// Sees implements llm.Sighted. Ollama is asked whether the model has vision, since its older versions silently drop
// images. Other providers cannot be asked, so their models are assumed to accept images until one is refused.
func (c *Client) Sees(ctx context.Context) bool {
	c.askSight.Do(func() {
		if c.Provider != Ollama {
			return
		}
		if can := c.ollamaCapabilities(ctx); len(can) > 0 && !slices.Contains(can, "vision") {
			c.blind.Store(true)
		}
	})
	return !c.blind.Load()
}

// withPictures asks a question that has images. Servers refuse images with many different statuses and messages. So
// after a refusal it asks again without them, and blames the images only if that works.
func (c *Client) withPictures(ctx context.Context, request llm.Request) (llm.Reply, error) {
	if !c.Sees(ctx) {
		return llm.Reply{}, llm.ErrNoPictures
	}
	reply, err := c.askWithRetries(ctx, request)
	if failed, ok := errors.AsType[*unavailable](err); !ok || !aboutTheRequest(failed.status) {
		return reply, err
	}
	request.Images = nil
	plain, plainErr := c.once(ctx, request)
	if plainErr != nil {
		return reply, err
	}
	c.blind.Store(true)
	// The model did not see the images, so discard its answer, and report only the tokens that it cost.
	return llm.Reply{InputTokens: plain.InputTokens, OutputTokens: plain.OutputTokens}, llm.ErrNoPictures
}

// aboutTheRequest reports whether a status may mean that the server dislikes the request's content. llama.cpp uses 500
// for that.
func aboutTheRequest(status int) bool {
	return slices.Contains([]int{
		http.StatusBadRequest, http.StatusNotFound, http.StatusUnsupportedMediaType, http.StatusUnprocessableEntity,
		http.StatusInternalServerError, http.StatusNotImplemented,
	}, status)
}
