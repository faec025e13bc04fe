# The npm packages of an exported Playwright project, in .tools/playwright. It runs on the system's browser.
need node browser

playwright_package=internal/export/playwright/runtime/package.json
if ! cmp -s $playwright_package .tools/playwright/.stamp; then
	say "Installing npm packages into .tools/playwright"
	mkdir -p .tools/playwright
	# The oldest versions that the project allows, so that a new release cannot change a result.
	sed 's/"^/"/' $playwright_package >.tools/playwright/package.json
	(cd .tools/playwright && npm install --no-audit --no-fund >&2)
	cp $playwright_package .tools/playwright/.stamp
fi
