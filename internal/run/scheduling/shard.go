package scheduling

import (
	"cmp"
	"path/filepath"
	"slices"
)

// Shard is one machine's part of a suite: number Index, from 1, of Count. The zero
// value is the whole suite.
type Shard struct{ Index, Count int }

// keep drops the jobs of other shards. The split depends on the specs alone, so
// machines that differ in workers or folders still agree on it.
func (s Shard) keep(jobs []*job, queues [][]*job) ([]*job, [][]*job) {
	if s.Count <= 1 {
		return jobs, queues
	}
	groups := inseparable(jobs)
	// The largest go first, each to the shard that has least so far.
	slices.SortStableFunc(groups, func(a, b []*job) int {
		return cmp.Or(len(b)-len(a), cmp.Compare(filepath.ToSlash(a[0].Spec.Path), filepath.ToSlash(b[0].Spec.Path)))
	})
	loads, ours := make([]int, s.Count), map[*job]bool{}
	for _, group := range groups {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += len(group)
		for _, j := range group {
			ours[j] = lightest == s.Index-1
		}
	}
	return slices.DeleteFunc(jobs, func(j *job) bool { return !ours[j] }),
		slices.DeleteFunc(queues, func(queue []*job) bool { return len(queue) == 0 || !ours[queue[0]] })
}

// inseparable groups the scenarios that must share a shard. A spec is one group, unless it is marked parallel: then
// only the scenarios that start from one another stay together.
func inseparable(jobs []*job) (groups [][]*job) {
	groupOf := map[*job]int{}
	for i, j := range jobs {
		switch {
		case j.parent != nil:
			groupOf[j] = groupOf[j.parent]
		case i > 0 && jobs[i-1].Spec == j.Spec && !j.Spec.Settings.Parallel:
			groupOf[j] = groupOf[jobs[i-1]]
		default:
			groupOf[j], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[j]] = append(groups[groupOf[j]], j)
	}
	return groups
}
