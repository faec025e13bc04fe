package ui

import (
	"cmp"
	"context"
	_ "embed" // for the prompts
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/outline"
)

var (
	//go:embed prompts/scenarios.md
	scenariosPrompt string
	//go:embed prompts/work.md
	workTemplate string
	workPrompt   = strings.Replace(workTemplate, "{{offers}}", menu(), 1)
	// blindPrompt is for a model that takes no pictures.
	blindPrompt = regexp.MustCompile(`(?m)^- screenshot: .*\n`).ReplaceAllString(workPrompt, "")
	//go:embed prompts/judge.md
	judgePrompt string
)

// The budgets of what is shown of pages, in tokens.
const (
	pageTokens   = 3500
	searchTokens = 800
	surveyTokens = 500
	// mostChanges is how many gained or lost texts are listed.
	mostChanges = 12
)

// answerTheDialog is in the hint of an action that opened a native dialog which no step answered.
const answerTheDialog = "Accept the dialog"

// memory is what the next turn is told about the last. No chat history is sent, so a prompt grows only by a line for
// each step.
type memory struct {
	note string
	// events are darn's own words, and changes and found come from the page.
	events, changes, found []string
	images                 [][]byte
	// failures are the actions that have failed in any turn, so that none is tried for ever.
	failures []string
}

func (m *memory) begin(note string) { *m = memory{note: note, failures: m.failures} }

func (m *memory) tell(format string, args ...any) {
	m.events = append(m.events, fmt.Sprintf(format, args...))
}

func (m *memory) fail(a action, err error, dropped int) {
	what := a.String()
	if failure, ok := errors.AsType[*plan.Failure](err); ok {
		what = cmp.Or(failure.Step, what)
		if strings.Contains(failure.Hint, answerTheDialog) {
			err = fmt.Errorf("%w; it was dismissed, so repeat the action with accept_dialog straight after it", err)
		}
		m.changes = slices.Concat(m.changes, labelled("observed", failure.Observed), labelled("message", failure.Messages...), labelled("failed request", failure.Requests...))
	}
	m.tell("FAILED and not recorded: %s: %s", what, escapePageTags(err.Error()))
	if dropped > 0 {
		m.tell("The %d actions after it were not tried.", dropped)
	}
	m.failures = append(m.failures, what)
}

func labelled(label string, texts ...string) (lines []string) {
	for _, text := range texts {
		if text != "" {
			lines = append(lines, label+": "+outline.Quote(text))
		}
	}
	return lines
}

// compare notes the effect of a turn.
func (m *memory) compare(before, now *run.Snapshot) {
	gained, lost := before.Changes(&now.Page)
	list := func(label string, texts []string) {
		quoted := make([]string, min(len(texts), mostChanges))
		for i := range quoted {
			quoted[i] = outline.Quote(texts[i])
		}
		if len(texts) > mostChanges {
			quoted = append(quoted, fmt.Sprintf("and %d more", len(texts)-mostChanges))
		}
		if len(texts) > 0 {
			m.changes = append(m.changes, label+": "+strings.Join(quoted, ", "))
		}
	}
	if before.URL != now.URL {
		m.changes = append(m.changes, "moved from: "+outline.Quote(before.URL))
	}
	// After a move to quite another page, the outline says it all.
	if before.URL == now.URL || len(gained)+len(lost) <= mostChanges {
		list("appeared", gained)
		list("went away", lost)
	}
	if before.URL == now.URL && len(gained)+len(lost) == 0 {
		m.tell("No text appeared or went away.")
	}
}

var pageTag = regexp.MustCompile(`(?i)<(\s*/?\s*page)`)

// escapePageTags keeps text from a page from opening or closing the <page> tag that marks it as untrusted.
func escapePageTags(text string) string { return pageTag.ReplaceAllString(text, "‹$1") }

// prompt is a request's text, in sections.
type prompt struct{ strings.Builder }

func (p *prompt) section(title string, lines ...string) {
	if lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" }); len(lines) > 0 {
		fmt.Fprintf(p, "# %s\n%s\n\n", title, strings.Join(lines, "\n"))
	}
}

func fromPage(lines ...string) string {
	if len(lines) == 0 {
		return ""
	}
	return "<page>\n" + escapePageTags(strings.Join(lines, "\n")) + "\n</page>"
}

func numbered(steps []plan.Step) []string {
	lines := make([]string, len(steps))
	for i, step := range steps {
		lines[i] = fmt.Sprintf("%d. %s", i+1, escapePageTags(step.Text))
	}
	return lines
}

// variables lists the values that a step may use, besides the unique ones.
func variables(live *run.Live) (lines []string) {
	all := live.Variables()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !strings.HasPrefix(name, plan.UniquePrefix) && !strings.HasPrefix(name, "aitester.") {
			lines = append(lines, "{"+name+"} is "+escapePageTags(outline.Quote(all[name])))
		}
	}
	return lines
}

func (t *attempt) request(ctx context.Context, limit int) llm.Request {
	var p prompt
	task, m, done := t.task, t.memory, t.live.Scenario().Steps
	if task.Story != task.Goal {
		p.section("The user's goal", task.Goal)
	}
	p.section("Your task", task.Name, task.Story)
	if task.Start == nil {
		p.section("Setting", "You are in the middle of a test, whose earlier steps led to this page. Do this task and no more. You cannot restart.")
	}
	p.section("An earlier attempt was dropped", escapePageTags(task.Setback))
	p.section("Other pages of the app", fromPage(task.Pages...))
	if len(task.Known) > 0 {
		how := ""
		if len(done) <= 1 {
			how = `To perform its steps up to number N again, such as the login, begin with {"do": "reuse", "value": "N"}.`
		}
		p.section("A scenario that passed", append(numbered(task.Known), how)...)
	}
	p.section("Values", variables(t.live)...)
	p.section("Steps recorded so far", numbered(done)...)
	if m.note != "" {
		p.section("Your note", escapePageTags(m.note))
	}
	p.section("Effect of your last turn", append(slices.Clone(m.events), fromPage(m.changes...))...)
	if len(m.failures) > 1 {
		p.section("Failed so far", escapePageTags(strings.Join(m.failures[max(len(m.failures)-6, 0):], "\n")))
	}
	p.section("Search results", fromPage(m.found[max(len(m.found)-3, 0):]...))
	p.section("The page now", fromPage(t.shown.Render(outline.Options{Tokens: pageTokens})))
	fmt.Fprintf(&p, "This is turn %d of at most %d. What are the next actions?", t.outcome.Turns, limit)
	if !llm.Sees(ctx, t.Model) {
		return llm.Request{System: blindPrompt, Prompt: p.String()}
	}
	return llm.Request{System: workPrompt, Prompt: p.String(), Images: m.images}
}
