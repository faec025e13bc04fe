package spec

import (
	"fmt"
	"maps"
	"slices"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/phrase"
)

// phraseMatch is a flow whose heading a step matches, with the values that the step gives.
type phraseMatch struct {
	*flow
	values []string
}

// phraseOf returns the flow whose heading a step matches, if any. The nearest file wins, and within it the heading
// with the most fixed text. tabled is true if the step has data under it, which can supply more parameters.
func (b *builder) phraseOf(text string, tabled bool, in frame) (*phraseMatch, *refusal) {
	step := phrase.Of(text)
	for _, flows := range [][]*flow{in.flows, b.flows, b.shared(phraseDepth).flows} {
		var fits []phraseMatch
		for _, f := range flows {
			// A flow's heading does not match its own steps, so the flow "Log in" can contain the step "Log in".
			if f.pattern == nil || slices.Contains(in.calls, f) {
				continue
			}
			if values, ok, _ := f.pattern.Match(step); ok && (tabled || !f.needsMore()) && !b.calledByNameOnly(f, text) {
				fits = append(fits, phraseMatch{f, values})
			}
		}
		slices.SortStableFunc(fits, func(a, b phraseMatch) int { return b.pattern.Weight - a.pattern.Weight })
		if len(fits) > 1 && fits[0].pattern.Weight == fits[1].pattern.Weight {
			return nil, &refusal{fmt.Sprintf("the step fits two flows equally, at %s and %s", fits[0].at(), fits[1].at()), "Reword one of their headings."}
		}
		if len(fits) > 0 {
			return &fits[0], nil
		}
	}
	return nil, nil
}

// needsMore reports whether the flow has a parameter that its heading has no place for.
func (f *flow) needsMore() bool {
	return slices.ContainsFunc(f.required, func(name string) bool { return resolve(name, f.places) == "" })
}

// calledByNameOnly reports whether a step keeps its ordinary meaning though it matches a flow's heading. A spec that
// has both `Run the flow "log out"` and `Log out` means two different things by them.
func (b *builder) calledByNameOnly(f *flow, text string) bool {
	key := nameKey(f.name)
	return len(f.places) == 0 && (b.called[key] || f.document.called[key]) && b.grammar.parse(text).err == nil
}

// nearPhrase is advice for a refused step that would fit a flow with a value in quotes.
func (b *builder) nearPhrase(text string) string {
	step := phrase.Of(text)
	for _, f := range slices.Concat(b.flows, b.shared(phraseDepth).flows) {
		if f.pattern == nil {
			continue
		}
		if _, _, near := f.pattern.Match(step); near {
			return fmt.Sprintf("If you mean the flow %q, put its values in quotes.", f.name)
		}
	}
	return ""
}

func (b *builder) callWith(m *phraseMatch, src *source, in frame) ([]plan.Step, *refusal) {
	given := map[string]string{}
	for i, name := range m.places {
		if _, again := given[name]; again {
			return nil, &refusal{fmt.Sprintf("the heading of the flow at %s has two places named {%s}", m.at(), name), "Give each its own name."}
		}
		given[name] = valueOf(m.values[i])
	}
	return b.call(m.flow, given, src, in)
}

// arguments returns the values of each run of a flow: one, or one for each row of the step's table.
func (f *flow) arguments(given map[string]string, src *source, in frame) ([]map[string]string, *refusal) {
	rows, refused := f.argumentsUnder(src)
	if refused != nil {
		return nil, refused
	}
	for _, args := range rows {
		for name, value := range args {
			if _, again := given[name]; again {
				return nil, &refusal{message: fmt.Sprintf("the parameter %q is given twice", name)}
			}
			args[name] = withBraces(value, in.angled)
		}
		maps.Copy(args, given)
		if problem := f.complete(args, in.args); problem != "" {
			return nil, &refusal{message: problem}
		}
	}
	return rows, nil
}

// argumentsUnder reads what stands under a step as arguments. A table names them in its first row or its first column.
func (f *flow) argumentsUnder(src *source) (rows []map[string]string, refused *refusal) {
	names, table := f.parameters(), src.table
	unknown := func(name string) bool { return resolve(name, names) == "" }
	switch {
	case src.doc != nil:
		table = [][]string{{docParameter}, {src.doc.text}}
	case len(src.data) > 0:
		table = transposed(dataTable(src.data))
	case len(table) == 0:
		return []map[string]string{{}}, nil
	case len(table[0]) == 2 && (len(table) == 1 || slices.ContainsFunc(table[0], unknown)):
		if upright := transposed(withoutPairHeader(table)); len(upright) > 0 && (!slices.ContainsFunc(upright[0], unknown) || len(table) == 1) {
			table = upright
		}
	}
	if at := slices.IndexFunc(table[0], unknown); at >= 0 {
		return nil, &refusal{
			fmt.Sprintf("the flow %q does not use {%s}, so what stands under the step would be lost", f.name, variableName(table[0][at])),
			"Use it in one of the flow's steps, or take it out.",
		}
	}
	if len(table) == 1 {
		return nil, &refusal{message: "the table has names and no values"}
	}
	for _, row := range table[1:] {
		args := map[string]string{}
		for i, name := range table[0] {
			args[resolve(name, names)] = row[i]
		}
		if len(args) < len(row) {
			return nil, &refusal{message: "the table gives one name twice"}
		}
		rows = append(rows, args)
	}
	return rows, nil
}

// docParameter is what a flow calls the doc string under the step that runs it.
const docParameter = "text"

// checkCommentary reports a line of commentary that matches a flow's heading, since it was probably meant as a step.
func (b *builder) checkCommentary(s *section) {
	for _, aside := range s.commentary {
		if m, _ := b.phraseOf(aside.text, false, frame{document: b.document}); m != nil && m.section != s && (len(m.places) > 0 || gherkin.MatchString(aside.text)) {
			b.fault(aside.line(), fmt.Sprintf("this line fits the flow %q, but it is not in the list of steps", m.name), proseHint)
		}
	}
}
