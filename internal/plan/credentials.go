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

// JSONCredentials lists the members of JSON text that are named like credentials, as they are spelled there.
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

// mayNameCredential spares most bodies the search.
func mayNameCredential(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"pass", "token", "secret", "auth", "cookie", "jwt", "credential", "key", "session", "pwd", `pin"`, `otp"`, `sid"`},
		func(word string) bool { return strings.Contains(text, word) })
}

// Credentials lists the templates that an HTTP step gives as credentials, as they
// are spelled in it: in an Auth, or under a name that NamesCredential knows.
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

// addCredentials notes the credentials that an HTTP step writes out.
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
			if writtenOut(vars[name]) {
				vars[name] = passwordMark
			}
		}
		if !writtenOut(template) || template == passwordMark {
			continue
		}
		// Only whole words go: the gaps in other words would give a short password away.
		word := regexp.MustCompile(`(^|[^\pL\pN<])` + regexp.QuoteMeta(strings.ToValidUTF8(template, "")) + `($|[^\pL\pN>])`)
		conceal := func(s string) string { return word.ReplaceAllString(s, "${1}"+passwordMark+"${2}") }
		if !strings.Contains(text, passwordMark) && !word.MatchString(text) || strings.Contains(template, `"`) {
			text = "(sends " + passwordMark + ")" // it is spelled with escapes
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
