package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

// licences are those of every library that the scripts hold, under node_modules.
var licences = []string{
	"axe-core/LICENSE", "axe-core/LICENSE-3RD-PARTY.txt", "dom-accessibility-api/LICENSE.md",
	"fast-png/LICENSE", "fflate/LICENSE", "iobuffer/LICENSE", "pixelmatch/LICENSE",
	"@sinonjs/fake-timers/LICENSE", "@sinonjs/commons/LICENSE", "type-detect/LICENSE",
	"nanoid/LICENSE", "picocolors/LICENSE", "postcss/LICENSE", "../licences/rrweb-snapshot.txt",
}

const noticesIntro = `The scripts that darn runs in a page hold these libraries, each under its own licence.
axe-core is unchanged. Its source is at https://github.com/dequelabs/axe-core.
`

// addOns builds the scripts that only some checks load, and the notices that go with them.
func addOns(dir string) ([]api.OutputFile, error) {
	dist, modules := filepath.Join(dir, "dist"), filepath.Join(dir, "node_modules")
	pictures, err := bundle(dir, api.FormatCommonJS, api.EntryPoint{InputPath: "src/pictures/addon/main.ts", OutputPath: "pictures"})
	if err != nil {
		return nil, err
	}
	snapshot, err := bundle(dir, api.FormatCommonJS, api.EntryPoint{InputPath: "src/trace/capture.ts", OutputPath: "snapshot"})
	if err != nil {
		return nil, err
	}
	axe, err := os.ReadFile(filepath.Join(modules, "axe-core", "axe.min.js"))
	notices := []byte(noticesIntro)
	for _, name := range licences {
		text, readErr := os.ReadFile(filepath.Join(modules, name))
		notices, err = fmt.Appendf(notices, "\n===== %s =====\n\n%s", name, text), errors.Join(err, readErr)
	}
	return []api.OutputFile{
		{Path: filepath.Join(dist, "axe.js"), Contents: asAddOn("axe", axe)},
		{Path: filepath.Join(dist, "pictures.js"), Contents: asAddOn("pictures", pictures[0].Contents)},
		{Path: filepath.Join(dist, "snapshot.js"), Contents: asAddOn("snapshot", snapshot[0].Contents)},
		{Path: filepath.Join(dist, "NOTICES.txt"), Contents: notices},
	}, err
}

// asAddOn wraps a CommonJS library so that it registers itself with darn.addOn. The wrapper shadows "define", so that a
// module loader in the page does not take the library instead.
func asAddOn(name string, library []byte) []byte {
	return fmt.Appendf(nil, "(function (module, define) {\n%s\n;darn.addOn(%q, module.exports);\n})({ exports: {} });\n", library, name)
}
