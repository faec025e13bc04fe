package app

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Filter returns the function that selects scenarios for --test and --tag, or nil if both are empty. The
// expression is as for pytest -k: words joined by and, or, not and brackets, each looked for in the scenario's
// name, tags and spec. If tags are given, a scenario also needs one of them.
func Filter(expression string, tags []string) (func(*plan.Spec, *plan.Scenario) bool, error) {
	parser := filterParser{tokens: filterToken.FindAllString(expression, -1)}
	if len(parser.tokens) == 0 && len(tags) == 0 {
		return nil, nil
	}
	matches := predicate(func(string) bool { return true })
	if len(parser.tokens) > 0 {
		matches = parser.either()
		if parser.problem == "" && len(parser.tokens) > 0 {
			parser.problem = fmt.Sprintf("did not expect %q", parser.tokens[0])
		}
		if parser.problem != "" {
			return nil, &plan.InputError{Message: fmt.Sprintf("--test %q: %s", expression, parser.problem), Hint: `For example: --test "checkout and not (slow or guest)"`}
		}
	}
	return func(spec *plan.Spec, scenario *plan.Scenario) bool {
		tagged := func(want string) bool {
			return slices.ContainsFunc(scenario.Tags, func(tag string) bool {
				return strings.EqualFold(strings.TrimPrefix(tag, "@"), strings.TrimPrefix(want, "@"))
			})
		}
		if len(tags) > 0 && !slices.ContainsFunc(tags, tagged) {
			return false
		}
		names := append([]string{scenario.Name, spec.Title, filepath.Base(spec.Path)}, scenario.Tags...)
		return matches(fold(strings.Join(names, "\n")))
	}, nil
}

var (
	filterToken = regexp.MustCompile(`[()]|"[^"]*"|[^\s()]+`)
	joiners     = strings.NewReplacer("_", " ", "-", " ")
)

// fold ignores case, hyphens and underscores, so that guest_buys matches "A guest buys a backpack".
func fold(text string) string { return joiners.Replace(strings.ToLower(text)) }

type predicate func(names string) bool

type filterParser struct {
	tokens  []string
	problem string
}

func (p *filterParser) take(token string) bool {
	if len(p.tokens) == 0 || p.tokens[0] != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *filterParser) either() predicate {
	left := p.both()
	if !p.take("or") {
		return left
	}
	right := p.either()
	return func(names string) bool { return left(names) || right(names) }
}

func (p *filterParser) both() predicate {
	left := p.term()
	if !p.take("and") {
		return left
	}
	right := p.both()
	return func(names string) bool { return left(names) && right(names) }
}

func (p *filterParser) term() predicate {
	if p.take("not") {
		inner := p.term()
		return func(names string) bool { return !inner(names) }
	}
	if p.take("(") {
		inner := p.either()
		if !p.take(")") && p.problem == "" {
			p.problem = "a bracket is not closed"
		}
		return inner
	}
	// Names are sentences, so several words in a row are one phrase.
	var words []string
	for len(p.tokens) > 0 && !slices.Contains([]string{"and", "or", "not", "(", ")"}, p.tokens[0]) {
		words, p.tokens = append(words, strings.Trim(p.tokens[0], `"`)), p.tokens[1:]
	}
	if len(words) == 0 && p.problem == "" {
		p.problem = "a name is missing"
	}
	phrase := fold(strings.Join(words, " "))
	return func(names string) bool { return strings.Contains(names, phrase) }
}
