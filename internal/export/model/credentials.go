package model

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

func asWritten(text string) (string, error) { return text, nil }

func fromJSON(spelled string) (text string, err error) {
	err = json.Unmarshal([]byte(`"`+spelled+`"`), &text)
	return text, err
}

// conceal moves a written-out credential to an environment variable, and returns the ${NAME} that refers to it.
// unescape first undoes the escaping of the JSON or URL that it stood in.
func (t *testBuilder) conceal(template string, unescape func(string) (string, error)) string {
	if template == "" || hasPlaceholder(template) {
		return template
	}
	value, err := unescape(plan.Expand(template, partName))
	if err != nil {
		t.fail("a credential has an escape that cannot be read")
	}
	return "${" + t.store(value, t.feature.Name+"_credential").Secret + "}"
}

// field returns a field's name and value, and conceals the value if it is a credential. A header's scheme, such as
// "Bearer", stays in the code.
func (t *testBuilder) field(field plan.Field, header bool) []Text {
	if credential := field.Value; plan.NamesCredential(field.Name) {
		if header {
			credential = plan.WithoutScheme(credential)
		}
		at := strings.LastIndex(field.Value, credential)
		field.Value = field.Value[:at] + t.conceal(credential, asWritten) + field.Value[at+len(credential):]
	}
	return []Text{t.text(field.Name), t.text(field.Value)}
}

func (t *testBuilder) concealInJSON(body string) string {
	for _, credential := range plan.JSONCredentials(body) {
		body = t.concealBetween(body, `"\s*:\s*"`, credential, `"`, fromJSON)
	}
	return body
}

func (t *testBuilder) concealInURL(address string, credentials []string) string {
	for _, credential := range credentials {
		address = t.concealBetween(address, `[?&][^=&]*=`, credential, `&|$`, url.QueryUnescape)
		address = t.concealBetween(address, `^\w+://[^/:@]*:`, credential, `@`, url.PathUnescape)
	}
	return address
}

// concealBetween conceals a credential wherever it stands between two patterns.
func (t *testBuilder) concealBetween(template, before, credential, after string, unescape func(string) (string, error)) string {
	place := regexp.MustCompile("(" + before + ")" + regexp.QuoteMeta(strings.ToValidUTF8(credential, "")) + "(" + after + ")")
	if hasPlaceholder(credential) || credential == "" {
		return template
	}
	for at := place.FindStringSubmatchIndex(template); at != nil; at = place.FindStringSubmatchIndex(template) {
		template = template[:at[3]] + t.conceal(credential, unescape) + template[at[4]:]
	}
	return template
}
