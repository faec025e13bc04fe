package draft

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// The grammar cannot tell where the passwords are in a free-form text, so these patterns look for the usual ways of
// giving one. It is safer to take an ordinary word for a password than to miss one.

const (
	givenValue = `(?P<value>"[^"]+"|“[^”]+”|'[^']+'|‘[^’]+’|` + "`[^`]+`" + `|\S+)`
	givenUser  = `["'“‘]?(?P<user>[^\s/:("'“‘]*\pL[^\s/:,"'”’]*)["'”’]?`
)

// passwordPattern is one way of giving a password. takes decides whether an unquoted word in that place is one.
type passwordPattern struct {
	pattern *regexp.Regexp
	takes   func(word string) bool
}

var (
	passwordPatterns = []passwordPattern{
		{regexp.MustCompile(`(?i)\b(?:password|passcode|passphrase|passwd|pwd|pw|pass|pin|token|secret|api[ _-]?key)\s*[:=]\s*` + givenValue), anyWord},
		{regexp.MustCompile(`(?i)(?:\b(?:with|and|using)|[,(])\s*(?:the\s+)?(?:password|passcode|passphrase|passwd|pwd|pw)\s+` + givenValue), noOrdinaryWord},
		{regexp.MustCompile(`(?i)\b(?:password|passcode|passphrase|passwd|pwd)(?:\s+(?:for|of)\s+\S+)?\s+(?:is|to|being)\s+` + givenValue), noOrdinaryWord},
		{regexp.MustCompile(`(?i)\b(?:password|passcode|passphrase|passwd|pwd|pw|pass|pin|token|secret|api[ _-]?key)(?:\s+(?:field|box))?(?:\s+(?:is|of|as|to|with))?\s+` + givenValue), looksLikePassword},
		{regexp.MustCompile(`(?i)\b(?:types?|enters?|uses?|using|with|and|put)\s+` + givenValue + `\s+(?:into|in|as|for)\s+(?:(?:the|a|my|his|her|their|new)\s+)*["“]?(?:password|passcode|passphrase)`), noOrdinaryWord},
		{regexp.MustCompile(`(?i)(?:\b(?:as|with|using|credentials|creds|account|user|login)(?:\s+(?:is|are))?[\s:]+|\()` + givenUser + `(?:\s+/\s+|/|:)` + givenValue), anyWord},
		{regexp.MustCompile(`(?i)\b(?:in|on|login|signin)\s+(?:as|with|using)\s+(?:user(?:name)?\s+)?` + givenUser + `\s*(?:,|\swith|\sand|\susing|\s\()?\s*` + `[\s(]` + givenValue), looksLikePassword},
		{regexp.MustCompile(`(?i)\b(?:log|sign)[ -]?in\s+(?:with|using)\s+(?P<value>[^\s"'“‘]+)`), looksLikePassword},
	}
	addressLogin = regexp.MustCompile(`(https?://)([^\s/:@]+):([^\s/]+)@`)
	loginUser    = regexp.MustCompile(`(?i)\b(?:as|user(?:name)?)[\s:]+(?:user(?:name)?\s+)?` + givenUser)
	// ordinary are the words that follow "password" in a sentence about passwords.
	ordinary = regexp.MustCompile(`(?i)^(?:\pL+(?:ed|ing|tion|ble|ly)|a|an|the|and|or|is|are|to|in|on|of|for|from|that|then|it|at|as|with|not|no|too|be|one|any|some|something|nothing|` +
		`fields?|box(?:es)?|inputs?|pages?|forms?|links?|reset|recovery|change|rules?|policy|strength|length|match|mismatch|wrong|right|correct|incorrect|invalid|valid|` +
		`empty|blank|left|short|long|weak|strong|hidden|shown|kept|set|sent|mandatory|optional|must|should|can|cannot|do|does|works?|log|sign|get|see|go)$`)
	notPassword = regexp.MustCompile(`^/|^https?://|\{|^\S+@\S+\.\pL+$|^\d{1,3}$`)
)

func anyWord(string) bool             { return true }
func noOrdinaryWord(word string) bool { return !ordinary.MatchString(word) }

// looksLikePassword reports whether a word has a digit, a symbol or a capital inside.
func looksLikePassword(word string) bool {
	return len(word) >= 4 && (strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' }) ||
		strings.ContainsFunc(word[1:], unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower))
}

// spotted is a password in a text. Its span includes any quotation marks.
type spotted struct {
	start, end int
	value      string
}

// firstPassword finds a password that a text spells out.
func firstPassword(text string) (spotted, bool) {
	for _, p := range passwordPatterns {
		group := 2 * p.pattern.SubexpIndex("value")
		// Matches may overlap: in "with password password: x" the first is not the one.
		for from := 0; from < len(text); {
			m := p.pattern.FindStringSubmatchIndex(text[from:])
			if m == nil {
				break
			}
			found := spotted{start: from + m[group], end: from + m[group+1]}
			runes := []rune(text[found.start:found.end])
			quoted := len(runes) > 2 && strings.ContainsRune("\"“'‘`", runes[0]) && strings.ContainsRune("\"”'’`", runes[len(runes)-1])
			if found.value = strings.TrimRight(string(runes), ",;.)"); quoted {
				found.value = string(runes[1 : len(runes)-1])
			} else {
				found.end = found.start + len(found.value)
			}
			_, plain := literal(found.value)
			if found.value != "" && plain && (quoted || p.takes(found.value) && !notPassword.MatchString(found.value)) {
				return found, true
			}
			from = found.start
		}
	}
	return spotted{}, false
}

// hideInText returns a free-form text in which each password is a ${NAME}.
func (d *Draft) hideInText(text string) string {
	if m := addressLogin.FindStringSubmatch(text); m != nil {
		d.Settings.Browser.BasicAuth = m[2] + ":" + d.Refer("BASIC_AUTH_PASSWORD", m[3])
		text = strings.ReplaceAll(text, m[0], m[1])
	}
	for {
		found, ok := firstPassword(text)
		if !ok {
			return text
		}
		user := ""
		if users := loginUser.FindAllStringSubmatchIndex(text[:found.start], -1); users != nil {
			at := users[len(users)-1][2:]
			if user = text[at[0]:at[1]]; user == found.value {
				// The username is the same as the password, so the redactor would mask it in the prompt. Give it a
				// ${NAME} too.
				name := d.name("APP_USER", user)
				text = text[:at[0]] + name + text[at[1]:]
				found.start, found.end = found.start+len(name)-len(user), found.end+len(name)-len(user)
			}
		}
		reference := d.Refer(passwordVariable(user, []string{found.value}), found.value)
		text = text[:found.start] + reference + text[found.end:]
		if secret.Distinctive(found.value) {
			text = strings.ReplaceAll(text, found.value, reference)
		}
	}
}

// hideInGuided takes the passwords out of the steps whose text goes to a model.
func (d *Draft) hideInGuided() error {
	for i, line := range d.Steps {
		if slices.ContainsFunc(ActionsOf(line), plan.Action.NeedsModel) {
			d.Steps[i] = d.hideInText(line)
			if _, err := english.Parse(d.Steps[i]); err != nil {
				return NotUnderstood(err)
			}
		}
	}
	return nil
}

// Password finds a password that a free-form text spells out.
func Password(text string) (string, bool) {
	found, ok := firstPassword(text)
	return found.value, ok
}
