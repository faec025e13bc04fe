# A browser with a matching chromedriver, on which the tests run exported Selenium code.
if on_debian; then
	{ have chromium && have chromium-headless-shell && have chromedriver; } ||
		system_install "" chromium chromium-headless-shell chromium-driver
else
	need browser
	have chromedriver ||
		fail "chromedriver is missing. Put one of your browser's version on PATH (macOS: brew install --cask chromedriver; Fedora: dnf install chromedriver; others: https://googlechromelabs.github.io/chrome-for-testing/)."
fi
