package robot

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/plan"
)

// call is a use of a keyword: the arguments in its name, as templates, and the cells after it.
type call struct {
	args  []string
	cells []string
}

// keyword is one entry of the vocabulary.
type keyword struct {
	// forms are regular expressions in which Q stands for quoted text and N for a number.
	forms string
	// cells is true if it takes cells after its name.
	cells bool
	do    func(*reader, call)
}

type compiled struct {
	keyword
	pattern *regexp.Regexp
}

var (
	prefix  = regexp.MustCompile(`(?i)^(?:given|when|then|and|but) `)
	refused = regexp.MustCompile(`(?i)^I (?:call keyword|browser step|register (?:artifact|hook)|set (?:artifact options|quality gate|filled percentage|max failed percentage)|extract|emit to artifact|merge into artifact|expand over)\b`)
	option  = regexp.MustCompile(`^([a-z_]+)=((?s).*)$`)
	// argumentInCells are the keywords whose argument may stand in the cells after their name.
	argumentInCells = regexp.MustCompile(`(?i)^I (?:declare parents|set rule timeout|evaluate js)$`)
	marker          = regexp.MustCompile(`\b[QN]\b`)
)

// compile makes two patterns for each keyword. The second allows unescaped quotes inside an argument, and is tried
// only after the first patterns of all keywords have failed.
func compile(all []keyword) []compiled {
	var out []compiled
	for _, quoted := range []string{`"((?:\\.|[^"\\])*)"`, `"((?:\\.|[^\\])*?)"`} {
		for _, k := range all {
			source := marker.ReplaceAllStringFunc(k.forms, func(mark string) string {
				if mark == "Q" {
					return quoted
				}
				return `"?(\d+(?:\.\d+)?|\$\{[^{}]*\})"?`
			})
			out = append(out, compiled{k, regexp.MustCompile(`(?i)^(?:` + source + `)$`)})
		}
	}
	return out
}

var vocabulary = sync.OnceValue(func() []compiled { return compile(slices.Concat(settings, actions, checks)) })

// perform applies a keyword of the vocabulary, and reports whether it is one.
func (r *reader) perform(name string, cells []string) bool {
	if argumentInCells.MatchString(name) {
		if len(cells) == 0 {
			r.fault("", "%s needs a value", name)
			return true
		}
		name, cells = name+" "+strings.Join(cells, " "), nil
	}
	if len(name) > maxValue {
		return false
	}
	for _, k := range vocabulary() {
		m := k.pattern.FindStringSubmatchIndex(name)
		if m == nil {
			continue
		}
		c := call{cells: cells}
		for i := 2; i < len(m); i += 2 {
			if m[i] >= 0 {
				c.args = append(c.args, r.template(name[m[i]:m[i+1]]))
			}
		}
		// An optional argument that was left out is empty.
		c.args = append(c.args, "", "")
		if !k.cells && len(cells) > 0 {
			r.fault("Two spaces in a row start a new cell.", "%s takes nothing after its name", masked(name))
		}
		k.do(r, c)
		return true
	}
	return false
}

// options reads key=value cells.
func (r *reader) options(cells []string, allowed ...string) map[string]string {
	all := map[string]string{}
	for _, cell := range cells {
		m := option.FindStringSubmatch(cell)
		if m == nil || !slices.Contains(allowed, m[1]) {
			r.fault("", "a cell after this keyword is not understood: it takes %s=", strings.Join(allowed, "=, "))
			continue
		}
		if _, again := all[m[1]]; again {
			r.fault("", "%s= is given twice", m[1])
		}
		all[m[1]] = r.template(unquoted(m[2]))
	}
	return all
}

func unquoted(text string) string {
	if n := len(text); n > 1 && text[0] == '"' && text[n-1] == '"' {
		return text[1 : n-1]
	}
	return text
}

// groups reads key=value cells in which each use of the first key starts a group.
// Several pairs may share a cell, and a value may hold spaces.
func (r *reader) groups(cells []string, keys ...string) []map[string]string {
	next := regexp.MustCompile(` (` + strings.Join(keys, "|") + `)=`)
	var grouped [][]string
	for _, cell := range cells {
		for pair := range strings.SplitSeq(next.ReplaceAllString(cell, "\n$1="), "\n") {
			if len(grouped) == 0 || strings.HasPrefix(pair, keys[0]+"=") {
				grouped = append(grouped, nil)
			}
			grouped[len(grouped)-1] = append(grouped[len(grouped)-1], pair)
		}
	}
	var all []map[string]string
	for _, pairs := range grouped {
		all = append(all, r.options(pairs, keys...))
	}
	return all
}

func (r *reader) selector(template string) *plan.Target {
	if template = strings.TrimSpace(template); template == "" {
		r.fault("", "a selector is missing")
	}
	return &plan.Target{Selector: plan.Dialect + template}
}
