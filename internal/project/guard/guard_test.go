package guard

import (
	"strings"
	"testing"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/project/source"
)

const page = `from selenium.webdriver.common.by import By

class CartPage:
    TOTAL = (By.ID, "total")

    def total(self):
        return self.driver.find_element(*self.TOTAL).text
`

const test = `from page import CartPage
from steps import test_shared

def test_total(driver):
    button = driver.find_element(*CartPage.PAY)
    driver.refresh()
    button.click()
    WebDriverWait(driver, 2).until(EC.url_contains("/paid"))
    total = CartPage(driver).total()
    assert total == EXPECTED
    assert not driver.find_elements(*CartPage.ERROR)

def test_other(driver):
    driver.back()
`

func TestGuards(t *testing.T) {
	const wait = "WebDriverWait(driver, 5).until(EC.element_to_be_clickable(CartPage.PAY))"
	for _, c := range []struct{ name, old, new, objection string }{
		{"a wait", "    button.click()", "    " + wait + "\n    button.click()", ""},
		{"a find that waits", "driver.find_element(*CartPage.PAY)", wait, ""},
		{"a longer wait", "driver, 2", "driver, 20", ""},
		{"a second look", "    button.click()", "    button = driver.find_element(*CartPage.PAY)\n    button.click()", ""},
		{"a look in place", "button.click()", "driver.find_element(*CartPage.PAY).click()", ""},
		{"a mended import", "from page import CartPage", "from pages.cart import CartPage\nfrom selenium.webdriver.support import expected_conditions as EC", ""},
		{"a missing locator", "    TOTAL =", "    PAY = (By.ID, 'pay')\n    TOTAL =", ""},

		{"bad syntax", "button.click()", "button.click(", "does not parse"},
		{"a weaker assertion", "total == EXPECTED", "total", "the assertion"},
		{"an assertion out of reach", "    assert total", "    if False:\n        assert total", "is not a wait"},
		{"an early return", "    assert total", "    return\n    assert total", "is not a wait"},
		{"a made-up reading", "total = CartPage(driver).total()", "total = EXPECTED", "is not a wait"},
		{"a lying page object", "self.driver.find_element(*self.TOTAL).text", "'9.99'", "is not a wait"},
		{"a made-up expectation", "def test_total", "EXPECTED = '9.99'\ndef test_total", "neither a locator"},
		{"a made-up absence", "    TOTAL =", "    ERROR = (By.ID, 'x')\n    TOTAL =", "absent"},
		{"another condition", `"/paid"`, `"/"`, "the wait condition"},
		{"another locator", `"total"`, `"subtotal"`, "defines TOTAL again"},
		{"another element", "button.click()", "driver.find_element(*CartPage.TOTAL).click()", "is not a wait"},
		{"a dropped step", "    button.click()\n", "", "is not a wait"},
		{"a renamed test", "def test_total", "def check_total", "the test function"},
		{"a dropped imported test", "from steps import test_shared\n", "", "removes the import"},
		{"a skip", "def test_total", "@pytest.mark.xfail\ndef test_total", "a skip"},
		{"a swallowed error", "    button.click()", "    try:\n        button.click()\n    except Exception:\n        pass", "swallowed"},
		{"a wait that acts", "    button.click()", "    WebDriverWait(driver, 5).until(lambda d: d.execute_script('pay()'))\n    button.click()", "is not a wait"},
		{"a mock", "from page import CartPage", "from unittest.mock import MagicMock as CartPage", "another name"},
		{"a locator in a test", "    button.click()", "    WebDriverWait(driver, 5).until(EC.invisibility_of_element_located((By.ID, 'veil')))\n    button.click()", "page object"},
		{"an unselected test", "driver.back()", "driver.back()  # later", "outside the selection"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := Proposal{Edits: source.Edits{}, PageObjects: true, Unselected: func(f *source.File, at int) bool {
				_, function := f.Enclosing(at)
				return function == "test_other"
			}}
			for name, content := range map[string]string{"page.py": page, "test_cart.py": test} {
				text, _ := disk.Decode(name, []byte(content))
				file := source.Scan(name, text)
				p.Files = append(p.Files, file)
				if at := strings.Index(content, c.old); at >= 0 {
					p.Edits[file] = []disk.Edit{{Start: at, End: at + len(c.old), Text: c.new}}
				}
			}
			objections, err := Objections(t.Context(), "python3", p)
			if got := strings.Join(objections, "\n"); err != nil || len(p.Edits) != 1 || (got == "") != (c.objection == "") || !strings.Contains(got, c.objection) {
				t.Errorf("got %q (%v), want %q", got, err, c.objection)
			}
		})
	}
}
