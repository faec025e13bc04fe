// Command pictures measures picture checks on running apps: false alarms on unchanged pages, and how many deliberate
// changes are caught. Each NAME is a spec in bench/pictures/specs. The apps run side by side, each behind a proxy that
// adds seed.js, which makes the changes.
//
//	go run ./bench/pictures [-darn bin/darn] [-runs 25] NAME=URL...
package main

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/darn/darn/internal/plan"
)

//go:embed specs/*.md
var specs embed.FS

//go:embed seed.js
var seedScript string

var (
	darn  = flag.String("darn", "bin/darn", "the binary to measure")
	runs  = flag.Int("runs", 25, "runs of each unchanged app")
	seeds = flag.String("seeds", "shift,picture,colour,letter,missing", "the changes to make, from seed.js")
)

type tally struct{ runs, alarms, seeded, caught atomic.Int32 }

func main() {
	flag.Parse()
	var total tally
	var apps errgroup.Group
	for _, app := range flag.Args() {
		name, address, _ := strings.Cut(app, "=")
		apps.Go(func() error {
			if err := measure(name, address, &total); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return nil
		})
	}
	if err := apps.Wait(); err != nil {
		fmt.Fprintln(os.Stderr, "pictures:", err)
		os.Exit(1)
	}
	fmt.Printf("%d false alarms in %d runs. %d of %d seeded changes caught.\n", total.alarms.Load(), total.runs.Load(), total.caught.Load(), total.seeded.Load())
}

func measure(name, address string, total *tally) error {
	spec, errSpec := specs.ReadFile("specs/" + name + ".md")
	app, errURL := url.Parse(address)
	dir, errDir := os.MkdirTemp("", "pictures-")
	defer func() { _ = os.RemoveAll(dir) }()
	if err := cmp.Or(errSpec, errURL, errDir); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "spec.md"), spec, 0o644); err != nil {
		return err
	}
	site := serve(app)
	defer site.Close()
	if failure := run(dir, site.URL); failure != nil {
		return errors.New("no baseline was written: " + describe(failure))
	}
	for range *runs {
		total.runs.Add(1)
		verdict := "passed"
		if failure := run(dir, site.URL, "--frozen"); failure != nil {
			total.alarms.Add(1)
			verdict = "FALSE ALARM: " + describe(failure)
		}
		fmt.Printf("%s, unchanged: %s\n", name, verdict)
	}
	for seed := range strings.FieldsFuncSeq(*seeds, func(r rune) bool { return r == ',' }) {
		total.seeded.Add(1)
		verdict := "MISSED"
		if failure := run(dir, site.URL, "--frozen", "--header", "X-Seed: "+seed); failure != nil {
			verdict = "NOT BY ITS PICTURE: " + describe(failure)
			if strings.Contains(failure.Message, "does not look like") {
				total.caught.Add(1)
				verdict = strings.Join(failure.Details, "; ")
			}
		}
		fmt.Printf("%s, %s: %s\n", name, seed, verdict)
	}
	return nil
}

// serve passes requests on to the app. If a request has an X-Seed header, it adds seed.js to the page to make that
// change.
func serve(app *url.URL) *httptest.Server {
	proxy := httputil.NewSingleHostReverseProxy(app)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy.ModifyResponse = func(response *http.Response) error {
		seed := response.Request.Header.Get("X-Seed")
		if seed == "" || !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
			return nil
		}
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		page = fmt.Appendf(page, "<script>%s(%q)</script>", seedScript, seed)
		response.Body = io.NopCloser(bytes.NewReader(page))
		response.Header.Set("Content-Length", strconv.Itoa(len(page)))
		return err
	}
	return httptest.NewServer(proxy)
}

// run returns nil if the spec passes.
func run(dir, address string, flags ...string) *plan.Failure {
	binary, _ := filepath.Abs(*darn) // If this fails, so does the command.
	command := exec.Command(binary, append([]string{"run", "spec.md", "--json", "--url", address}, flags...)...)
	command.Dir = dir
	out, err := command.Output()
	if err == nil {
		return nil
	}
	var report plan.Report
	if json.Unmarshal(out, &report) == nil && len(report.Tests) > 0 && report.Tests[0].Failure != nil {
		return report.Tests[0].Failure
	}
	return &plan.Failure{Message: fmt.Sprintf("%v: %s", err, out)}
}

func describe(failure *plan.Failure) string {
	return strings.Join(append([]string{failure.Step, failure.Message}, failure.Details...), "; ")
}
