package demo_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/darn/darn/internal/browser/cdp"
	"github.com/darn/darn/internal/demo"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

// The shop has no guest checkout, no laptop, no welcome for a new account and no checkout button
// under an empty cart, so steps about those must fail and say so.
func TestEverydayInstructionsOnTheShop(t *testing.T) {
	server := httptest.NewServer(demo.NewShop())
	defer server.Close()
	driver := cdp.New(cdp.Config{})
	defer driver.Close()
	for _, c := range []struct{ step, does, failure string }{
		{"add two items to cart, remove one, then checkout as guest", `Click "Remove"`, "no way on as a guest"},
		{"add two items to cart, remove one, then check out", "Thank you for your order", ""},
		{"search for 'laptop' and verify results show prices", "", "result"},
		{"search for 'backpack' and verify results show prices", "", ""},
		{"register a new account and verify the welcome banner", "succeeds", `"welcome" banner is not on the page`},
		{"Verify the checkout button is disabled when cart is empty", "is empty", `"checkout" button is not on the page`},
		{"test the login page", "the user is logged in", ""},
	} {
		t.Run(c.step, func(t *testing.T) {
			loaded, err := spec.Parse("shop.md", "## Shop\n1. "+c.step+"\n")
			if err != nil {
				t.Fatal(err)
			}
			report, err := run.Specs(t.Context(), []*plan.Spec{loaded}, run.Options{
				Driver: driver, URL: server.URL, Redactor: &secret.Redactor{}, Env: func(string) (string, bool) { return "", false },
				Accounts: plan.Accounts{{Name: plan.DefaultAccount, Username: demo.User, Password: demo.Password}},
			})
			if err != nil {
				t.Fatal(err)
			}
			test, failure := report.Tests[0], ""
			if test.Failure != nil {
				failure = test.Failure.Message
			}
			did := strings.Join(test.Results[0].Actions, "\n")
			if (failure == "") != (c.failure == "") || !strings.Contains(failure, c.failure) || !strings.Contains(did, c.does) {
				t.Errorf("want %q and the failure %q; it failed with %q after:\n%s", c.does, c.failure, failure, did)
			}
			if test.Grounded == nil {
				return
			}
			if saved, err := plan.Encode(loaded, []plan.Scenario{*test.Grounded}); err != nil || strings.Contains(string(saved), demo.Password) {
				t.Errorf("the plan holds the account's password, or cannot be written: %v", err)
			}
		})
	}
}
