package cases

import (
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	nothing   = regexp.MustCompile(`(?i)^[\s\p{Zs}]*(?:none|n/?a|null|[-–—]*|\[\])\.?[\s\p{Zs}]*$`)
	richText  = regexp.MustCompile(`(?i)^\s*<(?:p|div|ol|ul|span|strong|b)\b[^>]*>`)
	blockTag  = regexp.MustCompile(`(?i)</?(?:p|div|ol|ul|li|br|tr)\b[^>]*>`)
	inlineTag = regexp.MustCompile(`(?i)</?(?:span|strong|b|i|u|em|a|code|font)\b[^>]*>`)
	// lineBreak also matches quotations, so that a tag inside one stays text.
	lineBreak = regexp.MustCompile(`(?i)"[^"\n]*"|` + "`[^`\n]*`" + `|<br\s*/?>`)
	marker    = regexp.MustCompile(`^(?:(?i:step)\s*(\d+)\s*[.):-]?\s+|\(?(\d+)(?:[.):](?:\s+|$)|[.)](\pL))|(?:[-*+–o]|[a-z][.)])\s+|[•◦▪‣●○·]\s*)`)
	remark    = regexp.MustCompile(`(?i)^\W*(?:notes?|comment|todo|why|nb)\W*:`)
	result    = regexp.MustCompile(`(?i)^\W*expect(?:ed)?(?: results?)?\**:\**\s*`)
	keyword   = regexp.MustCompile(`(?i)^(?:given|when|then|and|but)\s`)
)

func isNothing(text string) bool { return len(text) < 40 && nothing.MatchString(text) }

// tagBreak stands for a line break that comes from an HTML tag, and so does not advance the line number.
const tagBreak = "\x00"

// withoutHTML removes a cell's HTML tags, and puts tagBreak where they break the line.
func withoutHTML(text string) string {
	if richText.MatchString(text) {
		text = html.UnescapeString(inlineTag.ReplaceAllString(blockTag.ReplaceAllString(text, tagBreak), ""))
	} else {
		text = lineBreak.ReplaceAllStringFunc(text, func(found string) string {
			if found[0] == '<' {
				return tagBreak
			}
			return found
		})
	}
	return strings.ReplaceAll(text, "\u00a0", " ")
}

func plain(text string) string { return strings.ReplaceAll(withoutHTML(text), tagBreak, "\n") }

// lines returns the lines of a cell that are not blank.
func lines(cell Cell) (all []Cell) {
	for i, line := range strings.Split(withoutHTML(cell.Text), "\n") {
		for piece := range strings.SplitSeq(line, tagBreak) {
			if piece = strings.TrimSpace(piece); piece != "" {
				all = append(all, Cell{piece, cell.Line + i})
			}
		}
	}
	return all
}

func splitAll(cells []Cell) (steps []Step) {
	for _, cell := range cells {
		steps = append(steps, split(cell)...)
	}
	return steps
}

// split returns the steps of a cell: one for each line or list item.
func split(cell Cell) (steps []Step) {
	listed := false
	for _, line := range lines(cell) {
		last := len(steps) - 1
		if last >= 0 && continues(steps[last].Text, line.Text, listed) {
			steps[last].Text = strings.TrimSpace(steps[last].Text + " " + line.Text)
			continue
		}
		listed = listed || marker.MatchString(line.Text)
		steps = append(steps, items(line)...)
	}
	for i := range steps {
		if lead := result.FindString(steps[i].Text); lead != "" {
			steps[i].Text, steps[i].Expected = steps[i].Text[len(lead):], true
		}
	}
	return slices.DeleteFunc(steps, func(s Step) bool { return s.number == 0 && isNothing(s.Text) || remark.MatchString(s.Text) })
}

func inQuotes(text string) bool {
	return (strings.Count(text, `"`)-strings.Count(text, `\"`)+strings.Count(text, "“")+strings.Count(text, "”"))%2 == 1
}

// continues reports whether a line is the rest of the one above.
func continues(above, line string, listed bool) bool {
	if inQuotes(above) {
		return true
	}
	if marker.MatchString(line) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(line)
	firstAbove, _ := utf8.DecodeRuneInString(above)
	return above == "" || result.FindString(above) == above || unicode.IsLower(first) && (listed || !unicode.IsLower(firstAbove)) && !keyword.MatchString(line)
}

// items cuts a line such as "1. Open /cart 2. Click Pay" at its numbers.
func items(line Cell) []Step {
	step := Step{Cell: line}
	m := marker.FindStringSubmatch(line.Text)
	if m == nil {
		return []Step{step}
	}
	step.Text = line.Text[len(m[0])-len(m[3]):]
	if step.number, _ = strconv.Atoi(m[1] + m[2]); step.number == 0 { // a bullet has no number
		return []Step{step}
	}
	for _, mark := range []string{".", ")"} {
		before, _, found := strings.Cut(step.Text, fmt.Sprintf(" %d%s ", step.number+1, mark))
		if found && !inQuotes(before) {
			rest := Cell{step.Text[len(before)+1:], line.Line}
			step.Text = strings.TrimRight(before, " /;,")
			return append([]Step{step}, items(rest)...)
		}
	}
	return []Step{step}
}

func isJSON(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(text), "[")
	return ok && strings.HasPrefix(strings.TrimSpace(rest), "{")
}

// fromJSON reads the steps that Xray saves in one cell. Their members are named as columns are.
func fromJSON(cell Cell) (steps []Step) {
	var saved []map[string]any
	if err := json.Unmarshal([]byte(cell.Text), &saved); err != nil {
		return []Step{{Cell: Cell{"the steps in JSON", cell.Line}, Problem: "the steps are JSON that cannot be read: " + err.Error()}}
	}
	for i, members := range saved {
		if fields, ok := members["fields"].(map[string]any); ok {
			members = fields
		}
		cells := map[role][]Cell{}
		for _, name := range slices.Sorted(maps.Keys(members)) {
			value := members[name]
			if rendered, ok := value.(map[string]any); ok {
				value = rendered["raw"]
			}
			if text, ok := value.(string); ok && !isNothing(text) {
				cells[roleOf(name)] = append(cells[roleOf(name)], Cell{text, cell.Line})
			}
		}
		own := withData(interleave(splitAll(cells[stepRole]), splitAll(slices.Concat(cells[resultRole], cells[outcomeRole])), false), cells[dataRole])
		if len(own) == 0 {
			own = []Step{{Cell: Cell{"the steps in JSON", cell.Line}, Problem: fmt.Sprintf("step %d of the JSON has no action and no expected result", i+1)}}
		}
		for _, step := range own {
			step.Line = cell.Line
			steps = append(steps, step)
		}
	}
	return steps
}
