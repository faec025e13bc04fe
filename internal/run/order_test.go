package run_test

import (
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// rows is the order of the subpackages. Each imports only from the rows above its own.
var rows = [][]string{
	{"fault", "compare", "vars", "outline"},
	{"page", "act"},
	{"settling", "trace", "world"},
	{"locating", "httpsteps"},
	{"input", "checking", "evidence", "pictures"},
	{"intents"},
	{"scenario"},
	{"scheduling"},
}

func TestSubpackagesImportOnlyFromRowsAbove(t *testing.T) {
	rowOf := func(name string) int {
		return slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, name) })
	}
	files, err := filepath.Glob("*/*.go")
	if err != nil {
		t.Fatal(err)
	}
	seen := 0
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		own := filepath.Dir(name)
		if rowOf(own) < 0 {
			t.Fatalf("%s has no row in the table", own)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			_, other, ours := strings.Cut(strings.Trim(spec.Path.Value, `"`), "/internal/run/")
			if !ours {
				continue
			}
			if seen++; rowOf(other) >= rowOf(own) {
				t.Errorf("%s imports %s, which is not in a row above it", name, other)
			}
		}
	}
	if seen == 0 {
		t.Fatal("no import of one subpackage by another was seen")
	}
}
