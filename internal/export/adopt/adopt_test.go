package adopt_test

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/darn/darn/internal/browser/browsertest"
	"github.com/darn/darn/internal/export"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/conventions"
)

// unpack writes a project for an app's address, with Windows line endings if it is the unittest one.
func unpack(t *testing.T, name, url string) (dir string, files map[string]string) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	modules, errModules := filepath.Abs("../../../.tools/playwright/node_modules")
	dir, files = filepath.Join(t.TempDir(), "project"), map[string]string{}
	if err != nil || errModules != nil || os.Symlink(modules, filepath.Join(filepath.Dir(dir), "node_modules")) != nil {
		t.Fatal("cannot unpack ", name, ": ", err)
	}
	browser := browsertest.Chromium()
	driver, _ := exec.LookPath("chromedriver")
	for _, file := range archive.Files {
		text := strings.NewReplacer("ORIGIN", url, `"CHROMIUM"`, `"`+browser+`"`, "CHROMEDRIVER", driver).Replace(string(file.Data))
		if name == "unittest" {
			text = strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n")
		}
		files[file.Name] = text
		write(t, dir, file.Name, text)
	}
	return dir, files
}

func generate(dir, url string, specs ...*plan.Spec) (*export.Project, *export.Written, error) {
	theirs, err := conventions.Scan(dir)
	if err != nil {
		return nil, nil, err
	}
	project, err := export.Generate(specs, export.Options{Target: theirs.Target(), Dir: dir, Existing: true, BaseURL: url, Env: darnsEnv})
	if err != nil {
		return nil, nil, err
	}
	written, err := export.Write(project, dir)
	return project, written, err
}

func mustGenerate(t *testing.T, dir, url string, specs ...*plan.Spec) (*export.Project, *export.Written) {
	t.Helper()
	project, written, err := generate(dir, url, specs...)
	if err != nil {
		t.Fatal(err)
	}
	return project, written
}

var projects = []struct {
	name, reused string
	// holds has a text that each file must hold.
	holds map[string]string
}{
	{"pytest", "SignInPage.visit SignInPage.sign_in", map[string]string{
		"page_objects/locators.py":     "\"//input[@name='item']\")\n    PLACE_ORDER_BUTTON = (By.ID, \"place\")\n\n\nclass AccountLocators:\n",
		"page_objects/orders_page.py":  "exact(self).type(OrdersLocators.ITEM, item)",
		"page_objects/account_page.py": "class AccountPage(PageBase):",
		"tests/test_story_2.py":        "def test_place_an_order(browser, site):",
	}},
	{"bdd", "LoginScreen.load LoginScreen.log_in", map[string]string{
		"src/shop/screens/account_screen.py":  "from .base import BaseScreen",
		"tests/features/story.feature":        "Scenario: Place an order",
		"tests/step_defs/story_steps_test.py": "def page(web):",
	}},
	{"unittest", "LoginPage.enterName LoginPage.enterPassword LoginPage.send", map[string]string{
		"Pages/AccountPage.py": "from Pages.BasePage import BasePage",
		"Tests/StoryTest.py":   "with scenario(self.wd, self.base_url) as page:",
	}},
	{"classes", "", map[string]string{"e2e/test_story.py": "@pytest.mark.usefixtures(\"setup\")\nclass TestStory:", ".env": "open-sesame"}},
	{"behave", "LoginPage.login", map[string]string{
		"features/story.feature":          `Then the page shows "Welcome, ann" in the browser`,
		"features/steps/browser_steps.py": `context.config.userdata["password"]`,
	}},
	{"junit", "LoginPage.open LoginPage.loginAs HomePage.follow", map[string]string{
		"src/test/java/com/shop/pages/OrdersPage.java": `private final By placeOrderButton = By.id("place");`,
		"src/test/java/com/shop/tests/StoryTest.java":  `loginAs(Settings.get("buyer.name"), Settings.get("buyer.password"))`,
	}},
	{"testng", "LoginPage.login", map[string]string{
		"src/main/java/shop/pages/OrdersPage.java": "@FindBy(id = \"place\")\n    private WebElement placeOrderButton;",
		"src/test/java/shop/tests/StoryTests.java": "scenario(getDriver(), BASE_URL, page -> {",
		"testng.xml": "\n      <class name=\"shop.tests.StoryTests\"/>\n    </classes>",
	}},
	{"playwright", "LoginPage.goto LoginPage.login", map[string]string{
		"pages/orders.page.ts": "    this.placeOrderButton = page.getByRole('button', { name: 'Place order' });\n",
		"e2e/story.spec.ts":    "await loginPage.login(users.buyer);",
	}},
	{"commonjs", "SignIn.signIn", map[string]string{
		"pages/AccountPage.js": "module.exports = { AccountPage }\n",
		"tests/story.test.js":  "const SignIn = require('../pages/SignInPage')\n",
	}},
}

