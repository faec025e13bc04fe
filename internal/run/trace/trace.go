// Package trace keeps what a scenario's page looked like and did, for the report to show:
// its DOM after a step, its requests and its console.
package trace

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/page"
	"github.com/darn/darn/internal/secret"
)

// format is the version of a trace's file, which is JSON in gzip. inpage/src/trace/format.ts reads it.
const format = 1

type file struct {
	Format int     `json:"format"`
	Steps  []step  `json:"steps"`
	Events []event `json:"events"`
	// Shared are the long texts of the snapshots, such as stylesheets, each held once.
	Shared []string `json:"shared"`
}

// A step's times, like an event's, are milliseconds since the first step began.
type step struct {
	Text   string      `json:"text"`
	Status plan.Status `json:"status"`
	Start  int64       `json:"start"`
	End    int64       `json:"end"`
	// Frames are the page after the step, the main frame first.
	Frames []frame `json:"frames,omitempty"`
}

type event struct {
	Start int64  `json:"start"`
	End   int64  `json:"end"`
	Text  string `json:"text"`
	// Level is set for a console message, and Method for a request.
	Level  string `json:"level,omitempty"`
	Method string `json:"method,omitempty"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
}

// Recorder gathers the trace of one attempt. The zero value is ready.
type Recorder struct {
	began time.Time
	steps []step
}

// Step notes a step that has ended.
func (r *Recorder) Step(result plan.StepResult, started time.Time) {
	if r.began.IsZero() {
		r.began = started
	}
	start := started.Sub(r.began).Milliseconds()
	r.steps = append(r.steps, step{Text: result.Step, Status: result.Status, Start: start, End: start + result.DurationMS})
}

// Snapshot keeps the page with the latest step. One that cannot be had is left out: it has no bearing on the verdict.
func (r *Recorder) Snapshot(ctx context.Context, p *page.Page) {
	r.steps[len(r.steps)-1].Frames, _ = snapshot(ctx, p)
}

// Save writes the trace with the journals of the pages. Secrets are taken out only now,
// since a later step may have shown that some earlier text was one.
func (r *Recorder) Save(path string, pages []*page.Page, redactor *secret.Redactor) error {
	whole, clean := file{Format: format, Steps: r.steps, Events: r.events(pages, redactor)}, newCleaner(redactor)
	for i := range whole.Steps {
		s := &whole.Steps[i]
		s.Text = redactor.Redact(s.Text)
		for j := range s.Frames {
			clean.frame(&s.Frames[j])
		}
	}
	whole.Shared = clean.shared
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(zipper).Encode(whole), zipper.Close()); err != nil {
		return err
	}
	return disk.WriteUnsynced(path, packed.Bytes(), 0o644)
}

// events lists the pages' requests and console messages. Scripts, styles and images are left out unless they failed,
// since they would bury the rest.
func (r *Recorder) events(pages []*page.Page, redactor *secret.Redactor) []event {
	all := []event{}
	for _, p := range pages {
		tab, keeps := p.Tab.(browser.Journaler)
		if !keeps {
			continue
		}
		for _, entry := range tab.Journal().Entries() {
			e := event{Start: max(entry.Started.Sub(r.began).Milliseconds(), 0), Level: entry.Level, Method: entry.Method, Status: entry.Status, Error: entry.Error}
			asset := entry.Kind == browser.OtherRequest || entry.Kind == browser.ScriptRequest
			if e.Level == "" && asset && e.Error == "" && e.Status < http.StatusBadRequest {
				continue
			}
			e.End, e.Text = max(e.Start, entry.Ended.Sub(r.began).Milliseconds()), withoutCredentials(redactor.Redact(cmp.Or(entry.Text, entry.URL)))
			all = append(all, e)
		}
	}
	slices.SortStableFunc(all, func(a, b event) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

var parameter = regexp.MustCompile(`([?&#][\w.-]+)=[^&#\s"')]+`)

// withoutCredentials masks URL parameters with names such as "token". The app made those secrets, so the redactor does
// not know them.
func withoutCredentials(text string) string {
	return parameter.ReplaceAllStringFunc(text, func(pair string) string {
		if name := parameter.FindStringSubmatch(pair)[1]; plan.NamesCredential(name) {
			return name + "=" + secret.Mask
		}
		return pair
	})
}
