package english

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxInstruction bounds a whole instruction, in bytes.
const maxInstruction = 100_000

var listMarker = regexp.MustCompile(`^(?:(?i:step) ?\d+[.:)]?|\(?\d+[.)]|[-*+•‣◦–—])(?:[\s\pZ]+(?:\[[ xX]\] +)?|$)`)

// Split cuts an instruction into steps that Parse reads, in the user's own words.
// The instruction is a run-on sentence, several sentences, or a list. Its error is an *Error.
func Split(instruction string) ([]string, error) {
	if len(instruction) > maxInstruction {
		return nil, &Error{Clause: excerpt(instruction), Reason: fmt.Sprintf("an instruction may be at most %d bytes long", maxInstruction)}
	}
	entries, listed := listEntries(instruction)
	if len(entries) == 0 {
		return nil, &Error{Reason: "the instruction is empty"}
	}
	var steps []string
	for _, entry := range entries {
		clauses, err := readClauses(entry, mode{wholeTest: !listed})
		if err != nil {
			return nil, withClosest(err)
		}
		if listed {
			steps = append(steps, entry)
		} else {
			steps = append(steps, stepLines(entry, clauses)...)
		}
	}
	for _, step := range steps {
		if _, err := Parse(step); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

// listEntries returns the items of a list, or else the lines, with wrapped ones rejoined.
func listEntries(instruction string) (entries []string, listed bool) {
	for line := range strings.Lines(strings.ReplaceAll(instruction, "\r", "\n")) {
		text := strings.TrimFunc(line, isSpace)
		marker := listMarker.FindString(text)
		switch last := len(entries) - 1; {
		case text == marker:
		case marker != "":
			entries, listed = append(entries, inlineItems(text)...), true
		case last >= 0 && continues(entries[last], text, listed):
			entries[last] += " " + text
		default:
			entries = append(entries, text)
		}
	}
	return entries, listed
}

// continues reports whether a line with no marker is the rest of the one before.
func continues(before, line string, listed bool) bool {
	if r, _ := utf8.DecodeRuneInString(line); unicode.IsUpper(r) && !listed {
		return false
	}
	if _, err := parse(line); err != nil {
		ts, _ := lex(line)
		_, n := relationAt(ts, 0)
		if n > 0 || oneOf(ts.at(0), "into", "with", "to", "and", "then", "as") || ts.has(0, "finite") || nounAtEnd(ts[:min(len(ts), 1)]) > 0 {
			return true
		}
	}
	_, err := parse(before)
	return err != nil
}

// inlineItems cuts "1. Open / 2. Click Save" at its numbers, which must count up.
func inlineItems(line string) []string {
	marker := listMarker.FindString(line)
	text := line[len(marker):]
	n, err := strconv.Atoi(strings.Trim(marker, "(.) "))
	ts, lexErr := lex(text)
	if err != nil || lexErr != nil {
		return []string{text}
	}
	var all []string
	start := 0
	for i, t := range ts {
		next := strconv.Itoa(n + 1)
		width := 0
		switch {
		case t.word == next && ts.at(i+1) == ".":
			width = 2
		case t.word == next+")" || t.word == "("+next+")":
			width = 1
		}
		if width > 0 && i > 0 && i+width < len(ts) && t.start > start {
			item := strings.TrimRight(text[start:t.start], " ,;")
			if _, err := parse(item); err == nil {
				all = append(all, item)
				start, n = ts[i+width].start, n+1
			}
		}
	}
	return append(all, text[start:])
}

// stepLines gives each clause a line of its own, except that a dependent clause stays with the one before.
func stepLines(line string, clauses []clause) []string {
	var lines []string
	start := 0
	for i, c := range clauses {
		if i == 0 || !c.dependent {
			start = c.start
			lines = append(lines, "")
		}
		lines[len(lines)-1] = line[start:c.tokens.end()]
	}
	for i, text := range lines {
		// A capital must not change what is looked for: "bob is shown".
		before, _ := parse(text)
		if after, _ := parse(capitalise(text)); reflect.DeepEqual(before, after) {
			lines[i] = capitalise(text)
		}
	}
	return lines
}

func capitalise(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(r) {
		return text
	}
	return string(unicode.ToUpper(r)) + text[size:]
}
