package audit

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/outline"
	"github.com/darn/darn/internal/secret"
)

// longestQuote is the most characters of page text that a suggested check holds.
const longestQuote = 100

// advise suggests a check that would have caught a sabotage: one that the healthy app passes and the broken one
// fails. It compares the pages at the end of the scenario first, and then the healthy page before and after the
// action.
func advise(scenario *plan.Scenario, s sabotage, healthy baseline, end view) *plan.Advice {
	after := func(step int, actions ...plan.Action) *plan.Advice {
		advice := &plan.Advice{AfterLine: scenario.Steps[step].Line}
		for _, action := range actions {
			advice.Steps = append(advice.Steps, english.Format(action))
		}
		return advice
	}
	if s.cause.reply != nil && s.at == s.cause.at {
		return after(s.at.step, ofReply(s))
	}
	own := contrast{s.cause.after.page, healthy.secondAt(s.cause.at).after.page, s.cause.before.page, typedValues(scenario)}
	if check, ok := own.entryOf(s.entries); ok {
		return after(s.at.step, check)
	}
	last := len(scenario.Steps) - 1
	if check, ok := (contrast{healthy[0].end.page, healthy[1].end.page, end.page, own.typed}).best(); ok {
		return after(last, check)
	}
	switch s.kind {
	case plan.ActionSwallowed:
		// A step that sets a value already confirms that its control holds it. What is missing is a check of the
		// result.
		if slices.Contains(setting, s.cause.action.Verb) {
			return &plan.Advice{Note: "Nothing that the scenario sees afterwards shows this value. Open a page that does, and check it there."}
		}
		if check, ok := own.best(); ok {
			return after(s.at.step, check)
		}
	case plan.RequestRefused, plan.RequestDropped:
		// The page looked the same either way, so only what the server has kept can tell.
		own.good, own.again = healthy[0].end.page, healthy[1].end.page
		if check, ok := own.first(own.typedTexts(), own.controls(), own.lostEntries()); ok {
			return after(last, plan.Action{Verb: plan.Reload}, check)
		}
		return &plan.Advice{Note: "The page looks the same either way. Reload it, or open one that shows what was stored, and check that."}
	case plan.ValueAltered, plan.ListEmptied:
		return &plan.Advice{Note: "The check is satisfied by another part of the page, or by an empty one. Name the row, list or message that it means."}
	}
	return &plan.Advice{Note: "The page shows no effect of this step. Open one that does and check it there, or drop the step."}
}

func ofReply(s sabotage) plan.Action {
	if s.kind == plan.ListEmptied {
		return plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: plan.OfLength, Op: plan.AtLeast}, Value: "1", API: &plan.API{Name: s.cause.reply.list}}
	}
	return plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: plan.OfStatus, Op: plan.Equals}, Value: strconv.Itoa(s.cause.reply.status), API: &plan.API{}}
}

func typedValues(scenario *plan.Scenario) (values []string) {
	for _, action := range scenario.Actions() {
		if slices.Contains([]plan.Verb{plan.Type, plan.Append, plan.Select}, action.Verb) && action.Value != "" && !action.Password {
			values = append(values, action.Value)
		}
	}
	return values
}

// contrast is a page as the healthy app showed it twice, and as the broken one did.
type contrast struct {
	good, again, bad *run.Snapshot
	// typed are the values that the scenario entered.
	typed []string
}

// candidate is a check that may be suggested. part is its element in the good page, if it has one.
type candidate struct {
	check plan.Action
	part  *outline.Part
}

// best returns a check that tells the pages apart, preferring those that mean most to a reader.
func (c contrast) best() (plan.Action, bool) {
	return c.first(c.typedTexts(), c.texts("message"), c.texts("heading"), c.controls(), c.texts("text", "item", "list"), c.address(), c.lostEntries(), c.texts("link"), c.repeats())
}

// entryOf returns a check for a text that is in a list's entries and nowhere else on the good page.
func (c contrast) entryOf(entries []string) (plan.Action, bool) {
	if c.good == nil || c.again == nil {
		return plan.Action{}, false
	}
	listed, all := strings.Join(entries, "\n"), strings.Join(textsOf(c.good, "text", "item", "list", "link", "heading", "message", "button"), "\n")
	for _, text := range textsOf(c.good, "text", "item", "list", "link") {
		one := showsText(text, false)
		if n := strings.Count(listed, text); n > 0 && n >= strings.Count(all, text) && quotable(text) && c.holds(c.again, one) {
			return one.check, true
		}
	}
	return plan.Action{}, false
}

// quotable leaves out what is long, secret, or only a mark such as "[".
func quotable(text string) bool {
	says := text == "" || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	return says && len(text) <= longestQuote && !strings.Contains(text, secret.Mask)
}

func (c contrast) complete() bool { return c.good != nil && c.again != nil && c.bad != nil }

