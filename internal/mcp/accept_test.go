package mcp

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestARefusedCandidateCanBeAccepted(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.timeout.Store(int64(10 * time.Second)) // A refusal sits it out.
	var label atomic.Value
	label.Store("Invite")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><h1>Team</h1><button onclick="said.textContent = 'Sent'">%s</button><p id=said></p>`, label.Load())
	}))
	defer site.Close()
	put(t, h.dir, "specs/team.md", "# Team\n\n## Invite\n1. Open /\n2. Click \"Invite\"\n3. The page shows \"Sent\"\n")
	h.ok("run_specs", args{"url": site.URL}, `"status":"PASS"`)

	label.Store("Invite admins")
	refusal := h.ok("heal_specs", args{"url": site.URL, "accept": []string{"000000"}}, `"status":"FAIL"`, "No candidate has the code")
	code := regexp.MustCompile(`\[([0-9a-f]{6})\]`).FindStringSubmatch(refusal)
	if code == nil || strings.Contains(h.read("specs/team.json"), "admins") {
		t.Fatalf("want a code and an unchanged plan:\n%s", refusal)
	}
	h.ok("heal_specs", args{"url": site.URL, "accept": code[1:]}, `"status":"PASS"`, "specs/team.json")
	if !strings.Contains(h.read("specs/team.json"), "Invite admins") {
		t.Error("the accepted element was not written")
	}
}
