package run_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/outline"
	"github.com/darn/darn/internal/secret"
)

func TestLiveContextOutlinesNamesAndRecords(t *testing.T) {
	var rows strings.Builder
	for i := range 300 {
		fmt.Fprintf(&rows, `<tr><td>Person %d<td>Open<td><button onclick="out.textContent = 'Editing %[1]d'">Edit</button>`, i)
	}
	page := `<title>People</title><p>Key: s3cret-value</p><p hidden>Unseen</p><p id=out></p>
		<section><h2>Billing</h2><label>City <input value=Oslo></label></section><section><h2>Shipping</h2><label>City <input value=Rome></label></section>
		<label>Size <select><option>S<option selected>M</select></label><label><input type=checkbox checked> Gift</label>
		<div><template shadowrootmode=open><button disabled>Shadowed</button></template></div><iframe srcdoc="<button>Framed</button>"></iframe>
		<button>Twin</button><button>Twin</button><table><tr><th>Name<th>Status<th></tr>` + rows.String() + `</table>`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) }))
	defer server.Close()
	driver := cdp.New(cdp.Config{})
	defer func() { _ = driver.Close() }()
	ctx := t.Context()
	live, err := run.OpenLive(ctx, run.Options{
		Driver: driver, URL: server.URL, Redactor: &secret.Redactor{}, Timeout: time.Minute, Env: func(string) (string, bool) { return "s3cret-value", true },
	}, run.LiveOptions{Secrets: []string{"KEY"}})
	if err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	step := func(text string) plan.Step {
		actions, err := english.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return plan.Step{Text: text, Actions: actions}
	}
	if _, failure := live.Do(ctx, step("Open /")); failure != nil {
		t.Fatal(failure)
	}
	if _, failure := live.Do(ctx, step(`Click "Nothing" within 1 second`)); failure == nil || failure.Cause != plan.CauseGone {
		t.Fatalf("a missing element gave %v", failure)
	}
	read := func(options outline.Options) string {
		text, err := live.Outline(ctx, options)
		if err != nil || len(text) > 3*options.Tokens {
			t.Fatalf("%d bytes for %d tokens, error %v", len(text), options.Tokens, err)
		}
		return text
	}
	text := read(outline.Options{Tokens: 700})
	wantShown(t, text, `"Key: ${KEY}"`, `field "City" = "Rome"`, `dropdown "Size" = "M" options: "S" "M"`, `checkbox "Gift" (checked)`, `"Shadowed" (disabled)`, `"Framed"`, "more rows folded")
	if small := read(outline.Options{Tokens: 150}); !strings.Contains(small, "lines cut") {
		t.Errorf("no cut is stated in:\n%s", small)
	}
	text += read(outline.Options{Tokens: 200, Search: `"Person 150"`})
	status := plan.Action{Verb: plan.Verify, Value: "Open", Check: &plan.Check{Of: plan.OfText, Op: plan.Contains}}
	for _, c := range []struct {
		pattern string
		action  plan.Action
		want    string
	}{
		{`\[(\d+)\] field "City" = "Rome"`, plan.Action{Verb: plan.Type, Value: "Bern"}, `Type "Bern" into "City" in the "Shipping" section`},
		{`\[(\d+)\] button "Framed"`, plan.Action{Verb: plan.Click}, `Click "Framed"`},
		{`"Twin"\n\[(\d+)\] button "Twin"`, plan.Action{Verb: plan.Click}, `Click the second "Twin"`},
		{`"Person 150" \| \[(\d+)\]`, status, `Verify that "Status" in the "Person 150" row shows "Open"`},
		{`"Person 150".*\[(\d+)\] button`, plan.Action{Verb: plan.Click}, `Click "Edit" in the "Person 150" row`},
	} {
		m := regexp.MustCompile(c.pattern).FindStringSubmatch(text)
		if m == nil {
			t.Fatalf("no %s in:\n%s", c.pattern, text)
		}
		ref, _ := strconv.Atoi(m[1])
		written, err := live.Step(ctx, c.action, ref, 0)
		if err != nil || written.Text != c.want {
			t.Errorf("got %s, %v\nwant %s", written.Text, err, c.want)
		} else if _, failure := live.Do(ctx, written); failure != nil {
			t.Error(failure)
		}
	}
	wantAnswers(t, live, step)
	if done := live.Scenario(); len(done.Steps) != 6 || !done.Recorded() || done.Steps[5].Actions[0].Element == nil {
		t.Errorf("recorded %+v", done)
	}
}

// wantAnswers asks the page that is editing person 150 some questions, and for its picture.
func wantAnswers(t *testing.T, live *run.Live, step func(string) plan.Step) {
	t.Helper()
	ctx := t.Context()
	for claim, want := range map[string]bool{`The page shows "Editing 150"`: true, `The page shows "Editing 151"`: false, `"Nothing" is not visible`: true} {
		if holds, err := live.Holds(ctx, step(claim).Actions[0]); holds != want || err != nil {
			t.Errorf("%s: %v, %v", claim, holds, err)
		}
	}
	if picture, err := live.Screenshot(ctx); err != nil || !strings.HasPrefix(string(picture), "\x89PNG") {
		t.Errorf("no picture: %v", err)
	}
}

// wantShown checks that an outline has these parts, and nothing hidden or secret.
func wantShown(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, want := range parts {
		if !strings.Contains(text, want) || strings.Contains(text, "Unseen") || strings.Contains(text, "s3cret") {
			t.Fatalf("want %s in:\n%s", want, text)
		}
	}
}
