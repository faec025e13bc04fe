package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff writes the change to a file as a unified diff, and nothing if there is none.
func Diff(w io.Writer, path, before, after string, style Style) {
	path = strings.TrimPrefix(Text(filepath.ToSlash(path)), "/")
	var out strings.Builder
	row := 0
	for line := range strings.Lines(udiff.Unified("a/"+path, "b/"+path, before, after)) {
		look := plain
		switch row++; {
		case row <= 2:
			look = bold
		case line[0] == '@':
			look = cyan
		case line[0] == '-':
			look = red
		case line[0] == '+':
			look = green
		}
		// Tabs and CRLF endings stay, so that the diff still applies.
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		out.WriteString(style.paint(look, spellOut(text, "\t")) + line[len(text):])
	}
	fmt.Fprint(w, out.String())
}
