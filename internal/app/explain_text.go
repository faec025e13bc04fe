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

// ExplainText reads a file that is being edited. It gives each line of the text once, redacted, the
// steps of its flows too. The spec is nil if the text has no scenario or is wrongly laid out.
func (a *Workspace) ExplainText(path, text string) (all []Explained, whole *plan.Spec) {
	// A password that is half typed must not be hidden wherever its letters turn up.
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

// flowsAsScenarios makes a scenario of each flow, on the same lines. The flows follow at the end, since they may call one another.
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
