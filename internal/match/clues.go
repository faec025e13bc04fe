package match

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Clues are what is known of an element that was never recorded.
type Clues struct {
	// Names are texts that may be its name: a description, or the words of a constant or locator.
	Names []string
	// Tag is that of the old locator, if it had one.
	Tag string
}

var (
	kindWords = families(map[family]string{
		pressFamily: "button btn link lnk tab",
		typeFamily:  "field input textbox txt textarea box",
		pickFamily:  "dropdown select combobox ddl",
		tickFamily:  "checkbox chk toggle",
		radioFamily: "radio",
	})
	codeNoise = setOf("id locator loc selector element el elem xpath css by the old new js")
)

// reading holds Clues parsed for comparison. Its family is plainFamily if they do not say what kind of control it
// is.
type reading struct {
	names  []phrase
	family family
}

func readClues(clues Clues) reading {
	r := reading{family: tagFamilies[clues.Tag]}
	for _, name := range clues.Names {
		bare, kind := withoutKind(name)
		if r.family == plainFamily {
			r.family = kind
		}
		if bare.plain != "" {
			r.names = append(r.names, bare)
		}
	}
	return r
}

// withoutKind splits the kind of control off a description: "the login button" gives "login" and pressFamily.
func withoutKind(text string) (phrase, family) {
	kind := plainFamily
	words := slices.DeleteFunc(splitWords(plainName(text)), func(word string) bool {
		f, isKind := kindWords[word]
		if isKind {
			kind = f
		}
		return isKind || codeNoise[word]
	})
	return readPhrase(strings.Join(words, " ")), kind
}

// SpellOut writes an identifier as words: loginButton and LOGIN_BUTTON as "login button".
func SpellOut(code string) string {
	var spelt strings.Builder
	var last rune
	for _, r := range code {
		if 'A' <= r && r <= 'Z' && 'a' <= last && last <= 'z' {
			spelt.WriteByte(' ')
		}
		spelt.WriteRune(r)
		last = r
	}
	return strings.Join(splitWords(strings.ToLower(spelt.String())), " ")
}

// weigh returns how closely the clues match an element's name, and how closely its id and other attributes. allowed
// is false if the element is another kind of control, or its name contradicts the clues.
func (r reading) weigh(c *profile) (name, mark relation, allowed bool) {
	if r.family != plainFamily && r.family != c.family && (r.family != typeFamily || !c.family.takesValue()) {
		return opposed, opposed, false
	}
	name, mark = unrelated, unrelated
	against := false
	label, _ := withoutKind(c.label().wordsText())
	for _, clue := range r.names {
		if label.plain != "" {
			w := compareNames(clue, label).relation
			name, against = max(name, w), against || w < unrelated
		}
		for _, code := range []string{c.ID, c.TestID, c.Field, c.Placeholder} {
			if words, _ := withoutKind(SpellOut(code)); words.plain != "" {
				mark = max(mark, compareNames(clue, words).relation)
			}
		}
	}
	// A clue that contradicts the name is forgiven if another one fits, since locators call any button "submit". It
	// is never forgiven where either side deletes or pays.
	grave := slices.ContainsFunc(r.names, func(clue phrase) bool {
		return label.plain != "" && (clue.hasClass(graveAction) || label.hasClass(graveAction)) && compareNames(clue, label).relation < unrelated
	})
	return name, mark, !grave && (!against || name >= equivalent || mark >= equivalent && c.family.takesValue())
}

func (p phrase) wordsText() string { return strings.Join(p.words, " ") }

// ByClues picks the one candidate that the clues name, or refuses. Unless a refusal is Ambiguous, its shortlist
// holds the candidates that were not ruled out, for a person or a model to choose among.
func ByClues(clues Clues, candidates []plan.Traits) Verdict {
	r := readClues(clues)
	var named, marked, near, possible []int
	for i := range candidates {
		c := profileOf(&candidates[i], false)
		switch name, mark, allowed := r.weigh(&c); {
		case !allowed || len(r.names) == 0:
		case name >= equivalent:
			named = append(named, i)
		case mark >= equivalent:
			marked = append(marked, i)
		case max(name, mark) >= overlapping:
			near = append(near, i)
		case r.family != plainFamily:
			possible = append(possible, i)
		}
	}
	fitting, reason := named, "its name is what the locator's words say"
	if len(named) == 0 {
		fitting, reason = marked, "its attributes have the locator's words"
	}
	switch len(fitting) {
	case 0:
		open := append(near, possible...)
		return Verdict{Best: -1, Shortlist: open[:min(len(open), 2*shortlistSize)], Reasons: []string{"no element answers to the locator's words"}}
	case 1:
		return Verdict{Best: fitting[0], Accept: true, Confidence: cluesConfidence, Shortlist: fitting, Reasons: []string{reason, "no other element fits them"}}
	}
	return Verdict{Best: fitting[0], Ambiguous: true, Shortlist: fitting[:min(len(fitting), shortlistSize)], Reasons: []string{"several elements fit the locator's words"}}
}

// cluesConfidence is the confidence of every match by clues. Without a fingerprint there is nothing to compute one
// from.
const cluesConfidence = 0.6

// Allowed returns the candidates that a person or a model may choose among after a refusal, likeliest first. Each is
// free of objections, is the same kind of control as the target, and shares words of its name, a mark or its
// position.
func Allowed(q Question) []int {
	in := inquire(&q)
	var allowed []int
	for _, c := range in.rank(&Fitted) {
		related := c.wording.relation >= overlapping || c.wording.relation == unrelated && (in.sharesMark(&c.profile) || in.sameSlot(&c.profile))
		if c.examined && c.objection == "" && c.family == in.family && related && len(allowed) < shortlistSize {
			allowed = append(allowed, c.index)
		}
	}
	return allowed
}
