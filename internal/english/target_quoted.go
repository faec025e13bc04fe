package english

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

// quotedName reads a quoted name with a noun on one side. Any other words around it are hints.
func (p *parser) quotedName(ts words, article bool) *plan.Target {
	at := ts.quotationAt()
	before, name, after := ts[:at].optEnd(":"), ts[at:at+1], ts[at+1:]
	if rest, ok := before.dropPhrase("stored value", "saved value"); ok && len(rest)+len(after) == 0 && variableName.MatchString(name[0].text) {
		return &plan.Target{Name: "{" + name[0].text + "}", Quoted: true}
	}
	t := &plan.Target{}
	switch {
	case len(before)+len(after) == 0:
	case len(before) == 0 && nounOnly(after, article) != nil:
		t = nounOnly(after, article)
	case len(after) == 0 && nounOnly(before, article) != nil:
		t = nounOnly(before, article)
	default:
		t = hinted(before, after)
	}
	if t == nil || !p.setName(t, name) {
		return nil
	}
	if by := selectorLike.FindStringSubmatch(t.Name); by != nil && (t.Noun == "element" || t.Kind == plan.KindField) {
		return &plan.Target{Selector: pick(by[1] == "", "css=", "xpath=") + t.Name}
	}
	return t
}

var (
	selectorLike      = regexp.MustCompile(`^(?:(//)|[#.][A-Za-z_])`)
	attributeSelector = regexp.MustCompile(`^[a-z]*\[[a-z-]+=[^\]]+\]$`)
)

// hinted reads the words around a quoted name, as in `the blue "Save" action button`.
func hinted(before, after words) *plan.Target {
	const mostHints = 3
	t := &plan.Target{}
	for _, side := range []*words{&after, &before} {
		if n := nounAtEnd(*side); n > 0 && t.Noun == "" {
			t.Noun = nounWords((*side)[len(*side)-n:])
			t.Kind, *side = kindOf(t.Noun), (*side)[:len(*side)-n]
		}
	}
	hints := slices.Concat(before, after)
	for i := range hints {
		if !canHint(hints[i:i+1]) && !hints.has(i, "colour") {
			return nil
		}
	}
	if len(hints) > mostHints || t.Noun == "" && len(after) > 1 || t.Noun == "" && (startsVerb(before) && !before.has(0, "field-name") && !before.has(0, "choice-name") || before.first().proper() && len(after) == 0) {
		return nil
	}
	t.Hint = hints.key()
	if t.Noun == "" && len(hints) == 1 {
		t.Noun, t.Hint = t.Hint, ""
	}
	return t
}

// nounOnly reads words that are a noun and nothing else. With anyWord, a single word that is
// not in the lexicon will do.
func nounOnly(ts words, anyWord bool) *plan.Target {
	if kind, ok := ts.whole("noun"); ok {
		return &plan.Target{Kind: plan.Kind(kind), Noun: nounWords(ts)}
	}
	if len(ts) == 1 && (anyWord || ts.is("listed")) && canHint(ts) && !ts.is("colour") {
		return &plan.Target{Noun: ts.key()}
	}
	return nil
}

// canHint reports whether one word may be left out of a name with no change of meaning.
func canHint(word words) bool {
	letters := !strings.ContainsFunc(word[0].word, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
	verb, _ := word.tag(0, "strong")
	return word[0].kind == plain && letters && verb.form != gerundForm && !word.is("not-a-hint") && !word.is("finite") && !word.is("relation") && !word.is("naming") &&
		!word.is("subordinator") && !oneOf(word[0].word, "asks", "asking", "opens") && !strings.HasSuffix(word[0].word, "ly")
}
