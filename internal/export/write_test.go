package export_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
)

var offline = options("pytest", "http://shop.test")

func clicking(name string, button *plan.Element) *plan.Spec {
	return spec(name, plan.Scenario{Name: "Click", Steps: steps(do(plan.Open, nil, "/"), do(plan.Click, button, ""), shows("Done"))})
}

func TestASecondSpecLeavesTheFirstAlone(t *testing.T) {
	dir := t.TempDir()
	first := clicking("first", element("cart.save_button", "#save"))
	save(t, dir, offline, first)
	_, written := save(t, dir, options("pytest", "http://other.test"), clicking("second", element("cart.save_button", "#other")))
	if want := []string{"pages/cart_page.py", "tests/test_second.py"}; !slices.Equal(written.Files, want) {
		t.Errorf("wrote %v, want %v", written.Files, want)
	}
	requireAll(t, read(t, dir, "pages/cart_page.py"), `SAVE_BUTTON = (By.ID, "save")`, `SAVE_BUTTON_2 = (By.ID, "other")`,
		"def save(self) -> None:\n        self.click(self.SAVE_BUTTON)\n")
	requireAll(t, read(t, dir, "tests/test_second.py"), `Profile(url="http://other.test")`)

	record := read(t, dir, ".darn-export.json")
	if _, written = save(t, dir, offline, first); len(written.Files)+len(written.Kept) > 0 || record != read(t, dir, ".darn-export.json") {
		t.Errorf("exporting the same spec again changed something: %+v", written)
	}
}

func TestAnEditedFileIsKept(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, offline, clicking("a", element("cart.save_button", "#old")))
	edited := read(t, dir, "pages/cart_page.py") + "# Mine.\n"
	write(t, dir, "pages/cart_page.py", edited)
	write(t, dir, "conftest.py", strings.ReplaceAll(read(t, dir, "conftest.py"), "\n", "\r\n"))
	for range 2 {
		_, written := save(t, dir, offline, clicking("a", element("cart.save_button", "#new")))
		if len(written.Kept) != 1 || read(t, dir, "pages/cart_page.py") != edited {
			t.Fatalf("kept %+v, want only the edited page", written.Kept)
		}
		requireAll(t, written.Kept[0].Diff, "-# Mine.", `+    SAVE_BUTTON = (By.ID, "new")`)
	}
}

func TestFilesThatWereThereBeforeAreKept(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "conftest.py", "# Ours.\n")
	write(t, dir, ".gitignore", "build/")
	write(t, dir, ".env", "LOGIN_PASSWORD=theirs")
	for range 2 {
		if _, written := save(t, dir, offline, accountSpec()); len(written.Kept) != 1 || written.Kept[0].Path != "conftest.py" {
			t.Errorf("kept %+v, want conftest.py", written.Kept)
		}
	}
	requireAll(t, read(t, dir, ".gitignore"), "build/\n.env\n")
	requireAll(t, read(t, dir, "tests/test_account.py"), `secret("LOGIN_PASSWORD_2")`)
	if got, want := read(t, dir, ".env"), "LOGIN_PASSWORD=theirs\n"+`LOGIN_PASSWORD_2="pa\"ss'\$W0RD\\ #1"`+"\n"; got != want {
		t.Errorf(".env is %q, want %q", got, want)
	}
}

func TestUnusedPagesGoUnlessAPersonUsesThem(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, offline, clicking("a", element("cart.save_button", "#save")), clicking("b", element("help.close_button", "#close")))
	write(t, dir, "tests/test_mine.py", "from pages.cart_page import CartPage\nCartPage(None).save()\n")
	if err := os.Remove(filepath.Join(dir, "tests/test_b.py")); err != nil {
		t.Fatal(err)
	}
	_, written := save(t, dir, offline, clicking("a", element("shop.buy_button", "#buy")))
	if !slices.Equal(written.Removed, []string{"pages/help_page.py"}) {
		t.Errorf("removed %v, want the page of the deleted test", written.Removed)
	}
	requireAll(t, read(t, dir, "pages/cart_page.py"), "def save(")
}

