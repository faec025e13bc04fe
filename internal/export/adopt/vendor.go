package adopt

import (
	"embed"
	"path"
	"strings"

	"github.com/darn/darn/internal/project/syntax"
)

//go:embed runtime/*.py runtime/*.java runtime/*.ts
var runtime embed.FS

func runtimeFile(name string) string {
	data, _ := runtime.ReadFile("runtime/" + name) // Embedded, so it is there.
	return string(data)
}

// vendor writes the ledger, the scripts that run in the page, and each offered source file that the project's code
// needs, directly or through another. The function needs reports whether some code refers to a file.
func (a *adoption) vendor(offered map[string]string, needs func(code, name string) bool) {
	var code strings.Builder
	for _, f := range a.project.Program.Files {
		if text := f.Text.String(); strings.Contains(text, path.Base(a.Support)) {
			code.WriteString(text)
		}
	}
	for _, files := range []map[string][]byte{a.Files, a.Amended} {
		for _, data := range files {
			code.Write(data)
		}
	}
	for more := true; more; {
		more = false
		for name, text := range offered {
			folder, isScript := a.Support, syntax.LanguageOf(name) == "" || path.Ext(name) == ".js"
			if isScript {
				folder = a.resources()
			}
			if isScript || needs(code.String(), name) {
				a.Files[path.Join(folder, name)], more = []byte(text), true
				code.WriteString(map[bool]string{false: text}[isScript])
				delete(offered, name)
			}
		}
	}
	a.Files[a.ledgerPath()] = a.ledger.bytes()
}
