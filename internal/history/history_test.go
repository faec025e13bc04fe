package history

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/darn/darn/internal/plan"
)

func newStore(t testing.TB) Store { return Store{filepath.Join(t.TempDir(), "a b?#%", File)} }

func hide(text string) string { return strings.ReplaceAll(text, "hunter2", "•••") }

func scenario(name string, letter byte) plan.Test {
	test := plan.Test{Spec: "specs/a.md", Name: name, DurationMS: 40}
	test.Status = map[byte]plan.Status{'p': plan.Passed, 'r': plan.Flaky, 'F': plan.Failed, 'E': plan.Failed, 's': plan.Skipped}[letter]
	if letter == 'E' {
		test.Cause, test.DurationMS = plan.CauseEnvironment, 1
	}
	return test
}

func record(t testing.TB, store Store, tests ...plan.Test) Trends {
	t.Helper()
	trends, setAside, err := store.Record(t.Context(), plan.NewReport(tests), time.Now(), hide)
	if err != nil || setAside != "" {
		t.Errorf("set aside %q, error %v", setAside, err)
	}
	return trends
}

func TestFlakyIsNotBrokenOnceOrUnreachable(t *testing.T) {
	store := newStore(t)
	var trends Trends
	for run := range 4 {
		var tests []plan.Test
		for _, verdicts := range []string{"pFpF", "pFFp", "pEpE", "prpp", "ppFs"} {
			tests = append(tests, scenario(verdicts, verdicts[run]))
		}
		trends = record(t, store, tests...)
	}
	want := []Flaky{{"specs/a.md", "pFpF", 4, 2, 0, 3}, {"specs/a.md", "prpp", 4, 0, 1, 0}}
	if !slices.Equal(trends.Flaky, want) || trends.Runs[0].PassRate != 100 || trends.Runs[3].PassRate != 50 {
		t.Errorf("got %+v", trends)
	}
	latest, err := store.Latest(t.Context())
	for name, failed := range map[string]bool{"pFpF": true, "pFFp": false, "pEpE": true, "ppFs": true} {
		if got := latest[Key("./specs/a.md", name)]; got != (Last{failed, 40 * time.Millisecond}) || err != nil {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestHealsCountOnceARunAndHoldNoSecret(t *testing.T) {
	store := newStore(t)
	var trends Trends
	for _, locator := range []string{"css=#old", "css=#hunter2"} {
		test := scenario("Signs in with hunter2", 'p')
		test.Results = []plan.StepResult{{Heals: []plan.Heal{{Element: "home.save", NewLocator: locator}}}}
		trends = record(t, store, test, test)
	}
	if want := []Healed{{"specs/a.md", "home.save", 2, "css=#•••"}}; !slices.Equal(trends.Healed, want) {
		t.Errorf("got %+v", trends.Healed)
	}
	if data, err := os.ReadFile(store.Path); err != nil || bytes.Contains(data, []byte("hunter2")) {
		t.Errorf("the file holds the secret, or cannot be read: %v", err)
	}
}

func TestRunsAtOnceAreAllKeptUpToTheBound(t *testing.T) {
	store := newStore(t)
	record(t, store, scenario("deleted since", 'F'))
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for range KeptRuns / 4 {
				record(t, store, scenario("a", 'r'))
				if _, err := store.Latest(t.Context()); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	trends, err := store.Trends(t.Context(), 2*KeptRuns)
	latest, _ := store.Latest(t.Context())
	if err != nil || len(trends.Runs) != KeptRuns || trends.Runs[0].Failed != 0 || trends.Flaky[0].Runs != keptVerdicts || len(latest) != 1 {
		t.Errorf("%d runs, %+v, %d scenarios, %v", len(trends.Runs), trends.Flaky, len(latest), err)
	}
}

func TestADamagedFileIsSetAside(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"not a database": func([]byte) []byte { return bytes.Repeat([]byte("junk"), 500) },
		"cut short":      func(data []byte) []byte { return data[:5000] },
	} {
		store := newStore(t)
		record(t, store, scenario("a", 'p'))
		data, _ := os.ReadFile(store.Path)
		if err := os.WriteFile(store.Path, damage(data), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := store.Trends(t.Context(), 5); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: reading gave %v", name, err)
		}
		trends, setAside, err := store.Record(t.Context(), plan.NewReport(nil), time.Now(), hide)
		if kept, _ := os.ReadFile(setAside); err != nil || len(trends.Runs) != 1 || !bytes.Equal(kept, damage(data)) {
			t.Errorf("%s: %+v, set aside %q, %v", name, trends, setAside, err)
		}
	}
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	store := Store{filepath.Join(t.TempDir(), File)}
	db, _ := sql.Open("sqlite", store.Path)
	_, err := db.ExecContext(t.Context(), fmt.Sprint("PRAGMA user_version = ", version+1))
	if err = errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	_, setAside, err := store.Record(t.Context(), plan.NewReport(nil), time.Now(), hide)
	if setAside != "" || err == nil || !strings.Contains(err.Error(), fmt.Sprint("format ", version+1)) {
		t.Errorf("set aside %q, error %v", setAside, err)
	}
}

func BenchmarkRecord(b *testing.B) {
	store := newStore(b)
	for b.Loop() {
		record(b, store, scenario("a", 'p'), scenario("b", 'F'))
	}
}

func TestAScenarioThatWasEditedUntilItPassedIsNotFlaky(t *testing.T) {
	store := newStore(t)
	var trends Trends
	for run, letter := range []byte("pFpF") {
		edited, same := scenario("edited", letter), scenario("same", letter)
		edited.Edition, same.Edition = string(rune('a'+run)), "a"
		trends = record(t, store, edited, same)
	}
	if len(trends.Flaky) != 1 || trends.Flaky[0].Name != "same" {
		t.Errorf("flaky: %+v", trends.Flaky)
	}
}

func TestARunIsComparedOnlyWithRunsOfTheSameSpecs(t *testing.T) {
	store := newStore(t)
	a, b := scenario("a", 'p'), scenario("b", 'F')
	b.Spec = "specs/b.md"
	record(t, store, a, b)
	record(t, store, a)
	if runs := record(t, store, b).Runs; len(runs) != 1 || runs[0].Specs != "specs/b.md" {
		t.Errorf("the first run of one spec is compared with %+v", runs)
	}
	if runs := record(t, store, b, a, a).Runs; len(runs) != 2 || runs[0].PassRate != 50 || runs[1].Specs != "specs/a.md, specs/b.md" {
		t.Errorf("a run of both specs is compared with %+v", runs)
	}
	if all, err := store.Trends(t.Context(), ShownRuns); err != nil || len(all.Runs) != 4 {
		t.Errorf("the whole history is %+v, %v", all.Runs, err)
	}
}

func TestEachOlderFormatIsReadAndThenUpgraded(t *testing.T) {
	for format := 1; format < version; format++ {
		store := Store{filepath.Join(t.TempDir(), File)}
		db, _ := sql.Open("sqlite", store.Path)
		_, err := db.ExecContext(t.Context(), fmt.Sprint(strings.Join(upgrades[:format], " "), "INSERT INTO runs VALUES (1, 0, 5, 3, 1, 0, 0, 0); PRAGMA user_version = ", format))
		if err = errors.Join(err, db.Close()); err != nil {
			t.Fatal(err)
		}
		for runs := 1; runs <= 2; runs++ {
			if all, err := store.Trends(t.Context(), ShownRuns); err != nil || len(all.Runs) != runs || all.Runs[0].PassRate != 75 {
				t.Errorf("format %d reads as %+v, %v", format, all.Runs, err)
			}
			record(t, store, scenario("a", 'p'))
		}
	}
}
