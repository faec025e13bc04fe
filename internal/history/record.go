package history

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
)

// Key identifies a scenario without spelling its name, which may hold a secret.
func Key(spec, scenario string) string {
	sum := sha256.Sum256([]byte(filepath.ToSlash(filepath.Clean(spec)) + "\x00" + scenario))
	return hex.EncodeToString(sum[:10])
}

// The letters in which a scenario's verdicts are kept, oldest first.
const (
	letterPassed = 'p'
	letterHealed = 'h'
	letterFlaky  = 'r'
	letterFailed = 'F'
	// letterUnjudged is a failure that says nothing of the app or the test, such as a missing browser.
	letterUnjudged = 'E'
)

func letterOf(test plan.Test) rune {
	switch {
	case test.Status == plan.Passed:
		return letterPassed
	case test.Status == plan.Healed:
		return letterHealed
	case test.Status == plan.Flaky:
		return letterFlaky
	case test.Cause == plan.CauseEnvironment || test.Cause == plan.CauseInput:
		return letterUnjudged
	}
	return letterFailed
}

// Record adds a run that ended at a time, with redact applied to all the text that it keeps.
// It returns the trends, whose Runs are this one and the earlier runs of the same specs.
// setAside is where a damaged file was moved to, if there was one.
func (s Store) Record(ctx context.Context, report plan.Report, at time.Time, redact func(string) string) (trends Trends, setAside string, err error) {
	text := func(raw string) string {
		runes := []rune(redact(raw))
		return string(runes[:min(len(runes), longestText)])
	}
	specs, specsKey := specsOf(report.Tests)
	setAside, err = s.change(ctx, func(tx *sql.Tx) error {
		var run int64
		err := tx.QueryRowContext(ctx, "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id", at.UnixMilli(), report.DurationMS,
			report.PassedTests, report.FailedTests, report.HealedTests, report.SkippedTests, report.Interrupted, text(specs), specsKey).Scan(&run)
		if err != nil {
			return err
		}
		if err := addTests(ctx, tx, run, report.Tests, text); err != nil {
			return err
		}
		if err := prune(ctx, tx, run); err != nil {
			return err
		}
		trends, err = readTrends(ctx, tx, ShownRuns, specsKey)
		return err
	})
	return trends, setAside, err
}

// specsOf names a run's specs for people, and returns a key that only runs of exactly those specs share.
func specsOf(tests []plan.Test) (names, key string) {
	var specs []string
	for _, test := range tests {
		specs = append(specs, filepath.ToSlash(filepath.Clean(test.Spec)))
	}
	slices.Sort(specs)
	specs = slices.Compact(specs)
	if names = strings.Join(specs, ", "); len(specs) > 2 {
		names = fmt.Sprintf("%s and %d more", specs[0], len(specs)-1)
	}
	return names, Key("", strings.Join(specs, "\x00"))
}

func addTests(ctx context.Context, tx *sql.Tx, run int64, tests []plan.Test, text func(string) string) error {
	// The new verdict is appended to the old ones, which are dropped if the scenario's edition changed: a test
	// that is edited until it passes is not flaky. An unjudged run keeps the old duration.
	upsert, err := tx.PrepareContext(ctx, `INSERT INTO tests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?9) ON CONFLICT (key) DO UPDATE
		SET spec = ?2, name = ?3, verdicts = substr(iif(edition IN ('', ?9), verdicts, '') || ?4, -?7), ms = iif(?4 = ?8, ms, ?5), run = ?6, edition = ?9`)
	if err != nil {
		return err
	}
	defer func() { _ = upsert.Close() }()
	healed := map[[2]string]bool{}
	for _, test := range tests {
		if test.Status == plan.Skipped {
			continue
		}
		spec := text(filepath.ToSlash(test.Spec))
		if _, err := upsert.ExecContext(ctx, Key(test.Spec, test.Name), spec, text(test.Name), string(letterOf(test)), test.DurationMS, run, keptVerdicts, string(letterUnjudged), test.Edition); err != nil {
			return err
		}
		for _, heal := range test.Heals() {
			if key := [2]string{test.Spec, heal.Element}; !healed[key] {
				healed[key] = true
				if _, err := tx.ExecContext(ctx, "INSERT INTO heals VALUES (NULL, ?, ?, ?, ?)", run, spec, text(heal.Element), text(heal.NewLocator)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// prune keeps the file within its bounds. SQLite reuses the pages that it frees.
func prune(ctx context.Context, tx *sql.Tx, run int64) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM runs WHERE id <= ?1;
		DELETE FROM tests WHERE run <= ?1 OR key IN (SELECT key FROM tests ORDER BY run DESC LIMIT -1 OFFSET ?2);
		DELETE FROM heals WHERE run <= ?1 OR id <= (SELECT max(id) FROM heals) - ?3`, run-KeptRuns, keptTests, keptHeals)
	return err
}
