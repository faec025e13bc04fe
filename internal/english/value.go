package english

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
)

var (
	labelledValue = newPattern(`[$a] (text|value|word|words|string|number|phrase|term|date|option|query|keyword) [of|:] <"value>`)
	emptyValue    = newPattern(`nothing|an empty (string|value)`)
	uniqueValue   = newPattern(`(([a|an|some] [new|valid] (unique|random|fresh|generated|strong|fake)|(a|an) (new|valid)) [,|and] [unique|random|strong|valid]|` +
		`{other another|a (different|second)} [unique|random|strong]|the same [unique|random]|that [same]|the (unique|random|generated|strong)) <sort>`)
	rememberedValue = newPattern(`the (remembered|saved|stored|noted) <name>`)
	variableName    = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)

	sortSynonyms = map[string]string{
		"email address": "email", "e-mail": "email", "e-mail address": "email", "user name": "username", "full name": "name",
		"surname": "last_name", "phone number": "phone", "telephone number": "phone", "string": "word", "text": "word", "value": "word",
	}
	// describers start a description of a value, which must not be typed as if it were one.
	describers = newSet(`the a an some any my your his her their our its valid invalid random something anything whatever
		it them that this correct incorrect wrong same no not`)
)

func (m *match) value(slot string) string {
	if m.failed || !m.has(slot) {
		return ""
	}
	text, ok := m.readValue(m.get(slot))
	m.need(ok)
	return text
}

// readValue reads text to type or to expect, as a template.
func (p *parser) readValue(ts words) (string, bool) {
	if text, ok := p.markedValue(ts); ok {
		return text, true
	}
	if !ts.unquoted() || ts[0].kind == punctuation || ts.last().kind == punctuation {
		return "", false
	}
	if describers[ts[0].word] && ts[0].lower() && (len(ts) > 1 || oneOf(ts[0].word, "it", "them", "something", "anything", "any", "that", "this")) {
		p.explain(fmt.Sprintf("“%s” describes a value without giving it; put the exact text in quotes", ts))
		return "", false
	}
	for i, t := range ts {
		next := ts[i+1:]
		_, n := relationAt(ts, i)
		clause := joins[t.word] != joinNone && len(next) > 0 &&
			(next[0].lower() && (baseForm(next[0].word, false) != "" || otherVerbs[next[0].word] || articles[next[0].word]) || next.uses(linkingVerbs) || next[0].word == "i")
		scope := i > 0 && t.lower() && (t.word == "into" || n > 0 && ts.at(i+n) == "the" && (t.word != "of" && t.word != "for" || nounAtEnd(ts) > 0))
		if clause || scope || joins[t.word] == joinStop || t.lower() && subordinators[t.word] {
			p.explain(fmt.Sprintf("it is unclear where the value ends in “%s”; put it in quotes", ts))
			return "", false
		}
	}
	return ts.String(), true
}

// markedValue reads a value whose extent is beyond doubt.
func (p *parser) markedValue(ts words) (text string, ok bool) {
	if ts.isQuotation() {
		return ts[0].text, true
	}
	ok = p.is(emptyValue, ts) && ts[0].lower() ||
		p.fit(labelledValue, ts, func(m *match) bool {
			text = m.get("value").String()
			return true
		}) ||
		p.fit(uniqueValue, ts, func(m *match) bool {
			sort := m.get("sort").key()
			if synonym, ok := sortSynonyms[sort]; ok {
				sort = synonym
			}
			sort = strings.ReplaceAll(sort, " ", "_")
			text = "{" + plan.UniquePrefix + sort + "}"
			if m.has("other") {
				text = "{" + plan.UniquePrefix + sort + ".2}"
			}
			return slices.Contains(plan.UniqueSorts, sort) && ts.unquoted() && !ts[0].proper()
		}) ||
		p.fit(rememberedValue, ts, func(m *match) bool {
			text = "{" + m.variable("name") + "}"
			return true
		})
	if !ok {
		text = ""
	}
	return text, ok
}

// items splits a list at its commas and conjunctions. It is a list only if each
// item is marked off by quotes or an article: "Terms and Conditions" is one item.
func items(ts words, conjunctions ...string) []words {
	var all []words
	start := 0
	for i := 0; i <= len(ts); i++ {
		if i < len(ts) && ts[i].word != "," && !slices.Contains(conjunctions, ts[i].word) {
			continue
		}
		if item := ts[start:i]; len(item) > 0 {
			described := (articles[item[0].word] || item[0].word == "no" || item[0].word == "not") && !item[0].proper()
			if item.unquoted() && !described {
				return []words{ts}
			}
			all = append(all, item)
		} else if i == 0 || i == len(ts) {
			return []words{ts}
		}
		start = i + 1
	}
	return all
}

