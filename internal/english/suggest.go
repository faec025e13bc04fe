package english

import (
	"regexp"
	"slices"
	"strings"
)

const (
	unknownForm = "no step has this form"
	noGoals     = "it states a goal, not something to do or to look for; say what to click and what the page should show"
)

// examples are offered for a clause that was not understood. Each follows the words that call for it.
var examples = []struct{ cues, step string }{
	{"click tap press hit push button link", `Click "Save"`},
	{"click top bottom corner in", `Click "Edit" in the row for "Ann"`},
	{"go open visit navigate browse load url", `Open /login`},
	{"type enter write put input fill provide into field box", `Type "Ann" into "First name"`},
	{"set change update replace clear rename", `Set "First name" to "Ann"`},
	{"select choose pick dropdown option from", `Select "Portugal" from "Country"`},
	{"tick untick uncheck checkbox toggle", `Tick "Remember me"`},
	{"key keys keyboard shortcut", `Press Enter`},
	{"log login sign authenticate logged signed credentials password", `Log in as "ann" with password ${PASSWORD}`},
	{"search find look", `Search for "kettle"`},
	{"upload attach file", `Upload "cv.pdf" to "Attachment"`},
	{"drag drop move", `Drag "Fix login" to "Done"`},
	{"hover mouse", `Hover over "Account"`},
	{"scroll", `Scroll to "Contact us"`},
	{"switch tab window", `Switch to the new tab`},
	{"remember store note capture", `Remember the text of "Order number" as order`},
	{"submit form", `Submit the form`},
	{"wait until pause sleep", `Wait until "Saved" is visible`},
	{"if unless otherwise", `If "Accept cookies" is visible, click it`},
	{"verify check assert ensure confirm validate expect make test see should is are shows page", `Verify that the page shows "Welcome"`},
	{"not no never gone absent", `Verify that the page does not show "Error"`},
	{"url redirected taken", `Verify that the URL contains "/account"`},
	{"patch endpoint api returns answers responds", `Verify that GET /api/orders returns 200`},
	{"response json", `Verify that $.status is "paid"`},
	{"rows items count number many", `Verify that the table has 3 rows`},
}

var (
	goalWords       = newSet("can able works work working correctly properly successfully successful test explore try flow")
	quotedInExample = regexp.MustCompile(`"[^"]*"`)
)

// withClosest adds a suggestion to the error, and names a goal as such.
func withClosest(err *Error) *Error {
	ts, lexErr := lex(err.Clause)
	if lexErr != nil || len(ts) == 0 || len(ts) > maxTargetWords {
		return err
	}
	if err.Reason == unknownRequest {
		err.Closest = pick(ts.index(methods) >= 0, `Verify that POST /api/orders with {"count": 0} returns 422`, `Verify that $.status is "paid"`)
		return err
	}
	if err.Closest = respelled(err.Clause, ts); err.Closest != "" {
		return err
	}
	if err.Reason == unknownForm && ts.index(goalWords) >= 0 {
		err.Reason = noGoals
	}
	err.Closest = closestExample(ts)
	return err
}

var spellings = func() []string {
	all := strings.Fields("into with from that shows contains visible displayed should appears password enabled disabled checked")
	for verb := range stepVerbs {
		all = append(all, verb)
	}
	slices.Sort(all)
	return all
}()

// respelled returns the clause with one slip of the keyboard put right, if that makes it a step.
func respelled(clause string, ts words) string {
	if _, err := parse(clause); err == nil {
		return "" // the fault is in what surrounds it
	}
	tries := 0
	for _, t := range ts {
		if len(t.word) < 3 || slices.Contains(spellings, t.word) || linkingVerbs[t.word] || otherVerbs[t.word] || articles[t.word] {
			continue
		}
		for _, word := range spellings {
			if !oneSlipApart(t.word, word) {
				continue
			}
			if t.capitalised() {
				word = capitalise(word)
			}
			fixed := clause[:t.start] + word + clause[t.end:]
			if _, err := parse(fixed); err == nil {
				return fixed
			}
			if tries++; tries == 5 {
				return ""
			}
		}
	}
	return ""
}

// oneSlipApart reports whether a letter was added, dropped, changed or swapped with the next.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) == 1
	}
	return a[1:] == b || a == b[1:] || a[1:] == b[1:] ||
		len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}

// closestExample picks the example that shares most with the clause, and puts the clause's quotations in it.
func closestExample(whole words) string {
	ts, _ := trimLeads(whole)
	ts = imperative(ts)
	best, bestScore := "", 0
	for _, example := range examples {
		cues, score := newSet(example.cues), 0
		for i, t := range ts {
			if cues[t.word] && i == 0 {
				score += 3
			} else if cues[t.word] {
				score++
			}
		}
		if strings.HasPrefix(example.step, "Verify") && score > 0 && checkVerbs[ts.at(0)] && !cues[ts.at(0)] {
			score += 5
		}
		if score > bestScore {
			best, bestScore = example.step, score
		}
	}
	if _, isState := states[ts.key()]; isState || bestScore < 3 && ts.index(linkingVerbs) >= 0 && ts.index(negations) < 0 {
		best = `Verify that the page shows "Welcome"`
	} else if bestScore < 3 && len(ts) <= 3 && ts.unquoted() && ts.index(linkingVerbs) < 0 {
		return "Click " + quote(capitalise(ts.String())) // a short command is often a button's label
	}
	if best == "" {
		best = examples[0].step
	}
	own := slices.DeleteFunc(slices.Clone(ts), func(t token) bool { return t.kind != quoted || strings.TrimSpace(t.text) == "" })
	filled := quotedInExample.ReplaceAllStringFunc(best, func(text string) string {
		if len(own) > 0 {
			text, own = quote(own[0].text), own[1:]
		}
		return text
	})
	if _, err := parse(filled); err != nil {
		return best
	}
	return filled
}
