package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// The logs, and their limits.
const (
	WalkFile     = "walk_log.jsonl"
	FailuresFile = "failures.jsonl"
	EmitFile     = "emit.jsonl"

	DefaultWalkLines  = 2000
	DefaultFieldBytes = 2048

	logFormat = 1
	// recordLines is how many failures, and how many emitted records, are kept.
	recordLines = 10_000
	// excerptLength is the most characters of an expected or observed value.
	excerptLength = 200
	// logBytes bounds each log, however few its lines.
	logBytes = 64 << 20
)

// Logs writes aitester-bdd's JSONL logs from a run's events: every action and check (the walk), the failures, and
// the values that steps emit. A scenario's lines are appended together when it ends. Close trims the files.
type Logs struct {
	// Dir returns the folder for the logs. It is called at each write, since a command may change its workspace's
	// folder.
	Dir func() string
	// Redact is applied when a scenario ends, so that it also hides secrets that were learned after an event.
	Redact func(string) string
	// WalkLines is how many lines the walk log keeps; 0 writes none.
	WalkLines int
	// FieldBytes is where an emitted value is cut.
	FieldBytes int
	// AwaitDiagnosis keeps failures back until Close, since a model explains them after the pass.
	AwaitDiagnosis bool

	pending map[[2]string][]timed
	// failures are the records that wait for a diagnosis. latest holds those of each scenario's last run, to add
	// it to.
	failures []record
	latest   map[[2]string][]record
	// written holds the limit of each file that was appended to.
	written map[string]int
	err     error
}

type timed struct {
	at   time.Time
	kind plan.EventKind
	*plan.Walk
}

type record = map[string]any

// Observe takes the runner's next event.
func (l *Logs) Observe(event plan.Event) {
	if l.pending == nil {
		l.pending, l.latest, l.written = map[[2]string][]timed{}, map[[2]string][]record{}, map[string]int{}
	}
	key := [2]string{event.Spec, event.Scenario}
	switch {
	case event.Walk != nil:
		l.pending[key] = append(l.pending[key], timed{time.Now(), event.Kind, event.Walk})
	case event.Kind == plan.Diagnosed && len(l.latest[key]) > 0:
		// A scenario's verdict, and so its diagnosis, is that of its first failed rule.
		diagnosis := event.Test.Failure.Diagnosis
		l.latest[key][0]["ai_diagnosis"] = l.Redact(Blame(diagnosis) + " " + diagnosis.Advice)
	case event.Kind == plan.TestEnded:
		l.end(key)
	}
}

// end writes the lines of a scenario.
func (l *Logs) end(key [2]string) {
	byFile := map[string][]record{}
	for _, e := range l.pending[key] {
		for file, fields := range l.records(e) {
			fields["format"], fields["ts"] = logFormat, e.at.UTC().Format("2006-01-02T15:04:05.000000-07:00")
			byFile[file] = append(byFile[file], fields)
		}
	}
	delete(l.pending, key)
	if l.WalkLines == 0 {
		delete(byFile, WalkFile)
	}
	if l.AwaitDiagnosis {
		l.failures, l.latest[key] = append(l.failures, byFile[FailuresFile]...), byFile[FailuresFile]
		delete(byFile, FailuresFile)
	}
	for file, records := range byFile {
		l.write(file, records)
	}
}

func (l *Logs) write(file string, records []record) {
	var data []byte
	for _, fields := range records {
		line, _ := json.Marshal(fields) // the values came from JSON, or are strings and numbers
		data = append(append(data, line...), '\n')
	}
	path := filepath.Join(l.Dir(), file)
	if l.written[path] = recordLines; file == WalkFile {
		l.written[path] = l.WalkLines
	}
	l.err = cmp.Or(l.err, appendTo(path, data))
}

