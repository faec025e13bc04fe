package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

var errCutOff = errors.New("the answer was cut off")

// decode finds the one JSON answer in a reply. It never completes an answer that was cut off.
func decode[T any](text string, schema *jsonschema.Resolved) (T, error) {
	var none T
	if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, "<think>") {
		// Some servers leave a model's reasoning in its answer, drafts and all.
		var closed bool
		if _, text, closed = strings.Cut(trimmed, "</think>"); !closed {
			return none, errCutOff
		}
	}
	found, whole := objects(text)
	if !whole {
		return none, errCutOff
	}
	var answers []T
	var fault error
	for _, object := range found {
		if answer, err := decodeObject[T](object, schema); err != nil {
			fault = err
		} else if len(answers) == 0 || !reflect.DeepEqual(answer, answers[0]) {
			answers = append(answers, answer)
		}
	}
	switch len(answers) {
	case 0:
		return none, cmp.Or(fault, errors.New("it holds no JSON object"))
	case 1:
		return answers[0], nil
	}
	return none, errors.New("it holds several different answers")
}

func decodeObject[T any](object string, schema *jsonschema.Resolved) (answer T, err error) {
	var value any
	if err := json.Unmarshal([]byte(object), &value); err != nil {
		return answer, fmt.Errorf("it is not valid JSON (%w)", err)
	}
	if err := schema.Validate(value); err != nil {
		return answer, err
	}
	if err := json.Unmarshal([]byte(object), &answer); err != nil {
		return answer, err
	}
	if checked, ok := any(&answer).(interface{ Validate() error }); ok {
		err = checked.Validate()
	}
	return answer, err
}

// objects cuts the outermost JSON objects out of a text, without their trailing
// commas. whole is false if the text ends inside one.
func objects(text string) (found []string, whole bool) {
	var object []byte
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case inString && c == '\\' && i+1 < len(text):
			object = append(object, c)
			i++
			c = text[i]
		case inString:
			inString = c != '"'
		case depth == 0 && (c != '{' || !followedBy(text[i+1:], `"}`)):
			// A brace in prose, as in {name}, opens nothing.
			continue
		case c == '"':
			inString = true
		case c == ',' && followedBy(text[i+1:], "]}"):
			continue
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
		if object = append(object, c); depth == 0 {
			found, object = append(found, string(object)), nil
		}
	}
	return found, depth == 0
}

func followedBy(text, marks string) bool {
	text = strings.TrimLeft(text, " \t\r\n")
	return text != "" && strings.IndexByte(marks, text[0]) >= 0
}
