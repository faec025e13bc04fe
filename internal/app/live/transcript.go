package live

import (
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// entry is one thing that a person did in the page, or a check that they added.
type entry struct {
	inpage.Deed
	action plan.Action
	// tab counts from 1.
	tab int
	// text is set in place of action for a line that is worded already.
	text string
	// unfocused is true if no earlier step would leave the focus on its element. A key press must then name the
	// element.
	unfocused bool
}

func (e entry) is(verbs ...plan.Verb) bool {
	return e.text == "" && slices.Contains(verbs, e.action.Verb)
}

// sharesElement reports whether two entries are about the same element. It also compares their descriptions, since a
// page may replace a field after each key.
func (e entry) sharesElement(other entry) bool {
	a, b := e.action.Target, other.action.Target
	return e.tab == other.tab && a != nil && b != nil && (e.Subject.Ref == other.Subject.Ref || a.String() == b.String())
}

// transcript lists everything that a person did, in order. Several entries may be merged into one line.
type transcript struct {
	entries []entry
	// firstTab is where the steps before the recording left off.
	firstTab int
	// refer returns the ${NAME} for a user's password.
	refer func(user, password string) string
}

// find returns the entry with an ID, or nil. The page sends a Deed again, with the same ID, when it has more to say, as
// after each key.
func (t *transcript) find(id int64) *entry {
	for i := range slices.Backward(t.entries) {
		if id != 0 && t.entries[i].ID == id {
			return &t.entries[i]
		}
	}
	return nil
}

// add appends a new entry, or updates the one that has the same ID.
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

// confirmLast marks the latest entry as no longer doubtful, since it has had an effect, such as opening a dialog.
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

// steps groups the entries into steps. It drops doubtful ones, and keeps only the final value of each field. A login is
// one step, and so is typing followed by Enter.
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
			// If the corrected field is not the last one, a replay would leave the focus elsewhere. So a key press that
			// follows must name its element.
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

// corrected returns the index of the earlier entry whose value e replaces, or -1. It looks back only past other typing.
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

// loginAt returns how many entries at the start make up a login, or 1 if they are none. between are the checkboxes that
// were ticked during the login, such as "Remember me".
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

// lines writes the steps in English. While the recording goes on, a password that may still be incomplete is left out.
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

// inLines writes a text with line breaks as several steps, since a step is one line.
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
