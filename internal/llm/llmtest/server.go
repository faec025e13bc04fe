package llmtest

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/darn/darn/internal/llm"
)

// Server serves a model as OpenAI's Chat Completions, for tests of the whole command.
type Server struct{ *httptest.Server }

// NewServer starts a server, which the caller must close. An error from the model
// is a 400, which no client tries again. The model sees no Schema.
func NewServer(model llm.Model) *Server {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		var reply llm.Reply
		request, err := readChat(r)
		if err == nil {
			reply, err = model.Complete(r.Context(), request)
		}
		type object = map[string]any
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			_ = json.NewEncoder(w).Encode(object{"error": object{"message": err.Error()}})
			return
		}
		finish := "stop"
		if reply.Truncated {
			finish = "length"
		}
		_ = json.NewEncoder(w).Encode(object{
			"choices": []object{{"message": object{"role": "assistant", "content": reply.Text}, "finish_reason": finish}},
			"usage":   object{"prompt_tokens": reply.InputTokens, "completion_tokens": reply.OutputTokens},
		})
	})
	return &Server{httptest.NewServer(mux)}
}

// Env lists the variables that make darn use this server, as NAME=value.
func (s *Server) Env() []string {
	return []string{"DARN_PROVIDER=openai", "DARN_MODEL=scripted", "OPENAI_BASE_URL=" + s.URL + "/v1"}
}

func readChat(r *http.Request) (request llm.Request, err error) {
	var body struct {
		Messages []struct {
			Role    string
			Content json.RawMessage
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return request, err
	}
	for _, message := range body.Messages {
		into := &request.Prompt
		if message.Role == "system" {
			into = &request.System
		}
		if json.Unmarshal(message.Content, into) == nil {
			continue
		}
		var parts []struct {
			Text  string
			Image struct{ URL string } `json:"image_url"`
		}
		if err := json.Unmarshal(message.Content, &parts); err != nil {
			return request, err
		}
		for _, part := range parts {
			*into += part.Text
			if _, encoded, ok := strings.Cut(part.Image.URL, ";base64,"); ok {
				image, err := base64.StdEncoding.DecodeString(encoded)
				if err != nil {
					return request, err
				}
				request.Images = append(request.Images, image)
			}
		}
	}
	return request, nil
}
