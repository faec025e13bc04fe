package app

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

var flowHeading = regexp.MustCompile(`(?i)^(#+\s*)flow\s*:`)

// ExplainText explains the unsaved text of a spec, for the studio's editor. It returns one redacted entry for each
// line with a step, in flows too. The spec is nil if the text has no scenario or is wrongly laid out.
func (a *Workspace) ExplainText(path, text string) (all []Explained, whole *plan.Spec) {
	// A throwaway redactor takes this text's passwords. The real one would go on hiding a half-typed one, such as
	// "sec", in all later output.
	scratch := Workspace{Dir: a.Dir}
	scratch.Options.Redactor = &secret.Redactor{}
	hide := func(text string) string { return scratch.Options.Redactor.Redact(a.Options.Redactor.Redact(text)) }
	path, last := a.path(path), strings.Count(text, "\n")+1
	seen := map[int]bool{}
	for i, version := range slices.Compact([]string{text, flowsAsScenarios(text)}) {
		loaded, fault := (&spec.Loader{KeepRefused: true}).Parse(path, version)
		if fault != nil {
			loaded = unreadable(path, fault)
		} else if i == 0 {
			whole = loaded
		}
		scratch.hidePasswords(loaded)
		for _, scenario := range loaded.Scenarios {
			for _, one := range explain(path, slices.Concat(scenario.Steps, scenario.Cleanup)) {
				if one.File != path {
					one.Line, one.Error = 1, (&plan.InputError{File: one.File, Line: one.Line, Message: one.Error}).Error()
				}
				if one.Line > 0 && one.Line <= last && !seen[one.Line] {
					seen[one.Line] = true
					all = append(all, Explained{Line: one.Line, Step: hide(one.Step), Reading: hide(one.Reading), Error: hide(one.Error), Hint: hide(one.Hint)})
				}
			}
		}
	}
	return all, whole
}

// flowsAsScenarios renames each "## Flow:" heading so that its steps are read even if nothing calls it. Line
// numbers stay the same. A copy of the flows is appended, so that calls to them still work.
func flowsAsScenarios(text string) string {
	var scenarios, flows strings.Builder
	inFlow := false
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			inFlow = flowHeading.MatchString(line)
		}
		if scenarios.WriteString(flowHeading.ReplaceAllString(line, "${1}Steps of")); inFlow {
			flows.WriteString(line)
		}
	}
	if flows.Len() == 0 {
		return text
	}
	return scenarios.String() + "\n\n" + flows.String()
}
