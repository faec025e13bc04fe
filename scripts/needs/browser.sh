# Any browser that darn can drive.
have "${DARN_BROWSER_PATH:-chromium}" chromium chromium-browser chromium-headless-shell chrome-headless-shell \
	google-chrome google-chrome-stable microsoft-edge \
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
	"/Applications/Chromium.app/Contents/MacOS/Chromium" \
	"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge" \
	"${PROGRAMFILES:-}/Google/Chrome/Application/chrome.exe" ||
	system_install "No browser was found. Install Chrome, Chromium or Edge (macOS: brew install --cask google-chrome; Fedora: dnf install chromium; Ubuntu: snap install chromium), or set DARN_BROWSER_PATH." \
		chromium chromium-headless-shell
