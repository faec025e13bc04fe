package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"slices"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/app/doctor"
	"github.com/darn/darn/internal/app/suite"
	"github.com/darn/darn/internal/history"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

// answer is the object that --json prints, for every command and every outcome.
type answer struct {
	*app.Result
	Settings []settings.Choice `json:"settings,omitempty"`
	Checks   []doctor.Finding  `json:"checks,omitempty"`
	Backends []doctor.Finding  `json:"backends,omitempty"`
	Error    *problem          `json:"error,omitempty"`
	Suite    *suite.Outcome    `json:"suite,omitempty"`
	Proxy    *proxySummary     `json:"proxy,omitempty"`
	History  *history.Trends   `json:"history,omitempty"`
	Steps    []app.Explained   `json:"steps,omitempty"`
	Exit     int               `json:"exit_code"`

	// Project is what darn scan found.
	Project *conventions.Project `json:"project,omitempty"`
}

// problem is why a command could not do its work.
type problem struct {
	Message string `json:"message"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Hint    string `json:"hint,omitempty"`
}

var (
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*":?`)
	// ownWords are the keys whose values come from a fixed list. They are never redacted, so that a status stays
	// readable.
	ownWords = []string{`"agent":`, `"overall_status":`, `"status":`, `"cause":`}
)

// write prints the object, with each string value redacted by itself. Redacting the whole text would break keys
// and numbers for someone whose password is "test" or "1234".
func (a answer) write(w io.Writer, redactor *secret.Redactor) error {
	data, err := encode(a)
	if err != nil {
		return err
	}
	var key string
	data = jsonString.ReplaceAllFunc(data, func(token []byte) []byte {
		if token[len(token)-1] == ':' {
			key = string(token)
			return token
		}
		var text string
		if slices.Contains(ownWords, key) || json.Unmarshal(token, &text) != nil {
			return token
		}
		redacted, _ := encode(redactor.Redact(text))
		return bytes.TrimSpace(redacted)
	})
	_, err = w.Write(data)
	return err
}

func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}
