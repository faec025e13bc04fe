package english

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Rename changes the name of an element that the step acts on or reads, and no
// other byte: never a value, an expected text or a scope. It reports false, and
// returns the line as it was, when it finds no such name.
func Rename(line, oldName, newName string) (string, bool) {
	renamed := func(before, after *plan.Target) bool {
		if before == nil || after == nil {
			return false
		}
		want := *before
		want.Name = newName
		if strings.EqualFold(before.Phrase, oldName) {
			// The words that were read as noun, ordinal or scope were all the name.
			if after.Phrase == newName || reflect.DeepEqual(normalTarget(*after), plan.Target{Name: newName}) {
				return true
			}
		}
		return strings.EqualFold(before.Name, oldName) && reflect.DeepEqual(normalTarget(want), normalTarget(*after))
	}
	return rewrite(line, oldName, newName, strings.EqualFold, func(before plan.Action, after *plan.Action) {
		if renamed(before.Target, after.Target) {
			after.Target = before.Target
		}
		if renamed(before.To, after.To) {
			after.To = before.To
		}
		if before.If != nil && after.If != nil && renamed(&before.If.Target, &after.If.Target) {
			after.If = new(*after.If)
			after.If.Target = before.If.Target
		}
	})
}

// normalTarget drops the fields that only record how a target was written, so that two can be compared.
func normalTarget(t plan.Target) plan.Target {
	t.Phrase, t.Quoted = "", false
	if t.Scope != nil {
		t.Scope = &plan.Scope{Relation: t.Scope.Relation, Target: normalTarget(t.Scope.Target)}
	}
	return t
}

var secretName = regexp.MustCompile(`(?i)pass[ _-]?(?:word|code|phrase)|passwd|(?:^|[^a-z])(?:pwd|pin|token|secret)(?:$|[^a-z])|(?:api|access|secret|private)[ _-]?(?:key|token)`)

func typesPassword(a plan.Action) bool {
	return (a.Verb == plan.Type || a.Verb == plan.Append) && a.Target != nil &&
		(a.Target.Kind == plan.KindPassword || secretName.MatchString(a.Target.Name+" "+a.Target.Selector))
}

// literalText gives the text that a template stands for, if it has no variable or secret.
func literalText(template string) (string, bool) {
	parts := plan.Parts(template)
	if len(parts) != 1 || parts[0].Kind != plan.Literal {
		return "", false
	}
	return parts[0].Text, true
}

// Passwords lists the literal values that the step gives as passwords: in a login,
// typed into a field that is named like a password, token, secret or API key, or sent as a credential.
func Passwords(line string) []string {
	actions, _ := parse(line)
	var all []string
	for _, a := range actions {
		if text, ok := literalText(a.Value); ok && typesPassword(a) && !slices.Contains(all, text) {
			all = append(all, text)
		}
		for _, template := range a.Credentials() {
			if text, ok := literalText(template); ok && !slices.Contains(all, text) {
				all = append(all, text)
			}
		}
	}
	return all
}

// ReplaceValue replaces a value that the step types with another template. If the value is typed as a password, only
// those uses change, even if the username is the same.
func ReplaceValue(line, value, replacement string) (string, bool) {
	if replaced, ok := replaceCredential(line, value, replacement); ok {
		return replaced, true
	}
	onlyPasswords := slices.Contains(Passwords(line), value)
	same := func(written, value string) bool {
		text, _ := literalText(written)
		return written == value || text == value
	}
	return rewrite(line, value, replacement, same, func(before plan.Action, after *plan.Action) {
		typed := oneOf(before.Verb, plan.Type, plan.Append, plan.Accept) && (typesPassword(before) || !onlyPasswords)
		if typed && same(before.Value, value) && after.Value == replacement {
			after.Value = before.Value
		}
	})
}

// rewrite tries replacing old with text at each place in the line, and keeps a replacement only if the step's meaning
// changes in just the intended way. To test that, undo reverses the intended change in a newly parsed action, and the
// result must equal the old action.
func rewrite(line, old, text string, same func(written, old string) bool, undo func(before plan.Action, after *plan.Action)) (string, bool) {
	before, err := parse(line)
	ts, _ := lex(line)
	if err != nil || old == "" || text == "" {
		return line, false
	}
	changed := false
	limit := len(line)
	// Going backwards keeps the offsets of the earlier tokens good.
	for i := len(ts) - 1; i >= 0; i-- {
		for _, candidate := range replacements(line, ts[i:], limit, old, text, same) {
			after, err := parse(candidate)
			if err != nil || len(after) != len(before) {
				continue
			}
			undone := slices.Clone(after)
			for j := range undone {
				undo(before[j], &undone[j])
			}
			if reflect.DeepEqual(before, undone) && !reflect.DeepEqual(before, after) {
				line, before, changed, limit = candidate, after, true, ts[i].start
				break
			}
		}
	}
	return line, changed
}

// replacements lists the lines with text in place of old at the start of ts, least changed first.
func replacements(line string, ts words, limit int, old, text string, same func(written, old string) bool) []string {
	first := ts[0]
	with := func(start, end int, forms ...string) []string {
		for i, form := range forms {
			forms[i] = line[:start] + form + line[end:]
		}
		return forms
	}
	if first.kind == quoted && same(first.text, old) {
		return with(first.start, first.end, strings.Replace(line[first.start:first.end], first.text, text, 1), quote(text))
	}
	for n := 1; n <= min(len(ts), maxTargetWords) && ts[:n].unquoted() && ts[n-1].end <= limit; n++ {
		if same(ts[:n].String(), old) {
			return with(first.start, ts[n-1].end, text, quote(text))
		}
	}
	if user, password, ok := strings.Cut(first.text, "/"); ok && same(password, old) {
		return with(first.start, first.end, strings.Replace(line[first.start:first.end], first.text, user+"/"+text, 1))
	}
	return nil
}

// replaceCredential changes each place where an HTTP step spells a value as a credential.
func replaceCredential(line, value, replacement string) (string, bool) {
	count := func(line, template string) (n int) {
		actions, _ := parse(line)
		for _, a := range actions {
			n += len(slices.DeleteFunc(a.Credentials(), func(credential string) bool { return credential != template }))
		}
		return n
	}
	spelled, original := plan.Escape(value), line
	for end := len(line); count(line, spelled) > 0; {
		if end = strings.LastIndex(line[:end], spelled); end < 0 {
			return original, false
		}
		if changed := line[:end] + replacement + line[end+len(spelled):]; count(changed, replacement) > count(line, replacement) {
			line = changed
		}
	}
	return line, line != original
}
