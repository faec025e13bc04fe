// Package braces has what the two languages with braces, TypeScript and Java, share: reserved names, string escapes,
// the catalogue of checks and a simple syntax check.
package braces

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
)

// Reserved returns a test for whether a name of the model would be one of these words.
func Reserved(words string) func(string) bool {
	list := strings.Fields(words)
	return func(name string) bool { return slices.Contains(list, model.Camel(name)) }
}