// records returns an event's line for each file that has one.
func (l *Logs) records(e timed) map[string]record {
	short := func(text string) string {
		runes := []rune(l.Redact(text))
		return string(runes[:min(len(runes), excerptLength)])
	}
	scenario, rule, target := l.Redact(e.Scenario), l.Redact(e.Rule), short(e.Target)
	all := map[string]record{}
	var walk record
	switch e.kind {
	case plan.RuleEntered:
		walk = record{"kind": "rule_enter", "scenario": scenario, "parents": append([]string{}, e.Parents...), "parents_passed": append([]string{}, e.ParentsPassed...)}
	case plan.ActionStarted:
		walk = record{"kind": "before_action", "action": actionName(e.Walk), "target": target}
	case plan.ActionEnded:
		walk = record{"kind": "after_action", "action": actionName(e.Walk), "target": target, "dt_ms": e.DurationMS, "raised": !e.OK}
	case plan.CheckEnded:
		position := map[bool]string{true: "guard", false: "observation"}[e.Guard]
		walk = record{"kind": "state_check", "check": checkName(e.Walk), "locator": target, "position": position, "ok": e.OK, "expected": short(e.Expected), "observed": short(e.Observed)}
	case plan.Dismissed:
		walk = record{"kind": "dismiss", "selector": target}
	case plan.Retried:
		walk = record{"kind": "retry", "attempt": e.Attempt, "reason": short(e.Reason)}
	case plan.Emitted:
		name, data := short(e.Name), l.bounded(e.Data)
		walk = record{"kind": "emit", "name": name, "data": data}
		all[EmitFile] = record{"trigger": "explicit", "scenario": scenario, "rule": rule, "name": name, "url": l.Redact(e.URL), "data": data, "duration_ms": e.DurationMS}
	default:
		walk = record{"kind": "rule_exit", "scenario": scenario, "passed": e.OK, "failure_step_kind": nil, "duration_ms": e.DurationMS}
		if !e.OK {
			walk["failure_step_kind"] = e.FailureKind
			failure := record{"kind": e.FailureKind, "step": short(e.Step), "expected": short(e.Expected), "observed": short(cmp.Or(e.Observed, e.Reason))}
			all[FailuresFile] = record{"verification": l.Redact(e.Suite), "scenario": scenario, "rule": rule, "failure": failure, "ai_diagnosis": ""}
		}
	}
	walk["rule"], all[WalkFile] = rule, walk
	return all
}

// bounded cuts long values, and marks each that it cut. A long list or object becomes its JSON text.
func (l *Logs) bounded(data map[string]any) record {
	out := record{}
	for name, value := range data {
		value = plan.MapStrings(value, l.Redact)
		text, isText := value.(string)
		if !isText {
			encoded, _ := json.Marshal(value) // it came from JSON
			text = string(encoded)
		}
		if n := l.FieldBytes; len(text) > n {
			for n > 0 && !utf8.RuneStart(text[n]) {
				n--
			}
			value, out[name+"_truncated"] = text[:n], true
		}
		out[name] = value
	}
	return out
}

var actionNames = map[plan.Verb]string{plan.DoubleClick: "dblclick", plan.Tick: "check", plan.Untick: "uncheck", plan.Wait: "wait_idle"}

func actionName(w *plan.Walk) string { return cmp.Or(w.Keyword, actionNames[w.Verb], string(w.Verb)) }

var checkNames = map[string]string{
	"text_contains": "contains", "text_not_contains": "not_contains", "text_equals": "has_text", "text_matches": "matches",
	"count_equals": "count_eq", "value_equals": "input_value", "attribute_equals": "attr_eq", "attribute_contains": "attr_contains",
	"not_visible": "hidden", "not_enabled": "disabled", "attached": "selector_exists", "status_equals": "last_status", "body_contains": "last_body_contains",
}

func checkName(w *plan.Walk) string {
	if w.Keyword != "" || w.Check == nil {
		return cmp.Or(w.Keyword, map[plan.Verb]string{plan.Judge: "semantic"}[w.Verb], string(w.Verb))
	}
	words := []string{string(w.Check.Of), map[bool]string{true: "not"}[w.Check.Not], string(w.Check.Op)}
	if w.Check.Of == plan.OfState {
		words[0], words[2] = "", w.Expected
	}
	name := strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), "_")
	return cmp.Or(checkNames[name], name)
}

func appendTo(path string, data []byte) error {
	unlock, err := disk.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// Close writes what was kept back, drops the oldest lines of each log that is past its limit, and returns the first error of any write.
func (l *Logs) Close() error {
	if len(l.failures) > 0 {
		l.write(FailuresFile, l.failures)
		l.failures = nil
	}
	for path, most := range l.written {
		if l.err == nil {
			l.err = keepLast(path, most)
		}
	}
	return l.err
}

func keepLast(path string, most int) error {
	unlock, err := disk.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	kept := data
	for extra := bytes.Count(data, []byte("\n")) - most; extra > 0 || len(kept) > logBytes; extra-- {
		_, kept, _ = bytes.Cut(kept, []byte("\n"))
	}
	if len(kept) == len(data) {
		return nil
	}
	return disk.Write(path, kept, 0o644)
}
