package cdp

import (
	"cmp"
	"strings"

	"github.com/chromedp/cdproto/cdp/jsonv2"
)

// maxMessage bounds a message, in bytes.
const maxMessage = 2000

// remoteValue is a JavaScript value, or a handle on one.
type remoteValue struct {
	Value       jsonv2.Value `json:"value"`
	Description string       `json:"description"`
	Type        string       `json:"type"`
	Object      string       `json:"objectId"`
}

func (v remoteValue) String() string {
	var text string
	if v.Type == "string" && jsonv2.Unmarshal(v.Value, &text, lenient) == nil {
		return text
	}
	return cmp.Or(v.Description, string(v.Value), v.Type)
}

type exception struct {
	Text   string      `json:"text"`
	Thrown remoteValue `json:"exception"`
}

func (h *host) onException(e *struct {
	Details exception `json:"exceptionDetails"`
}) {
	message := e.Details.Text
	if thrown, _, _ := strings.Cut(e.Details.Thrown.String(), "\n    at "); !strings.Contains(message, thrown) {
		message += " " + thrown
	}
	h.tab.log("error", message)
}

func (h *host) onConsole(e *struct {
	Type string        `json:"type"`
	Args []remoteValue `json:"args"`
}) {
	parts := make([]string, len(e.Args))
	for i, arg := range e.Args {
		parts[i], _, _ = strings.Cut(arg.String(), "\n    at ")
	}
	h.tab.log(e.Type, strings.Join(parts, " "))
}

func (t *tab) log(level, message string) {
	t.traffic.journal.Message(level, clip(message))
	if level == "error" || level == "assert" {
		t.console = appendRecent(t.console, clip(message))
	}
}

// clip shortens text at a space. A cut within a word could leave part of a secret,
// which the redactor would not know.
func clip(text string) string {
	if len(text) <= maxMessage {
		return text
	}
	return text[:strings.LastIndexAny(text[:maxMessage], " \n")+1] + "…"
}
