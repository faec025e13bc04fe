package spec

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/foreign"
)

func parseJSON(path, text string) (*plan.Spec, error) {
	if !plan.IsForeign(text) {
		return nil, &plan.InputError{File: path, Message: "this is a JSON file, not a spec", Hint: "Name the Markdown file; darn finds its plan by itself."}
	}
	return foreign.ParseJSON(path, text)
}

// isJSONTest reports whether a file is another tool's JSON plan, with no Markdown version beside it to read instead.
func isJSONTest(path string) bool {
	if extension(path) != ".json" {
		return false
	}
	_, err := os.Stat(strings.TrimSuffix(path, filepath.Ext(path)) + ".md")
	return err != nil && plan.IsForeignFile(path)
}
