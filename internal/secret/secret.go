// Package secret keeps secrets out of everything that darn writes.
package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Mask stands where a secret was.
const Mask = "•••"

// shortest is the length below which hiding a value would garble unrelated text
// and, by the gaps, give the value away.
const shortest = 3

// Redactor hides the secrets that it has been told of. The zero value is ready,
// and it is safe for concurrent use.
type Redactor struct {
	mu      sync.RWMutex
	values  []string
	pattern *regexp.Regexp
}

// Add makes a value secret from now on.
func (r *Redactor) Add(value string) {
	if utf8.RuneCountInString(strings.TrimSpace(value)) < shortest || !utf8.ValidString(value) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.Contains(r.values, value) {
		return
	}
	r.values = append(r.values, value)
	slices.SortFunc(r.values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	r.pattern = nil
}

// Values lists the secrets, longest first.
func (r *Redactor) Values() []string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.Clone(r.values)
}

// Redact replaces every secret, plain or encoded for a URL, HTML, JSON or Base64.
func (r *Redactor) Redact(text string) string {
	r.mu.Lock()
	if r.pattern == nil && len(r.values) > 0 {
		forms := make([]string, len(r.values))
		for i, value := range r.values {
			forms[i] = Pattern(value)
		}
		r.pattern = regexp.MustCompile(strings.Join(forms, "|"))
	}
	pattern := r.pattern
	r.mu.Unlock()
	if pattern == nil {
		return text
	}
	return pattern.ReplaceAllLiteralString(text, Mask)
}

// Pattern is a regular expression for a value in any of its encodings. Each
// character may be encoded or not, since every encoder leaves different ones alone.
func Pattern(value string) string {
	var out strings.Builder
	for _, r := range value {
		char := string(r)
		quoted, _ := json.Marshal(char)
		forms := []string{html.EscapeString(char), url.QueryEscape(url.QueryEscape(char)), string(quoted[1 : len(quoted)-1]), url.QueryEscape(char), char}
		if r == '"' {
			forms = append(forms, "&quot;")
		}
		if r == ' ' {
			forms = append(forms, "%20")
		}
		slices.SortStableFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		forms = slices.Compact(forms)
		for i, form := range forms {
			forms[i] = regexp.QuoteMeta(form)
			if strings.HasPrefix(form, "%") {
				forms[i] = "(?i:" + forms[i] + ")"
			}
		}
		out.WriteString("(?:" + strings.Join(forms, "|") + ")")
	}
	if !Distinctive(value) {
		return out.String()
	}
	// Pages also echo a value in capitals, or inside a header.
	return "(?i:" + out.String() + ")|" + regexp.QuoteMeta(base64.RawStdEncoding.EncodeToString([]byte(value)))
}

// Distinctive reports whether a value is unlikely to turn up in a text by chance,
// as a plain word such as "admin" or "password" would.
func Distinctive(value string) bool {
	plainWord := !strings.ContainsFunc(value, func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') })
	return len(value) >= 12 || len(value) >= 6 && !plainWord
}
