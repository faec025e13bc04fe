// Package pagescript holds the JavaScript that exported tests run in the page.
// Every target ships these same files, so all of them see a page alike.
package pagescript

import (
	"embed"
	"io/fs"
	"path"
)

//go:embed *.js
var scripts embed.FS

// Files returns the scripts by their path under a project's folder dir.
func Files(dir string) map[string][]byte {
	files := map[string][]byte{}
	names, _ := fs.Glob(scripts, "*.js") // The pattern is valid and the files are embedded.
	for _, name := range names {
		files[path.Join(dir, name)], _ = scripts.ReadFile(name)
	}
	return files
}