// keeps reports whether after is before with insertions.
func keeps(before, after string) bool {
	for line := range strings.Lines(before) {
		_, rest, found := strings.Cut(after, line)
		if after = rest; !found {
			return false
		}
	}
	return true
}

var darnsOwn = regexp.MustCompile(`browser.?support|^\.darn-export`)

// added checks that the project's files have only gained lines, and counts those that are new beside the vendored code.
func added(t *testing.T, dir string, before map[string]string) (lines int) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !darnsOwn.MatchString(name) {
			after := read(t, dir, name)
			if lines += strings.Count(after, "\n") - strings.Count(before[name], "\n"); !keeps(before[name], after) {
				t.Errorf("%s was changed:\n%s", name, after)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func wantHolds(t *testing.T, dir string, holds map[string]string) {
	t.Helper()
	for name, part := range holds {
		if text := read(t, dir, name); !strings.Contains(text, part) {
			t.Errorf("no %q in %s:\n%s", part, name, text)
		}
	}
}

const nowhere = "http://shop.test"

func TestASevenStepTestReusesTheLoginAndAddsLittle(t *testing.T) {
	t.Parallel()
	for _, want := range projects {
		t.Run(want.name, func(t *testing.T) {
			t.Parallel()
			dir, files := unpack(t, want.name, nowhere)
			project, _ := mustGenerate(t, dir, nowhere, recorded(t, dir, "story"))
			if got := strings.Join(project.Reused, " "); got != want.reused {
				t.Errorf("reused %q, want %q", got, want.reused)
			}
			if lines := added(t, dir, files); lines >= 100 {
				t.Errorf("%d lines were added", lines)
			} else {
				t.Logf("%d lines were added", lines)
			}
			wantHolds(t, dir, want.holds)
			mustGenerate(t, dir, nowhere, recorded(t, dir, "more"))
			for _, name := range []string{"story", "more"} {
				if _, again := mustGenerate(t, dir, nowhere, recorded(t, dir, name)); len(slices.Concat(again.Files, again.Amended, again.Removed))+len(again.Kept) > 0 {
					t.Errorf("exporting %s again changed something: %v %v %v %v", name, again.Files, again.Amended, again.Removed, again.Kept)
				}
			}
			added(t, dir, files)
			lint := exec.CommandContext(t.Context(), "python3", "-m", "ruff", "check", "--isolated", "--no-cache", "--select", "E9,F", dir)
			if output, err := lint.CombinedOutput(); err != nil {
				t.Errorf("ruff: %v\n%s", err, output)
			}
		})
	}
}

var patient = export.VerifyOptions{Env: []string{"STEP_TIMEOUT=60"}}

var everything = flag.Bool("all", false, "run every project, and not only a sample")

func TestEachProjectsOwnCommandPassesAndFailsOnlyOnTheBug(t *testing.T) {
	t.Parallel()
	for _, want := range projects {
		if !*everything && !slices.Contains([]string{"pytest", "behave", "junit", "playwright"}, want.name) {
			continue
		}
		t.Run(want.name, func(t *testing.T) {
			t.Parallel()
			app := newShop(t)
			app.broken.Store(true)
			dir, _ := unpack(t, want.name, app.URL)
			project, _ := mustGenerate(t, dir, app.URL, recorded(t, dir, "story"), recorded(t, dir, "more"))
			verdict, err := export.Verify(t.Context(), project, dir, patient)
			if err != nil || !strings.HasPrefix(verdict.Summary, "1 failed, 4 passed") || !strings.Contains(verdict.Output, "Nothing to say") || app.cleanUps.Load() != 1 {
				t.Errorf("with %d clean-ups: %+v, %v", app.cleanUps.Load(), verdict, err)
			}
		})
	}
}

func TestAProjectOfTheLastReleaseKeepsWorking(t *testing.T) {
	t.Parallel()
	app := newShop(t)
	dir, files := unpack(t, "pytest", app.URL)
	archive, err := txtar.ParseFile("testdata/released.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		files[file.Name] = strings.ReplaceAll(string(file.Data), "ORIGIN", app.URL)
		write(t, dir, file.Name, files[file.Name])
	}
	project, _ := mustGenerate(t, dir, app.URL, recorded(t, dir, "story"))
	added(t, dir, files)
	// The whole suite: the project's own tests, which share a login, and those of both exports.
	project.Tests = []string{"tests"}
	// That release left a named secret to the owner's shell.
	shell := export.VerifyOptions{Env: append([]string{"SHOP_PASSWORD=open-sesame"}, patient.Env...)}
	if verdict, err := export.Verify(t.Context(), project, dir, shell); err != nil || verdict.Summary != "9 passed" {
		t.Errorf("%+v, %v", verdict, err)
	}
	mustGenerate(t, dir, app.URL, recorded(t, dir, "more"))
	delete(files, "tests/test_more.py")
	added(t, dir, files)
}

func TestAProjectsOwnLocatorGetsItsFingerprint(t *testing.T) {
	t.Parallel()
	app := newShop(t)
	dir, _ := unpack(t, "pytest", app.URL)
	story := recorded(t, dir, "story")
	typing := &story.Scenarios[0].Steps[4].Actions[0]
	typing.Element.Fingerprint.Name, typing.TimeoutMS = "Coupon", 2000
	project, _ := mustGenerate(t, dir, app.URL, story)
	wantHolds(t, dir, map[string]string{"page_objects/orders_page.py": "OrdersLocators.ITEM, item)"})
	verdict, err := export.Verify(t.Context(), project, dir, patient)
	if err != nil || !strings.Contains(verdict.Output, "which is not what was recorded") {
		t.Errorf("a field with another name was not refused: %+v, %v", verdict, err)
	}
}

func TestExportingAgainRenewsOnlyTheLocatorsThatDarnWrote(t *testing.T) {
	t.Parallel()
	for name, file := range map[string]string{"pytest": "page_objects/locators.py", "testng": "src/main/java/shop/pages/OrdersPage.java"} {
		dir, _ := unpack(t, name, nowhere)
		healed := func(id string) *plan.Spec {
			story := recorded(t, dir, "story")
			button := story.Scenarios[0].Steps[5].Actions[0].Element
			button.Locators[0].Value, button.Fingerprint.ID = "#"+id, id
			return story
		}
		mustGenerate(t, dir, nowhere, healed("place"))
		before := read(t, dir, file)
		if mustGenerate(t, dir, nowhere, healed("send")); read(t, dir, file) != strings.Replace(before, `"place"`, `"send"`, 1) {
			t.Errorf("%s after a heal:\n%s", file, read(t, dir, file))
		}
		edited := strings.Replace(before, `"place"`, `"mine"`, 1)
		write(t, dir, file, edited)
		if mustGenerate(t, dir, nowhere, healed("other")); read(t, dir, file) != edited {
			t.Errorf("%s after an edit:\n%s", file, read(t, dir, file))
		}
	}
}

func TestAMethodThatDoesSomethingElseIsNotCalled(t *testing.T) {
	t.Parallel()
	const send = `        self.browser.find_element(*self.SUBMIT).click()`
	for name, change := range map[string][2]string{
		"one more click":   {send, send + "\n" + send},
		"another address":  {`"/login"`, `"/sign-in"`},
		"another field":    {`(By.ID, "pass")`, `(By.ID, "pin")`},
		"a fixed password": {"self.PASSWORD, password", `self.PASSWORD, "other"`},
		"a changed name":   {"self.USERNAME, username", "self.USERNAME, username.lower()"},
		"Enter":            {send, "        self.browser.find_element(*self.PASSWORD).send_keys(Keys.ENTER)"},
	} {
		dir, files := unpack(t, "behave", nowhere)
		const page = "features/pages/login_page.py"
		write(t, dir, page, strings.Replace(files[page], change[0], change[1], 1))
		if project, _ := mustGenerate(t, dir, nowhere, recorded(t, dir, "story")); len(project.Reused) > 0 {
			t.Errorf("with %s, %v was called", name, project.Reused)
		}
	}
}

func TestUnderBehaveAScenarioThatEndsOnAServerErrorFails(t *testing.T) {
	t.Parallel()
	app := newShop(t)
	dir, _ := unpack(t, "behave", app.URL)
	story := recorded(t, dir, "story")
	story.Scenarios[0].Steps = story.Scenarios[0].Steps[:4]
	app.crashes.Store(true)
	project, _ := mustGenerate(t, dir, app.URL, story)
	if verdict, err := export.Verify(t.Context(), project, dir, patient); err != nil || verdict.Summary != "1 failed" || !strings.Contains(verdict.Output, "500") {
		t.Errorf("%+v, %v", verdict, err)
	}
}

// darn's own shell may hold what the owner's does not.
func TestVerifyingLendsTheProjectNothing(t *testing.T) {
	dir, files := unpack(t, "pytest", nowhere)
	write(t, dir, "pytest.ini", strings.Replace(files["pytest.ini"], "pythonpath = .", "", 1))
	t.Setenv("PYTHONPATH", dir)
	project, _ := mustGenerate(t, dir, nowhere, recorded(t, dir, "story"))
	if verdict, err := export.Verify(t.Context(), project, dir, patient); err != nil || !strings.Contains(verdict.Output, "No module named 'config'") {
		t.Errorf("%+v, %v", verdict, err)
	}
}

func TestWhatCannotBeDoneInAProjectIsRefusedAndNothingIsWritten(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]struct {
		project, file, old, new string
		change                  func(*plan.Spec)
	}{
		"story.md has browser settings": {project: "pytest", change: func(s *plan.Spec) { s.Settings.Browser.Locale = "de-DE" }},
		"HTTP steps are not supported with --project": {project: "pytest", change: func(s *plan.Spec) {
			s.Scenarios[0].Steps[0].Actions = []plan.Action{{Verb: plan.Send, API: &plan.API{Request: &plan.Request{Method: "GET", URL: "/"}}}}
		}},
		`needs the argument "tenant"`: {project: "pytest", file: "page_objects/page_base.py", old: "browser, base_url", new: "browser, tenant, base_url"},
		"compiles for Java 8":         {project: "junit", file: "pom.xml", old: ">17<", new: ">8<"},
	} {
		dir, files := unpack(t, c.project, nowhere)
		story := recorded(t, dir, "story")
		if c.change != nil {
			c.change(story)
		} else {
			files[c.file] = strings.Replace(files[c.file], c.old, c.new, 1)
			write(t, dir, c.file, files[c.file])
		}
		if _, _, err := generate(dir, nowhere, story); err == nil || !strings.Contains(err.Error(), want) || added(t, dir, files) > 0 {
			t.Errorf("want %q and no change, got %v", want, err)
		}
	}
}
