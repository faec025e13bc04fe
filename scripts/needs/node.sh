# Node.js and the packages of the in-page script, at the versions in its lock file.
{ have node && have npm; } ||
	system_install "Node.js with npm is missing. Install version 18 or later from https://nodejs.org/." nodejs npm

if ! cmp -s internal/inpage/package-lock.json internal/inpage/node_modules/.stamp; then
	say "Installing npm packages into internal/inpage/node_modules"
	(cd internal/inpage && npm ci --no-audit --no-fund >&2)
	cp internal/inpage/package-lock.json internal/inpage/node_modules/.stamp
fi
