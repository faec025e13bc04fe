package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// frame is the context in which steps are expanded: the spec itself, or one call of a flow, like a stack frame.
type frame struct {
	*document
	// angled are the variables that may also be written as <name>.
	angled []string
	args   map[string]string
	// row holds the values of the scenario's example.
	row   map[string]string
	calls []*flow
	// origin is the spec's step from which the current steps are being expanded, if any.
	origin *plan.Origin
}

// refusal says why one step cannot run. Unlike a fault, it need not stop the rest of the spec from loading.
type refusal struct{ message, hint string }

// within returns the frame for the steps that src expands to.
func (in frame) within(src *source) frame {
	if in.origin == nil {
		in.origin = &plan.Origin{Text: src.text, Line: src.line()}
	}
	return in
}

// with returns the frame with more arguments.
func (in frame) with(args map[string]string) frame {
	all := maps.Clone(args)
	for name, value := range all {
		all[name] = fill(withBraces(value, in.angled), in.args)
	}
	for name, value := range in.args {
		all[name] = cmp.Or(all[name], value)
	}
	in.args, in.angled = all, slices.Concat(keys(args), in.angled)
	return in
}

// expand reads steps, and puts the steps of each flow in place of its call.
func (b *builder) expand(sources []*source, in frame) []plan.Step {
	var steps []plan.Step
	for _, src := range sources {
		b.count, b.total = b.count+1, b.total+1
		if b.overLimit = b.overLimit || b.faults.full() || !b.fits(in.path, src.line(), b.count, b.total); b.overLimit {
			return nil
		}
		read, refused := b.read(src, in)
		if refused != nil {
			read = []plan.Step{b.refuse(src, in, refused)}
		}
		steps = append(steps, read...)
	}
	return steps
}

func (b *builder) refuse(src *source, in frame, why *refusal) plan.Step {
	step := b.step(src.text, src, in)
	step.Refusal = &plan.InputError{File: in.path, Line: src.line(), Message: why.message, Hint: why.hint}
	if !b.loader.KeepRefused {
		b.faults.add(*step.Refusal)
	}
	return step
}

func (b *builder) step(text string, src *source, in frame) plan.Step {
	step := plan.Step{Text: text, Line: src.line(), Origin: in.origin}
	if in.document != b.document {
		step.File = in.path
	}
	if len(in.args) > 0 {
		step.Text = fill(withBraces(text, keys(in.args)), in.args)
	}
	step.Text = strings.ReplaceAll(step.Text, "\n", `\n`)
	return step
}

// read expands one step. It tries it as `Run the flow "…"`, then as a phrase (a step that matches a flow's heading),
// and last as ordinary English.
func (b *builder) read(src *source, in frame) ([]plan.Step, *refusal) {
	if src.refusal != nil {
		return nil, src.refusal
	}
	text := withBraces(src.text, in.angled)
	if call, ok := readCall(text); ok {
		return b.callByName(call, src, in)
	}
	if _, ok := b.startsFrom(text); ok {
		return nil, &refusal{message: "only the first step of a scenario can start from another"}
	}
	if refused := b.unfilled(text); refused != nil {
		return nil, refused
	}
	for _, wording := range slices.Compact([]string{text, in.spelledOut(text)}) {
		switch m, refused := b.phraseOf(withoutExpected(wording), src.hasData(), in); {
		case refused != nil:
			return nil, refused
		case m != nil:
			return b.callWith(m, src, in)
		}
	}
	if src.hasData() {
		return b.expandData(src, in)
	}
	return b.readEnglish(src, text, in)
}

func (b *builder) readEnglish(src *source, text string, in frame) ([]plan.Step, *refusal) {
	parse := b.grammar.parse
	if src.check {
		parse = b.grammar.parseCheck
	}
	result, shown := parse(text), src.text
	// A value may stand for words of the sentence, as in "the Save button is <state>".
	if spelled := in.spelledOut(text); spelled != text && (result.err != nil || comparesControl(result.actions)) {
		if other := parse(spelled); other.err == nil && (result.err != nil || checksState(other.actions)) {
			result, shown = other, spelled
		}
	}
	var unread []plan.Action
	if result.err != nil {
		if text, clauses := b.replaceUnread(text, src.check); clauses != nil {
			result, unread = b.grammar.parse(text), clauses
		}
	}
	if result.err != nil {
		return nil, b.notUnderstood(src, text, result.err)
	}
	step := b.step(shown, src, in)
	step.Actions = slices.Clone(result.actions)
	b.readings[keyOf(step)] = reading{result.text, in.args, unread}
	return []plan.Step{step}, nil
}

