package plan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	credentialName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:pass[_-]?(?:word|code|phrase)\d?(?:[_-]?confirm\w*)?|passwd|token|secret|authorization|cookie|jwt|credentials?|` +
			`(?:api|access|secret|private|auth|session|subscription)[_-]?key|session(?:[_-]?id)?|(?:^|[^a-z])(?:pwd|pass|pin|otp|auth|sid))['"\]]*$`)
	})
	jsonMember = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"((?:[^"\\]|\\.)*)"\s*:\s*(?:"((?:[^"\\]|\\.)*)"|(\$?\{[\w.-]+\}))`)
	})
	urlPassword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\w+://[^/:@]*:([^/@]+)@`) })
)

// NamesCredential reports whether a header, parameter, member or variable of this
// name holds a credential. The name may be the end of a JSONPath.
func NamesCredential(name string) bool { return credentialName().MatchString(name) }

// WithoutScheme takes a word such as "Bearer" off the front of a header's value.
func WithoutScheme(value string) string {
	scheme, rest, ok := strings.Cut(value, " ")
	if ok && !strings.ContainsAny(scheme, "=;{") {
		return strings.TrimSpace(rest)
	}
	return value
}

// JSONCredentials returns the values of the JSON members that are named like credentials, with
// their escapes as written.
func JSONCredentials(text string) []string {
	var all []string
	if mayNameCredential(text) {
		for _, m := range jsonMember().FindAllStringSubmatch(text, -1) {
			if NamesCredential(m[1]) {
				all = append(all, m[2]+m[3])
			}
		}
	}
	return all
}

// mayNameCredential is a cheap test that lets most bodies skip the regular expression.
func mayNameCredential(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"pass", "token", "secret", "auth", "cookie", "jwt", "credential", "key", "session", "pwd", `pin"`, `otp"`, `sid"`},
		func(word string) bool { return strings.Contains(text, word) })
}

// Credentials returns the templates that an HTTP step sends as credentials, as they are written in the step. They are
// those in an Auth, and those under a name that NamesCredential accepts.
func (a Action) Credentials() []string {
	if a.API == nil {
		return nil
	}
	var all []string
	add := func(auth *Auth) {
		if auth != nil {
			all = append(all, auth.Secret)
		}
	}
	add(a.API.Auth)
	if a.Verb == SetHeader && NamesCredential(a.API.Name) {
		all = append(all, WithoutScheme(a.Value))
	}
	if r := a.API.Request; r != nil {
		add(r.Auth)
		all = append(append(all, JSONCredentials(r.Body)...), urlCredentials(r.URL)...)
		for i, field := range slices.Concat(r.Headers, r.Query, r.Form) {
			if i < len(r.Headers) {
				field.Value = WithoutScheme(field.Value)
			}
			if NamesCredential(field.Name) {
				all = append(all, field.Value)
			}
		}
	}
	return slices.DeleteFunc(all, func(template string) bool { return template == "" })
}

func urlCredentials(address string) []string {
	var all []string
	if strings.Contains(address, "@") {
		if m := urlPassword().FindStringSubmatch(address); m != nil {
			all = append(all, m[1])
		}
	}
	_, query, _ := strings.Cut(address, "?")
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, ok := strings.Cut(pair, "="); ok && NamesCredential(name) {
			all = append(all, value)
		}
	}
	return all
}

// addCredentials adds the credentials that an HTTP step gives as literal text.
func (p *passwords) addCredentials(action Action, vars map[string]string) {
	for _, template := range action.Credentials() {
		p.add(Action{Value: template}, vars)
	}
}

// maskAPI takes hosts and credentials out of one of a step's actions and its
// example values, and returns the step's text without the credentials.
func maskAPI(action *Action, text string, vars map[string]string, hide func(string) string) string {
	for _, template := range action.Credentials() {
		for _, name := range variables(template) {
			if hasLiteralText(vars[name]) {
				vars[name] = passwordMark
			}
		}
		if !hasLiteralText(template) || template == passwordMark {
			continue
		}
		// Mask whole words only. Masking a short password inside other words would reveal it: with the password "ad",
		// the word "header" would become "he<password>er".
		word := regexp.MustCompile(`(^|[^\pL\pN<])` + regexp.QuoteMeta(strings.ToValidUTF8(template, "")) + `($|[^\pL\pN>])`)
		conceal := func(s string) string { return word.ReplaceAllString(s, "${1}"+passwordMark+"${2}") }
		if !strings.Contains(text, passwordMark) && !word.MatchString(text) || strings.Contains(template, `"`) {
			text = "(sends " + passwordMark + ")" // the step spells it with escapes, so none of the text is safe to keep
		}
		text, action.Value, action.API = conceal(text), conceal(action.Value), action.API.Map(conceal)
	}
	action.API = action.API.Map(func(s string) string {
		if s = hide(s); strings.Contains(s, "://") {
			return origin.ReplaceAllLiteralString(s, originMark)
		}
		return s
	})
	return text
}