func (m *match) values(slot string) []string {
	var all []string
	for _, item := range items(m.get(slot), "and") {
		text, ok := m.readValue(item)
		m.need(ok)
		all = append(all, text)
	}
	return all
}

// variable reads a name to remember something by. Several words are joined by underscores.
func (m *match) variable(slot string) string {
	ts := trimArticle(m.get(slot))
	name := strings.ReplaceAll(ts.String(), " ", "_")
	if strings.HasPrefix(name, "{") && strings.HasSuffix(name, "}") {
		name = name[1 : len(name)-1]
	}
	m.need(len(ts) <= 3 && ts.index(newSet("and or ,")) < 0 && variableName.MatchString(name))
	return name
}

var (
	amountAndUnit = regexp.MustCompile(`^(\d+(?:\.\d+)?)([a-z]*)$`)
	units         = map[string]time.Duration{
		"ms": time.Millisecond, "millisecond": time.Millisecond, "s": time.Second, "sec": time.Second, "second": time.Second,
		"m": time.Minute, "min": time.Minute, "minute": time.Minute,
	}
)

// duration reads the captures of the $time phrase.
func (m *match) duration() time.Duration {
	amount, unit := m.get("amount").key(), m.get("unit").key()
	if n, ok := number(amount); ok {
		amount = strconv.Itoa(n)
	} else if amount == "a" && unit != "" {
		amount = "1"
	}
	parts := amountAndUnit.FindStringSubmatch(amount + unit)
	if parts == nil {
		m.need(false)
		return 0
	}
	size, ok := units[parts[2]]
	if !ok {
		size, ok = units[strings.TrimSuffix(parts[2], "s")]
	}
	n, err := strconv.ParseFloat(parts[1], 64)
	m.need(ok && err == nil)
	if length := n * float64(size); length < float64(time.Millisecond) || length > float64(time.Hour) {
		m.refuse("a time must be between a millisecond and an hour")
	}
	return time.Duration(n * float64(size)).Round(time.Millisecond)
}

var addressLike = regexp.MustCompile(`(?i)^(?:[a-z][a-z0-9+.-]*://|about:|data:|\.{0,2}/|[?#]\S|\$?\{[^{}]+\}(?:$|[/?#:])|` +
	`(?:localhost|\d+(?:\.\d+){3}|\[[0-9a-f:]+\])(?::\d+)?(?:$|[/?#])|[\w-]+(?:\.[\w-]+)*:\d+(?:$|/)|www\.|` +
	`[\w.-]+\.(?:com|org|net|io|dev|app|test|local|edu|gov|uk|de)(?:$|[/?#]))`)

var relativePath = regexp.MustCompile(`^[\w.-]+(?:/|\.(?:html?|php|aspx?|jsp)(?:$|[?#]))`)

var (
	bareHost     = regexp.MustCompile(`(?i)^(?:(localhost|\d+(?:\.\d+){3}|\[[0-9a-f:]+\])(?::\d+)?|([\w.-]+:\d+|[\w.-]+\.(?:test|local))|www\.[\w.-]+|[\w.-]+\.(?:com|org|net|io|dev|app|edu|gov|uk|de))(?:$|[/?#])`)
	markdownLink = regexp.MustCompile(`^(?:<(\S+)>|\[\S*\]\((\S+)\))$`)
)

// address reads a URL or path. One that the step calls a URL may have any form.
func (m *match) address(slot string) string {
	text := m.get(slot).String()
	if link := markdownLink.FindStringSubmatch(text); link != nil {
		text = link[1] + link[2]
	}
	// In quotes, "docs/index.html" is more likely a link than a relative path.
	relative := m.get(slot).unquoted() && relativePath.MatchString(text)
	m.need(text != "" && (m.has("called") || relative || addressLike.MatchString(text)))
	// With no scheme, a host would be taken for a path on the app.
	if host := bareHost.FindStringSubmatch(text); host != nil {
		if host[1]+host[2] != "" {
			return "http://" + text
		}
		return "https://" + text
	}
	return text
}
