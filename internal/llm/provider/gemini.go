//go:build !nosdks

package provider

import (
	"context"
	"errors"
	"net/http"

	"google.golang.org/genai"

	"github.com/darn/darn/internal/llm"
)

func (c *Client) gemini() asker {
	options := genai.HTTPOptions{BaseURL: c.BaseURL, RetryOptions: &genai.HTTPRetryOptions{Attempts: new(int32(1))}}
	if c.Variables["GOOGLE_GENAI_API_VERSION"] == "" {
		// The SDK's default, v1, lacks the previews and aliases such as gemini-flash-latest.
		options.APIVersion = "v1beta"
	}
	// With a key, the context goes unused.
	client, err := genai.NewClient(context.Background(), &genai.ClientConfig{APIKey: c.Key, Backend: genai.BackendGeminiAPI, HTTPClient: c.http, HTTPOptions: options})
	return func(ctx context.Context, request llm.Request) (llm.Reply, error) {
		if err != nil {
			return llm.Reply{}, err
		}
		return generate(ctx, client.Models, c.Model, request)
	}
}

func generate(ctx context.Context, models *genai.Models, model string, request llm.Request) (llm.Reply, error) {
	parts := []*genai.Part{genai.NewPartFromText(request.Prompt)}
	for _, image := range request.Images {
		parts = append(parts, genai.NewPartFromBytes(image, http.DetectContentType(image)))
	}
	config := &genai.GenerateContentConfig{MaxOutputTokens: int32(min(request.MaxTokens, 1<<20))}
	if request.System != "" {
		config.SystemInstruction = genai.NewContentFromText(request.System, genai.RoleUser)
	}
	if request.Schema != nil {
		config.ResponseMIMEType, config.ResponseJsonSchema = "application/json", geminiSchema(request.Schema)
	}
	response, err := models.GenerateContent(ctx, model, []*genai.Content{genai.NewContentFromParts(parts, genai.RoleUser)}, config)
	if err != nil {
		return llm.Reply{}, err
	}
	return geminiReply(response)
}

// geminiSchema states the order of the properties, which the SDK would otherwise sort.
func geminiSchema(schema *llm.Schema) map[string]any {
	out := schemaMap(schema)
	if schema.Items != nil {
		out["items"] = geminiSchema(schema.Items)
	}
	if len(schema.Properties) > 0 {
		properties := map[string]any{}
		for name, property := range schema.Properties {
			properties[name] = geminiSchema(property)
		}
		out["properties"], out["propertyOrdering"] = properties, schema.PropertyOrder
	}
	return out
}

func geminiReply(response *genai.GenerateContentResponse) (reply llm.Reply, err error) {
	if usage := response.UsageMetadata; usage != nil {
		reply.InputTokens, reply.OutputTokens = int(usage.PromptTokenCount), int(usage.CandidatesTokenCount+usage.ThoughtsTokenCount)
	}
	if len(response.Candidates) == 0 || response.Candidates[0] == nil {
		if feedback := response.PromptFeedback; feedback != nil {
			return reply, refused("the prompt was blocked as " + string(feedback.BlockReason))
		}
		return reply, errors.New("its reply holds no candidate")
	}
	candidate := response.Candidates[0]
	if candidate.Content != nil {
		for _, part := range candidate.Content.Parts {
			if part != nil && !part.Thought {
				reply.Text += part.Text
			}
		}
	}
	switch candidate.FinishReason {
	case genai.FinishReasonStop, "":
	case genai.FinishReasonMaxTokens:
		reply.Truncated = true
	default:
		return reply, refused("its finish reason was " + string(candidate.FinishReason))
	}
	return reply, nil
}
