package foreign

import (
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var (
	playwrightHead = regexp.MustCompile(`(?mi)^## +Test Scenarios\s*$`)
	playwrightMark = regexp.MustCompile(`(?mi)^\*\*(?:Seed|File):\*\*|^\s+[-*] +expect:`)
	agentHead      = regexp.MustCompile(`(?m)^- \*\*Target URL\*\*: *(\S*)`)
	agentMark      = regexp.MustCompile(`(?m)^- \*\*Mode\*\*: `)

	heading   = regexp.MustCompile(`^(#{1,6}) +(.*)`)
	numbering = regexp.MustCompile(`^(?:\d+(?:\.\d+)*\.?|[A-Z]+-?\d+ +—|Test Plan +—) +`)
	label     = regexp.MustCompile(`^\*\*([\w ]+)(?::\*\*|\*\*:) *(.*)`)
	listItem  = regexp.MustCompile(`^(?:\d+[.)]|[-*+])(?: +|$)(.*)`)
	expect    = regexp.MustCompile(`(?i)^expect: *`)
	keyword   = regexp.MustCompile(`(?i)^\*\*(given|when|then|and|but|)\*\* *`)
	tableRow  = regexp.MustCompile("^\\|([^|]*)\\|([^|]*)\\| *`(.+)` *\\|")
	comment   = regexp.MustCompile(`(?ms)^[ \t]*<!--.*?-->`)
)

// IsMarkdown reports whether a text is a plan that Playwright's planner or selenium-agent wrote.
func IsMarkdown(text string) bool {
	return playwrightHead.MatchString(text) && playwrightMark.MatchString(text) || agentHead.MatchString(text) && agentMark.MatchString(text)
}

// markdownReader knows where in a plan it is.
type markdownReader struct {
	*document
	// current is the scenario of the last heading. It joins the plan at its first step.
	current *scenario
	// inScenarios is true under the heading of that name, and inOutcomes under an Expected label.
	inScenarios, inOutcomes bool
	// attached is true on the line after a step.
	attached bool
}

// ParseMarkdown reads a text for which IsMarkdown is true. Its faults are *plan.InputError, joined.
func ParseMarkdown(path, text string) (*plan.Spec, error) {
	r := &markdownReader{document: &document{path: path}, current: &scenario{}}
	if found := agentHead.FindStringSubmatch(text); found != nil {
		r.url, r.shorthand = found[1], true
	}
	text = comment.ReplaceAllStringFunc(text, func(hidden string) string { return strings.Repeat("\n", strings.Count(hidden, "\n")) })
	for i, line := range strings.Split(text, "\n") {
		r.readLine(strings.TrimSpace(line), i+1)
	}
	return r.spec()
}

func (r *markdownReader) readLine(line string, number int) {
	attached := r.attached
	r.attached = false
	head, labelled, item, row := heading.FindStringSubmatch(line), label.FindStringSubmatch(line), listItem.FindStringSubmatch(line), tableRow.FindStringSubmatch(line)
	switch {
	case head != nil:
		name := numbering.ReplaceAllString(head[2], "")
		if len(head[1]) == 1 && r.title == "" {
			r.title = name
		} else if len(head[1]) == 2 {
			r.inScenarios = strings.HasSuffix(strings.ToLower(name), "scenarios")
		}
		r.current, r.inOutcomes = &scenario{name: name, line: number}, false
	case row != nil:
		r.locators = append(r.locators, locator{strings.TrimSpace(row[1]), strings.TrimSpace(row[2]), selector(row[3])})
	case labelled != nil && strings.EqualFold(labelled[1], "Steps"):
		// Steps count under whatever heading someone has put them.
		r.inScenarios, r.inOutcomes = true, false
	case !r.inScenarios || line == "" || strings.Trim(line, "-*_ ") == "":
	case labelled != nil:
		r.readLabel(strings.ToLower(labelled[1]), labelled[2], number)
	case item != nil:
		r.add(keyword.ReplaceAllString(expect.ReplaceAllString(item[1], ""), "$1 "), number, r.inOutcomes || expect.MatchString(item[1]))
	case expect.MatchString(line) || r.inOutcomes && !attached:
		r.add(expect.ReplaceAllString(line, ""), number, true)
	case attached:
		r.current.steps[len(r.current.steps)-1].text += " " + line
		r.attached = true
	case len(r.current.steps) > 0 && !strings.HasPrefix(strings.ToLower(line), "note:"):
		r.fault(number, "this line follows the steps, but is not in their list", `Number it if it is a step. If it is a remark, start it with "Note:".`)
	}
}

func (r *markdownReader) readLabel(name, value string, number int) {
	switch r.inOutcomes = strings.HasPrefix(name, "expect") || name == "success criteria"; {
	case r.inOutcomes:
		r.add(value, number, true)
	case name == "test data":
		r.readData(r.current, []byte(strings.Trim(value, "`")), number)
	}
}

func (r *markdownReader) add(text string, number int, expected bool) {
	// Playwright writes a dash for a step that only expects.
	if text = strings.TrimSpace(text); text == "" || text == "-" {
		return
	}
	if len(r.current.steps) == 0 {
		r.scenarios = append(r.scenarios, r.current)
	}
	r.current.steps, r.attached = append(r.current.steps, step{text: text, line: number, expected: expected}), true
}
