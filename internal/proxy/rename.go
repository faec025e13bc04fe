package proxy

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Rename copies the history of patched locators to their replacements. It is for a suite that is not yet green, and
// so cannot record them itself. The old entries stay, for any place that still has the old locator.
func Rename(storeDir string, renamed map[Locator]Locator) error {
	path := filepath.Join(storeDir, StoreFile)
	if _, err := os.Stat(path); storeDir == "" || err != nil {
		return nil
	}
	// The name of an action, such as "click id=save", and a spot's Within both end with a locator.
	mention := func(text string) string {
		for old, now := range renamed {
			if before, ok := strings.CutSuffix(text, old.String()); ok && (before == "" || strings.HasSuffix(before, " ")) {
				return before + now.String()
			}
		}
		return text
	}
	both := func(actions []string) []string {
		for _, action := range actions {
			actions = union(actions, mention(action))
		}
		return actions
	}
	return updateStore(path, func(records map[spot]*record) {
		for _, r := range slices.Collect(maps.Values(records)) {
			r.Found, r.Absent = both(r.Found), both(r.Absent)
			for action, count := range maps.Clone(r.Misses) {
				r.Misses[mention(action)] = count
			}
			moved := *r
			if moved.Within = mention(r.Within); renamed[r.Locator] != (Locator{}) {
				moved.Locator = renamed[r.Locator]
			}
			if records[moved.spot] == nil {
				records[moved.spot] = &moved
			}
		}
	})
}
