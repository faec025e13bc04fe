package suite_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

const (
	oldPage = `<!doctype html><title>Notes</title><h1>Notes</h1><label>Title <input id="f1"></label>
<button id="b1" onclick="out.textContent = 'Saved ' + document.querySelector('input').value">Save note</button>
<button id="b2" onclick="out.textContent = 'Saved nothing'">Discard</button><p id="out"></p>`
	conftest = `import os, pytest
from selenium import webdriver

@pytest.fixture
def driver():
    options = webdriver.ChromeOptions()
    options.add_argument("--headless")
    options.add_argument("--no-sandbox")
    with webdriver.Chrome(options=options) as browser:
        browser.get(os.environ["APP"])
        yield browser
`
)

var newPage = strings.NewReplacer(`"f1"`, `"title"`, `"b1"`, `"save"`).Replace(oldPage)

// serve gives the project an app, whose page can be changed.
func serve(p *project) *atomic.Value {
	page := &atomic.Value{}
	page.Store(oldPage)
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page.Load()) }))
	p.t.Cleanup(app.Close)
	p.env = append(p.env, "APP="+app.URL)
	return page
}

func TestPytestFilesArePatchedOnlyWhenProved(t *testing.T) {
	t.Parallel()
	files := map[string]string{
		"conftest.py":    conftest,
		"pages/notes.py": "from selenium.webdriver.common.by import By\r\n\r\nclass NotesPage:\r\n    SAVE = (By.ID, 'b1')\r\n    OUT = (By.ID, 'out')\r\n\r\nclass DraftsPage:\r\n    SAVE = (By.ID,  'b1')\r\n",
		"tests/test_notes.py": `from selenium.webdriver.common.by import By
from pages.notes import NotesPage

def test_save(driver):
    driver.find_element(By.ID, "f1").send_keys("milk")
    driver.find_element(*NotesPage.SAVE).click()
    assert driver.find_element(*NotesPage.OUT).text == "Saved milk"

def test_other(driver):
    driver.find_element(By.ID, "f1").clear()
`}
	p := newProject(t, files)
	page := serve(p)
	heal := func(code int, flags ...string) string {
		t.Helper()
		return p.run(code, append([]string{"darn", "--heal-only", "tests/test_notes.py", "--test", "save"}, flags...)...)
	}
	says(t, heal(0), "The suite passes. Nothing was changed.")

	before, rest, _ := strings.Cut(newPage, `<button id="save"`)
	_, after, _ := strings.Cut(rest, "</button>")
	page.Store(before + after)
	says(t, heal(1, "--json"), `"cause": "gone"`, `"overall_status": "FAIL"`)
	p.holds(files)

	page.Store(newPage)
	says(t, heal(0, "--dry-run"), "+    SAVE = (By.ID, 'save')")
	p.holds(files)

	says(t, heal(0), "the suite did not use it", "passes with no healing")
	p.holds(files, "(By.ID, 'b1')", "(By.ID, 'save')", "'out')\r\n", "'out')\r\n    TITLE = (By.ID, \"title\")\r\n", `By.ID, "f1").send`, "*NotesPage.TITLE).send")
}

func TestAFailedProofIsUndone(t *testing.T) {
	t.Parallel()
	files := map[string]string{"conftest.py": conftest, "test_notes.py": `from selenium.webdriver.common.by import By

def test_save(driver, n=1):
    field = driver.find_element(By.ID, "f1")
    driver.find_element(By.ID, f"b{n}").click()
`}
	p := newProject(t, files)
	page := serve(p)
	p.run(0, "darn", "heal", "--", "pytest")
	page.Store(newPage)
	says(t, p.run(1, "darn", "heal", "--", "pytest"), "test_notes.py:5", "id=b1 → id=save", "built at run time", "every file is as it was")
	p.holds(files)
}

func TestRobotSuiteIsPatched(t *testing.T) {
	t.Parallel()
	files := map[string]string{"resources/notes.robot": `*** Settings ***
Library    SeleniumLibrary    run_on_failure=None

*** Variables ***
${SAVE}    css=button#b1

*** Keywords ***
Save A Note
    Input Text    f1    milk
    Click Element    ${SAVE}
    Element Text Should Be    id:out    Saved milk
`, "tests/notes.robot": `*** Settings ***
Resource    ../resources/notes.robot
Test Teardown    Close All Browsers

*** Test Cases ***
Save
    Open Browser    %{APP}    headlesschrome    options=add_argument("--no-sandbox")
    Save A Note
`}
	p := newProject(t, files)
	page := serve(p)
	heal := func() string {
		return p.run(0, "darn", "heal", "--json", "--", "robot", "-o", "NONE", "-l", "NONE", "-r", "NONE", "tests/")
	}
	heal()
	page.Store(newPage)
	says(t, heal(), `"runs": 2`)
	p.holds(files, "css=button#b1", "css=#save", "f1", "id:title")
}
