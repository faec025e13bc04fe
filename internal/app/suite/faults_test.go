package suite_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/darn/darn/internal/browser/browsertest"
)

// script is a whole suite, whose body has a browser named d.
func script(constants, body string) string {
	return `import json, os
from selenium import webdriver
from selenium.webdriver.common.by import By
` + constants + `
options = webdriver.ChromeOptions()
options.add_argument("--headless")
options.add_argument("--no-sandbox")
options.binary_location = r"` + browsertest.Chromium() + `"
with webdriver.Chrome(options=options) as d:
    d.get(os.environ["APP"])
    ` + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
}

func (p *project) heal(code int, flags ...string) string {
	p.t.Helper()
	return p.run(code, append(append([]string{"darn", "heal"}, flags...), "--", "python3", "suite.py")...)
}

const cartPage = `<title>Cart</title><h1 class="title">Orders</h1><div class="line">Mug</div><div class="line">Cap</div>
<button id="add-mug">Add mug</button><button id="add-cap">Add cap</button><button id="pay">Pay</button>
<button id="clear" onclick="document.querySelectorAll('div').forEach(e => e.remove())">Clear</button>`

func TestAStaleAbsenceCheckIsNeverGreen(t *testing.T) {
	t.Parallel()
	files := map[string]string{"suite.py": script(`LINES = (By.CLASS_NAME, "line")`, `print([e.text for e in d.find_elements(*LINES)])
d.find_element(By.ID, "clear").click()
assert len(d.find_elements(*LINES)) == 0`)}
	p := newProject(t, files)
	page := serve(p)
	page.Store(cartPage)
	says(t, p.heal(0), "Locators learned: 2")

	broken := strings.NewReplacer(`"line"`, `"cart-line"`, `"clear"`, `"clear-btn"`, "e.remove()", "e").Replace(cartPage)
	page.Store(broken)
	says(t, p.heal(1), "class=line → class=cart-line", "--partial")
	p.holds(files)

	page.Store(strings.NewReplacer("Mug<", "Tasse<", "Cap<", "Hut<", "cart-line", "x").Replace(broken))
	says(t, p.heal(1, "--partial"), "class=line on / was not healed", "a check with it cannot fail")
	p.holds(files)
}

func TestListsTemplatesTwinsAndDataArePatched(t *testing.T) {
	t.Parallel()
	files := map[string]string{"locators.json": `{"pay": ["id", "pay"]}`, "suite.py": script(`PAGE_TITLE = (By.CLASS_NAME, "title")
HOME_TITLE = (By.CLASS_NAME,  "title")`, `assert d.find_element(*PAGE_TITLE).text == "Orders"
assert len(d.find_elements(By.CLASS_NAME, "line")) == 2
for item in ("mug", "cap"):
    d.find_element(By.ID, f"add-{item}").click()
d.find_element(*json.load(open("locators.json"))["pay"]).click()`)}
	p := newProject(t, files)
	page := serve(p)
	page.Store(cartPage)
	p.heal(0)
	page.Store(strings.NewReplacer(`"title"`, `"heading" data-test="title"`, `"line"`, `"cart-line"`, `id="`, `data-test="x" id="btn-`).Replace(cartPage))
	says(t, p.heal(0), "the suite did not use it")
	if data, _ := os.ReadFile(filepath.Join(p.dir, "locators.json")); string(data) != `{"pay": ["id", "btn-pay"]}` {
		t.Errorf("the data is %s", data)
	}
	delete(files, "locators.json")
	p.holds(files, `NAME, "title"`, `NAME, "heading"`, `"line"`, `"cart-line"`, `f"add-`, `f"btn-add-`)
}

func TestPartialKeepsWhatIsProvedAndAcceptTakesTheRest(t *testing.T) {
	t.Parallel()
	files := map[string]string{"suite.py": script("", `d.find_element(By.ID, "add-mug").click()
d.find_element(By.ID, "pay").click()`)}
	p := newProject(t, files)
	page := serve(p)
	page.Store(cartPage)
	p.heal(0)
	page.Store(strings.NewReplacer(`"add-mug"`, `"buy-mug"`, `"pay">Pay`, `"finish">Zorble`).Replace(cartPage))
	output := p.heal(1, "--partial")
	says(t, output, "id=pay on / was not healed", "what is left")
	p.holds(files, "add-mug", "buy-mug")

	code := regexp.MustCompile(`(\w{6})  button "Zorble"`).FindStringSubmatch(output)
	if code == nil {
		t.Fatalf("no code is offered in\n%s", output)
	}
	says(t, p.heal(0, "--accept", code[1], "--accept", "nosuch"), "--accept nosuch names no suggestion")
	p.holds(files, "add-mug", "buy-mug", `"pay"`, `"finish"`)
}

func TestARunThatLearnsNothingSaysSo(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{"suite.py": script("", `assert d.title == "Notes"`)})
	serve(p)
	says(t, p.heal(0), "Nothing was learned")
}
