package match

import (
	"regexp"
	"slices"
	"strings"
)

func (p *profile) inDialog() bool { return p.Dialog != "" || p.Landmark == "dialog" }

// otherDialog reports whether the candidate is in a different dialog from the recorded element, or only one of the
// two buttons is in a dialog at all. With lenient set, a form may have moved into a dialog or out of one.
func (r *recorded) otherDialog(c *profile, lenient bool) bool {
	if r.inDialog() != c.inDialog() {
		// Even when lenient, "Delete" in a dialog and "Delete" on the page are two buttons: one confirms the other.
		return r.family == pressFamily && !r.sharesMark(c) && (!lenient || r.name.hasClass(graveAction))
	}
	// If the dialog's message was recorded, otherQuestion compares the title and the message together.
	if r.answers() && r.Asks != "" || !clash(r.Dialog, c.Dialog) {
		return false
	}
	was, is := statements(r.Dialog), statements(c.Dialog)
	if len(was) == 0 || len(is) == 0 {
		return !lenient && len(was)+len(is) > 0
	}
	return compareNames(readPhrase(r.Dialog), readPhrase(c.Dialog)).relation < extended && !sameMessage(was, is)
}

// answers reports whether the element is a button that answers its dialog's question. Close and Cancel do not, since
// they mean the same whatever is asked.
func (r *recorded) answers() bool {
	terms := r.label().terms
	leaves := len(terms) == 1 && (terms[0].concept == "close" || terms[0].concept == "cancel")
	return r.family == pressFamily && !leaves
}

// otherQuestion reports whether the candidate's dialog asks something other than the recorded one did. "OK" under
// "Delete this file?" is not "OK" under "Delete all files?".
func (r *recorded) otherQuestion(c *profile) bool {
	if !r.answers() || r.Asks == "" && !clash(r.Dialog, c.Dialog) || r.Asks == c.Asks && r.Dialog == c.Dialog {
		return false
	}
	was, is := statements(r.Dialog, r.Asks), statements(c.Dialog, c.Asks)
	// A title such as "Confirm" with no message on record leaves nothing to compare.
	if r.Asks == "" && (len(was) == 0 || len(is) == 0 || !was[0].commands()) {
		return false
	}
	return !sameMessage(was, is)
}

// statement is a sentence of a dialog.
type statement struct {
	phrase
	asks bool
}

var (
	sentence = regexp.MustCompile(`.+?([.!?]( |$)|[。？]|$)`)
	// courtesies are stock phrases, such as "Are you sure", that say nothing of what a dialog is about.
	courtesies = regexp.MustCompile(`^((please )?confirm(ation)?|warning|attention|notice|dialog)\W*$|are you sure( that)?( you (want|wish) to)?` +
		`|(do|would) you( really)? (want|wish|like) to|(this( action)?|it|you) (cannot|can't|can not) (be undone|undo (this|it))`)
)

func statements(texts ...string) []statement {
	var all []statement
	for _, text := range texts {
		for _, line := range sentence.FindAllString(plainName(text), -1) {
			line = strings.TrimSpace(line)
			if said := readPhrase(strings.Trim(courtesies.ReplaceAllString(line, " "), " .!?")); len(said.terms) > 0 {
				all = append(all, statement{said, strings.HasSuffix(line, "?") || strings.HasSuffix(line, "？")})
			}
		}
	}
	return all
}

// wholeOf joins the concepts of all sentences of a message into one phrase. "deleted" also counts as "delete".
func wholeOf(message []statement) phrase {
	var whole phrase
	for _, s := range message {
		for _, t := range s.terms {
			whole.terms = append(whole.terms, t)
			if verb, _, _ := strings.Cut(t.concept, "+"); t.class == stateWord {
				whole.terms = append(whole.terms, lexicon().terms[verb])
			}
		}
	}
	return whole
}

// sameMessage reports whether two dialogs ask the same thing. The first sentence and every question must still be
// there. Other sentences may be added or dropped, but not changed in meaning, and no new word may make the action
// more drastic, as "all" or "permanently" would.
func sameMessage(was, is []statement) bool {
	before, after := wholeOf(was), wholeOf(is)
	if slices.ContainsFunc(termsNotIn(after, before), raisesStakes) || len(was) == 0 && len(is) > 0 {
		return false
	}
	said := func(s statement, whole phrase) bool { return len(significant(termsNotIn(s.phrase, whole))) == 0 }
	kept := func(old, now statement) bool {
		relation := compareNames(old.phrase, now.phrase).relation
		return relation >= akin || relation == extended && said(old, after) && said(now, before)
	}
	for i, old := range was {
		if slices.ContainsFunc(is, func(now statement) bool { return kept(old, now) }) {
			continue
		}
		altered := slices.ContainsFunc(is, func(now statement) bool {
			return 2*len(termsNotIn(old.phrase, now.phrase)) <= len(old.terms) && !slices.ContainsFunc(was, func(other statement) bool { return kept(other, now) })
		})
		if i == 0 || old.asks || altered {
			return false
		}
	}
	return !slices.ContainsFunc(is, func(now statement) bool {
		return now.asks && !said(now, before) && !slices.ContainsFunc(was, func(old statement) bool { return kept(old, now) })
	})
}

func raisesStakes(t term) bool {
	return t.class == graveAction || t.concept == "all" || t.concept == "permanently"
}