func TestUnusedStepsGoUnlessAPersonUsesThem(t *testing.T) {
	for _, c := range []struct{ target, own, text, generated, kept string }{
		{"robot", "tests/mine.robot", "When I click the save button", "resources/cart_page.resource", "\nI click the save button\n"},
		{"robot", "mine.resource", `then the_page shows "Mine"`, "resources/common.resource", `The page shows "${`},
		{"robot", "tests/mine.robot", "Click Element    ${CART_PAGE_SAVE_BUTTON}", "resources/cart_page.resource", "${CART_PAGE_SAVE_BUTTON}"},
		{"bdd", "features/mine.feature", "When I click the save button", "step_definitions/shared_steps.py", `"I click the save button"`},
		{"playwright", "tests/mine.spec.js", "await cartPage.save();", "pages/cart-page.ts", "save("},
	} {
		dir, to := t.TempDir(), options(c.target, "http://shop.test")
		save(t, dir, to, clicking("a", element("cart.save_button", "#save")))
		later := spec("a", plan.Scenario{Name: "Buy", Steps: steps(do(plan.Open, nil, "/"), do(plan.Click, element("shop.buy_button", "#buy"), ""))})
		for _, text := range []string{c.text, c.text, ""} {
			write(t, dir, c.own, text)
			save(t, dir, to, later)
			generated, _ := os.ReadFile(filepath.Join(dir, c.generated))
			if strings.Contains(string(generated), c.kept) != (text != "") {
				t.Errorf("with %q in %s, %s is:\n%s", text, c.own, c.generated, generated)
				break
			}
		}
	}
}

func TestExportsSideBySideAllLand(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for _, name := range []string{"add", "buy", "pay"} {
		project, err := export.Generate([]*plan.Spec{clicking(name, element("cart."+name+"_button", "#"+name))}, offline)
		if err != nil {
			t.Fatal(err)
		}
		group.Go(func() {
			if _, err := export.Write(project, dir); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	requireAll(t, read(t, dir, "pages/cart_page.py"), "def add(", "def buy(", "def pay(")
}

func TestABadManifestStopsTheExport(t *testing.T) {
	for content, want := range map[string]string{
		`{"version": 99}`:                        "newer",
		`<<<<<<< HEAD`:                           "damaged",
		`{"version": 1, "files": {"../x": "0"}}`: "outside the folder",
		`{"version": 1, "suite": {"features": [{"tests": [{"steps": [{"kind": "call"}]}]}]}}`: "no page",
	} {
		opts := offline
		opts.Dir = t.TempDir()
		write(t, opts.Dir, ".darn-export.json", content)
		_, err := export.Generate([]*plan.Spec{accountSpec()}, opts)
		if _, ok := errors.AsType[*plan.InputError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want an input error with %q", content, err, want)
		}
	}
}

func TestVerifySaysWhatIsMissing(t *testing.T) {
	dir, bare := t.TempDir(), t.TempDir()
	project, _ := save(t, dir, offline, accountSpec())
	verify(t, project, dir, "unverified: Python 3.10 or later was not found", "PATH="+bare, "VIRTUAL_ENV=")
	verify(t, project, dir, "unverified: SE_CHROMEDRIVER is "+bare+", which is not a program", "SE_CHROMEDRIVER="+bare)
	run(t, bare, nil, "venv", "--without-pip", bare)
	verify(t, project, dir, "unverified: "+bare+"/bin/python lacks selenium and pytest", "PATH=", "VIRTUAL_ENV="+bare)

	project, _ = save(t, dir, offline, spec("later", plan.Scenario{Name: "Later", Skip: "not yet"}))
	verify(t, project, dir, "unverified: no test ran: all are skipped")
}

func TestVerifyEndsEveryProcessOfARun(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	dir := t.TempDir()
	project, _ := save(t, dir, offline, accountSpec())
	// The test's child holds a connection for as long as it lives.
	child := fmt.Sprintf("import socket; socket.create_connection(('127.0.0.1', %d)).recv(1)", listener.Addr().(*net.TCPAddr).Port)
	write(t, dir, project.Tests[0], fmt.Sprintf("import subprocess, sys\ndef test_hang():\n    subprocess.run([sys.executable, '-c', %q])\n", child))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error, 1)
	go func() {
		_, err := export.Verify(ctx, project, dir, export.VerifyOptions{})
		ended <- errors.Join(err, listener.Close())
	}()
	connection, err := listener.Accept()
	if err != nil {
		t.Fatal("the test never started:", err)
	}
	defer connection.Close()
	cancel()
	_, _ = io.Copy(io.Discard, connection) // It returns once the child is dead.
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}

	verdict, err := export.Verify(t.Context(), project, dir, export.VerifyOptions{Timeout: 1})
	if err != nil || verdict.Outcome != export.Failed || !strings.Contains(verdict.Summary, "did not finish") {
		t.Errorf("a run out of time gave %+v, %v", verdict, err)
	}
}
