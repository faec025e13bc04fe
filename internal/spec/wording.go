package spec

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

const expectation = `expect(?:ed|ations?)?(?:` + space + `+(?:results?|result\(s\)|outcomes?|behaviou?rs?|outputs?))?|(?:pass|success) criteria`

var (
	gherkin  = regexp.MustCompile(`^(?:\*\*|__|\*|_)?(?i:given|when|then|and|but):?(?:\*\*|__|\*|_)?[:,]?` + space + `+`)
	expected = regexp.MustCompile(`^(?:\*\*|__|\*|_)?(?i:` + expectation + `)(?::(?:\*\*|__|\*|_)|(?:\*\*|__|\*|_)?` + space + `?:|(?:\*\*)?` + space + `+[-–—]` + space + `)` + space + `*`)
	// expectedHeading stands alone, over the results.
	expectedHeading = regexp.MustCompile(`^[*_]*(?i:` + expectation + `)[*_:\s]*$`)
	note            = regexp.MustCompile(`^(?:\*\*|_|\*)?(?i:notes?|comment|todo|why|nb)(?:\*\*|_|\*)?:`)
	emphasis        = regexp.MustCompile(`^(?:\*\*(.+)\*\*$|\*\*(.+?)\*\*|__(.+?)__|\*(.+?)\*|_(.+?)_|` + "`([^`]+)`$)")

	// command starts most steps. It serves to notice one that has lost its
	// number, so it need not know every verb of the grammar.
	command = regexp.MustCompile(`(?i)^[*_]*(?:I` + space + `+(?:should` + space + `+(?:not` + space + `+)?see\b)?|(?:open|go|visit|navigate|reload|click|double.click|right.click|tap|press|hit|follow|type|enter|fill|set|put|select|choose|pick|tick|untick|uncheck|hover|submit|upload|drag|scroll|wait|search|remember|log.?in|sign.?in|verify|check|assert|expect|ensure|confirm|make.sure|run.the.flow)\b)`)
	// concrete is a quoted text, an address or a placeholder.
	concrete = regexp.MustCompile(`["“„]|\s['‘]\S|\s/\S*(?:\s|$)|https?://|\{\pL`)
	should   = regexp.MustCompile(`(?i)\b(?:should|must)\b`)
)

// plainlyStep reports whether a line looks like a step, whether or not the grammar can read it: it starts with a
// command, and has a quotation, address or placeholder.
func plainlyStep(text string) bool { return command.MatchString(text) && concrete.MatchString(text) }

// grammar parses steps, and caches the result for each text.
type grammar map[string]parsed

type parsed struct {
	actions []plan.Action
	// text is the wording that was read.
	text string
	err  error
}

// parse reads a step as it is written. If that fails, it tries again without a leading keyword,
// "Expected:" or emphasis.
func (g grammar) parse(text string) parsed {
	if result, ok := g[text]; ok {
		return result
	}
	var result parsed
	plain := text
	for range 4 {
		actions, err := english.Parse(plain)
		if emit := readEmit(plain); emit != nil {
			actions, err = emit, nil
		}
		if err == nil && len(actions) > 0 {
			result = parsed{actions: actions, text: plain}
			break
		}
		if result.err = err; err == nil {
			result.err = &english.Error{Clause: text, Reason: "it holds nothing to do"}
		}
		// Keep a "Given": without it, a precondition would be read as a check.
		if strings.HasPrefix(plain, "Given ") {
			break
		}
		before := plain
		if plain = undecorated(plain); plain == before {
			break
		}
	}
	g[text] = result
	return result
}

// parseCheck reads an expected result. It is never an action, though "Open orders are listed" starts like one.
func (g grammar) parseCheck(text string) parsed {
	bare := withoutExpected(text)
	plain := g.parse(bare)
	if onlyChecks(plain.actions) {
		return plain
	}
	claim := bare[len(gherkin.FindString(bare)):]
	// In the middle of a sentence, a capital would turn a description that was refused into text to look for.
	if first, size := utf8.DecodeRuneInString(claim); plain.err != nil {
		claim = string(unicode.ToLower(first)) + claim[size:]
	}
	result := g.parse("Verify that " + claim)
	switch {
	case onlyChecks(result.actions):
		return result
	case plain.err != nil:
		return plain
	}
	return parsed{err: &english.Error{Clause: bare, Reason: "it reads as something to do, and not as something to check"}}
}

// onlyChecks reports whether actions check something and change nothing. A request counts only if a check follows it,
// as in "GET /orders returns 200".
func onlyChecks(actions []plan.Action) bool {
	acts := func(a plan.Action) bool {
		return a.Verb != plan.Verify && a.Verb != plan.Judge && a.Verb != plan.Send && a.Aim().Goal != plan.FindEmpty
	}
	return len(actions) > 0 && actions[len(actions)-1].Verb != plan.Send && !slices.ContainsFunc(actions, acts)
}

func (g grammar) isCheck(lead string) bool { return onlyChecks(g.parse(inPlace(lead, `"x"`)).actions) }

func withoutExpected(text string) string { return text[len(expected.FindString(text)):] }

// notKeywords are common words that are one typo away from a Gherkin keyword, and must not be reported as misspelt.
var notKeywords = strings.Fields("the they them ten an add any end put cut out bug buy bit bot bus aid give gives hand land")

// misspeltKeyword returns the Gherkin keyword that a line's first word seems to misspell, or "".
func misspeltKeyword(text string) string {
	word := firstWord(text)
	if word == text || gherkin.MatchString(text) && !startsLower(text) || slices.Contains(notKeywords, strings.ToLower(word)) {
		return ""
	}
	keywords := []string{"Given", "Then", "When", "And", "But"}
	if at := slices.IndexFunc(keywords, func(keyword string) bool { return strings.EqualFold(word, keyword) }); at >= 0 {
		return keywords[at]
	}
	if at := slices.IndexFunc(keywords, func(keyword string) bool { return withinOneTypo(word, keyword) }); at >= 0 {
		return keywords[at]
	}
	return ""
}

func firstWord(text string) string {
	if end := strings.IndexFunc(text, isSpace); end >= 0 {
		return text[:end]
	}
	return text
}

// withinOneTypo reports whether two words differ by at most one letter, or by two that have changed places.
func withinOneTypo(one, other string) bool {
	a, b := []rune(strings.ToLower(one)), []rune(strings.ToLower(other))
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// undecorated removes one of a keyword, "Expected:" and emphasis from the start of a step.
func undecorated(text string) string {
	if found := gherkin.FindString(text); found != "" {
		return text[len(found):]
	}
	if found := expected.FindString(text); found != "" {
		return "Verify that " + text[len(found):]
	}
	if m := emphasis.FindStringSubmatch(text); m != nil {
		return strings.Join(m[1:], "") + text[len(m[0]):]
	}
	return text
}

func (g grammar) understands(text string) bool {
	return flowCall.MatchString(undecorated(text)) || flowCall.MatchString(text) || g.parse(text).err == nil
}

// probablyStep reports whether a line looks like an instruction or check, and the grammar can read it. This is weaker
// evidence than plainlyStep, since a test's description often passes too.
func (g grammar) probablyStep(text string) bool {
	return (command.MatchString(text) || should.MatchString(text) || concrete.MatchString(text)) && g.understands(text)
}
