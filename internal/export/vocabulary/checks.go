package vocabulary

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// Member is one link of a chain of calls. With no Args it is a property.
type Member struct {
	Name string
	// An element among Args is its accessor on the same page, and not its locator.
	Args []Argument
}

// Chain lists the members that lead from a statement's page to what it reads. The
// Predicate, or Fetch, follows them. Each of these lines is a chain and its predicate:
//
//	url                                  .equals("/cart")
//	row.each.text.ignoring_case          .contains("paid")
//	kettle.position(page.mug)            .equals("above")
//	row.count.since(row_count_before)    .rose_by(1)
//	save_button                          .is_enabled()
func Chain(s model.Statement) (chain []Member) {
	if s.Element != nil {
		accessor := Member{Name: s.Element.Name}
		for _, arg := range s.Element.Args {
			accessor.Args = append(accessor.Args, Argument{Text: arg})
		}
		chain = append(chain, accessor)
	}
	if s.Check.Each {
		chain = append(chain, Member{Name: "each"})
	}
	switch reader, _ := steps.ReaderOf(s.Check.Of); {
	case s.Check.Of == plan.OfState, ReadsWholePage(s):
	case ReadsWorld(s.Check.Of):
		member := Member{Name: string(s.Check.Of)}
		for _, arg := range s.Args {
			member.Args = append(member.Args, Argument{Text: arg})
		}
		chain = append(chain, member)
	case s.Label != "":
		chain = append(chain, Member{"text_after", []Argument{{Text: model.Literal(s.Label)}}})
	case s.Check.Of == plan.OfAttribute:
		chain = append(chain, Member{reader.Export, []Argument{{Text: model.Literal(s.Check.Attribute)}}})
	case s.Other != nil:
		chain = append(chain, Member{reader.Export, []Argument{{Element: s.Other}}})
	default:
		chain = append(chain, Member{Name: reader.Export})
	}
	for _, option := range s.Check.Options {
		chain = append(chain, Member{Name: OptionName(option)})
	}
	for i := range s.Ignoring {
		chain = append(chain, Member{"ignoring", []Argument{{Element: &s.Ignoring[i]}}})
	}
	if s.Before != nil {
		chain = append(chain, Member{"since", []Argument{{Text: s.Before}}})
	}
	return chain
}

// Fetch names the method that ends the chain of a Let.
func Fetch(s model.Statement) string {
	if s.Past {
		return "peek"
	}
	return "read"
}

// OptionName is an option's member, in snake case.
func OptionName(option plan.Option) string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(string(option))
}

// Predicate names the method that judges an assertion, and says if it is given the expected value.
func Predicate(s model.Statement) (name string, takesExpected bool) {
	comparison, _ := steps.ComparisonOf(s.Check.Op)
	switch {
	case s.Check.Of == plan.OfState:
		state, _ := s.Value.Constant()
		return steps.Pair{Plain: "is_", Negated: "is_not_"}.Pick(s.Check.Not) + state, false
	case ReadsWholePage(s):
		return steps.Pair{Plain: "shows", Negated: "does_not_show"}.Pick(s.Check.Not), true
	case len(s.Value) == 0 && acceptsAny(*s.Check):
		comparison, _ = steps.ComparisonOf(plan.Exists)
	}
	return comparison.Export.Pick(s.Check.Not), len(s.Value) > 0 || !comparison.Bare && !comparison.Relative
}

// acceptsAny reports whether a check with no value asks only that there is such a thing.
func acceptsAny(check plan.Check) bool {
	return check.Of == plan.OfDownload || check.Of == plan.OfDialog || check.Of == plan.OfAttribute && check.Op != plan.Equals
}

// ReadsWholePage reports whether an assertion is a method of the page itself.
func ReadsWholePage(s model.Statement) bool {
	return s.Kind == model.Assert && s.Check.Of == plan.OfText && s.Element == nil && s.Check.Op == plan.Contains && len(s.Check.Options) == 0
}

// Judge is a method that compares a value that was read with an expected one, such as equals or contains. A target
// generates one for each of Judges.
type Judge struct {
	Name string
	Op   plan.Op
	Not  bool
	// Optional is true when it may be called with no expected value.
	Optional bool
	// Does is the comparison's line in the manual.
	Does string
}

// Judges lists every name that Predicate gives a comparison. Where one comparison is the
// negation of another, as "less than" is of "at least", the name stands for the plain one.
func Judges() (judges []Judge) {
	for _, negated := range []bool{false, true} {
		for _, c := range steps.Comparisons {
			name := c.Export.Pick(negated)
			if !slices.ContainsFunc(judges, func(other Judge) bool { return other.Name == name }) {
				judges = append(judges, Judge{Name: name, Op: c.Op, Not: negated, Optional: c.Bare || c.Relative, Does: c.Does})
			}
		}
	}
	return judges
}
