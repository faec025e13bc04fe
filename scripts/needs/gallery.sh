# The component libraries of the gallery, at the versions in its lock file.
need node

gallery=internal/conformance/testdata/gallery
if ! cmp -s $gallery/package-lock.json $gallery/node_modules/.stamp; then
	say "Installing npm packages into $gallery/node_modules"
	(cd $gallery && npm ci --ignore-scripts --no-audit --no-fund >&2)
	cp $gallery/package-lock.json $gallery/node_modules/.stamp
fi
