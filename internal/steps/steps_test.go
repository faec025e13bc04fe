package steps

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/step-reference.md")

func TestManualIsUpToDate(t *testing.T) {
	const path = "../../docs/step-reference.md"
	if *update {
		if err := os.WriteFile(path, []byte(Manual()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(path); err != nil || string(written) != Manual() {
		t.Errorf("%s is out of date: run go test ./internal/steps -update (%v)", path, err)
	}
}

// wholeness checks what all entries have in common.
type wholeness struct {
	*testing.T
	seen map[string]bool
}

func (t wholeness) entry(table, name string, help Help) {
	if t.seen[table+name] {
		t.Errorf("the %s %q is listed twice", table, name)
	}
	t.seen[table+name] = true
	if !strings.HasSuffix(help.Does, ".") {
		t.Errorf("the %s %q needs a sentence for the manual", table, name)
	}
}

func (t wholeness) arguments(name string, a Arguments) {
	if a.Value.Need != Never && a.Value.Type == "" || (a.Value.Type == Word) != (len(a.Value.Words) > 0) {
		t.Errorf("the value of %q needs a type, and words if it is a Word", name)
	}
	if a.Target == Required && a.Use == "" {
		t.Errorf("%q must say what it uses its element for", name)
	}
}

func TestEveryEntryIsWhole(t *testing.T) {
	whole := wholeness{t, map[string]bool{}}
	for _, verb := range Verbs {
		whole.entry("verb", string(verb.Verb), verb.Help)
		whole.arguments(string(verb.Verb), verb.Arguments)
		if verb.Sentence == "" && (verb.Export != "" || verb.Offer != "") {
			t.Errorf("the verb %q needs a sentence", verb.Verb)
		}
	}
	for _, reader := range slices.Concat(Readers, ResponseReaders) {
		whole.entry("reader", string(reader.Of), reader.Help)
		whole.arguments(string(reader.Of), reader.Arguments)
		if len(reader.Ops) == 0 {
			t.Errorf("the reader %q takes no comparison", reader.Of)
		}
		for _, op := range reader.Ops {
			if _, ok := ComparisonOf(op); !ok {
				t.Errorf("the reader %q takes %q, which is not in Comparisons", reader.Of, op)
			}
		}
	}
	for _, reader := range Readers {
		if (reader.Phrase == "") == (reader.Claim == "") || reader.Export == "" && reader.Only.HasExport("playwright") {
			t.Errorf("the reader %q needs an export name, and either a phrase or a claim", reader.Of)
		}
	}
}

func TestEveryWayToCompareIsWhole(t *testing.T) {
	whole := wholeness{t, map[string]bool{}}
	for _, c := range Comparisons {
		whole.entry("comparison", string(c.Op), c.Help)
		if slices.Contains([]string{c.Words.Plain, c.Words.Negated, c.Export.Plain, c.Export.Negated}, "") {
			t.Errorf("the comparison %q needs its words and export names, plain and negated", c.Op)
		}
	}
	for _, state := range States {
		whole.entry("state", state.Name, state.Help)
	}
	for _, option := range Options {
		whole.entry("option", string(option.Name), option.Help)
		if len(option.Wordings) == 0 {
			t.Errorf("the option %q has no wording", option.Name)
		}
	}
}

func TestFill(t *testing.T) {
	for _, c := range []struct {
		sentence string
		negated  bool
		parts    map[string]string
		want     string
	}{
		{"type {value}[ into {target}]", false, map[string]string{"value": `"a"`}, `type "a"`},
		{"type {value}[ into {target}]", false, map[string]string{"value": `"{target} [x] <a|b>"`, "target": "Name"}, `type "{target} [x] <a|b>" into Name`},
		{"{target} <is|is not> {value}", true, map[string]string{"value": "empty", "target": "Name"}, "Name is not empty"},
	} {
		if got := Fill(c.sentence, c.negated, c.parts); got != c.want {
			t.Errorf("Fill(%q) = %q, want %q", c.sentence, got, c.want)
		}
	}
}
