package provider

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/darn/darn/internal/llm"
)

// anthropic sends no temperature, thinking or prefill: newer models reject each.
func (c *Client) anthropic(ctx context.Context, request llm.Request) (llm.Reply, error) {
	var content []anthropic.ContentBlockParamUnion
	for _, image := range request.Images {
		content = append(content, anthropic.NewImageBlockBase64(http.DetectContentType(image), base64.StdEncoding.EncodeToString(image)))
	}
	params := anthropic.MessageNewParams{
		Model: c.Model, MaxTokens: int64(request.MaxTokens),
		Messages: []anthropic.MessageParam{anthropic.NewUserMessage(append(content, anthropic.NewTextBlock(request.Prompt))...)},
	}
	if request.System != "" {
		params.System = []anthropic.TextBlockParam{{Text: request.System, CacheControl: anthropic.NewCacheControlEphemeralParam()}}
	}
	if request.Schema != nil {
		params.OutputConfig.Format.Schema = schemaMap(request.Schema)
	}
	// With no timeout of its own, the SDK refuses a large max_tokens unless it may stream.
	options := []option.RequestOption{option.WithBaseURL(c.BaseURL), option.WithHTTPClient(c.http), option.WithMaxRetries(0), option.WithRequestTimeout(c.patience)}
	if c.Key != "" {
		options = append(options, option.WithAPIKey(c.Key))
	}
	service := anthropic.NewMessageService(options...)
	message, err := service.New(ctx, params)
	if err != nil {
		return llm.Reply{}, err
	}
	usage := message.Usage
	reply := llm.Reply{InputTokens: int(usage.InputTokens + usage.CacheCreationInputTokens + usage.CacheReadInputTokens), OutputTokens: int(usage.OutputTokens)}
	for _, block := range message.Content {
		if block.Type == "text" {
			reply.Text += block.Text
		}
	}
	switch message.StopReason {
	case anthropic.StopReasonRefusal:
		return reply, refused("its stop reason was refusal")
	case anthropic.StopReasonModelContextWindowExceeded:
		return reply, errors.New("the prompt and the answer do not fit in its context window")
	default:
		reply.Truncated = message.StopReason == anthropic.StopReasonMaxTokens || message.StopReason == anthropic.StopReasonPauseTurn
	}
	return reply, nil
}
