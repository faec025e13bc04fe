//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

const (
	shell    = "chromium-headless-shell"
	chromium = "chromium"
	// suiteSize is the number of scenarios, each of 12 steps.
	suiteSize = 20
)

func suiteOnShell(ctx context.Context, b *bench) error {
	return b.compare(ctx, "The suite on the headless shell", b.replaying(shell, suiteSize), b.playwright(shell, suiteSize))
}

func shortScenarios(ctx context.Context, b *bench) error {
	b = b.withShortStories()
	return b.compare(ctx, "Short scenarios on client-rendered apps", b.replaying(shell, suiteSize), b.playwright(shell, suiteSize))
}

// workers runs the suite on one, one and a half, two and three workers for each core.
func workers(ctx context.Context, b *bench) error {
	dir, err := b.project(suiteSize)
	var contenders []contender
	for _, halves := range []int{2, 3, 4, 6} {
		n := runtime.NumCPU() * halves / 2
		contenders = append(contenders, contender{fmt.Sprint(n, " workers"), func(ctx context.Context) (*exec.Cmd, error) { return b.darnOn(ctx, dir, shell, n), err }})
	}
	return b.compare(ctx, "The suite on more workers", contenders...)
}

func suiteOnChromium(ctx context.Context, b *bench) error {
	return b.compare(ctx, "The suite on full Chromium", b.replaying(chromium, suiteSize), b.playwright(chromium, suiteSize), b.selenium(chromium, suiteSize))
}

func coldTest(ctx context.Context, b *bench) error {
	return b.compare(ctx, "One cold test", b.replaying(shell, 1), b.playwright(shell, 1))
}

func grounding(ctx context.Context, b *bench) error {
	return b.compare(ctx, "Grounding the suite", b.grounding(shell, suiteSize), b.replaying(shell, suiteSize))
}

func (b *bench) runOnce(ctx context.Context, c contender) (usage, error) {
	cmd, err := c.command(ctx)
	if err != nil {
		return usage{}, err
	}
	return b.measure(cmd)
}

// compare runs the contenders in turn, and prints their medians and the first one's median ratio to each.
// Round 0 fills caches and records plans, and does not count.
func (b *bench) compare(ctx context.Context, title string, contenders ...contender) error {
	runs := make([][]usage, len(contenders))
	for round := range b.rounds + 1 {
		for turn := range contenders {
			i := (turn + round) % len(contenders)
			used, err := b.runOnce(ctx, contenders[i])
			if err != nil {
				return err
			}
			if round > 0 {
				runs[i] = append(runs[i], used)
			}
		}
	}
	fmt.Printf("\n%-44s %9s %9s %9s %9s %11s\n", title, "wall s", "CPU s", "tree MB", "own MB", "private MB")
	for i, c := range contenders {
		m := median(runs[i])
		fmt.Printf("  %-42s %9.2f %9.2f %9.0f %9.1f %11.1f\n", c.name, m.wall, m.cpu, m.memory, m.own, m.private)
	}
	for i, c := range contenders[1:] {
		var ratios []usage
		var walls []float64
		for round, theirs := range runs[i+1] {
			ours := runs[0][round]
			ratios = append(ratios, usage{wall: ours.wall / theirs.wall, cpu: ours.cpu / theirs.cpu, memory: ours.memory / theirs.memory})
			walls = append(walls, ours.wall/theirs.wall)
		}
		m := median(ratios)
		fmt.Printf("  %-42s %9.2f %9.2f %9.2f   (wall from %.2f to %.2f)\n", contenders[0].name+" ÷ "+c.name, m.wall, m.cpu, m.memory, slices.Min(walls), slices.Max(walls))
	}
	return nil
}

func median(runs []usage) usage {
	of := func(field func(usage) float64) float64 {
		var values []float64
		for _, run := range runs {
			values = append(values, field(run))
		}
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return usage{
		wall: of(func(u usage) float64 { return u.wall }), cpu: of(func(u usage) float64 { return u.cpu }),
		memory: of(func(u usage) float64 { return u.memory }), own: of(func(u usage) float64 { return u.own }),
		private: of(func(u usage) float64 { return u.private }),
	}
}

// recorded returns a project of n scenarios with their plans. An app's specs are
// alike, so one grounding serves for all.
func (b *bench) recorded(ctx context.Context, n int) (string, error) {
	small, err := b.project(scenariosPerSpec * len(b.apps))
	if err != nil {
		return "", err
	}
	if _, err := b.measure(b.darnRun(ctx, small, shell)); err != nil {
		return "", err
	}
	dir, err := b.project(n)
	if err != nil {
		return "", err
	}
	for _, app := range b.apps {
		plan, err := os.ReadFile(filepath.Join(small, "specs", app.App+"-000.json"))
		specs, _ := filepath.Glob(filepath.Join(dir, "specs", app.App+"-*.md"))
		for _, spec := range specs {
			if err == nil {
				err = os.WriteFile(spec[:len(spec)-len("md")]+"json", plan, 0o644)
			}
		}
		if err != nil {
			return "", err
		}
	}
	return dir, nil
}

func scale(ctx context.Context, b *bench) error {
	fmt.Printf("\n%-44s %9s %9s %9s\n", "A larger suite", "wall s", "ms each", "own MB")
	for _, n := range []int{100, 1000, 100} {
		dir, err := b.recorded(ctx, n)
		if err != nil {
			return err
		}
		used, err := b.measure(b.darnRun(ctx, dir, shell))
		if err != nil {
			return err
		}
		fmt.Printf("  %-42s %9.1f %9.0f %9.1f\n", fmt.Sprint(n, " scenarios"), used.wall, used.wall*1000/float64(n), used.own)
	}
	return nil
}

// underLoad runs a large suite while a busy loop occupies every core, and counts the scenarios of each status.
func underLoad(ctx context.Context, b *bench) error {
	const n = 1000
	dir, err := b.recorded(ctx, n)
	if err != nil {
		return err
	}
	for range runtime.NumCPU() {
		if err := b.startAside(exec.CommandContext(ctx, "sh", "-c", "while :; do :; done")); err != nil {
			return err
		}
	}
	used, failed := b.measure(b.darnRun(ctx, dir, shell))
	text, err := os.ReadFile(filepath.Join(dir, "reports", "test_report.json"))
	if err != nil {
		return err
	}
	var report struct{ Tests []struct{ Status string } }
	if err := json.Unmarshal(text, &report); err != nil {
		return err
	}
	statuses := map[string]int{}
	for _, test := range report.Tests {
		statuses[test.Status]++
	}
	fmt.Printf("\n%d scenarios under CPU load, in %.0f s: %v\n", n, used.wall, statuses)
	return failed
}