// spelledOut puts values in place of the {names} that are not inside quotes.
func (in frame) spelledOut(text string) string {
	if len(in.args)+len(in.row) == 0 {
		return text
	}
	var out strings.Builder
	at := 0
	for _, m := range placeholder.FindAllStringIndex(text, -1) {
		if !inQuotes(text[:m[0]]) && !strings.HasSuffix(text[:m[0]], "'") {
			out.WriteString(text[at:m[0]] + fill(fill(text[m[0]:m[1]], in.args), in.row))
			at = m[1]
		}
	}
	return out.String() + text[at:]
}

func comparesControl(actions []plan.Action) bool {
	controls := []plan.Kind{plan.KindButton, plan.KindLink, plan.KindCheckbox, plan.KindRadio}
	return slices.ContainsFunc(actions, func(a plan.Action) bool {
		return a.Check != nil && a.Target != nil && slices.Contains(controls, a.Target.Kind)
	})
}

func checksState(actions []plan.Action) bool {
	return slices.ContainsFunc(actions, func(a plan.Action) bool { return a.Check != nil && a.Check.Of == plan.OfState })
}

// unfilled refuses a <name> that looks like a placeholder but has no value. If it were taken as text, a check that it
// is absent would always pass.
func (b *builder) unfilled(text string) *refusal {
	if !strings.Contains(text, "<") {
		return nil
	}
	for _, found := range placeholder.FindAllString(text, -1) {
		switch {
		case found[0] != '<' || strings.Contains(text, "</"+found[1:]): // HTML to type
		case len(b.unused) > 0:
			return &refusal{fmt.Sprintf("the examples have no column for %s, and no step uses their column %q", found, b.unused[0]), "Spell the two alike."}
		case resolve(found, b.strayColumns) != "":
			return &refusal{fmt.Sprintf("%s is a column of a table that is not this scenario's examples", found), `Put the table under the scenario's steps, after a line "Examples:".`}
		}
	}
	return nil
}

func (b *builder) notUnderstood(src *source, text string, err error) *refusal {
	what, why := "step", &refusal{message: err.Error()}
	if src.check {
		what = "expected result"
	}
	if unknown, ok := errors.AsType[*english.Error](err); ok {
		why.message = what + " not understood: " + cmp.Or(unknown.Clause, src.text)
		if unknown.Reason != "" {
			why.message += " (" + unknown.Reason + ")"
		}
		if unknown.Closest != "" {
			why.hint = "The closest form is: " + unknown.Closest
		}
	}
	if why.hint == "" && src.precondition {
		why.hint = `Say what it means under "## Flow: ` + undecorated(src.text) + `" in flows/, or start it with "Note:".`
	}
	if why.hint == "" && src.check {
		why.hint = `If it is a remark, start it with "Note:".`
	}
	why.hint = strings.TrimSpace(b.shared(phraseDepth).hint(cmp.Or(b.nearPhrase(text), why.hint)))
	return why
}

// reading keeps what readInContext needs of a step: the text that was parsed, and the arguments
// that are still to be filled in.
type reading struct {
	text string
	args map[string]string
	// unread are the clauses that were replaced by stand-ins: see unread.go.
	unread []plan.Action
}

type stepKey struct {
	file, text string
	line       int
}

func keyOf(step plan.Step) stepKey { return stepKey{step.File, step.Text, step.Line} }

// refuseInContext refuses a step that can be read alone, but not after the steps before it.
func (b *builder) refuseInContext(step *plan.Step, why plan.InputError) {
	why.File = cmp.Or(why.File, b.path)
	step.Actions, step.Refusal = nil, &why
	if !b.loader.KeepRefused {
		b.faults.add(why)
	}
}

// readInContext resolves words such as "it" across a scenario's steps. Only then does it fill in the arguments of
// flows, so that a value is never taken for words of the sentence.
func (b *builder) readInContext(scenario *plan.Scenario) {
	var lists [2][]plan.Step
	var places []*plan.Step
	for i, steps := range [][]plan.Step{scenario.Steps, scenario.Cleanup} {
		for j, step := range steps {
			if step.Refusal == nil {
				step.Text = b.readings[keyOf(step)].text
			}
			lists[i], places = append(lists[i], step), append(places, &steps[j])
		}
	}
	english.InContext(lists[0], lists[1])
	for i, settled := range slices.Concat(lists[0], lists[1]) {
		step := places[i]
		if step.Refusal != nil {
			continue
		}
		step.Actions = withUnread(settled.Actions, b.readings[keyOf(*step)].unread)
		if settled.Refusal != nil {
			b.refuseInContext(step, *settled.Refusal)
		}
		if args := b.readings[keyOf(*step)].args; len(args) > 0 {
			for j, action := range step.Actions {
				step.Actions[j] = action.Map(func(template string) string { return fill(template, args) })
			}
		}
	}
}
