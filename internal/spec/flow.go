package spec

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/phrase"
)

// flow is a named list of steps that scenarios and other flows run.
type flow struct {
	name string
	*section
	document *document
	// required are the parameters that it declares.
	required []string
	// pattern matches the steps that call the flow by its heading, as a phrase. places are the
	// parameters in that heading.
	pattern *phrase.Pattern
	places  []string
}

func (f *flow) at() string { return fmt.Sprintf("%s:%d", f.document.path, f.line) }

var (
	flowHeading = regexp.MustCompile(`^(.+?)\s*\(([^()]*)\)$`)
	quoted      = `"(?:[^"\\]|\\.)*"|“[^”]*”|„[^“]*“|'[^']*'|‘[^’]*’|` + "`[^`]*`" + `|\*\*.+?\*\*`
	flowCall    = regexp.MustCompile(`(?i)^(?:I )?(?:run|use|do|call)(?: the)? (?:flow:? (` + quoted + `|.+?)|(` + quoted + `) flow)(?:,? with (.+?)| with)?[.:]?$`)
	argument    = regexp.MustCompile(`^(?:the )?([\pL_][\pL\pN_. -]*?)(?: ?[=:] ?| (?:set to |as |of )?)(` + quoted + `|\$?\{[^{}]+\}|[^\s,"“]+)(?:,? and |, ?|$)`)
	escapes     = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

type call struct{ name, arguments string }

func readCall(text string) (call, bool) {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	m := flowCall.FindStringSubmatch(text)
	if m == nil {
		m = flowCall.FindStringSubmatch(undecorated(text))
	}
	if m == nil {
		return call{}, false
	}
	return call{name: tidyName(m[1] + m[2]), arguments: m[3]}, true
}

func keys(args map[string]string) []string { return slices.Sorted(maps.Keys(args)) }

// readFlows notes the flows that a document defines, and those that it runs by name.
func (d *document) readFlows() {
	lines := map[string]int{}
	for _, s := range d.sections {
		for _, step := range slices.Concat(s.steps, s.cleanup) {
			if c, ok := readCall(step.text); ok {
				d.called[nameKey(c.name)] = true
			}
		}
		if s.role != flowRole {
			continue
		}
		f := newFlow(s, d)
		if first, again := lines[nameKey(f.name)]; again {
			d.fault(s.line, fmt.Sprintf("the flow %q has the same name as the one on line %d", f.name, first), "Rename one of them.")
			continue
		}
		lines[nameKey(f.name)], d.flows = s.line, append(d.flows, f)
	}
}

func newFlow(s *section, d *document) *flow {
	f := &flow{name: s.name, section: s, document: d}
	declared := ""
	if m := flowHeading.FindStringSubmatch(s.name); m != nil {
		f.name, declared = tidyName(m[1]), m[2]
	}
	for _, l := range s.labels {
		if l.name == "Parameters" {
			declared += "," + l.value
		}
	}
	for name := range strings.SplitSeq(strings.ReplaceAll(declared, " and ", ","), ",") {
		if name = variableName(name); name != "" {
			f.required = append(f.required, name)
		}
	}
	if f.pattern = phrase.New(f.name); f.pattern != nil {
		for _, name := range f.pattern.Names {
			f.places = append(f.places, cmp.Or(resolve(name, f.required), variableName(name)))
		}
	}
	return f
}

func (b *builder) findFlow(name string, in frame) (*flow, *refusal) {
	key := nameKey(name)
	named := func(flows []*flow) []*flow {
		return slices.DeleteFunc(slices.Clone(flows), func(f *flow) bool { return nameKey(f.name) != key })
	}
	if own := append(named(in.flows), named(b.flows)...); len(own) > 0 {
		return own[0], nil
	}
	shared := b.shared(anyDepth)
	switch found := named(shared.flows); len(found) {
	case 0:
		return nil, &refusal{
			fmt.Sprintf("there is no flow %q", name),
			shared.hint(fmt.Sprintf(`Define it under "## Flow: %s", here or in a file in the spec's folder or in flows/.`, name)),
		}
	case 1:
		return found[0], nil
	default:
		return nil, &refusal{fmt.Sprintf("the flow %q is defined in both %s and %s", name, found[0].at(), found[1].at()), "Rename one of them."}
	}
}

func (b *builder) callByName(c call, src *source, in frame) ([]plan.Step, *refusal) {
	f, refused := b.findFlow(c.name, in)
	if refused != nil {
		return nil, refused
	}
	args, problem := f.bind(c.arguments)
	if problem != "" {
		return nil, &refusal{problem, fmt.Sprintf(`The form is: Run the flow "%s" with name "value" and other "value"`, f.name)}
	}
	return b.call(f, args, src, in)
}

// call returns the steps of a flow with its arguments filled in: once, or for each row of the step's table.
func (b *builder) call(f *flow, given map[string]string, src *source, in frame) (steps []plan.Step, refused *refusal) {
	if f.document != b.document {
		for _, fault := range *f.document.faults {
			b.faults.add(fault)
		}
	}
	switch {
	case slices.Contains(in.calls, f):
		var names []string
		for _, caller := range in.calls[slices.Index(in.calls, f):] {
			names = append(names, caller.name)
		}
		return nil, &refusal{message: "the flow runs itself: " + strings.Join(append(names, f.name), " → ")}
	case len(in.calls) >= MaxFlowDepth:
		return nil, &refusal{message: fmt.Sprintf("flows are nested deeper than the limit of %d", MaxFlowDepth)}
	case len(f.steps) == 0:
		return nil, &refusal{message: fmt.Sprintf("the flow %q at %s has no steps", f.name, f.at())}
	case len(f.cleanup) > 0:
		b.faults.add(plan.InputError{File: f.document.path, Line: f.cleanup[0].line(), Message: "a flow cannot have clean-up steps", Hint: "Move them to the scenario that runs it."})
	}
	runs, refused := f.arguments(given, src, in)
	for _, args := range runs {
		origin := in.origin
		if origin == nil {
			origin = &plan.Origin{Text: src.text, Line: src.line(), Flow: f.name, Args: args}
		}
		steps = append(steps, b.expand(f.steps, frame{
			document: f.document, angled: keys(args), args: args, row: in.row, calls: append(slices.Clone(in.calls), f), origin: origin,
		})...)
	}
	return steps, refused
}

// parameters lists the names that a call may give values to.
func (f *flow) parameters() []string {
	names := slices.Concat(f.required, f.places)
	for _, step := range f.steps {
		step.eachText(func(text *string) {
			for _, found := range placeholder.FindAllString(*text, -1) {
				if found[0] != '$' && found[1] != '{' {
					names = append(names, variableName(found))
				}
			}
		})
	}
	return names
}

// valueOf takes the quotation marks off an argument.
func valueOf(written string) string {
	if len(written) > 1 && written[0] == '"' {
		return escapes.Replace(written[1 : len(written)-1])
	}
	return unwrap(written)
}

// bind reads the arguments of a call by name.
func (f *flow) bind(text string) (args map[string]string, problem string) {
	names := f.parameters()
	args = map[string]string{}
	for text = trim(text); text != ""; {
		m := argument.FindStringSubmatch(text)
		if m == nil {
			return nil, "the flow's arguments are not understood"
		}
		name := resolve(m[1], names)
		if _, again := args[name]; again {
			return nil, fmt.Sprintf("the parameter %q is given twice", name)
		}
		if name == "" {
			return nil, fmt.Sprintf("the flow %q has no parameter %q", f.name, m[1])
		}
		args[name], text = valueOf(m[2]), trim(text[len(m[0]):])
	}
	return args, ""
}

// complete fills the calling flow's arguments into args. It returns a message if one is too long or missing.
func (f *flow) complete(args, outer map[string]string) (problem string) {
	for name, value := range args {
		if args[name] = fill(value, outer); len(args[name]) > MaxLineBytes {
			return fmt.Sprintf("the value of %q is longer than the limit of %d KB", name, MaxLineBytes>>10)
		}
	}
	for _, name := range f.required {
		if _, ok := args[name]; !ok {
			return fmt.Sprintf("the flow %q needs a value for %q", f.name, name)
		}
	}
	return ""
}
