package ci

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

// Merge joins results, each a test_report.json or the output of --json. A scenario that is
// in several counts once, with its worst outcome. The whole fails if any part did or a
// shard is missing. Pictures are looked for beside each file, and then in reportDir.
func Merge(files []string, reportDir string) (Run, error) {
	var whole Run
	var tests []plan.Test
	index, shards := map[[2]string]int{}, shardSet{}
	repeated, failed := 0, false
	for _, file := range files {
		part, err := read(file, reportDir)
		if err != nil {
			return Run{}, err
		}
		adds := len(part.Tests) == 0
		for _, test := range part.Tests {
			key := [2]string{test.Spec, test.Name}
			at, seen := index[key]
			if !seen {
				index[key], tests, adds = len(tests), append(tests, test), true
			} else if repeated++; severity[test.Status] > severity[tests[at].Status] {
				tests[at] = test
			}
		}
		if adds {
			whole.ModelCalls, whole.Tokens = whole.ModelCalls+part.ModelCalls, whole.Tokens+part.Tokens
		}
		shards[part.Shard] = true
		if part.OverallStatus != "PASS" && part.FailedTests == 0 {
			failed, whole.Notes = true, append(whole.Notes, strings.TrimSpace("The run in "+file+" failed, although none of its scenarios did. "+strings.Join(part.Notes, " ")))
		}
		// Shards run side by side, so the whole took as long as the slowest.
		whole.DurationMS, whole.URL, whole.Model = max(whole.DurationMS, part.DurationMS), cmp.Or(whole.URL, part.URL), cmp.Or(whole.Model, part.Model)
	}
	if gaps := shards.gaps(); len(gaps) > 0 {
		failed, whole.Notes = true, append(whole.Notes, gaps...)
	}
	if repeated > 0 {
		whole.Notes = append(whole.Notes, fmt.Sprintf("Left out %s: a scenario counts once, with its worst outcome.", report.Count(repeated, "repeated result")))
	}
	slices.SortStableFunc(tests, func(a, b plan.Test) int { return cmp.Or(cmp.Compare(a.Spec, b.Spec), cmp.Compare(a.Line, b.Line)) })
	counted := plan.NewReport(tests)
	counted.DurationMS, counted.URL, counted.ModelCalls, counted.ModelUse = whole.DurationMS, whole.URL, whole.ModelCalls, whole.ModelUse
	if whole.Report = counted; failed {
		whole.OverallStatus = "FAIL"
	}
	return whole, nil
}

var severity = map[plan.Status]int{plan.Skipped: 1, plan.Passed: 2, plan.Healed: 3, plan.Flaky: 4, plan.Blocked: 5, plan.Failed: 6}

func read(file, reportDir string) (Run, error) {
	refuse := func(format string, args ...any) (Run, error) {
		return Run{}, &plan.InputError{File: file, Message: fmt.Sprintf(format, args...), Hint: "Give each shard's reports/test_report.json, or the output of darn run --json."}
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return refuse("cannot read it: %v", err)
	}
	var stored struct {
		Format int
		Run
		Error struct{ Message string }
	}
	// The format is checked first, since a newer file may not unmarshal.
	switch err := json.Unmarshal(data, &stored); {
	case stored.Format > Format:
		return refuse("it has format %d, and this darn knows only %d", stored.Format, Format)
	case err != nil:
		return refuse("it is not a darn result: %v", err)
	case stored.Agent != "darn" || stored.Tests == nil || stored.OverallStatus == "":
		return refuse("it is not a darn result")
	}
	part := stored.Run
	if stored.Error.Message != "" {
		part.Notes = append(part.Notes, stored.Error.Message)
	}
	folders := []string{filepath.Dir(file), filepath.Join(filepath.Dir(file), "reports"), reportDir}
	part.FailedTests = plan.NewReport(part.Tests).FailedTests
	for i := range part.Tests {
		test := &part.Tests[i]
		if severity[test.Status] == 0 {
			return refuse("the scenario %q has the unknown status %q", test.Name, test.Status)
		}
		test.Spec = path.Clean(strings.ReplaceAll(test.Spec, `\`, "/"))
		findPicture(&test.Trace, "trace", folders)
		if test.Failure != nil {
			findPicture(&test.Failure.Screenshot, "screenshots", folders)
		}
		for i := range test.Results {
			findPicture(&test.Results[i].Screenshot, "screenshots", folders)
			findPicture(&test.Results[i].Trace, "trace", folders)
			findCompared(test.Results[i].Pictures, folders)
		}
	}
	return part, nil
}

func findCompared(pictures []plan.Picture, folders []string) {
	for i := range pictures {
		for _, view := range []*string{&pictures[i].Before, &pictures[i].After, &pictures[i].Difference} {
			findPicture(view, "pictures", folders)
		}
	}
}

// findPicture points a picture's or trace's path at the first folder that has it. Only the file's name is kept, so
// that a crafted result cannot pull any other file into the report.
func findPicture(picture *string, kind string, folders []string) {
	if *picture == "" {
		return
	}
	name := path.Base(strings.ReplaceAll(*picture, `\`, "/"))
	for _, folder := range folders {
		*picture = filepath.Join(folder, kind, name)
		if _, err := os.Stat(*picture); err == nil {
			return
		}
	}
}

// shardSet holds the index and the count of each shard whose results are there.
type shardSet map[[2]int]bool

// gaps tells of the shards that are missing, for each way in which the suite was split.
func (s shardSet) gaps() (notes []string) {
	present := map[int]int{}
	for shard := range s {
		present[shard[1]]++
	}
	for _, count := range slices.Sorted(maps.Keys(present)) {
		if missing := count - present[count]; missing > 0 {
			first := 1
			for s[[2]int{first, count}] {
				first++
			}
			notes = append(notes, fmt.Sprintf("The results of %s are missing, such as %d/%d.", report.Count(missing, "shard"), first, count))
		}
	}
	return notes
}
