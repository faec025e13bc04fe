package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/darn/darn/internal/browser"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

//go:embed capture.js
var captureScript string

// capture runs a spec through a proxy whose script saves the page, with its styles
// and without its scripts, whenever F9 is pressed.
func capture(ctx context.Context, driver browser.Driver, specPath, app, folder string) error {
	target, err := url.Parse(app)
	if err != nil {
		return err
	}
	loaded, err := spec.Load(specPath)
	if err != nil {
		return err
	}
	proxy := &httputil.ReverseProxy{ModifyResponse: addCaptureScript, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Host = r.In.Host
		r.Out.Header.Del("Accept-Encoding")
	}}
	saved := 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/__capture" {
			proxy.ServeHTTP(w, r)
			return
		}
		saved++
		page, _ := io.ReadAll(r.Body)
		name := fmt.Sprintf("%s-%d.html", strings.TrimSuffix(filepath.Base(specPath), ".md"), saved)
		if err := disk.Write(filepath.Join(folder, name), page, 0o644); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}))
	defer server.Close()
	report, err := run.Specs(ctx, []*plan.Spec{loaded}, run.Options{Driver: driver, URL: server.URL, Timeout: time.Minute, Env: os.LookupEnv, Redactor: &secret.Redactor{}})
	for _, test := range report.Tests {
		if test.Failure != nil {
			return fmt.Errorf("%s: %w", test.Failure.Step, test.Failure)
		}
	}
	fmt.Println(saved, "pages saved")
	return err
}

func addCaptureScript(response *http.Response) error {
	if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return nil
	}
	page, err := io.ReadAll(response.Body)
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(append(page, "<script>"+captureScript+"</script>"...)))
	response.Header.Del("Content-Length")
	return err
}
