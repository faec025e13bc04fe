// Package braces has the names, and the catalogue of checks, that TypeScript and Java share.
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
