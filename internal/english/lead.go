package english

import (
	"regexp"
	"slices"
	"strings"
)

var caseNumber = regexp.MustCompile(`^(?i:tc|ts|test|case|step)?[-_#]?[A-Za-z_-]{0,12}\d[\d._-]*$`)

var criterion = regexp.MustCompile(`^ac-?\d`)

// withoutTitle drops what a test case's file puts before a step: "Test 3.2: Offers - ".
func withoutTitle(ts words) words {
	rest := ts.skip("test-title")
	numbered := len(rest) < len(ts) || strings.HasPrefix(ts.at(0), "tc") || strings.HasPrefix(ts.at(0), "ts-") || criterion.MatchString(ts.at(0))
	if !numbered || len(rest) < 3 || !oneOf(rest.at(1), ":", "-", "–", "—") || !caseNumber.MatchString(rest[0].text) {
		return ts
	}
	for cut := range rest[2:].aroundWord("-", "–", "—") {
		return cut.after
	}
	return rest[2:]
}

// trimLeads drops the opening words that only link a step to its neighbours, such as "Then" and "Finally". given is
// true if one of them marks a precondition, as "Given" does.
func trimLeads(ts words) (rest words, given bool) {
	for len(ts) > 1 {
		meaning, rest, ok := ts.take("lead")
		switch {
		case len(withoutOpener(ts)) < len(ts):
			rest = withoutOpener(ts)
		case ok && len(rest) > 0:
			given = given || meaning == "scene"
		case isProhibition(ts) && ts.at(0) == "without" && ts.mentions(","):
			rest = ts[slices.IndexFunc(ts, func(t token) bool { return t.word == "," }):]
			if len(rest) == 1 || !ts[:len(ts)-len(rest)].unquoted() || ts.mentions("logging", "signing") {
				return ts, given
			}
		case oneOf(ts[0].word, ",", ":"), ts.has(0, "caption") && ts.at(1) == ":" && len(ts) > 2 && !ts[2:].isQuotation(), ts.has(0, "weak-lead") && opensStep(ts[1:]),
			ts[0].word == "after" && ts.at(1) == "the" && ts.mentions(",") && hasVerb(ts[:slices.IndexFunc(ts, func(t token) bool { return t.word == "," })]):
			rest = ts[1:]
		default:
			return ts, given
		}
		ts = rest
	}
	return ts, given
}

// withoutOpener drops the first words of "Now there are two rows" and "After this, click Save".
func withoutOpener(ts words) words {
	_, rest, ok := ts.take("opener")
	if ts.at(0) == "after" && (ts.at(1) == "," || ts.has(1, "strong") && ts[1].lower() && startsVerb(ts[1:])) {
		rest, ok = ts[1:], true
	}
	if ok && len(rest) > 1 && (rest.at(0) == "," || rest[0].lower() && (rest.has(0, "strong") || startsClaim(rest)) && (ts.at(0) != "inside" || rest.at(0) == "there")) {
		return rest.opt(",")
	}
	return ts
}

// startsClaim reports whether the words plainly begin a sentence about the page.
func startsClaim(ts words) bool {
	subject := ts.has(0, "pronoun") || ts[0].lower() && (ts.has(0, "article") || oneOf(ts[0].word, "there", "it", "only"))
	return subject && (hasVerb(ts) || ts.mentions("see", "can", "will"))
}

// opensStep tells "First, click Save" from "First name is required".
func opensStep(ts words) bool {
	command := imperative(ts)
	return ts[0].word == "," || ts[0].word == "i" || command.has(0, "command") && (command[0].lower() || len(command) > 1 && !ts.holds("finite"))
}

// statements turns a yes-or-no question into claims to try. It does not know where the subject ends, so
// "Is the Save button enabled?" gives "the is Save button enabled", "the Save is button enabled" and
// "the Save button is enabled". Any other clause comes back as the only entry.
func statements(ts words) []words {
	asked := strings.HasSuffix(ts.last().text, "?") && ts.last().kind == plain
	inverted := len(ts) > 2 && oneOf(ts[0].word, "is", "are", "does", "do", "did", "has", "was", "were", "can")
	if !asked || imperative(ts).has(0, "command") && !ts.uses("finite") {
		return []words{ts}
	}
	ts = withoutQuestionMark(ts)
	if !inverted {
		return []words{ts}
	}
	var all []words
	for end := 2; end < min(len(ts), maxTargetWords); end++ {
		whole := joined(ts[1:end], wordsOf(ts[0].word), ts[end:])
		whole[0].initial = false
		all = append(all, whole)
	}
	return all
}

func withoutQuestionMark(ts words) words {
	last := ts.last()
	if last.kind != plain || !strings.HasSuffix(last.text, "?") {
		return ts
	}
	if last.text = strings.TrimRight(last.text, "?"); last.text == "" {
		return ts[:len(ts)-1]
	}
	last.word = strings.ToLower(last.text)
	return tagged(append(slices.Clone(ts[:len(ts)-1]), last))
}
