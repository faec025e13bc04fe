// Package api_test times a spec of 1,000 requests against a plain Go client.
package api_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/darn/darn/internal/demo"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

const requests = 1000

func path(i int) string { return fmt.Sprint("/api/products/", i%6+1) }

// BenchmarkRequests takes turns between the two, so that a busy machine slows both alike.
// Reading the spec is timed apart. The run has no browser to start.
func BenchmarkRequests(b *testing.B) {
	server := httptest.NewServer(demo.NewShop())
	defer server.Close()
	var text strings.Builder
	for i := range requests {
		if i%100 == 0 {
			fmt.Fprintf(&text, "\n## From %d\n\n", i)
		}
		fmt.Fprintf(&text, "1. Verify GET %s returns 200\n", path(i))
	}
	var plain, reading, darn time.Duration
	for b.Loop() {
		started := time.Now()
		for i := range requests {
			response, err := server.Client().Get(server.URL + path(i))
			if err != nil {
				b.Fatal(err)
			}
			if _, err := io.ReadAll(response.Body); err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusOK {
				b.Fatal(response.Status, err)
			}
		}
		plain, started = plain+time.Since(started), time.Now()
		parsed, err := spec.Parse("requests.md", text.String())
		if err != nil {
			b.Fatal(err)
		}
		reading, started = reading+time.Since(started), time.Now()
		report, err := run.Specs(b.Context(), []*plan.Spec{parsed}, run.Options{URL: server.URL, Env: os.LookupEnv, Redactor: &secret.Redactor{}})
		if darn += time.Since(started); err != nil || report.PassedTests != requests/100 {
			b.Fatal(report, err)
		}
	}
	b.ReportMetric(plain.Seconds()*1000/float64(b.N), "plain-ms")
	b.ReportMetric(darn.Seconds()*1000/float64(b.N), "darn-ms")
	b.ReportMetric(darn.Seconds()/plain.Seconds(), "ratio")
	b.ReportMetric((reading+darn).Seconds()/plain.Seconds(), "ratio-with-reading")
}
