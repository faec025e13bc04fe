package english

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// isPlainName reports whether unquoted words can be a name and nothing more.
func isPlainName(ts words) bool {
	first, last := ts.first(), ts.last()
	switch {
	case len(ts) == 0, !ts.unquoted(), first.kind == punctuation, last.kind == punctuation && last.word != ":", ts.mentions(";", "."), len(ts) > 1 && (ts.has(0, "arrow") || len(betweenArrows(ts)) > 1):
		return false
	case last.lower() && oneOf(last.word, "the", "a", "an", "and", "or", "of", "into", "with", "from", "for", "at"), ts.uses("subordinator"):
		return false
	case len(ts) == 1:
		when, _ := ts.whole("earlier")
		return (!ts.is("vague") && when != "always" || !first.lower()) && first.word != "the"
	case first.lower() && (oneOf(first.word, "of", "and", "or") || first.word == "that" && ts.has(1, "article")):
		return false
	}
	if !isLabelLike(ts) {
		return false
	}
	for i := 1; i < len(ts)-1; i++ {
		if ts[i].lower() && ts[i].word == "at" && ts.at(i+1) == "the" && ts.has(i+2, "side") || nameEndsAt(ts, i) || describesWith(ts, i) {
			return false
		}
	}
	return true
}

// describesWith tells "the table with 3 rows", which is more than a name, from "Sign in with Google".
func describesWith(ts words, i int) bool {
	return ts[i].lower() && ts[i].word == "with" && ts[i-1].lower() && (nounAtEnd(ts[:i]) > 0 || ts[0].lower() && !startsVerb(ts) && !isControl(kindOf(ts.last().word)))
}

// nameEndsAt reports whether the word at i is a conjunction or comma that starts another name or clause.
func nameEndsAt(ts words, i int) bool {
	if !ts.has(i, "join") && ts.at(i) != "or" || ts.at(0) == "i" {
		return false
	}
	next := ts[i+1:]
	afterControl := ts[i-1].lower() && (isControl(kindOf(ts.at(i-1))) || ts.at(i-1) == "icon")
	// "…and frobnicate the widget" is a clause, though not one that is understood.
	takesObject := next[0].lower() && oneOf(next.at(1), "the", "it", "that", "a", "an")
	takesObject = takesObject || next[0].lower() && next.has(1, "possessive") && !oneOf(next.at(1), "my", "your", "our")
	listsSteps := ts[i].word == "," && len(next) > 1 && next[0].lower() && startsVerb(next) && !oneOf(ts.at(0), "yes", "no", "ok")
	return afterControl || takesObject || listsSteps || next.uses("finite") || next[0].lower() && next.has(0, "strong")
}

// isLabelLike reports whether several unquoted words look like a label, and not like a piece of the sentence. Words
// that start with a capital or a verb are taken for the page's own text ("Keep me signed in", "add to cart"), and may
// hold almost anything. Other words must be a few nouns and adjectives.
func isLabelLike(ts words) bool {
	for i := range ts {
		if ts[i].lower() && breaksLabel(ts, i) {
			return false
		}
	}
	if ts[0].proper() || ts[0].word[0] <= '9' || ts[0].word == "i" || startsVerb(ts) && !hasVerb(ts[1:]) {
		return true
	}
	const longest = 5
	pair := len(ts) == 3 && ts.at(1) == "and" && !ts.has(2, "complement") && !strings.HasSuffix(ts.at(2), "ble") && nounAtEnd(ts[:1]) == 0
	sentence := slices.ContainsFunc(ts, func(t token) bool {
		return t.lower() && (isClauseWord(t.word) && (!pair || t.word != "and") || isPossessive(t.word))
	})
	return len(ts) <= longest && !sentence && !refersToEarlierStep(ts) && !selectsByQuality(ts)
}

// selectsByQuality reports whether the words choose an item by comparing it, and so are not a name:
// "most expensive article".
func selectsByQuality(ts words) bool {
	return ts.has(0, "bound") || ts.has(0, "superlative") && ts[0].lower() || ts.has(0, "person") && ts.has(1, "earlier")
}

// breaksLabel reports whether the word at i can only be a part of the sentence, and never of a label.
func breaksLabel(ts words, i int) bool {
	verb, _ := ts.tag(i, "command")
	switch {
	case ts.has(i, "doubtful"), ts[i].word == "own" && ts.at(i-1) != "your", i > 0 && i < len(ts)-2 && ordinal(ts[i].word) != 0 && ts[i-1].lower() && len(ts) > 4, ts[i].word == "using" && nounAtEnd(ts[:i]) > 0:
		return true
	case verb.form == gerundForm && oneOf(ts.at(i-1), "after", "before", "by", "when", "on", "upon"), verb.form == thirdForm && ts.has(i-1, "person") && i+1 < len(ts) && ts.has(i+1, "article"):
		return true
	}
	return i == len(ts)-1 && oneOf(ts[i].word, "shown", "displayed", "appear", "appears")
}

func isPossessive(word string) bool {
	return strings.HasSuffix(word, "'s") || strings.HasSuffix(word, "’s")
}

func isClauseWord(word string) bool {
	return oneOf(word, "and", "the", "a", "an", "that", "which", "who", "using", "via", "it", "its", "their", "than", "but", "when", "after", "before", "while")
}

// refersToEarlierStep reports whether words point to something of an earlier step, and do not name it: "my created board".
func refersToEarlierStep(ts words) bool {
	ts = ts.skip("article", "possessive")
	return ts.has(0, "earlier") && !ts[0].proper()
}

// isGeneric reports whether the words are a general noun such as "the product", which is not text to look for.
func isGeneric(ts words) bool {
	ts = ts.skip("article").opt("new")
	return ts.ordinary() && (ts.is("listed") || ts.is("account") || oneOf(ts.key(), "item", "text", "message", "value", "data"))
}

// setName makes the words the target's name or selector, and reports whether they can be one.
func (p *parser) setName(t *plan.Target, ts words) bool {
	if len(ts) == 1 && ts[0].kind != plain && ts[0].kind != punctuation {
		text := ts[0].text
		if prefix := selectorPrefix.FindString(text); prefix != "" {
			t.Selector = strings.ToLower(prefix) + text[len(prefix):]
			return strings.TrimSpace(text[len(prefix):]) != ""
		}
		t.Name, t.Quoted = text, true
		return strings.TrimSpace(text) != ""
	}
	if len(ts) == 1 && attributeSelector.MatchString(ts[0].text) {
		t.Selector = "css=" + ts[0].text
		return true
	}
	t.Name = ts.String()
	return isPlainName(ts)
}
