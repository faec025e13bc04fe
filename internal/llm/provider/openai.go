//go:build !nosdks

package provider

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"

	"github.com/darn/darn/internal/llm"
)

const schemaName = "answer"

func (c *Client) openai() asker {
	options := []option.RequestOption{option.WithBaseURL(c.BaseURL), option.WithHTTPClient(c.http), option.WithMaxRetries(0)}
	if c.Key != "" {
		options = append(options, option.WithAPIKey(c.Key))
	}
	client := openai.NewClient(options...)
	return func(ctx context.Context, request llm.Request) (llm.Reply, error) {
		if !c.official() {
			return chat(ctx, &client.Chat.Completions, chatParams(c.Model, request))
		}
		response, err := client.Responses.New(ctx, responseParams(c.Model, request))
		if err != nil {
			return llm.Reply{}, err
		}
		return responseReply(response)
	}
}

// responseParams are for OpenAI itself, which would keep the prompt unless told not to.
func responseParams(model string, request llm.Request) responses.ResponseNewParams {
	content := responses.ResponseInputMessageContentListParam{responses.ResponseInputContentParamOfInputText(request.Prompt)}
	for _, image := range request.Images {
		part := responses.ResponseInputContentParamOfInputImage(responses.ResponseInputImageDetailAuto)
		part.OfInputImage.ImageURL = openai.String(dataURL(image))
		content = append(content, part)
	}
	params := responses.ResponseNewParams{Model: model, Store: openai.Bool(false), MaxOutputTokens: openai.Int(int64(request.MaxTokens))}
	params.Input.OfInputItemList = responses.ResponseInputParam{responses.ResponseInputItemParamOfMessage(content, responses.EasyInputMessageRoleUser)}
	if request.System != "" {
		params.Instructions = openai.String(request.System)
	}
	if request.Schema != nil {
		params.Text.Format.OfJSONSchema = &responses.ResponseFormatTextJSONSchemaConfigParam{Name: schemaName, Schema: schemaMap(request.Schema), Strict: openai.Bool(true)}
	}
	return params
}

func responseReply(response *responses.Response) (llm.Reply, error) {
	reply := llm.Reply{
		Truncated:   response.Status == responses.ResponseStatusIncomplete,
		InputTokens: int(response.Usage.InputTokens), OutputTokens: int(response.Usage.OutputTokens),
	}
	for _, item := range response.Output {
		for _, part := range item.Content {
			switch {
			case part.Type == "refusal":
				return reply, refused(part.Refusal)
			// Commentary is a model's remark on its way to the answer, and may fit the schema too.
			case part.Type == "output_text" && item.Phase != responses.ResponseOutputMessagePhaseCommentary:
				reply.Text += part.Text
			}
		}
	}
	switch {
	case response.IncompleteDetails.Reason == "content_filter":
		return reply, refused("a content filter stopped it")
	case response.Status == responses.ResponseStatusFailed:
		return reply, errors.New(response.Error.Message)
	}
	return reply, nil
}

// chat speaks to any other server, through the API that they have in common. One
// that rejects a newer parameter by name is asked without it.
func chat(ctx context.Context, service *openai.ChatCompletionService, params openai.ChatCompletionNewParams) (llm.Reply, error) {
	for {
		completion, err := service.New(ctx, params)
		switch {
		case err == nil:
			return chatReply(completion)
		case rejects(err, "max_completion_tokens") && params.MaxCompletionTokens.Valid():
			params.MaxTokens, params.MaxCompletionTokens = params.MaxCompletionTokens, params.MaxTokens
		case rejects(err, "response_format") && params.ResponseFormat.OfJSONSchema != nil:
			params.ResponseFormat.OfJSONSchema = nil
		default:
			return llm.Reply{}, err
		}
	}
}

func rejects(err error, parameter string) bool {
	r, ok := errors.AsType[*rejection](err)
	return ok && (r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity) && strings.Contains(r.body, parameter)
}

func chatParams(model string, request llm.Request) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{Model: model, MaxCompletionTokens: openai.Int(int64(request.MaxTokens))}
	if system := withSchema(request); system != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(system))
	}
	user := openai.UserMessage(request.Prompt)
	if len(request.Images) > 0 {
		parts := []openai.ChatCompletionContentPartUnionParam{openai.TextContentPart(request.Prompt)}
		for _, image := range request.Images {
			parts = append(parts, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: dataURL(image)}))
		}
		user = openai.UserMessage(parts)
	}
	params.Messages = append(params.Messages, user)
	if request.Schema != nil {
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: schemaName, Schema: schemaMap(request.Schema), Strict: openai.Bool(true)},
		}
	}
	return params
}

func chatReply(completion *openai.ChatCompletion) (llm.Reply, error) {
	reply := llm.Reply{InputTokens: int(completion.Usage.PromptTokens), OutputTokens: int(completion.Usage.CompletionTokens)}
	if len(completion.Choices) == 0 {
		return reply, errors.New("its reply holds no message")
	}
	choice := completion.Choices[0]
	reply.Text, reply.Truncated = choice.Message.Content, choice.FinishReason == "length"
	switch {
	case choice.Message.Refusal != "":
		return reply, refused(choice.Message.Refusal)
	case choice.FinishReason == "content_filter":
		return reply, refused("a content filter stopped it")
	}
	return reply, nil
}
