package browsertest

import (
	"net"
	"os/exec"
	"strings"
	"testing"
)

// openAndQuit prints the address that the browser listens on while it runs.
const openAndQuit = `import shutil, sys
from selenium import webdriver
options = webdriver.ChromeOptions()
options.binary_location = sys.argv[1]
options.add_argument("--headless")
options.add_argument("--no-sandbox")
with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
    print(driver.capabilities["goog:chromeOptions"]["debuggerAddress"])
`

func TestTheBrowserEndsWhenSeleniumQuits(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "python3", "-c", openAndQuit, Chromium()).CombinedOutput()
	address := strings.TrimSpace(string(output))
	if err != nil || !strings.HasPrefix(address, "localhost:") {
		t.Fatalf("Selenium did not open %q: %v\n%s", Chromium(), err, output)
	}
	if connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", address); err == nil {
		_ = connection.Close()
		t.Errorf("%s still listens on %s", Chromium(), address)
	}
}
