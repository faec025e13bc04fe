package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// Triage writes a bug report on a failed test into dir, the triage folder itself,
// and returns its path. A later report on the same scenario replaces it. The
// screenshot is copied beside it, so that it outlasts the run's own files.
func Triage(dir string, test plan.Test) (path string, err error) {
	if test.Failure == nil {
		return "", fmt.Errorf("cannot write a bug report on %q: it did not fail", test.Name)
	}
	slug := triageSlug(test)
	picture := ""
	// If the screenshot cannot be read, the report is still written, and gives its path instead.
	if data, err := os.ReadFile(test.Failure.Screenshot); err == nil {
		picture = slug + cmp.Or(filepath.Ext(test.Failure.Screenshot), ".png")
		if err := disk.Write(filepath.Join(dir, picture), data, 0o644); err != nil {
			return "", fmt.Errorf("cannot save the screenshot for a bug report: %w", err)
		}
	}
	path = filepath.Join(dir, slug+".md")
	if err := disk.Write(path, []byte(bugReport(test, picture)), 0o644); err != nil {
		return "", fmt.Errorf("cannot write a bug report: %w", err)
	}
	return path, nil
}

var notWord = regexp.MustCompile(`[^\pL\pM\pN]+`)

// triageSlug ends in a digest of the spec's path and the exact name, since two
// scenarios can have the same words.
func triageSlug(test plan.Test) string {
	words := []rune(strings.Trim(notWord.ReplaceAllString(strings.ToLower(test.Name), "-"), "-"))
	// Even at four bytes a character, this keeps within a file name's 255.
	name := strings.TrimRight(string(words[:min(len(words), 50)]), "-")
	digest := sha256.Sum256([]byte(filepath.ToSlash(filepath.Clean(test.Spec)) + "\x00" + test.Name))
	return fmt.Sprintf("%s-%x", cmp.Or(name, "scenario"), digest[:4])
}

func bugReport(test plan.Test, picture string) string {
	f := test.Failure
	var doc markdown
	doc.paragraph("# Bug: " + prose(test.Name))
	doc.block(f.Message)
	doc.item("Cause: " + prose(explainCause(f.Cause)))
	for _, fact := range [][2]string{{"Test", failureLocation(test)}, {"Example", test.Example}, {"App", test.URL}, {"Page", f.URL}} {
		if fact[1] != "" {
			doc.item(fact[0] + ": " + CodeSpan(fact[1]))
		}
	}
	doc.WriteString("\n")
	reproduce(&doc, test)
	doc.section("Expected", cmp.Or(f.Expected, f.Step))
	doc.section("Observed", cmp.Or(f.Observed, f.Message))
	doc.diagnosis(f.Diagnosis)
	doc.section("Request", f.Curl)
	doc.section("Response", f.Response)
	doc.section("Possible rewording", f.Proposal)
	doc.section("Messages on the page", f.Messages...)
	doc.section("Failed requests", f.Requests...)
	doc.section("Console errors", f.Console...)
	doc.section("Nearest elements", f.Candidates...)
	if picture != "" {
		doc.paragraph("## Screenshot")
		doc.paragraph("![The page when the step failed](" + url.PathEscape(picture) + ")")
	} else {
		doc.section("Screenshot", f.Screenshot)
	}
	return strings.TrimSuffix(doc.String(), "\n")
}

// reproduce lists the steps that were performed, up to the one that failed.
func reproduce(doc *markdown, test plan.Test) {
	var steps []string
	for _, step := range test.StartedFrom {
		steps = append(steps, fmt.Sprintf("%d. %s", len(steps)+1, CodeSpan(step)))
	}
	for _, step := range test.Results {
		if step.Status == plan.Skipped {
			continue
		}
		item := fmt.Sprintf("%d. %s", len(steps)+1, CodeSpan(step.Step))
		if !step.Status.Green() {
			steps = append(steps, item+" **fails here**")
			break
		}
		steps = append(steps, item)
	}
	if len(steps) > 0 {
		doc.paragraph("## Steps to reproduce")
		doc.paragraph(strings.Join(steps, "\n"))
	}
	if test.Again != "" {
		doc.paragraph("To run it again: " + CodeSpan(test.Again))
	}
}
