package braces

import (
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// Catalogue is the data from which templates generate a runtime's check methods, so that a new check needs no change in
// a target.
type Catalogue struct {
	OfElement, OfPage []Reader
	Judges            []vocabulary.Judge
	States            []State
	Options           []Option
	MaxRounds         int
}

// Reader is a member that reads something from a page or an element, such as its text.
type Reader struct {
	steps.Reader
	Member string
	// TakesOther is true when it needs a second element.
	TakesOther bool
}

// State is a state with its name as a constant.
type State struct {
	steps.State
	Constant string
}

// Option is a member of a reading that changes how it compares.
type Option struct {
	steps.Option
	Member string
}

// Checks names the entries of package steps as TypeScript and Java call them.
func Checks(target string) Catalogue {
	c := Catalogue{MaxRounds: plan.MaxRounds}
	for _, entry := range steps.Readers {
		// States and attributes have members of their own in the templates.
		if entry.Export == "" || vocabulary.ReadsWorld(entry.Of) || entry.Of == plan.OfState || entry.Of == plan.OfAttribute {
			continue
		}
		if !entry.Only.HasExport(target) {
			continue
		}
		reader := Reader{entry, model.Camel(entry.Export), entry.To != steps.Never}
		if entry.Target != steps.Never {
			c.OfElement = append(c.OfElement, reader)
		}
		if entry.Target != steps.Required {
			c.OfPage = append(c.OfPage, reader)
		}
	}
	for _, judge := range vocabulary.Judges() {
		judge.Name = Should(judge.Name)
		c.Judges = append(c.Judges, judge)
	}
	for _, state := range steps.States {
		c.States = append(c.States, State{state, model.UpperSnake(state.Name)})
	}
	for _, option := range steps.Options {
		c.Options = append(c.Options, Option{option, model.Camel(vocabulary.OptionName(option.Name))})
	}
	return c
}

// Should turns a predicate's name into an assertion's: does_not_equal gives shouldNotEqual, and rose_by gives
// shouldRiseBy.
func Should(predicate string) string {
	if predicate == "shows" {
		return "shouldShow"
	}
	for _, c := range steps.Comparisons {
		// A negation has the verb in its plain form.
		if _, verb, ok := strings.Cut(c.Export.Negated, "_not_"); ok && c.Export.Plain == predicate && !strings.HasPrefix(predicate, "is_") {
			return "should" + model.Pascal(verb)
		}
	}
	for _, start := range [][2]string{{"is_not_", "not_be_"}, {"is_", "be_"}, {"does_not_", "not_"}, {"did_not_", "not_"}} {
		if rest, ok := strings.CutPrefix(predicate, start[0]); ok {
			return "should" + model.Pascal(start[1]+rest)
		}
	}
	return "should" + model.Pascal(predicate)
}

// FingerprintKey names an element's entry in the file of fingerprints.
func FingerprintKey(page *model.Page, element *model.Element) string {
	return page.Name + "." + element.Name
}
