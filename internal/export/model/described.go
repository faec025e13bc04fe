package model

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Named describes an element by a step's own words, which the engine searches for on every run. It is used where there
// is no recorded locator. Its fields are those of plan.Target. If the element has Params, each of the step's texts is
// replaced by $1, $2 and so on.
type Named struct {
	Name string `json:"name,omitempty"`
	// Unquoted is true when Name may describe the element, and need not be its label.
	Unquoted bool          `json:"unquoted,omitempty"`
	Phrase   string        `json:"phrase,omitempty"`
	Selector string        `json:"selector,omitempty"`
	Kind     string        `json:"kind,omitempty"`
	Noun     string        `json:"noun,omitempty"`
	Hint     string        `json:"hint,omitempty"`
	Side     string        `json:"side,omitempty"`
	Having   string        `json:"having,omitempty"`
	Lacking  string        `json:"lacking,omitempty"`
	Ordinal  int           `json:"ordinal,omitempty"`
	Relation plan.Relation `json:"relation,omitempty"`
	Anchor   *Named        `json:"anchor,omitempty"`
	// Partial is only read, from a manifest of version 1. The engine decides when part of a name is enough.
	Partial bool `json:"partial,omitempty"`
}

// Word is one text field of a Named, under the name that the engine knows it by.
type Word struct{ Field, Text string }

// Words lists the text fields that are set, apart from Name and Relation.
func (n *Named) Words() (words []Word) {
	for _, word := range []Word{
		{"phrase", n.Phrase}, {"selector", n.Selector}, {"kind", n.Kind}, {"noun", n.Noun},
		{"hint", n.Hint}, {"side", n.Side}, {"having", n.Having}, {"lacking", n.Lacking},
	} {
		if word.Text != "" {
			words = append(words, word)
		}
	}
	return words
}

// described returns the Named element for a target, and the arguments for its parameters.
func (t *testBuilder) described(target plan.Target) (Element, []Text) {
	dynamic := false
	target.Map(func(template string) string {
		dynamic = varies(t.text(template)) || dynamic
		return template
	})
	var args []Text
	bound := target.Map(func(template string) string {
		text := t.text(template)
		if !dynamic || template == "" {
			constant, _ := text.Constant()
			return constant
		}
		return "$" + strconv.Itoa(place(&args, text))
	})
	label := plan.Expand(strings.ReplaceAll(target.Name, "{"+nameSlot+"}", ""), partName) + " " + cmp.Or(target.Noun, string(target.Kind))
	return Element{Name: snake(t.passwords.redact(label), "element"), Named: t.named(bound)}, args
}

func (t *testBuilder) named(target plan.Target) *Named {
	if target.Earlier || target.Name == "" && target.Selector == "" && target.Kind == "" && target.Noun == "" {
		t.fail("it describes an element that was not recorded and has no name")
	}
	named := &Named{
		Name: target.Name, Unquoted: target.Name != "" && !target.Quoted, Phrase: target.Phrase, Selector: target.Selector,
		Kind: string(target.Kind), Noun: target.Noun, Ordinal: target.Ordinal,
		Hint: target.Hint, Side: target.Side, Having: target.Having, Lacking: target.Lacking,
	}
	if target.Phrase == target.Name {
		named.Phrase = ""
	}
	if target.Scope != nil {
		named.Relation, named.Anchor = target.Scope.Relation, t.named(target.Scope.Target)
	}
	return named
}
