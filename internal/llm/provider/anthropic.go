//go:build !nosdks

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

func (c *Client) anthropic() asker {
	// With no timeout of its own, the SDK refuses a large max_tokens unless it may stream.
	options := []option.RequestOption{option.WithBaseURL(c.BaseURL), option.WithHTTPClient(c.http), option.WithMaxRetries(0), option.WithRequestTimeout(c.patience)}
	switch {
	case c.signsIn():
	case c.Key == "":
		// Another server that wants no key must not be sent a login that the SDK finds on the disk.
		options = append(options, option.WithAPIKey(""), option.WithHeaderDel("Authorization"))
	default:
		options = append(options, option.WithAPIKey(c.Key))
	}
	if workspace := c.Variables[workspaceVar]; workspace != "" && !c.signsIn() {
		options = append(options, option.WithHeader(workspaceHeader, workspace))
	}
	service := anthropic.NewClient(options...).Messages
	return func(ctx context.Context, request llm.Request) (llm.Reply, error) {
		message, err := service.New(ctx, anthropicParams(c.Model, request))
		if err != nil {
			return llm.Reply{}, err
		}
		return anthropicReply(message)
	}
}

// anthropicParams has no temperature, thinking or prefill: newer models reject each.
func anthropicParams(model string, request llm.Request) anthropic.MessageNewParams {
	var content []anthropic.ContentBlockParamUnion
	for _, image := range request.Images {
		content = append(content, anthropic.NewImageBlockBase64(http.DetectContentType(image), base64.StdEncoding.EncodeToString(image)))
	}
	params := anthropic.MessageNewParams{
		Model: model, MaxTokens: int64(request.MaxTokens),
		Messages: []anthropic.MessageParam{anthropic.NewUserMessage(append(content, anthropic.NewTextBlock(request.Prompt))...)},
	}
	if request.System != "" {
		params.System = []anthropic.TextBlockParam{{Text: request.System, CacheControl: anthropic.NewCacheControlEphemeralParam()}}
	}
	if request.Schema != nil {
		params.OutputConfig.Format.Schema = schemaMap(request.Schema)
	}
	return params
}

func anthropicReply(message *anthropic.Message) (llm.Reply, error) {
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
