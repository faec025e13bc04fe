package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/secret"
)

func TestRedactHidesEveryEncoding(t *testing.T) {
	const value = `p&ss "wörd"/<42>`
	var redactor secret.Redactor
	redactor.Add(value)
	quoted, _ := json.Marshal(value)
	for _, form := range []string{
		value, strings.ToUpper(value), url.QueryEscape(value), url.PathEscape(value),
		url.QueryEscape(url.QueryEscape(value)), strings.ToLower(url.QueryEscape(value)),
		html.EscapeString(value), strings.Trim(string(quoted), `"`), base64.RawStdEncoding.EncodeToString([]byte(value)),
	} {
		if got := redactor.Redact("a " + form + " z"); got != "a "+secret.Mask+" z" {
			t.Errorf("%s became %s", form, got)
		}
	}
}

func TestRedactPrefersTheLongerSecretAndIgnoresTinyOnes(t *testing.T) {
	var redactor secret.Redactor
	if got := redactor.Redact("nothing yet"); got != "nothing yet" {
		t.Errorf("got %q", got)
	}
	for _, value := range []string{"tulip", "to", " ", "tulip-river", "tulip"} {
		redactor.Add(value)
	}
	if got, want := redactor.Redact("to tulip-river"), "to "+secret.Mask; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := redactor.Values(); !slices.Equal(got, []string{"tulip-river", "tulip"}) {
		t.Errorf("values are %q", got)
	}
}

func TestDistinctive(t *testing.T) {
	for value, want := range map[string]bool{"admin": false, "password": false, "a1": false, "hunter2": true, "correcthorsebattery": true} {
		if secret.Distinctive(value) != want {
			t.Errorf("Distinctive(%q) is not %t", value, want)
		}
	}
}
