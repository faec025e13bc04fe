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

// IsForeign reports whether a JSON text is, or before some damage was, another tool's test plan.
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

// foreignMarkdown reports whether the Markdown file with this stem is another tool's, which leaves stem.json to that tool.
func foreignMarkdown(stem, ext string) bool {
	_, err := os.Stat(stem + ext + ".plan.json")
	return err == nil || strings.HasSuffix(stem, ".plan") || IsForeignFile(stem+".json")
}
