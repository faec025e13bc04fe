// Command bundle builds the studio's script in dist from the TypeScript in web. Run it through
// "go generate ./internal/studio", after "npm ci" in internal/inpage, which holds the packages of both.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

// libraries are those that the script holds.
var libraries = []string{
	"@codemirror/autocomplete", "@codemirror/commands", "@codemirror/language", "@codemirror/state", "@codemirror/view",
	"@lezer/common", "@lezer/highlight", "@marijn/find-cluster-break", "crelt", "style-mod", "w3c-keyname",
}

func main() {
	files, err := build(".")
	for _, file := range files {
		err = errors.Join(err, os.WriteFile(file.Path, file.Contents, 0o644))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func build(dir string) ([]api.OutputFile, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	modules := filepath.Join(dir, "..", "inpage", "node_modules")
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: dir, EntryPoints: []string{"web/main.ts"}, Outfile: "dist/studio.js", NodePaths: []string{modules},
		Bundle: true, Format: api.FormatIIFE, Target: api.ES2022, TsconfigRaw: "{}",
		MinifyWhitespace: true, MinifySyntax: true, MinifyIdentifiers: true, LineLimit: 200,
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("%s", api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}))
	}
	notices := []byte("The page of darn studio holds these libraries, each under its own licence.\n")
	for _, name := range libraries {
		text, err := os.ReadFile(filepath.Join(modules, name, "LICENSE"))
		if err != nil {
			return nil, err
		}
		notices = fmt.Appendf(notices, "\n===== %s =====\n\n%s", name, text)
	}
	return append(result.OutputFiles, api.OutputFile{Path: filepath.Join(dir, "..", "..", "docs", "licences", "codemirror.txt"), Contents: notices}), nil
}
