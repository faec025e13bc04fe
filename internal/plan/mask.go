package plan

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/darn/darn/internal/secret"
)

// What a plan holds in place of a host or a password.
const (
	originMark   = "<origin>"
	passwordMark = "<password>"
	// shownPasswordMark replaces a password in text taken from the page. Attach puts the password back, so the mark
	// must be something that a real page is unlikely to say.
	shownPasswordMark = "<typed password>"
)

var (
	origin = regexp.MustCompile(`(?i)\bhttps?://((?:[^\s/"']*@)?(?:\[[0-9a-f:.]+\]|[\pL\pN_-]+(?:\.[\pL\pN_-]+)*)(?::\d+)?)`)

	passwordBefore = regexp.MustCompile(`(?i)\b(?:password|passcode|passphrase|pass|pwd|pin)\b(?:\W+(?:field|box|is|of|as|with|to))*\W*$`)
	passwordAfter  = regexp.MustCompile(`(?i)^\W*(?:in|into|as|for)\W+(?:the\W+)?(?:password|passcode|passphrase|pwd|pin)\b`)

	straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'")
)

// passwords are the passwords that a spec gives as literal text, longest first. Only those that are distinctive
// enough to search for are listed: see secret.Distinctive.
type passwords []string

// add adds the password that an action types, if it is literal text.
func (p *passwords) add(action Action, vars map[string]string) {
	if value := typed(action, vars); secret.Distinctive(value) && !slices.Contains(*p, value) {
		*p = append(*p, value)
		slices.SortStableFunc(*p, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	}
}

// typed is the action's value with its example values filled in, or empty when
// only a run can tell what it is.
func typed(action Action, vars map[string]string) string {
	value := action.Value
	if parts := Parts(value); len(parts) == 1 && parts[0].Kind == Variable {
		value = vars[parts[0].Text]
	}
	if !hasLiteralText(value) || value == passwordMark {
		return ""
	}
	return value
}

func hasLiteralText(template string) bool {
	return slices.ContainsFunc(Parts(template), func(part Part) bool { return part.Kind == Literal })
}

func (p passwords) hide(text, mark string) string {
	for _, password := range p {
		text = strings.ReplaceAll(text, password, mark)
	}
	return text
}

// store gives a step the form that it has in a plan, before masking.
func store(step Step, vars map[string]string) storedStep {
	stored := storedStep{Text: step.Text, Actions: storeActions(step.Actions)}
	for _, action := range step.Actions {
		for _, name := range variables(action.Templates()...) {
			if value, ok := vars[name]; ok {
				if stored.Vars == nil {
					stored.Vars = map[string]string{}
				}
				stored.Vars[name] = value
			}
		}
	}
	return stored
}

func storeActions(actions []Action) []storedAction {
	stored := make([]storedAction, len(actions))
	for i, action := range actions {
		stored[i] = storedAction{Action: action, StoredFields: storeActions(action.Fields)}
	}
	return stored
}

func variables(templates ...string) []string {
	var names []string
	for _, template := range templates {
		if !strings.Contains(template, "{") {
			continue
		}
		for _, part := range Parts(template) {
			if part.Kind == Variable {
				names = append(names, part.Text)
			}
		}
	}
	return names
}

// mask returns a copy of a step with its hosts and passwords replaced by marks. Masking twice changes nothing more.
// isPassword reports whether the step's action at an index types a password.
func (p passwords) mask(step storedStep, isPassword func(int) bool) storedStep {
	hide := func(text string) string { return p.hide(text, passwordMark) }
	out := storedStep{Vars: maps.Clone(step.Vars), Actions: slices.Clone(step.Actions)}
	text := hideTyped(step, isPassword)
	for i := range out.Actions {
		action := &out.Actions[i]
		if m := origin.FindStringSubmatch(action.Value); m != nil && action.Verb == Open && !strings.Contains(text, m[0]) {
			text = strings.Replace(text, m[1], originMark, 1) // the tester left the scheme out
		}
		text = maskAPI(&action.Action, text, out.Vars, hide)
		// The value of a Select is an option's text, so a host in it is not masked: it tells one option from another.
		maskValue := func(value string) string {
			switch {
			case isPassword(i) && hasLiteralText(value):
				return passwordMark
			case action.Verb == Select:
				return hide(value)
			}
			return origin.ReplaceAllLiteralString(hide(value), originMark)
		}
		for _, name := range variables(action.Value) {
			if value, ok := out.Vars[name]; ok {
				out.Vars[name] = maskValue(value)
			}
		}
		action.Value = maskValue(action.Value)
		action.Action = mapTargets(action.Action, hide)
		action.Option = p.hide(action.Option, shownPasswordMark)
		action.StoredFields = slices.Clone(action.StoredFields)
		for j := range action.StoredFields {
			field := &action.StoredFields[j]
			field.Value = p.hide(field.Value, shownPasswordMark)
		}
	}
	for name, value := range out.Vars {
		out.Vars[name] = hide(value)
	}
	text = origin.ReplaceAllLiteralString(hide(text), originMark)
	out.Text = straightQuotes.Replace(strings.Join(strings.Fields(text), " "))
	return out
}

// Map returns a copy in which change has rewritten every template that the tester wrote.
func (a Action) Map(change func(string) string) Action {
	a.Value, a.API = change(a.Value), a.API.Map(change)
	return mapTargets(a, change)
}

func mapTargets(action Action, change func(string) string) Action {
	for _, target := range []**Target{&action.Target, &action.To} {
		if *target != nil {
			changed := (*target).Map(change)
			*target = &changed
		}
	}
	if action.If != nil {
		condition := *action.If
		condition.Target = condition.Target.Map(change)
		action.If = &condition
	}
	return mapInner(action, change)
}

// hideTyped masks, in a step's text, the passwords that the step itself types.
func hideTyped(step storedStep, isPassword func(int) bool) string {
	text := step.Text
	done := map[string]bool{passwordMark: true}
	for i, action := range step.Actions {
		if !isPassword(i) || !hasLiteralText(action.Value) || done[action.Value] {
			continue
		}
		done[action.Value] = true
		var uses []bool
		for j, other := range step.Actions {
			if other.Value == action.Value {
				uses = append(uses, isPassword(j))
			}
		}
		places := passwordPlaces(text, action.Value, uses)
		if len(places) == 0 {
			// It is spelled with escapes, so no part of the text is safe to keep.
			return "(types " + passwordMark + ")"
		}
		for _, at := range slices.Backward(places) {
			text = text[:at] + passwordMark + text[at+len(action.Value):]
		}
	}
	return text
}

// passwordPlaces returns the offsets in text at which value is the password. In
// `Log in with username "admin" and password "admin"`, masking the username too would reveal that the two are equal.
// uses has an entry for each action with that value, which is true if the action types a password.
func passwordPlaces(text, value string, uses []bool) []int {
	var words, quoted, labelled []int
	for from := 0; ; {
		at := strings.Index(text[from:], value)
		if at < 0 {
			break
		}
		at += from
		from = at + len(value)
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[from:])
		if inWord(before) || inWord(after) {
			continue
		}
		words = append(words, at)
		if isQuote(before) && isQuote(after) {
			quoted = append(quoted, at)
		}
	}
	if len(quoted) >= len(uses) {
		words = quoted
	}
	var inOrder []int
	for i, at := range words {
		if passwordBefore.MatchString(text[:at]) || passwordAfter.MatchString(text[at+len(value):]) {
			labelled = append(labelled, at)
		}
		if len(words) != len(uses) || uses[i] {
			inOrder = append(inOrder, at)
		}
	}
	if wanted := len(slices.DeleteFunc(slices.Clone(uses), func(use bool) bool { return !use })); len(labelled) == wanted {
		return labelled
	}
	return inOrder
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isQuote(r rune) bool { return r == '`' || unicode.Is(unicode.Quotation_Mark, r) }

// mapElement returns a copy in which change has rewritten all text from the page.
func mapElement(element *Element, change func(string) string) *Element {
	out := *element
	out.Fingerprint = element.Fingerprint.Map(change)
	out.Locators = slices.Clone(element.Locators)
	for i := range out.Locators {
		locator := &out.Locators[i]
		locator.Value, locator.Text, locator.Args = change(locator.Value), change(locator.Text), slices.Clone(locator.Args)
		for j, arg := range locator.Args {
			locator.Args[j] = change(arg)
		}
	}
	return &out
}
