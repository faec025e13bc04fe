package spec

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// flow is a named list of steps that scenarios and other flows run.
type flow struct {
	name string
	*section
	document *document
	// required are the parameters that it declares.
	required []string
}

// library finds flows by name.
type library struct {
	byFile map[*document]map[string]*flow
	// shared holds the flows of other files, and is nil until one is needed.
	shared map[string][]*flow
	// unreadable are the files that could not be searched.
	unreadable []string
}

var (
	flowHeading = regexp.MustCompile(`^(.+?)\s*\(([^()]*)\)$`)
	quoted      = `"(?:[^"\\]|\\.)*"|“[^”]*”|„[^“]*“|'[^']*'|‘[^’]*’|` + "`[^`]*`" + `|\*\*.+?\*\*`
	flowCall    = regexp.MustCompile(`(?i)^(?:I )?(?:run|use|do|call)(?: the)? (?:flow:? (` + quoted + `|.+?)|(` + quoted + `) flow)(?:,? with (.+?))?\.?$`)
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

// ownFlows returns the flows that a document defines.
func (b *builder) ownFlows(d *document) map[string]*flow {
	if flows, ok := b.flows.byFile[d]; ok {
		return flows
	}
	flows := map[string]*flow{}
	for _, s := range d.sections {
		if s.role != flowRole {
			continue
		}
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
		if first := flows[nameKey(f.name)]; first != nil {
			d.fault(s.line, fmt.Sprintf("the flow %q has the same name as the one on line %d", f.name, first.line), "Rename one of them.")
		}
		flows[nameKey(f.name)] = f
	}
	if b.flows.byFile == nil {
		b.flows.byFile = map[*document]map[string]*flow{}
	}
	b.flows.byFile[d] = flows
	return flows
}

var definesFlow = regexp.MustCompile(`(?im)^\W*flow\W*:`)

// sharedFlows reads the flows under the spec's folder and in each flows folder
// from there up to the working folder.
func (b *builder) sharedFlows() map[string][]*flow {
	if b.flows.shared != nil {
		return b.flows.shared
	}
	b.flows.shared = map[string][]*flow{}
	seen := map[string]bool{identify(b.path): true}
	for _, folder := range flowFolders(filepath.Dir(b.path)) {
		paths, _ := walk(folder) // most of these folders do not exist
		for _, path := range paths {
			if id := identify(path); !seen[id] {
				seen[id] = true
				b.readFlows(path)
			}
		}
	}
	return b.flows.shared
}

func (b *builder) readFlows(path string) {
	text, err := read(path)
	if err != nil {
		b.flows.unreadable = append(b.flows.unreadable, err.Error())
		return
	}
	if !definesFlow.MatchString(text.String()) {
		return
	}
	// A file's faults are this spec's only once it uses a flow from there.
	d := readDocument(path, text.String(), &faults{}, b.grammar)
	flows := b.ownFlows(d)
	if err := d.faults.err(); err != nil && len(flows) == 0 {
		b.flows.unreadable = append(b.flows.unreadable, err.Error())
	}
	for key, f := range flows {
		b.flows.shared[key] = append(b.flows.shared[key], f)
	}
}

func flowFolders(folder string) []string {
	folders := []string{folder, filepath.Join(folder, "..", "flows")}
	if here, err := filepath.Rel(identify("."), identify(folder)); err == nil && filepath.IsLocal(here) {
		if here == "." {
			return folders[:1]
		}
		for here != "." {
			here = filepath.Dir(here)
			folders = append(folders, filepath.Join(here, "flows"))
		}
	}
	return folders
}

func (b *builder) findFlow(name string, line int, in frame) *flow {
	if f := b.ownFlows(in.document)[nameKey(name)]; f != nil {
		return f
	}
	if f := b.ownFlows(b.document)[nameKey(name)]; f != nil {
		return f
	}
	switch found := b.sharedFlows()[nameKey(name)]; len(found) {
	case 0:
		hint := fmt.Sprintf(`Define it under "## Flow: %s", here or in a file in the spec's folder or in flows/.`, name)
		for _, problem := range b.flows.unreadable {
			hint += "\n  Not searched: " + problem
		}
		in.fault(line, fmt.Sprintf("there is no flow %q", name), hint)
	case 1:
		if d := found[0].document; d.faults != b.faults {
			for _, fault := range *d.faults {
				b.faults.add(fault)
			}
			d.faults = b.faults
		}
		return found[0]
	default:
		in.fault(line, fmt.Sprintf("the flow %q is defined in both %s:%d and %s:%d",
			name, found[0].document.path, found[0].line, found[1].document.path, found[1].line), "Rename one of them.")
	}
	return nil
}

// call returns the steps of a flow with its arguments filled in.
func (b *builder) call(c call, line int, in frame) []plan.Step {
	f := b.findFlow(c.name, line, in)
	switch {
	case f == nil:
	case slices.Contains(in.calls, f):
		var names []string
		for _, caller := range in.calls[slices.Index(in.calls, f):] {
			names = append(names, caller.name)
		}
		in.fault(line, "the flow runs itself: "+strings.Join(append(names, f.name), " → "), "")
	case len(in.calls) >= MaxFlowDepth:
		in.fault(line, fmt.Sprintf("flows are nested deeper than the limit of %d", MaxFlowDepth), "")
	case len(f.steps) == 0:
		f.document.fault(f.line, fmt.Sprintf("the flow %q has no steps", f.name), "")
	case len(f.cleanup) > 0:
		f.document.fault(f.cleanup[0].line(), "a flow cannot have clean-up steps", "Move them to the scenario that runs it.")
	default:
		args, problem := f.bind(c.arguments, in.args)
		if problem != "" {
			in.fault(line, problem, fmt.Sprintf(`The form is: Run the flow "%s" with name "value" and other "value"`, f.name))
			return nil
		}
		return b.expand(f.steps, frame{document: f.document, angled: keys(args), args: args, calls: append(slices.Clone(in.calls), f)})
	}
	return nil
}

// bind reads the arguments of a call, which may use those of the calling flow.
func (f *flow) bind(text string, outer map[string]string) (args map[string]string, problem string) {
	names := slices.Clone(f.required)
	for _, step := range f.steps {
		for _, found := range placeholder.FindAllString(step.text, -1) {
			if found[0] != '$' && found[1] != '{' {
				names = append(names, variableName(found))
			}
		}
	}
	args = map[string]string{}
	for text = trim(text); text != ""; {
		m := argument.FindStringSubmatch(text)
		if m == nil {
			return nil, "the flow's arguments are not understood"
		}
		name, value := resolve(m[1], names), unwrap(m[2])
		if len(m[2]) > 1 && m[2][0] == '"' {
			value = escapes.Replace(m[2][1 : len(m[2])-1])
		}
		if _, again := args[name]; again {
			return nil, fmt.Sprintf("the parameter %q is given twice", name)
		}
		if name == "" {
			return nil, fmt.Sprintf("the flow %q has no parameter %q", f.name, m[1])
		}
		if args[name] = fill(value, outer); len(args[name]) > MaxLineBytes {
			return nil, fmt.Sprintf("the value of %q is longer than the limit of %d KB", name, MaxLineBytes>>10)
		}
		text = trim(text[len(m[0]):])
	}
	for _, name := range f.required {
		if _, ok := args[name]; !ok {
			return nil, fmt.Sprintf("the flow %q needs a value for %q", f.name, name)
		}
	}
	return args, ""
}
