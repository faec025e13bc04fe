package plan

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/disk"
)

// largestForeign is the size of the largest JSON file that is taken for another tool's plan.
const largestForeign = 4 << 20

var foreignKey = regexp.MustCompile(`"(?:test_scenarios|page_objects_needed|feature_name|test_name)"\s*:`)

// IsForeign reports whether a JSON text is another tool's test plan. A text that is not valid JSON counts if it has
// such a plan's keys, so that a damaged plan is reported and not skipped.
func IsForeign(text string) bool {
	var keys map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &keys) != nil {
		return foreignKey.MatchString(text)
	}
	has := func(key string) bool { return keys[key] != nil }
	return !has("format") && (has("test_scenarios") || has("scenarios") && (has("mode") || has("feature_name")) || has("steps") && has("test_name"))
}

// IsForeignFile is IsForeign for a file, which need not exist.
func IsForeignFile(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, err := disk.ReadText(path, largestForeign)
	return err == nil && IsForeign(text.String())
}

// foreignMarkdown reports whether a Markdown file is another tool's plan. If so, stem.json may belong to that tool,
// and darn must keep its own plan under another name.
func foreignMarkdown(stem, ext string) bool {
	_, err := os.Stat(stem + ext + ".plan.json")
	return err == nil || strings.HasSuffix(stem, ".plan") || IsForeignFile(stem+".json")
}
