package mcp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/darn/darn/internal/plan"
)

// An answer goes into a model's context, so every text and list in it is bounded. Lengths are in bytes.
const (
	longestText  = 400
	longestError = 2000
	longestBlock = 6000
	longestList  = 5
)

// pictureNote goes with each screenshot. Some hosts silently drop images, and their model would then make up what it
// showed.
const pictureNote = "A screenshot comes with this answer. If you cannot see it, do not guess at it: say so, and go by the text."

// answer gives a tool's output both as structured content and as text, for hosts that show only that.
func answer[Out any](s *server, c *call, out Out) (*sdk.CallToolResult, Out, error) {
	var tree any
	var tidied Out
	data, err := json.Marshal(out)
	if err == nil {
		err = json.Unmarshal(data, &tree)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err == nil {
		err = encoder.Encode(s.tidy("", tree))
	}
	if err == nil {
		err = json.Unmarshal(text.Bytes(), &tidied)
	}
	result := &sdk.CallToolResult{IsError: c.failed, Content: []sdk.Content{&sdk.TextContent{Text: strings.TrimSpace(text.String())}}}
	if c.picture != nil {
		result.Content = append(result.Content, &sdk.TextContent{Text: pictureNote}, &sdk.ImageContent{MIMEType: "image/png", Data: c.picture})
	}
	return result, tidied, err
}

// tidy redacts and shortens every string in decoded JSON. Working on the JSON means that a field added to an answer
// later cannot escape redaction.
func (s *server) tidy(key string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			value[name] = s.tidy(name, member)
		}
	case []any:
		for i, item := range value {
			value[i] = s.tidy(key, item)
		}
	case string:
		switch key {
		case "status", "cause":
			return value
		case "page":
			return s.Redactor.Redact(value)
		case "diff", "output":
			return s.tidyText(value, longestBlock)
		}
		return s.tidyText(value, longestText)
	}
	return value
}

// tidyText makes paths relative to the project, redacts and shortens. It redacts first, since half a secret would not
// be recognised.
func (s *server) tidyText(text string, limit int) string {
	text = s.Redactor.Redact(strings.ReplaceAll(text, s.Dir+string(filepath.Separator), ""))
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return text
}

// firstFew keeps the start of a list, and says how much more there was.
func firstFew(texts []string, limit int) []string {
	if len(texts) <= limit {
		return texts
	}
	return append(texts[:limit:limit], fmt.Sprintf("(and %d more)", len(texts)-limit))
}

type failure struct {
	Cause       plan.Cause `json:"cause" jsonschema:"app: the app misbehaved; gone or ambiguous: no single element fits; input: the step is wrong; environment; blocked: a bot wall"`
	Step        string     `json:"step,omitempty"`
	Line        int        `json:"line,omitempty"`
	Message     string     `json:"message"`
	Expected    string     `json:"expected,omitempty"`
	Observed    string     `json:"observed,omitempty"`
	Hint        string     `json:"hint,omitempty"`
	Candidates  []string   `json:"candidates,omitempty"`
	Suggestions []string   `json:"suggestions,omitempty" jsonschema:"the step written anew for the likeliest candidates"`
}

func brief(f *plan.Failure) *failure {
	if f == nil {
		return nil
	}
	return &failure{f.Cause, f.Step, f.Line, f.Message, f.Expected, f.Observed, f.Hint, firstFew(f.Candidates, longestList), f.Suggestions}
}
