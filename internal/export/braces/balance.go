package braces

import (
	"fmt"
	"regexp"
	"strings"
)

// inert matches a string or a comment, inside which brackets do not count.
var inert = regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|//.*|/\*\*.*\*/|` + "`(?:\\\\.|[^`\\\\\\n])*`")

// Balanced fails if generated code has an unterminated string or an unmatched bracket. Either would suggest that a
// user's text was not escaped properly.
func Balanced(source string) error {
	var open []rune
	for i, line := range strings.Split(inert.ReplaceAllString(source, ""), "\n") {
		for _, r := range line {
			closes := strings.IndexRune(")]}", r)
			switch {
			case strings.ContainsRune("([{", r):
				open = append(open, r)
			case closes >= 0 && len(open) > 0 && open[len(open)-1] == rune("([{"[closes]):
				open = open[:len(open)-1]
			case closes >= 0 || strings.ContainsRune("\"'`\\", r):
				return fmt.Errorf("line %d has a stray %c", i+1, r)
			}
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("a %c is never closed", open[len(open)-1])
	}
	return nil
}
