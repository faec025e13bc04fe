package spec

import (
	"regexp"
	"strings"
)

// label is a line such as "Tags: smoke", or a heading such as "Cleanup".
type label struct {
	// name is the usual spelling, and is empty when the line is no label.
	name  string
	value string
}

// labelNames maps each accepted spelling of a label, in lower case and without spaces or hyphens, to its usual one.
var labelNames = spellings(map[string]string{
	"Setup":        "setup background beforeeach",
	"Cleanup":      "cleanup teardown aftereach",
	"Steps":        "steps teststeps",
	"Flow":         "flow",
	"Feature":      "feature",
	"Scenario":     "scenario scenariooutline scenariotemplate",
	"Parameters":   "parameters parameter params",
	"Examples":     "examples",
	"Tags":         "tags tag",
	"Skip":         "skip skipped",
	"Start from":   "startfrom startsfrom",
	"URL":          "url baseurl",
	"Parallel":     "parallel",
	"Viewport":     "viewport",
	"Devices":      "device devices",
	"Color scheme": "colorscheme colourscheme",
	"Locale":       "locale",
	"Time zone":    "timezone",
	"User agent":   "useragent",
	"Basic auth":   "basicauth",
	"Header":       "header",
	"Proxy":        "proxy",
	"Insecure":     "insecure",
})

func spellings(byName map[string]string) map[string]string {
	names := map[string]string{}
	for name, all := range byName {
		for spelling := range strings.FieldsSeq(all) {
			names[spelling] = name
		}
	}
	return names
}

var (
	labelled = regexp.MustCompile(`^(?:(?:\*\*|__)([\pL\p{Zs}-]{3,20})(?::(?:\*\*|__)|(?:\*\*|__)` + space + `*(?::|$))|([\pL\p{Zs}-]{3,20})[:：])`)
	joiners  = strings.NewReplacer(" ", "", "\u00a0", "", "-", "")
)

// labelOf reads a label at the start of a line. Its value is a suffix of the line.
func labelOf(text string) label {
	m := labelled.FindStringSubmatch(text)
	if m == nil {
		return label{}
	}
	spelling := joiners.Replace(strings.ToLower(m[1] + m[2]))
	found := label{name: labelNames[spelling], value: trim(text[len(m[0]):])}
	// Manual test cases often say what they were tried on: "Device: my laptop".
	if spelling == "device" {
		if _, err := screensIn(unwrap(found.value)); err != nil {
			return label{}
		}
	}
	return found
}

// headingLabel also reads a label that is the whole heading, with no colon.
func headingLabel(text string) label {
	if found := labelOf(text); found.name != "" {
		return found
	}
	if found := labelOf(text + ":"); found.value == "" {
		return found
	}
	return label{}
}

var wrappers = [][2]string{{"**", "**"}, {"`", "`"}, {`"`, `"`}, {"“", "”"}, {"„", "“"}, {"'", "'"}, {"‘", "’"}, {"«", "»"}}

// unwrap removes the quotes, backticks or bold marks around a whole text.
func unwrap(text string) string {
	for _, pair := range wrappers {
		inner, opened := strings.CutPrefix(text, pair[0])
		inner, closed := strings.CutSuffix(inner, pair[1])
		if opened && closed && !strings.Contains(inner, pair[1]) {
			return inner
		}
	}
	return text
}

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'")

// tidyName evens out a title or the name of a scenario or flow.
func tidyName(text string) string {
	return straightQuotes.Replace(strings.Join(strings.FieldsFunc(unwrap(text), isSpace), " "))
}

// nameKey is the same for two ways of writing one name.
func nameKey(name string) string { return strings.ToLower(tidyName(name)) }

var notInVariable = regexp.MustCompile(`[^\pL\pN_.-]+`)

// variableName turns a column or parameter such as "first name" into first_name.
func variableName(text string) string {
	return strings.Trim(notInVariable.ReplaceAllString(text, "_"), "_")
}
