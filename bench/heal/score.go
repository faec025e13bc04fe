package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"text/tabwriter"
)

type tally struct{ trials, right, healed, wrong, refused int }

// score prints each trial that went amiss, and then the counts for each kind of change.
func score(trials []*trial, kindOf func(*trial) string, deletions []string) {
	tallies := map[string]*tally{}
	var healMS []int64
	for _, t := range trials {
		group := "ALL harmless"
		deleted := slices.Contains(deletions, kindOf(t))
		if deleted {
			group = "ALL deletions"
		}
		for _, key := range []string{kindOf(t), group} {
			if tallies[key] == nil {
				tallies[key] = &tally{}
			}
			tallies[key].add(t)
		}
		if len(t.result.Heals) > 0 {
			healMS = append(healMS, t.result.DurationMS)
		}
		if t.said == "wrong" || t.said == "" && !deleted {
			fmt.Fprintf(os.Stderr, "%s %s: %s: %s\n", t.file, t.query.Encode(), t.action.Element.Fingerprint.Describe(), account(t))
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "change\ttrials\tright\tof those, healed\twrong\trefused")
	for _, key := range slices.Sorted(maps.Keys(tallies)) {
		n := tallies[key]
		percent := func(part int) string { return fmt.Sprintf("%d (%.1f%%)", part, 100*float64(part)/float64(n.trials)) }
		fmt.Fprintf(table, "%s\t%d\t%s\t%d\t%s\t%d\n", key, n.trials, percent(n.right), n.healed, percent(n.wrong), n.refused)
	}
	_ = table.Flush()
	if slices.Sort(healMS); len(healMS) > 0 {
		fmt.Printf("a healed step: median %d ms, 95th percentile %d ms\n", healMS[len(healMS)/2], healMS[len(healMS)*95/100])
	}
}

func (n *tally) add(t *trial) {
	n.trials++
	switch t.said {
	case "right":
		if n.right++; len(t.result.Heals) > 0 {
			n.healed++
		}
	case "wrong":
		n.wrong++
	default:
		n.refused++
	}
}

func account(t *trial) string {
	if t.said == "wrong" {
		heals := t.result.Heals
		if len(heals) == 0 {
			return "WRONG by " + t.action.Element.Locators[0].String()
		}
		return fmt.Sprint("WRONG: ", heals[0].Repair.Fingerprint.Describe(), heals[0].Reasons)
	}
	if failure := t.failure; failure != nil {
		return fmt.Sprint(failure.Message, failure.Candidates[:min(len(failure.Candidates), 1)])
	}
	return "no input arrived"
}
