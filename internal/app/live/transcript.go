package live

import (
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// entry is one thing that a person did or asked for.
type entry struct {
	inpage.Deed
	action plan.Action
	// tab counts from 1.
	tab int
	// text is set in place of action for a line that is worded already.
	text string
	// unfocused is true when nothing before it in the steps has put the focus on its element.
	unfocused bool
}

func (e entry) is(verbs ...plan.Verb) bool {
	return e.text == "" && slices.Contains(verbs, e.action.Verb)
}

// sharesElement goes by the words too, since a page may draw a field anew after each key.
func (e entry) sharesElement(other entry) bool {
	a, b := e.action.Target, other.action.Target
	return e.tab == other.tab && a != nil && b != nil && (e.Subject.Ref == other.Subject.Ref || a.String() == b.String())
}

// transcript is all that a person did, in order. It comes to fewer lines than it has entries.
type transcript struct {
	entries []entry
	// firstTab is where the steps before the recording left off.
	firstTab int
	// refer returns the ${NAME} for a user's password.
	refer func(user, password string) string
}

// find returns the entry that a deed is told again for, or nil.
func (t *transcript) find(id int64) *entry {
	for i := range slices.Backward(t.entries) {
		if id != 0 && t.entries[i].ID == id {
			return &t.entries[i]
		}
	}
	return nil
}

// add takes a new deed, or one that is told again.
func (t *transcript) add(e entry) {
	// Typing that goes on after something else was done, in another frame or tab, is a new step.
	if earlier := t.find(e.ID); earlier != nil && (!e.is(plan.Type) || t.lastSure() == earlier) {
		*earlier = e
	} else {
		t.entries = append(t.entries, e)
	}
	if !e.Doubtful {
		t.entries = slices.DeleteFunc(t.entries, func(other entry) bool { return other.ID != e.ID && slices.Contains(e.Replaces, other.ID) })
	}
}

func (t *transcript) lastSure() *entry {
	for i := range slices.Backward(t.entries) {
		if !t.entries[i].Doubtful {
			return &t.entries[i]
		}
	}
	return nil
}

// confirmLast makes the latest deed a sure one, since something has come of it.
func (t *transcript) confirmLast() {
	if n := len(t.entries); n > 0 {
		last := t.entries[n-1]
		last.Doubtful, t.entries = false, t.entries[:n-1]
		t.add(last)
	}
}

// undo forgets the last line.
func (t *transcript) undo() {
	for was := len(t.steps()); len(t.entries) > 0 && len(t.steps()) >= was; {
		t.entries = t.entries[:len(t.entries)-1]
	}
}

// steps are the entries that count, each field with only its final value. A login is one, and so is a field with its Enter.
func (t *transcript) steps() (kept [][]entry) {
	var sure []entry
	strayed := false
	for _, e := range t.entries {
		if e.Doubtful {
			strayed = true
			continue
		}
		last := len(sure) - 1
		if last >= 0 && e.is(plan.Open) && sure[last].is(plan.Open) && sure[last].action.Value == e.action.Value {
			continue
		}
		e.unfocused = (strayed || last < 0 || sure[last].is(plan.Open, plan.Reload, plan.Back, plan.Forward)) && (last < 0 || !e.sharesElement(sure[last]))
		if strayed = false; corrected(sure, e) >= 0 {
			at := corrected(sure, e)
			e.Apart = sure[at].Apart
			// A key that follows goes to the field that was filled in last.
			sure, strayed = slices.Replace(sure, at, at+1, e), at != last
		} else {
			sure = append(sure, e)
		}
	}
	for len(sure) > 0 {
		n, between := loginAt(sure)
		if n == 1 && len(sure) > 1 && sure[0].is(plan.Type) && sure[1].is(plan.Press) && sure[1].Value == "Enter" && sure[0].sharesElement(sure[1]) {
			n = 2
		}
		for _, e := range between {
			kept = append(kept, []entry{e})
		}
		kept, sure = append(kept, sure[:n]), sure[n:]
	}
	return kept
}

// corrected returns the place of the value that a new one corrects, or -1. Only fields may have been filled in since.
func corrected(before []entry, e entry) int {
	if e.Apart || !e.is(plan.Type, plan.Select) {
		return -1
	}
	for i, earlier := range slices.Backward(before) {
		if earlier.is(e.action.Verb) && earlier.sharesElement(e) {
			return i
		}
		if !earlier.is(plan.Type) || !e.is(plan.Type) {
			break
		}
	}
	return -1
}

// loginAt counts the entries at the start that are one step: those of a login, or else one.
// between are the boxes that were ticked in the course of the login, such as "Remember me".
func loginAt(entries []entry) (n int, between []entry) {
	if len(entries) < 3 || entries[0].Login != plan.KindUsername || entries[1].Login != plan.KindPassword || entries[0].Value == "" || entries[1].Value == "" {
		return 1, nil
	}
	for i, e := range entries[2:] {
		if e.Login == plan.KindSubmit && e.tab == entries[0].tab {
			return i + 3, entries[2 : i+2]
		}
		if !e.is(plan.Tick, plan.Untick) {
			break
		}
	}
	return 1, nil
}

// lines words the steps. Unless the recording is over, a password that may be half typed is held back.
func (t *transcript) lines(over bool) (lines []string) {
	steps, user := t.steps(), ""
	if last := t.lastSure(); !over && last != nil && last.Secret {
		steps = slices.DeleteFunc(steps, func(step []entry) bool { return step[0].ID == last.ID })
	}
	visited := []int{t.firstTab}
	for _, step := range steps {
		e := step[0]
		if e.tab != visited[len(visited)-1] {
			lines = append(lines, english.Format(plan.Action{Verb: plan.SwitchTab, Value: tabWords(visited, e.tab)}))
			visited = append(visited, e.tab)
		}
		if e.Login == plan.KindUsername {
			user = e.Value
		}
		switch {
		case len(step) > 2:
			lines = append(lines, english.FormatLogin(e.action.Value, t.refer(user, step[1].Value)))
		case len(step) == 2:
			lines = append(lines, t.word(e, user)...)
			lines[len(lines)-1] += " and press Enter"
		default:
			lines = append(lines, t.word(e, user)...)
		}
	}
	return lines
}

func tabWords(visited []int, tab int) string {
	switch {
	case tab == 1:
		return "first"
	case !slices.Contains(visited, tab):
		return "new"
	case visited[len(visited)-2] == tab:
		return "previous"
	}
	return strconv.Itoa(tab)
}

func (t *transcript) word(e entry, user string) (lines []string) {
	action := e.action
	switch {
	case e.text != "":
		return []string{e.text}
	case e.Secret && e.Value != "":
		action.Value = t.refer(user, e.Value)
	case e.is(plan.Press) && (!e.unfocused || action.Target != nil && action.Target.Selector != ""):
		action.Target = nil
	case e.is(plan.Type) && strings.Contains(action.Value, "\n"):
		return inLines(action)
	}
	return []string{english.Format(action)}
}

// inLines types a text of several lines, which one step cannot hold.
func inLines(action plan.Action) (lines []string) {
	for i, text := range strings.Split(strings.TrimRight(action.Value, "\n"), "\n") {
		if i > 0 {
			lines, action.Verb = append(lines, english.Format(plan.Action{Verb: plan.Press, Value: "Enter"})), plan.Append
		}
		if action.Value = text; text != "" || i == 0 {
			lines = append(lines, english.Format(action))
		}
	}
	return lines
}
