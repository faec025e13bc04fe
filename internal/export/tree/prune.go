package tree

import (
	"regexp"
	"strings"
)

var marked = regexp.MustCompile(`\s+(?:#|//) only: (\w+)$`)

// Prune removes the optional parts of a runtime file that a project does not need. A statement whose first line ends in
// a mark such as "# only: world" is left out, with its body, unless that part is wanted. A marked decorator takes its
// function with it. The marks themselves are always removed.
func Prune(source []byte, wanted map[string]bool) []byte {
	var kept []string
	lines := strings.Split(string(source), "\n")
	for i := 0; i < len(lines); i++ {
		mark := marked.FindStringSubmatch(lines[i])
		if mark == nil || wanted[mark[1]] {
			kept = append(kept, marked.ReplaceAllString(lines[i], ""))
			continue
		}
		i = endOfStatement(lines, i)
		// Do not leave two blank lines where the statement was.
		for len(kept) > 0 && kept[len(kept)-1] == "" && i+1 < len(lines) && (lines[i+1] == "" || lines[i+1] == "}") {
			kept = kept[:len(kept)-1]
		}
	}
	return []byte(strings.Join(kept, "\n"))
}

// endOfStatement returns the last line of the statement that begins on a line.
func endOfStatement(lines []string, first int) int {
	last, depth := first, len(lines[first])-len(strings.TrimLeft(lines[first], " "))
	for i := first + 1; i < len(lines); i++ {
		code, before := strings.TrimLeft(lines[i], " "), strings.TrimLeft(lines[last], " ")
		switch own := len(lines[i]) - len(code); {
		case code == "":
		case own > depth, own == depth && (strings.ContainsAny(code[:1], ")}") || strings.HasPrefix(before, "@") || strings.HasPrefix(before, "/**")):
			last = i
		default:
			return last
		}
	}
	return last
}
