package foreign

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// stored is either tool's JSON plan.
type stored struct {
	TestName string   `json:"test_name"`
	Steps    []action `json:"steps"`

	URL           string           `json:"url"`
	FeatureTitle  string           `json:"feature_title"`
	TestScenarios []storedScenario `json:"test_scenarios"`
	Scenarios     []storedScenario `json:"scenarios"`
	Locators      []struct {
		Page                           string `json:"page_object"`
		Element, CSS, XPath, Preferred string
	} `json:"locators"`
}

type storedScenario struct {
	ID, Name string
	Tags     []string
	Steps    []storedStep
	Expected texts           `json:"expected_result"`
	Data     json.RawMessage `json:"test_data"`
}

// storedStep is a text or, in bdd mode, a keyword and a text.
type storedStep struct{ Type, Text string }

func (s *storedStep) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &s.Text) == nil {
		return nil
	}
	return json.Unmarshal(data, (*struct{ Type, Text string })(s))
}

// texts is one text, or a list of them.
type texts []string

func (t *texts) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) == nil {
		*t = texts{one}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(t))
}

// ParseJSON reads a plan of selenium-agent or of the Autonomous Web Testing Agent.
// Its faults are *plan.InputError, joined.
func ParseJSON(path, text string) (*plan.Spec, error) {
	var file stored
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		fault := &plan.InputError{File: path, Message: "the plan cannot be read: " + err.Error()}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			fault.Line = strings.Count(text[:max(syntax.Offset-1, 0)], "\n") + 1
		} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			fault.Message = fmt.Sprintf("the plan cannot be read: %q cannot be a JSON %s", wrong.Field, wrong.Value)
		}
		return nil, fault
	}
	at := &cursor{text: text, line: 1}
	d := &document{path: path, title: cmp.Or(file.FeatureTitle, file.TestName), url: file.URL, shorthand: true}
	if file.Steps != nil {
		d.scenarios = []*scenario{d.scenarioOfActions(file, at)}
	}
	for _, one := range file.Locators {
		if one.CSS != "" && (one.XPath == "" || !strings.EqualFold(one.Preferred, "xpath")) {
			d.locators = append(d.locators, locator{one.Page, one.Element, selector(one.CSS)})
		} else if one.XPath != "" {
			d.locators = append(d.locators, locator{one.Page, one.Element, selector(one.XPath)})
		}
	}
	for _, one := range slices.Concat(file.TestScenarios, file.Scenarios) {
		s := &scenario{name: cmp.Or(one.Name, one.ID), line: at.find(cmp.Or(one.Name, one.ID))}
		for _, tag := range one.Tags {
			s.tags = append(s.tags, strings.TrimPrefix(tag, "@"))
		}
		for _, said := range one.Steps {
			s.steps = append(s.steps, step{text: strings.TrimSpace(said.Type + " " + said.Text), line: at.find(said.Text)})
		}
		for _, outcome := range one.Expected {
			if strings.TrimSpace(outcome) != "" {
				s.steps = append(s.steps, step{text: outcome, line: at.find(outcome), expected: true})
			}
		}
		d.readData(s, one.Data, s.line)
		d.scenarios = append(d.scenarios, s)
	}
	return d.spec()
}

// readData keeps the values that could be typed.
func (d *document) readData(s *scenario, data []byte, line int) {
	var values map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if len(data) > 0 && decoder.Decode(&values) != nil {
		d.fault(line, "the test data is not a JSON object", "")
	}
	s.data = map[string]string{}
	for key, value := range values {
		switch value.(type) {
		case string, json.Number:
			s.data[key] = fmt.Sprint(value)
		}
	}
}

// cursor finds the lines of a JSON file's strings, in order.
type cursor struct {
	text string
	line int
}

// find advances to a string and returns its line. If the file spells the string with other
// escapes, it returns the current line.
func (c *cursor) find(value string) int {
	if at := strings.Index(c.text, `"`+strings.ReplaceAll(value, `"`, `\"`)+`"`); at >= 0 {
		c.text, c.line = c.text[at+1:], c.line+strings.Count(c.text[:at], "\n")
	}
	return c.line
}
