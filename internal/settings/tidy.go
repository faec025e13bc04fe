package settings

import (
	"regexp"
	"strings"
)

// blank matches a tab or any Unicode space, zero-width ones included.
const blank = `[\t\p{Zs}\x{200B}\x{FEFF}]`

var (
	blanks     = regexp.MustCompile(blank)
	assignment = regexp.MustCompile(`^([^=#]*=` + blank + `*)(.*)$`)
	curlyPair  = regexp.MustCompile(`^(?:[“”„](.*?)[“”"]|[‘’‚](.*?)[‘’'])(` + blank + `*(?:#.*)?)$`)
	valueEnd   = regexp.MustCompile(`^("(?:[^"\\]|\\.)*"|'[^']*'|[^"'#]*?)(` + blank + `*(?:#.*)?)$`)
)

// tidyLine undoes what a word processor does to key = "value": curly quotes around
// the value, and no-break spaces outside it. What is inside the value stays.
func tidyLine(line string) string {
	spaces := func(text string) string { return blanks.ReplaceAllString(text, " ") }
	m := assignment.FindStringSubmatch(line)
	if m == nil {
		return spaces(line)
	}
	head, value := spaces(m[1]), m[2]
	if q := curlyPair.FindStringSubmatch(value); q != nil {
		if q[2] != "" && !strings.Contains(q[2], "'") {
			return head + "'" + q[2] + "'" + spaces(q[3])
		}
		inner := strings.ReplaceAll(q[1], `\"`, `"`) + strings.ReplaceAll(q[2], `\`, `\\`)
		return head + `"` + strings.ReplaceAll(inner, `"`, `\"`) + `"` + spaces(q[3])
	}
	if q := valueEnd.FindStringSubmatch(value); q != nil {
		return head + q[1] + spaces(q[2])
	}
	return head + value
}

// tidyTOML tidies each line that is not inside a multi-line string.
func tidyTOML(text string) string {
	lines := strings.Split(text, "\n")
	inside := false
	for i, line := range lines {
		if !inside {
			lines[i] = tidyLine(line)
		}
		if (strings.Count(line, `"""`)+strings.Count(line, `'''`))%2 == 1 {
			inside = !inside
		}
	}
	return strings.Join(lines, "\n")
}
