package history

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"
)

// ShownRuns is how many runs the trends cover unless more are asked for.
const ShownRuns = 30

// listed bounds the lists of flaky scenarios and healed elements.
const listed = 20

// leastFlips is how often a verdict must change for its scenario to be flaky. Breaking once and being fixed is
// only two changes.
const leastFlips = 3

// Trends are what the past runs show.
type Trends struct {
	// Runs are oldest first.
	Runs []Run `json:"runs"`
	// Flaky and Healed are worst first.
	Flaky  []Flaky  `json:"flaky"`
	Healed []Healed `json:"healed"`
}

// Run is one past run.
type Run struct {
	At          time.Time `json:"at"`
	DurationMS  int64     `json:"duration_ms"`
	Passed      int       `json:"passed_tests"`
	Failed      int       `json:"failed_tests"`
	Healed      int       `json:"healed_tests"`
	Skipped     int       `json:"skipped_tests"`
	Interrupted bool      `json:"interrupted,omitempty"`
	// Specs names the specs that ran, such as "specs/cart.md and 3 more". A run that an older darn recorded has none.
	Specs string `json:"specs,omitempty"`
	// PassRate is the percentage that passed of those that ran, rounded down.
	PassRate int `json:"pass_rate"`
}

// Flaky is a scenario that passed on a retry, or whose verdict keeps changing.
type Flaky struct {
	Spec string `json:"spec"`
	Name string `json:"name"`
	// Runs is how many of its latest runs the other counts are from.
	Runs    int `json:"runs"`
	Failed  int `json:"failed"`
	Retried int `json:"retried"`
	Flips   int `json:"flips"`
}

// Healed is an element that needed healing.
type Healed struct {
	Spec    string `json:"spec"`
	Element string `json:"element"`
	Runs    int    `json:"runs"`
	// Locator is the one that it was last found by.
	Locator string `json:"locator"`
}

// Last is how a scenario went when it last ran.
type Last struct {
	Failed   bool
	Duration time.Duration
}

// Trends reads the latest runs, the flaky scenarios and the elements healed most often.
func (s Store) Trends(ctx context.Context, runs int) (Trends, error) {
	trends := Trends{[]Run{}, []Flaky{}, []Healed{}}
	err := s.transact(ctx, false, func(tx *sql.Tx) (err error) {
		trends, err = readTrends(ctx, tx, runs, "")
		return err
	})
	return trends, err
}

// Latest returns each scenario's last outcome, by Key.
func (s Store) Latest(ctx context.Context) (map[string]Last, error) {
	all := map[string]Last{}
	err := s.transact(ctx, false, func(tx *sql.Tx) error {
		var key, letter string
		var ms int64
		return each(ctx, tx, "SELECT key, substr(verdicts, -1), ms FROM tests", nil, []any{&key, &letter, &ms}, func() {
			all[key] = Last{letter == string(letterFailed) || letter == string(letterUnjudged), time.Duration(ms) * time.Millisecond}
		})
	})
	return all, err
}

// each scans every row of a query into columns, and calls row after each.
func each(ctx context.Context, tx *sql.Tx, query string, arguments, columns []any, row func()) error {
	rows, err := tx.QueryContext(ctx, query, arguments...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return errors.Join(ErrDamaged, err)
		}
		row()
	}
	return rows.Err()
}

// readRuns returns the latest runs, oldest first. With a specsKey, it returns only the runs that have it.
func readRuns(ctx context.Context, tx *sql.Tx, limit int, specsKey string) ([]Run, error) {
	// Only a writer upgrades the file, so a reader may find a format without these columns.
	var hasSpecs bool
	if err := tx.QueryRowContext(ctx, "SELECT count(*) FROM pragma_table_info('runs') WHERE name = 'specs'").Scan(&hasSpecs); err != nil {
		return nil, err
	}
	table := "runs"
	if !hasSpecs {
		table = "(SELECT *, '' AS specs, '' AS specs_key FROM runs)"
	}
	runs := []Run{}
	var run Run
	var at int64
	err := each(ctx, tx, "SELECT at, ms, passed, failed, healed, skipped, interrupted, specs FROM "+table+" WHERE ?1 IN ('', specs_key) ORDER BY id DESC LIMIT ?2",
		[]any{specsKey, limit}, []any{&at, &run.DurationMS, &run.Passed, &run.Failed, &run.Healed, &run.Skipped, &run.Interrupted, &run.Specs}, func() {
			run.At, run.PassRate = time.UnixMilli(at), 100*run.Passed/max(run.Passed+run.Failed, 1)
			runs = append(runs, run)
		})
	slices.Reverse(runs)
	return runs, err
}

func readTrends(ctx context.Context, tx *sql.Tx, limit int, specsKey string) (Trends, error) {
	runs, err := readRuns(ctx, tx, limit, specsKey)
	trends := Trends{runs, []Flaky{}, []Healed{}}
	if err != nil {
		return trends, err
	}

	var spec, name, verdicts string
	err = each(ctx, tx, "SELECT spec, name, verdicts FROM tests WHERE instr(verdicts, ?) OR instr(verdicts, ?) ORDER BY spec, name",
		[]any{string(letterFailed), string(letterFlaky)}, []any{&spec, &name, &verdicts}, func() {
			if test := tally(spec, name, verdicts); test.Retried > 0 || test.Flips >= leastFlips {
				trends.Flaky = append(trends.Flaky, test)
			}
		})
	if err != nil {
		return trends, err
	}
	slices.SortStableFunc(trends.Flaky, func(a, b Flaky) int { return cmp.Compare(b.Flips+b.Retried, a.Flips+a.Retried) })
	trends.Flaky = trends.Flaky[:min(len(trends.Flaky), listed)]

	// Beside max(), SQLite takes the other columns from the row that has it.
	var healed Healed
	var id int64
	err = each(ctx, tx, "SELECT spec, element, count(*), locator, max(id) FROM heals GROUP BY spec, element ORDER BY 3 DESC, 5 DESC LIMIT ?", []any{listed},
		[]any{&healed.Spec, &healed.Element, &healed.Runs, &healed.Locator, &id}, func() { trends.Healed = append(trends.Healed, healed) })
	return trends, err
}

func tally(spec, name, verdicts string) Flaky {
	test := Flaky{Spec: spec, Name: name}
	wasFailed := false
	for _, letter := range verdicts {
		if letter == letterUnjudged {
			continue
		}
		failed := letter == letterFailed
		if test.Runs > 0 && failed != wasFailed {
			test.Flips++
		}
		if failed {
			test.Failed++
		} else if letter == letterFlaky {
			test.Retried++
		}
		test.Runs, wasFailed = test.Runs+1, failed
	}
	return test
}
