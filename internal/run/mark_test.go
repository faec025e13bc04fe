package run_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

func TestAFailureMarksItsElementAndATraceHasEveryStep(t *testing.T) {
	const text = `## Wanted, in a frame
1. Open /
2. Verify that the Code field has the value "7"
## Nearest, far down the page
1. Open /
2. Click "Send the invoices"
## Candidates
1. Open /
2. Click Edit
`
	const page = `<!doctype html><style>body > * { position: absolute; box-sizing: border-box; margin: 0; width: 90px; height: 30px }</style>
<iframe style="left: 100px; top: 200px; border: 4px solid; width: 300px; height: 100px"
  srcdoc="<input aria-label=Code style='position: absolute; left: 10px; top: 20px; box-sizing: border-box; width: 50px; height: 20px'>"></iframe>
<button style="left: 5px; top: 5px" onclick="a()">Edit</button><button style="left: 5px; top: 50px" onclick="b()">Edit</button>
<button style="left: 40px; top: 3000px">Sand invoicer</button><div style="top: 5000px"></div>`
	report := runSpecText(t.Context(), t, text, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) },
		run.Options{ReportDir: t.TempDir(), Trace: true, Parallel: true, Workers: 3})
	wantVerdicts(t, report, plan.ExitFailed, "failed app", "failed gone", "failed ambiguous")
	for i, want := range []plan.Mark{
		{Kind: plan.MarkWanted, Boxes: [][4]int{{114, 224, 50, 20}}},
		{Kind: plan.MarkNearest, Boxes: [][4]int{{40, 345, 90, 30}}},
		{Kind: plan.MarkCandidates, Boxes: [][4]int{{5, 5, 90, 30}, {5, 50, 90, 30}}},
	} {
		test := report.Tests[i]
		if got := test.Failure.Mark; got == nil || got.Kind != want.Kind || !slices.Equal(got.Boxes, want.Boxes) || got.Window != [2]int{1280, 720} {
			t.Errorf("%s: got %+v, want %+v", test.Name, got, want)
		}
		if _, err := os.Stat(test.Results[0].Trace); err != nil {
			t.Errorf("%s: no picture of the first step: %v", test.Name, err)
		}
	}
}

func TestTheSlowestStartFirstAndResultsKeepTheirOrder(t *testing.T) {
	const text = "## a\n1. GET /\n## b\n1. GET /\n## c\n1. GET /\n## d\n1. GET /\n"
	var started []string
	// No scenario ends until two have started, so those two were first in the queue.
	two := make(chan struct{})
	report := runSpecText(t.Context(), t, text, func(http.ResponseWriter, *http.Request) { <-two }, run.Options{
		Workers: 2, Parallel: true,
		Expect: func(_, scenario string) time.Duration { return time.Duration(scenario[0]) },
		Observe: func(event plan.Event) {
			if event.Kind == plan.TestStarted {
				if started = append(started, event.Scenario); len(started) == 2 {
					close(two)
				}
			}
		},
	})
	wantVerdicts(t, report, plan.ExitOK, "passed", "passed", "passed", "passed")
	if slices.Sort(started[:2]); !slices.Equal(started[:2], []string{"c", "d"}) || report.Tests[0].Name != "a" || report.Tests[3].Name != "d" {
		t.Errorf("started %q, reported %+v", started, report.Tests)
	}
}
