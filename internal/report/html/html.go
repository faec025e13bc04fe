// Package html writes a run as one self-contained page. Nothing in it is fetched,
// and its content security policy lets only its own scripts run.
package html

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

var (
	//go:embed report.html.tmpl
	markup string
	// Theme holds the colours, light and dark, which darn studio shares.
	//
	//go:embed theme.css
	Theme string
	//go:embed report.css
	layout string
	style  = Theme + layout
	//go:embed report.js
	script string
)

// Page is what the report shows. Its text must already be redacted.
type Page struct {
	plan.Report
	FinishedAt time.Time
	Notes      []string
	// Repaired is true when the heals have been saved, so that there is no need to tell how.
	Repaired bool
	Trends   Trends
	// Picture reads the file at a path that the report gives.
	Picture func(path string) ([]byte, error)
}

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"duration": report.Duration, "count": report.Count, "explain": report.Explain, "blame": report.Blame,
		"command": report.Command, "text": report.Lines, "fact": newFact, "facts": newFacts,
		"percent": func(share float64) int { return int(share*100 + 0.5) },
	}).Parse(markup))
})

// openAtFirst is how many scenarios that need a look start unfolded.
const openAtFirst = 3

// statusOrder is the order of the scenarios and of the filters, worst first.
var statusOrder = []plan.Status{plan.Failed, plan.Blocked, plan.Flaky, plan.Healed, plan.Passed, plan.Skipped}

type view struct {
	Page
	Verdict, Totals string
	Shares          []share
	Scenarios       []scenario
	Charts          []chart
	Policy          string
	Style           template.CSS
	Script, Viewer  template.JS
}

// share is the scenarios of one status, and their part of the bar in the heading.
type share struct {
	Status plan.Status
	Count  int
	span
}

// Render returns the page.
func Render(page Page) ([]byte, error) {
	// The casts are of darn's own embedded files.
	v := view{Page: page, Verdict: page.OverallStatus, Totals: report.Totals(page.Tests), Charts: charts(page.Trends.Runs), Style: template.CSS(style), Script: template.JS(script)}
	if page.Interrupted {
		v.Verdict = "INTERRUPTED"
	}
	tests := slices.Clone(page.Tests)
	slices.SortStableFunc(tests, func(a, b plan.Test) int {
		return cmp.Compare(slices.Index(statusOrder, a.Status), slices.Index(statusOrder, b.Status))
	})
	for i, test := range tests {
		if i == 0 || test.Status != tests[i-1].Status {
			v.Shares = append(v.Shares, share{Status: test.Status, span: span{from: int64(i), of: int64(len(tests))}})
		}
		last := &v.Shares[len(v.Shares)-1]
		last.Count++
		last.length++
		s := newScenario(test)
		s.Number, s.Repaired = i+1, page.Repaired
		s.Open = len(tests) == 1 || i < openAtFirst && test.Status != plan.Passed && test.Status != plan.Skipped
		v.Scenarios = append(v.Scenarios, s)
	}
	illustrate(v.Scenarios, page.Picture)
	styles, scripts := digest(style), digest(script)
	if attachTraces(v.Scenarios, page.Picture) {
		// The trace viewer's frame inherits this policy, so it must allow the app's inline styles. They still
		// cannot fetch anything.
		v.Viewer, styles, scripts = template.JS(inpage.TraceViewer), "'unsafe-inline'; font-src data:", scripts+" "+digest(inpage.TraceViewer)
	}
	v.Policy = "default-src 'none'; img-src data:; style-src " + styles + "; script-src " + scripts + "; base-uri 'none'; form-action 'none'"
	var out bytes.Buffer
	err := pageTemplate().Execute(&out, v)
	return out.Bytes(), err
}

// digest hashes source as a browser reads it, whatever line endings the checkout had.
func digest(source string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(source, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
