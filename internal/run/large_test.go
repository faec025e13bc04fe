package run_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
)

// BenchmarkGrounding reports the time of one step on a loaded table of so many elements.
func BenchmarkGrounding(b *testing.B) {
	driver := cdp.New(cdp.Config{})
	defer driver.Close()
	steps := []struct{ name, text string }{
		{"button", `Click Export`}, {"row", `Click Edit in the "Customer 500" row`}, {"text", `Verify that the page shows "Customer 500"`},
	}
	for _, step := range steps {
		for _, elements := range []int{5_000, 50_000} {
			var page strings.Builder
			page.WriteString(`<h1>Customers</h1><button onclick="0">Export</button><table onclick="0">`)
			for i := range elements / 8 {
				fmt.Fprintf(&page, `<tr><td><input type="checkbox"><td><a href="/c/%[1]d">Customer %[1]d</a><td>c%[1]d@example.com<td><button>Edit</button>`, i)
			}
			b.Run(fmt.Sprintf("%s/%d", step.name, elements), func(b *testing.B) {
				var total int64
				for b.Loop() {
					text := "# Large\n## Step\n1. Open /\n2. Scroll to the top\n3. " + step.text + "\n"
					serve := func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page.String()) }
					test := runSpecText(b.Context(), b, text, serve, run.Options{Driver: driver}).Tests[0]
					if test.Status != plan.Passed {
						b.Fatal(test.Failure)
					}
					total += test.Results[2].DurationMS
				}
				b.ReportMetric(float64(total)/float64(b.N), "ms/step")
			})
		}
	}
}
