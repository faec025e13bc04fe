package app_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/darn/darn/internal/app"
	"github.com/darn/darn/internal/author/requests"
	"github.com/darn/darn/internal/demo/store"
	"github.com/darn/darn/internal/demo/warehouse"
	"github.com/darn/darn/internal/llm/llmtest"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

// apiWorkspace has no driver, so it would panic if it wanted a browser.
func apiWorkspace(t *testing.T, server http.Handler) *app.Workspace {
	t.Helper()
	listening := httptest.NewServer(server)
	t.Cleanup(listening.Close)
	return &app.Workspace{
		Dir: t.TempDir(), Env: settings.Env{"API_USER": store.User, "API_PASSWORD": store.Password},
		Options: run.Options{URL: listening.URL, Timeout: time.Minute, Redactor: &secret.Redactor{}},
	}
}

func TestGeneratedAPISpecsFindEachSeededBug(t *testing.T) {
	for _, bug := range append(warehouse.Bugs(), "") {
		server := warehouse.New()
		server.SetBug(bug, true)
		result, err := apiWorkspace(t, server).PlanAPI(t.Context(), app.PlanRequest{API: requests.Limits{AllowWrites: true}})
		if err != nil || result.TotalTests < 60 || (result.ExitCode() == plan.ExitFailed) != (bug != "") || len(result.Triage) != result.FailedTests {
			t.Errorf("%q: %d of %d failed: %v", bug, result.FailedTests, result.TotalTests, err)
		}
	}
}

func TestGeneratedAPISpecsOnlyReadUnlessAllowed(t *testing.T) {
	server, writes := warehouse.New(), atomic.Int32{}
	result, err := apiWorkspace(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.URL.Path != "/api/login" {
			writes.Add(1)
		}
		server.ServeHTTP(w, r)
	})).PlanAPI(t.Context(), app.PlanRequest{})
	if err != nil || writes.Load() > 0 || result.PassedTests < 10 || result.PassedTests != result.TotalTests {
		t.Errorf("%d writes, %d of %d passed: %v", writes.Load(), result.PassedTests, result.TotalTests, err)
	}
}

// planned gives the spec that an instruction was saved as, or else why it was not.
func planned(t *testing.T, a *app.Workspace, instruction string) string {
	t.Helper()
	result, err := a.Plan(t.Context(), app.PlanRequest{Instruction: instruction})
	if err != nil {
		return "error: " + err.Error()
	}
	for _, path := range result.Written {
		if text, _ := os.ReadFile(path); strings.HasSuffix(path, ".md") {
			return string(text)
		}
	}
	return "bug: " + result.Tests[0].Failure.Observed
}

func TestAPISentences(t *testing.T) {
	for sentence, want := range map[string]string{
		"Check that PUT /stock answers 422 if count is negative":                     `PUT /api/stock with {"count": -1, "product_id": {product_id}} returns 422`,
		"When price is 0, POST /api/products should return 422":                      `"price": 0} returns 422`,
		"POST /products is rejected if the name is missing and price is 5":           `with {"category": "gear", "price": 5} returns 422`,
		"Verify POST /products rejects an empty name":                                `"name": ""`,
		"POST /products with an invalid category returns 422":                        `"no-such-choice"`,
		"POST /orders returns 404 when the product does not exist":                   `"product_id": 2147483647`,
		"GET /orders/{id} answers 404 for an unknown order":                          "GET /api/orders/2147483647 returns 404",
		"GET /orders returns 401 without a token":                                    "without credentials returns 401",
		"GET /orders requires a token":                                               "without credentials returns 401",
		"Verify GET /api/orders returns 401":                                         "without credentials returns 401",
		"POST /login returns 401 with a wrong password":                              `"user": "ann"} returns 401`,
		`GET /api/orders/7 returns 200 and $.status is "paid"`:                       `$.status is "paid"`,
		"GET /products returns 422 if limit is above 100":                            `limit="101"`,
		"PUT /stock answers 422 if count is 5":                                       "bug: 200 OK",
		"PUT /stock answers 422 if colour is missing":                                `no "colour"`,
		"PUT /stocks answers 422 if count is negative":                               "It has PUT /api/stock",
		"POST /products answers 422 if name is taken":                                "put it in quotes",
		"POST /products answers 422 if the moon is full and nobody is watching":      "error: ",
		"Check that DELETE /api/products/{id} returns 204":                           "did not make",
		`Verify POST /api/login with {"user": "ann", "password": "x-1"} returns 401`: "${API_SECRET}",
	} {
		if got := planned(t, apiWorkspace(t, warehouse.New()), sentence); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", sentence, got, want)
		}
	}
}

func TestAModelIsHeldToTheDescription(t *testing.T) {
	answer := func(method, path, value, expect string) string {
		return `{"cases": [{"name": "Limit", "method": "` + method + `", "path": "` + path + `", "set": [{"name": "limit", "json": "` + value + `"}], "omit": [], "anonymous": false, "expect": "` + expect + `"}]}`
	}
	for reply, want := range map[string]string{
		answer("GET", "/api/products", "0", "rejected"):              `limit="0" returns 422`,
		answer("GET", "/api/admin", "0", "422"):                      "no operation",
		answer("GET", "/api/products", "0", "418"):                   "neither the instruction nor the description",
		answer("DELETE", "/api/products/1", "0", "204"):              "changes data",
		answer("GET", "//other.invalid/", "0", "200"):                "error: ",
		answer("GET", "/api/products", `\"${API_PASSWORD}\"`, "422"): "error: ",
	} {
		a := apiWorkspace(t, warehouse.New())
		a.Model = llmtest.Script(reply, reply, reply)
		if got := planned(t, a, "The API should refuse silly limits"); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", reply, got, want)
		}
	}
	server := warehouse.New()
	a := apiWorkspace(t, http.StripPrefix("/undescribed", server))
	a.Model = llmtest.Script(answer("GET", "/undescribed/api/products", "0", "422"))
	if got := planned(t, a, "The API should refuse silly limits"); !strings.Contains(got, "returns 400 or 409 or 422") {
		t.Errorf("with no description: %s", got)
	}
}
