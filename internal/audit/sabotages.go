package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/outline"
)

// sabotage is one way to break the app under a scenario.
type sabotage struct {
	kind plan.SabotageKind
	what string
	// at is the action that is swallowed or sends the request, or the check before which the page is changed.
	at place
	// cause is the last action up to that place that is not a check, with what it does to the healthy app.
	cause effect
	// write is the page's request that is refused or dropped.
	write *write
	// value is the template of the text that is altered.
	value string
	// list is the number of the page's list that is emptied, and entries are what it holds.
	list    int
	entries []string
}

// sabotages lists all that can be broken under a scenario, in the order of its steps.
func (b baseline) sabotages() (all []sabotage) {
	var cause effect
	checked := false
	for _, e := range b[0].effects {
		switch {
		case e.action.Verb == plan.Verify:
			if !checked {
				all = append(all, b.ofLists(cause, e)...)
			}
			all, checked = append(all, ofValue(cause, e)...), true
		case e.action.Verb == plan.Send:
			all, cause, checked = append(all, ofHTTPStep(e)...), e, true
		case slices.Contains(passive, e.action.Verb):
			cause.after, cause.writes = e.after, nil
		default:
			all, cause, checked = slices.Concat(all, ofAction(e), b.ofWrites(e)), e, false
		}
	}
	return all
}

var (
	// passive verbs leave the page as the action before them did.
	passive = []plan.Verb{plan.Remember, plan.Wait, plan.Screenshot, plan.Accept, plan.Dismiss, plan.SetHeader, plan.Authorize, plan.Emit}
	// pressing verbs ask the app to do something, and setting ones give a control a value.
	pressing = []plan.Verb{plan.Click, plan.DoubleClick, plan.RightClick, plan.Press, plan.Submit, plan.Drag, plan.Upload}
	setting  = []plan.Verb{plan.Type, plan.Append, plan.Select, plan.Tick, plan.Untick}
)

// ofAction returns the sabotage that swallows an action, as if its control did nothing. For an intent step it is the
// last input. There is none where nothing would be lost: an optional step, a click that only focuses a field, or a
// tick of a box that was ticked already.
func ofAction(e effect) []sabotage {
	action := e.action
	if last := lastInput(action.Fields); last >= 0 {
		action = action.Fields[last]
	} else if len(action.Fields) > 0 {
		return nil
	}
	idle := slices.Contains(setting, action.Verb) && !action.Password && sameControls(e.before, e.after) ||
		action.Verb == plan.Click && action.Element != nil && slices.Contains([]string{"textbox", "searchbox"}, action.Element.Fingerprint.Role) ||
		action.Verb == plan.Press && action.Value == "Tab"
	if !isInput(action) || idle || e.action.If != nil {
		return nil
	}
	return []sabotage{{kind: plan.ActionSwallowed, what: swallowed(action), at: e.at, cause: e}}
}

func isInput(action plan.Action) bool {
	return slices.Contains(pressing, action.Verb) || slices.Contains(setting, action.Verb)
}

// lastInput is the index of the last action that gives the page input, or -1.
func lastInput(actions []plan.Action) int {
	for i, action := range slices.Backward(actions) {
		if isInput(action) {
			return i
		}
	}
	return -1
}

func sameControls(before, after view) bool {
	if before.page == nil || after.page == nil {
		return false
	}
	return slices.EqualFunc(slices.Collect(before.page.All()), slices.Collect(after.page.All()), func(a, b *outline.Part) bool {
		return a.Name == b.Name && a.Value == b.Value && a.Is(plan.Checked) == b.Is(plan.Checked) && a.Is(plan.Empty) == b.Is(plan.Empty)
	})
}

// swallowed says in plain words what a swallowed action looks like to a user.
func swallowed(action plan.Action) string {
	name := "the field"
	switch {
	case action.Target != nil && action.Target.Name != "":
		name = outline.Quote(action.Target.Name)
	case action.Target != nil:
		name = action.Target.String()
	}
	switch action.Verb {
	case plan.Type, plan.Append:
		return "what is typed into " + name + " is lost"
	case plan.Select:
		return "the choice of " + outline.Quote(action.Value) + " is lost"
	case plan.Tick, plan.Untick:
		return "the change to " + name + " is lost"
	case plan.Press:
		return "pressing " + action.Value + " does nothing"
	case plan.Submit:
		return "submitting the form does nothing"
	case plan.Upload:
		return "the uploaded file is lost"
	case plan.Drag:
		return "dragging " + name + " does nothing"
	}
	return name + " does nothing"
}

