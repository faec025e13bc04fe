// Command bundle builds the page scripts in dist from the TypeScript in src. Run
// it through "go generate ./internal/inpage", after "npm ci" in that folder.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

func main() {
	if err := write(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func write() error {
	files, err := build(".")
	for _, file := range files {
		err = errors.Join(err, os.WriteFile(file.Path, file.Contents, 0o644))
	}
	return err
}

// build bundles the sources under dir. The output is minified, since every frame
// of every page parses it.
func build(dir string) ([]api.OutputFile, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: dir,
		EntryPointsAdvanced: []api.EntryPoint{
			{InputPath: "src/main.ts", OutputPath: "darn"},
			{InputPath: "src/vendored.ts", OutputPath: "engine"},
			{InputPath: "src/probe.ts", OutputPath: "probe"},
			{InputPath: "src/glance.ts", OutputPath: "glance"},
			{InputPath: "src/selenium.ts", OutputPath: "selenium"},
		},
		Outdir:            "dist",
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2022,
		MinifyWhitespace:  true,
		MinifySyntax:      true,
		MinifyIdentifiers: true,
		LineLimit:         200,
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("%s", api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}))
	}
	return result.OutputFiles, nil
}
