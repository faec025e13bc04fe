package failure

import (
	"strings"
	"testing"
)

func TestClassify(t *testing.T) {
	for output, want := range map[string]string{
		"E   ModuleNotFoundError: No module named 'page'":                                          "import",
		"E   AttributeError: type object 'LoginPage' has no attribute 'SAVE'":                      "missing name",
		"E   selenium.common.exceptions.NoSuchElementException: Message: no such element #captcha": "no such element",
		"org.openqa.selenium.StaleElementReferenceException: stale element reference":              "stale element",
		"\x1b[31m  ElementClickInterceptedError: element click intercepted\x1b[0m":                 "click intercepted",
		"  page.wait_for_url('/home')\nE   selenium.common.exceptions.TimeoutException: Message:":  "url never reached",
		"E   TimeoutException: Message:\nFAILURE_PAGE_TEXT: Verify you are human":                  "timeout,captcha",
		"E   TimeoutException: Message:\nFAILURE_PAGE_TEXT: NameError is a word":                   "timeout",
		"E   assert 'a' == 'b'": "assertion",
		"FAILED test_captcha.py::test_timeout\n    except TimeoutException:": "",
	} {
		var names []string
		for _, kind := range Classify(output) {
			names = append(names, kind.Name)
		}
		if got := strings.Join(names, ","); got != want {
			t.Errorf("%q is %q, want %q", output, got, want)
		}
	}
}
