package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// Draft is a scenario to be written to a new spec.
type Draft struct {
	Name           string
	Tags           []string
	Steps, Cleanup []string
}

// Render writes a new spec. The URL may be empty. Parse reads each step back as
// it was given, except that a line break in one becomes a space.
func Render(title, url string, scenarios []Draft) []byte {
	var out strings.Builder
	title = cmp.Or(tidyName(title), "Test")
	writeHeading(&out, "#", "Feature", title)
	if url != "" {
		fmt.Fprintf(&out, "\nURL: %s\n", oneLine(url))
	}
	taken := map[string]bool{}
	for _, scenario := range scenarios {
		wanted := cmp.Or(tidyName(scenario.Name), title)
		name := wanted
		for n := 2; taken[nameKey(name)]; n++ {
			name = fmt.Sprintf("%s %d", wanted, n)
		}
		taken[nameKey(name)] = true
		out.WriteString("\n")
		writeHeading(&out, "##", "Scenario", name)
		if len(scenario.Tags) > 0 {
			fmt.Fprintf(&out, "\nTags: %s\n", oneLine(strings.Join(scenario.Tags, ", ")))
		}
		writeSteps(&out, scenario.Steps)
		if len(scenario.Cleanup) > 0 {
			out.WriteString("\n### Cleanup\n")
			writeSteps(&out, scenario.Cleanup)
		}
	}
	return []byte(out.String())
}

func writeHeading(out *strings.Builder, hashes, kind, name string) {
	if headingLabel(name).name != "" {
		name = kind + ": " + name // a scenario may be called "Setup"
	}
	if closingHash.MatchString(name) {
		name += " " + hashes
	}
	fmt.Fprintf(out, "%s %s\n", hashes, oneLine(name))
}

func writeSteps(out *strings.Builder, steps []string) {
	out.WriteString("\n")
	for i, step := range steps {
		fmt.Fprintf(out, "%d. %s\n", i+1, oneLine(step))
	}
}

var lineBreak = regexp.MustCompile(`[ \t]*[\r\n]\s*`)

// oneLine joins text into one line, and protects any part of it that would be read as an HTML comment.
func oneLine(text string) string {
	text = trim(lineBreak.ReplaceAllString(text, " "))
	probe := line{number: 1, text: "1. " + text}
	if probe.dropComments(0); text != "" && probe.text != "1. "+text {
		return text + emptyComment
	}
	return text
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

// Slug makes a file name from a title or an instruction: lower-case letters and
// digits, a hyphen for each run of anything else, and at most 60 characters.
func Slug(text string) string {
	slug := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(text), "-"), "-")
	return cmp.Or(strings.TrimRight(slug[:min(len(slug), 60)], "-"), "test-plan")
}
