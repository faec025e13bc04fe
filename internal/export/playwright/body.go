package playwright

import (
	"slices"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
)

// body writes a test's data, clean-up and steps. It leaves out the first shared steps, which beforeEach performs.
func (m *module) body(feature *model.Feature, test *model.Test, shared int) []ts.Statement {
	flows := shared
	if shared == 0 && m.reusesLogin(test) {
		flows = 1
	}
	// The page fixture finishes a test.
	steps := slices.DeleteFunc(slices.Clone(test.Steps[flows:]), func(s model.Statement) bool { return s.Verb == model.Finish })
	stages := stagesOf(steps)
	s := scope{m, hoisted(test, stages)}
	lines := slices.Concat(s.inherited(feature, test), s.data(test))
	if len(test.Cleanup) > 0 {
		owner := m.need(map[bool]string{false: "app", true: "api"}[test.NoBrowser])
		lines = append(lines, ts.Blank, ts.Do(ts.Method(owner, "afterwards", ts.Arrow{Async: true, Body: s.statements(test.Cleanup)})))
	}
	if lines = append(lines, ts.Blank); flows > shared {
		lines = append(lines, m.leadingFlows(test, test.Steps[:flows])...)
	}
	if len(stages) < 2 && len(s.hoisted) == 0 {
		return append(lines, s.statements(steps)...)
	}
	for _, stage := range stages {
		title := titleOf(stage)
		step := ts.Method(m.use("test"), "step", ts.String(title), ts.Arrow{Async: true, Body: s.statements(stage)})
		lines = slices.Concat(lines, []ts.Statement{ts.Blank}, lintExceptions(title, "step", true), waitFor(step))
	}
	return lines
}

// hoisted lists the variables that cannot be constants where they get their value: it is
// conditional, it is not the only one, or something outside its stage needs it.
func hoisted(test *model.Test, stages [][]model.Statement) (names []string) {
	seen := slices.Clone(test.Inherits)
	if test.Examples != nil {
		seen = append(seen, test.Examples.Columns...)
	}
	parts := slices.Concat([][]model.Statement{test.Data}, stages, [][]model.Statement{test.Cleanup})
	for i, part := range parts {
		for _, s := range part {
			if s.Variable == "" {
				continue
			}
			others := &model.Test{Steps: slices.Concat(slices.Concat(parts[:i]...), slices.Concat(parts[i+1:]...))}
			leaves := i > 0 && (others.Mentions(s.Variable) || len(stages) > 1 && slices.Contains(test.Exports, s.Variable))
			if s.If != nil || leaves || slices.Contains(seen, s.Variable) {
				names = append(names, s.Variable)
			}
			seen = append(seen, s.Variable)
		}
	}
	if len(names) > 0 {
		names = append(names, slices.DeleteFunc(slices.Clone(test.Exports), func(name string) bool { return !sets(slices.Concat(stages...), name) })...)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func sets(statements []model.Statement, variable string) bool {
	return slices.ContainsFunc(statements, func(s model.Statement) bool { return s.Variable == variable })
}

// inherited repeats the steps of the test that this one starts from, and takes its values.
func (s scope) inherited(feature *model.Feature, test *model.Test) []ts.Statement {
	line := feature.Ancestry(test)
	if len(line) == 1 {
		return nil
	}
	call := ts.Await(s.callOf(line[len(line)-2]))
	switch {
	case len(test.Inherits) == 0:
		return []ts.Statement{ts.Do(call)}
	case !slices.ContainsFunc(test.Inherits, func(name string) bool { return slices.Contains(s.hoisted, name) }):
		return []ts.Statement{ts.Unpack(camels(test.Inherits), call)}
	}
	lines := []ts.Statement{ts.Assign("const inherited", call)}
	for _, name := range test.Inherits {
		keyword := map[bool]string{false: "const ", true: "let "}[slices.Contains(s.hoisted, name)]
		lines = append(lines, ts.Assign(keyword+model.Camel(name), ts.Get(ts.Name("inherited"), model.Camel(name))))
	}
	return lines
}

// data declares the hoisted variables, and makes the values that need no browser.
func (s scope) data(test *model.Test) (lines []ts.Statement) {
	for _, name := range s.hoisted {
		if slices.Contains(test.Inherits, name) || test.Examples != nil && slices.Contains(test.Examples.Columns, name) {
			continue
		}
		kind := ts.Name("string")
		if slices.Contains(s.captured, name) {
			kind = s.use("Value")
		}
		lines = append(lines, ts.Raw("let "+model.Camel(name)+"!: "+string(kind)+";"))
	}
	return append(lines, s.statements(neededData(test))...)
}

// neededData returns a test's Data without the values that nothing reads. It works backwards, because a value may be
// read only by another unneeded one.
func neededData(test *model.Test) (data []model.Statement) {
	writesNothing := func(s model.Statement) bool {
		return s.Kind == model.Let && s.Variable == "" && s.Check == nil && s.HTTP == nil && s.If == nil
	}
	readers := &model.Test{Steps: slices.DeleteFunc(slices.Concat(test.Steps, test.Cleanup), writesNothing)}
	for _, let := range slices.Backward(test.Data) {
		if let.Variable == "" || readers.Mentions(let.Variable) || slices.Contains(test.Exports, let.Variable) {
			data = slices.Insert(data, 0, let)
			readers.Data = slices.DeleteFunc(slices.Clone(data), writesNothing)
		}
	}
	return data
}
