package proxy

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Rename carries the history in a folder over to the locators that have taken the place of others in a
// suite which is not yet green. The old entries stay, for any place that still has the old locator.
func Rename(storeDir string, renamed map[Locator]Locator) error {
	path := filepath.Join(storeDir, StoreFile)
	if _, err := os.Stat(path); storeDir == "" || err != nil {
		return nil
	}
	// An action, or a search inside an element, ends with the locator of that element.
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
