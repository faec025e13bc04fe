package mcp

import (
	"context"
	"encoding/json"
	"maps"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// register adds a tool, with an input schema that every model accepts. A host sends all tools' schemas with each
// request to its model, so one that the model refuses would break the whole conversation.
func register[In, Out any](s *server, tool *sdk.Tool, handler sdk.ToolHandlerFor[In, Out]) {
	// If the library cannot derive it, AddTool says why.
	if schema, err := jsonschema.For[In](nil); err == nil {
		simplify(schema)
		tool.InputSchema = schema
	}
	sdk.AddTool(s.Server, tool, handler)
}

// simplify gives each part one type, as Gemini demands, and each object its properties, as OpenAI does.
func simplify(s *jsonschema.Schema) {
	if len(s.Types) > 0 {
		s.Type, s.Types = s.Types[len(s.Types)-1], nil // the library puts "null" first
	}
	if s.Type == "object" && s.Properties == nil {
		s.Properties = map[string]*jsonschema.Schema{}
	}
	if s.Items != nil {
		simplify(s.Items)
	}
	for _, property := range s.Properties {
		simplify(property)
	}
}

// dropNulls reads a null argument as one that was left out, which is what some models mean by it.
func dropNulls(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		var arguments map[string]json.RawMessage
		if call, ok := request.(*sdk.CallToolRequest); ok && call.Params != nil && json.Unmarshal(call.Params.Arguments, &arguments) == nil {
			maps.DeleteFunc(arguments, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
			call.Params.Arguments, _ = json.Marshal(arguments) // they have just been decoded
		}
		return next(ctx, method, request)
	}
}