func (c contrast) first(groups ...[]candidate) (plan.Action, bool) {
	for _, one := range slices.Concat(groups...) {
		if quotable(one.check.Value) && (one.check.Check.Of == plan.OfCount || c.holds(c.good, one) && c.holds(c.again, one) && !c.holds(c.bad, one)) {
			return one.check, true
		}
	}
	return plan.Action{}, false
}

// holds reports whether a check would pass on a snapshot. Snapshots show a generated value by its name, so replays
// can be compared.
func (contrast) holds(page *run.Snapshot, one candidate) bool {
	check, want := one.check.Check, one.check.Value
	if check.Of == plan.OfURL {
		return strings.Contains(page.URL, want)
	}
	for part := range page.All() {
		switch {
		case one.part == nil && shows(part, want, check.Not):
			return !check.Not
		case one.part == nil || part.Role != one.part.Role || part.Name != one.part.Name:
		case check.Of == plan.OfValue:
			return part.Value == want
		default:
			return part.Is(want) != check.Not
		}
	}
	return one.part == nil && check.Not
}

// shows ignores letter case for an absence check only, as the checks themselves do.
func shows(part *outline.Part, text string, absence bool) bool {
	return strings.Contains(part.Name, text) || absence && strings.Contains(strings.ToLower(part.Name), strings.ToLower(text))
}

func showsText(text string, not bool) candidate {
	return candidate{check: plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: plan.OfText, Op: plan.Contains, Not: not}, Value: text}}
}

func textsOf(page *run.Snapshot, roles ...string) (texts []string) {
	for part := range page.All() {
		if slices.Contains(roles, part.Role) && part.Name != "" && len(part.Children) == 0 {
			texts = append(texts, part.Name)
		}
	}
	return texts
}

func (c contrast) texts(roles ...string) (all []candidate) {
	if c.complete() {
		for _, text := range textsOf(c.good, roles...) {
			all = append(all, showsText(text, false))
		}
	}
	return all
}

func (c contrast) typedTexts() (all []candidate) {
	if c.complete() {
		for _, value := range c.typed {
			all = append(all, showsText(value, false))
		}
	}
	return all
}

// lostEntries are the texts that only the broken app still shows.
func (c contrast) lostEntries() (all []candidate) {
	if c.complete() {
		for _, text := range textsOf(c.bad, "text", "item", "list", "link", "heading") {
			// The broken page was seen only once, so a figure such as "107ms" may be different each time.
			if !unicode.IsDigit([]rune(text + " ")[0]) {
				all = append(all, showsText(text, true))
			}
		}
	}
	return all
}

// controls are the values and states of the controls that a name alone finds.
func (c contrast) controls() (all []candidate) {
	if !c.complete() {
		return nil
	}
	named := map[string]int{}
	for part := range c.good.All() {
		named[part.Role+part.Name]++
	}
	for part := range c.good.All() {
		if part.Name == "" || named[part.Role+part.Name] > 1 {
			continue
		}
		check := plan.Action{Verb: plan.Verify, Target: &plan.Target{Name: part.Name, Quoted: true}}
		switch {
		case part.Role == "checkbox" || part.Role == "radio":
			check.Check, check.Value = &plan.Check{Of: plan.OfState, Op: plan.Equals, Not: !part.Is(plan.Checked)}, plan.Checked
		case strings.ContainsFunc(part.Value, unicode.IsLetter) || strings.ContainsFunc(part.Value, unicode.IsDigit):
			check.Check, check.Value = &plan.Check{Of: plan.OfValue, Op: plan.Equals}, part.Value
		default:
			continue
		}
		all = append(all, candidate{check, part})
	}
	return all
}

func (c contrast) address() []candidate {
	if !c.complete() {
		return nil
	}
	address, err := url.Parse(c.good.URL)
	if err != nil {
		return nil
	}
	return []candidate{{check: plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: plan.OfURL, Op: plan.Contains}, Value: cmp.Or(address.Fragment, address.Path)}}}
}

// repeats counts a text that the broken app shows too, but less often, such as a product that is in the shop and not in the cart.
func (c contrast) repeats() (all []candidate) {
	if !c.complete() {
		return nil
	}
	roles := []string{"text", "item", "list", "link"}
	times := func(page *run.Snapshot, text string) int {
		return len(slices.DeleteFunc(textsOf(page, roles...), func(other string) bool { return other != text }))
	}
	for _, text := range textsOf(c.good, roles...) {
		if n := times(c.good, text); n == times(c.again, text) && n > times(c.bad, text) {
			all = append(all, candidate{check: plan.Action{Verb: plan.Verify, Target: &plan.Target{Name: text, Quoted: true}, Check: &plan.Check{Of: plan.OfCount, Op: plan.Equals}, Value: fmt.Sprint(n)}})
		}
	}
	return all
}
