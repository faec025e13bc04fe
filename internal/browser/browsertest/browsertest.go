// Package browsertest chooses the browser for tests that drive one through Selenium or Playwright.
package browsertest

import "os/exec"

// debianShell is the program that Debian's chromium-headless-shell command starts. The command itself is a script.
// When a test quits, chromedriver would kill only that script and leave the browser running.
const debianShell = "/usr/lib/chromium/chromium-headless-shell"

// Chromium returns the path of the Chromium that starts soonest, or "" if there is none. That is the headless shell,
// if it is installed. It starts several times sooner than the whole browser, and Selenium starts one for each test.
func Chromium() string {
	for _, name := range []string{debianShell, "chromium-headless-shell", "chromium", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}
