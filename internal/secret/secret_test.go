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

func TestRedactFindsASecretInsideOtherEncodedText(t *testing.T) {
	const value = `p\w"ö/<42>?`
	var redactor secret.Redactor
	redactor.Add(value)
	redactor.Add("admin")
	once, _ := json.Marshal(value)
	twice, _ := json.Marshal(strings.Trim(string(once), `"`))
	forms := []string{strings.Trim(string(twice), `"`), `p\\\\w\\\"\\u00f6\\/<42>?`, `p\w&#x22;&#246;/&amp;lt;42&gt;?`}
	for _, login := range []string{"a:" + value, "an:" + value, "ann:" + value, "root:admin", `{"password":` + string(once) + `}`} {
		standard := base64.StdEncoding.EncodeToString([]byte(login))
		forms = append(forms, standard, url.QueryEscape(standard), base64.RawURLEncoding.EncodeToString([]byte(login)), "id_"+standard)
	}
	for _, form := range forms {
		if got := redactor.Redact("Basic " + form + " z"); got != "Basic "+secret.Mask+" z" {
			t.Errorf("%s became %s", form, got)
		}
	}
	if harmless := "Basic " + base64.StdEncoding.EncodeToString([]byte("nothing to hide here")); redactor.Redact(harmless) != harmless {
		t.Errorf("%s was redacted", harmless)
	}
}

func TestAPassphraseThatWasCutIsStillHidden(t *testing.T) {
	var redactor secret.Redactor
	redactor.Add("correct horse battery staple")
	if got, want := redactor.Redact(`button "Copy correct horse battery"`), `button "Copy `+secret.Mask+`"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for text, want := range map[string]string{
		"Your new phrase is: correct": "Your new phrase is: " + secret.Mask, "That is correct": "That is correct",
		"Your new phrase is: correct Copy": "Your new phrase is: " + secret.Mask + " Copy", "Your new phrase is: correct horse battery staple": "Your new phrase is: correct horse battery staple",
	} {
		if got := redactor.RedactCut(text, 30); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
