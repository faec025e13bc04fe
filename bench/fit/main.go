// Command fit fits the matcher's weights on labelled sites, and validates the
// fit by leaving each site out in turn.
//
//	go run ./bench/fit [-misses] SITES_DIR
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/darn/darn/internal/match"
)

func main() {
	misses := flag.Bool("misses", false, "list the cases that the fitted weights refuse or get wrong")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: fit [-misses] SITES_DIR")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Arg(0), *misses); err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, dir string, misses bool) error {
	samples, sites, err := load(dir)
	if err != nil {
		return err
	}
	weights := train(samples)
	var fitted, leftOut tally
	for _, s := range samples {
		for _, miss := range fitted.add(&weights, s) {
			if misses {
				fmt.Fprintln(out, miss)
			}
		}
	}
	for site := range sites {
		others := train(slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.site == site }))
		for _, s := range samples {
			if s.site == site {
				leftOut.add(&others, s)
			}
		}
	}
	_, err = fmt.Fprintf(out, "weights, in the order of match.Feature: %v\nall sites:      %v\nsites left out: %v\n", weights, fitted, leftOut)
	return err
}

type tally struct{ cases, top1, healed, wrongPresent, wrongGone, twinGone int }

// add asks both questions of a sample, and describes the answers that fell short.
func (t *tally) add(weights *match.Vector, s sample) (misses []string) {
	miss := func(kind string, q match.Question, v match.Verdict) {
		misses = append(misses, fmt.Sprintf("%s %s: %s -> %s %.2f %q", kind, s.id, q.Target.Describe(), q.Candidates[v.Best].Describe(), v.Confidence, v.Reasons))
	}
	t.cases++
	v := match.HealWith(weights, s.present)
	switch right := slices.Contains(s.right, v.Best); {
	case right && v.Accept:
		t.top1++
		t.healed++
	case right:
		t.top1++
		miss("refused", s.present, v)
	case v.Accept:
		t.wrongPresent++
		miss("wrong_present", s.present, v)
	default:
		miss("not_top1", s.present, v)
	}
	switch v = match.HealWith(weights, s.gone); {
	case !v.Accept:
	case s.letters != "" && letters(s.gone.Candidates[v.Best].Name) == s.letters:
		t.twinGone++
		miss("twin_gone", s.gone, v)
	default:
		t.wrongGone++
		miss("wrong_gone", s.gone, v)
	}
	return misses
}

func (t tally) String() string {
	percent := func(n int) float64 { return 100 * float64(n) / float64(t.cases) }
	return fmt.Sprintf("cases %d, top1 %.1f, healed %.1f, wrong_present %.1f, wrong_gone %.1f, twin_gone %.1f",
		t.cases, percent(t.top1), percent(t.healed), percent(t.wrongPresent), percent(t.wrongGone), percent(t.twinGone))
}
