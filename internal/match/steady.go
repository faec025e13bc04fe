package match

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

var (
	// token is a word or number with what is joined to it, after any sign of money.
	token = regexp.MustCompile(`(\p{Sc} ?)?#?[\pL\pN]+([-_.,/][\pL\pN]+)*`)
	// unit follows a price or a percentage.
	unit = regexp.MustCompile(`^ ?[\p{Sc}%]`)
	// amount is a price, a decimal number or a size such as 256gb.
	amount = regexp.MustCompile(`\p{Sc}|^(\d+([.,]\d+)+|\d+\pL{1,3})$`)
)

// varies reports whether a token may differ from run to run: it looks like an id or, with counts set, is any number
// that is not an amount. next is the token after it.
func varies(word, next string, counts bool) bool {
	switch {
	case !hasDigit(word) || amount.MatchString(word) || measures[next]:
		return false
	case counts || word[0] == '#':
		return true
	case strings.Trim(word, "0123456789") == "":
		return len(word) >= 4 && !isPlural(next)
	}
	return len(word) >= 6
}

// steady replaces each id and date in a text with "#", so "Order 10482" gives "order #". It keeps those that occur
// in spoken, and keeps everything if no word would be left. With counts set, small numbers are replaced too.
// inpage/src/labels.ts does the same in the page.
func steady(text, spoken string, counts bool) string {
	plain, said := plainName(text), " "+strings.Join(splitWords(spoken), " ")+" "
	hide := func(part string) string {
		if strings.Contains(said, " "+strings.Join(splitWords(strings.TrimPrefix(part, "#")), " ")+" ") {
			return part
		}
		return "#"
	}
	dateless := moments.ReplaceAllStringFunc(plain, func(moment string) string {
		if hasDigit(moment) || strings.HasSuffix(moment, "ago") {
			return hide(moment)
		}
		return moment
	})
	hidden, spans := dateless, token.FindAllStringIndex(dateless, -1)
	next := ""
	for _, span := range slices.Backward(spans) {
		word := dateless[span[0]:span[1]]
		if varies(word, next, counts) && !unit.MatchString(dateless[span[1]:]) {
			hidden = hidden[:span[0]] + hide(word) + hidden[span[1]:]
		}
		next = word
	}
	if !strings.ContainsFunc(hidden, unicode.IsLetter) {
		return plain
	}
	return hidden
}

// Spoken returns the numbers and ids in an element's dialog that the scenario's earlier steps mention. After `Click
// Delete in the row "1042"`, the dialog must be about 1042.
func Spoken(t plan.Traits, earlier string) string {
	said := token.FindAllString(plainName(earlier), -1)
	var kept []string
	for _, word := range token.FindAllString(plainName(t.Dialog+" "+t.Asks), -1) {
		word = strings.TrimPrefix(word, "#")
		if hasDigit(word) && (slices.Contains(said, word) || slices.Contains(said, "#"+word)) && !slices.Contains(kept, word) {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " ")
}

// withRecordedIDs returns a copy of the live elements in which each text that differs from the recorded one only in
// ids and dates is replaced by the recorded text, so that the two compare as equal.
func (r *recorded) withRecordedIDs(f *plan.Fingerprint, live []plan.Traits) []plan.Traits {
	live = slices.Clone(live)
	if r.family != tickFamily && r.family != radioFamily && r.Role != "option" {
		r.restoreText(f, live, false, func(t *plan.Traits) *string { return &t.Name })
	}
	r.restoreText(f, live, false, func(t *plan.Traits) *string { return &t.Row })
	r.restoreText(f, live, false, func(t *plan.Traits) *string { return &t.Section })
	r.restoreText(f, live, true, func(t *plan.Traits) *string { return &t.Dialog })
	r.restoreText(f, live, true, func(t *plan.Traits) *string { return &t.Asks })
	return live
}

// restoreText does the work of withRecordedIDs for one trait. It changes nothing if several texts differ only in
// their ids, now or in the recording, since the id is then what tells the elements apart.
func (r *recorded) restoreText(f *plan.Fingerprint, live []plan.Traits, counts bool, trait func(*plan.Traits) *string) {
	was := *trait(&f.Traits)
	lasting := steady(was, r.spoken, counts)
	if lasting == plainName(was) {
		return
	}
	alike := func(among []plan.Traits) map[string]bool {
		texts := map[string]bool{}
		for i := range among {
			if text := *trait(&among[i]); !texts[text] && steady(text, r.spoken, counts) == lasting {
				texts[text] = true
			}
		}
		return texts
	}
	before, today := alike(f.LookAlikes), alike(live)
	if delete(before, was); len(before) > 0 || len(today) != 1 {
		return
	}
	for i := range live {
		if text := trait(&live[i]); today[*text] {
			*text = was
		}
	}
}