// ofWrites returns two sabotages for each request that changed data in both healthy replays: the server refuses it,
// and it never reaches the server.
func (b baseline) ofWrites(e effect) (all []sabotage) {
	if !isInput(e.action) && lastInput(e.action.Fields) < 0 {
		return nil
	}
	again := b.secondAt(e.at).writes
	for _, w := range e.writes {
		i := slices.IndexFunc(again, func(other write) bool { return other.route == w.route })
		if i < 0 {
			continue
		}
		if w.next != again[i].next {
			// The redirect differs each time, so it leads to a new record, which a dropped request would not create.
			w.next = ""
		}
		all = append(all,
			sabotage{kind: plan.RequestRefused, what: "the server answers " + w.route + " with 500", at: e.at, cause: e, write: &w},
			sabotage{kind: plan.RequestDropped, what: w.route + " never reaches the server", at: e.at, cause: e, write: &w})
	}
	return all
}

var (
	readsText    = []plan.Subject{plan.OfText, plan.OfValue, plan.OfNumber, plan.OfTitle}
	wantsTheText = []plan.Op{plan.Equals, plan.Contains, plan.StartsWith, plan.EndsWith, plan.Includes}
)

// ofValue returns the sabotage that alters the text which a check expects, where the action before the check made it
// appear.
func ofValue(cause, check effect) []sabotage {
	action := check.action
	if action.Check == nil || action.API != nil || action.If != nil || len(action.Or) > 0 || strings.TrimSpace(action.Value) == "" {
		return nil
	}
	if action.Check.Not || !slices.Contains(readsText, action.Check.Of) || !slices.Contains(wantsTheText, action.Check.Op) {
		return nil
	}
	what := "the page shows something else in place of the new " + outline.Quote(action.Value)
	if action.Target != nil {
		what = action.Target.String() + " shows something other than " + outline.Quote(action.Value)
	}
	return []sabotage{{kind: plan.ValueAltered, what: what, at: check.at, cause: cause, value: action.Value}}
}

// ofLists returns the sabotage that empties a list before the first check after an action. It picks the list that
// the action changed, or that the check is about.
func (b baseline) ofLists(cause, check effect) []sabotage {
	lists, again := check.before.lists, b.secondAt(check.at).before.lists
	if check.action.API != nil || len(lists) != len(again) {
		return nil
	}
	samePage := cause.before.page != nil && check.before.page != nil && pathOf(cause.before.page.URL) == pathOf(check.before.page.URL)
	changed := func(entries []string) bool {
		return samePage && !slices.ContainsFunc(cause.before.lists, func(old []string) bool { return slices.Equal(old, entries) })
	}
	checked := func(entries []string) bool {
		return check.action.Check != nil && check.action.Check.Of == plan.OfText && check.action.Value != "" && strings.Contains(strings.Join(entries, "\n"), check.action.Value)
	}
	best := -1
	for i, entries := range lists {
		if (changed(entries) || checked(entries)) && (best < 0 || weight(entries, changed) > weight(lists[best], changed)) {
			best = i
		}
	}
	if best < 0 {
		return nil
	}
	what := fmt.Sprintf("the list that begins with %s is empty", outline.Quote(firstWords(lists[best][0])))
	return []sabotage{{kind: plan.ListEmptied, what: what, at: check.at, cause: cause, list: best, entries: lists[best]}}
}

// weight puts a list that changed before one that did not, and then the fuller one first.
func weight(entries []string, changed func([]string) bool) int {
	const outweighsAnyLength = 1 << 20
	size := len(strings.Join(entries, ""))
	if changed(entries) {
		size += outweighsAnyLength
	}
	return size
}

func firstWords(text string) string {
	const most = 4
	if words := strings.Fields(text); len(words) > most {
		return strings.Join(words[:most], " ") + "…"
	}
	return text
}

func pathOf(address string) string {
	path, _, _ := strings.Cut(address, "?")
	return path
}
