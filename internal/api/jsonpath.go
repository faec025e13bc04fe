package api

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

// Selection is what a JSONPath found.
type Selection struct {
	Values []any
	path   string
	// several is true of a path that can select more than one value.
	several bool
	// deadEnd is true if the path finds nothing before any wildcard or filter, as the misspelt $.itmes[*] does.
	deadEnd bool
	// lacking are the items in which it found nothing, such as those with no id for $.items[*].id.
	lacking []any
	root    any
}

// ParsePath reads a JSONPath. Its error is a *plan.Failure.
func ParsePath(path string) (*jsonpath.Path, error) {
	parsed, err := jsonpath.Parse(path)
	if err != nil {
		f := failure(plan.CauseInput, "%s is not a JSONPath: %s", path, strings.TrimPrefix(err.Error(), "jsonpath: "))
		f.Hint = `Write a name that has a hyphen or a space in brackets, as in $['first-name'].`
		return nil, f
	}
	return parsed, nil
}

// Select evaluates a JSONPath on the body.
func (r *Response) Select(path string) (Selection, error) {
	root, err := r.JSON()
	if err != nil {
		f := failure(plan.CauseApp, "the response to %s is not JSON", r.Call)
		f.Expected, f.Observed = "JSON", r.Text()
		return Selection{}, f
	}
	parsed, err := ParsePath(path)
	if err != nil {
		return Selection{}, err
	}
	s := Selection{Values: []any{root}, path: path, root: root}
	for _, segment := range parsed.Query().Segments() {
		s.follow(segment)
	}
	return s, nil
}

func (s *Selection) follow(segment *spec.Segment) {
	singular, from := spec.Query(true, segment).Singular() != nil, s.Values
	s.Values, s.several = nil, s.several || !singular
	for _, value := range from {
		found := segment.Select(value, s.root)
		if s.Values = append(s.Values, found...); singular && s.several && len(found) == 0 {
			s.lacking = append(s.lacking, value)
		}
	}
	s.deadEnd = s.deadEnd || !s.several && len(s.Values) == 0
}

// Whole fails unless the path found something, and found it in every item.
func (s Selection) Whole() error {
	switch {
	case len(s.Values) == 0:
		return s.Missing()
	case len(s.lacking) > 0:
		f := failure(plan.CauseApp, "%s is missing from %d of the items", s.path, len(s.lacking))
		f.Observed = s.shown(s.lacking[0])
		f.Hint = "To check only the items that have it, pick them with a filter, as in $.items[?@.id].id."
		return f
	}
	return nil
}

// parent is the longest leading part of the path that finds something.
func (s Selection) parent() (path string, values []any) {
	for end := len(s.path) - 1; end > 0; end-- {
		if s.path[end] != '.' && s.path[end] != '[' {
			continue
		}
		if parsed, err := jsonpath.Parse(s.path[:end]); err == nil {
			if values := parsed.Select(s.root); len(values) > 0 {
				return s.path[:end], values
			}
		}
	}
	return "$", []any{s.root}
}

// Missing is the failure of a path that found nothing. It shows the last value that the path did reach.
func (s Selection) Missing() *plan.Failure {
	path, values := s.parent()
	f := failure(plan.CauseApp, "the response has no %s", s.path)
	f.Observed = path + " is " + Encode(values[0])
	return f
}

// length counts what the path selects or, if that is one thing, what is in it.
func (s Selection) length(of plan.Subject) (any, error) {
	count := func(n int) (any, error) { return json.Number(strconv.Itoa(n)), nil }
	switch {
	case s.deadEnd:
		return nil, s.Missing()
	case s.several:
		return count(len(s.Values))
	case of == plan.OfItems && (typeOf(s.Values[0]) == "string" || s.path == "$" && typeOf(s.root) != "array"):
		return nil, mismatch(s.path, plan.Check{}, "an array", s.shown(s.Values[0]))
	}
	switch value := s.Values[0].(type) {
	case []any:
		return count(len(value))
	case map[string]any:
		return count(len(value))
	case string:
		return count(utf8.RuneCountInString(value))
	}
	return nil, mismatch(s.path, plan.Check{}, "an array, object or string", Encode(s.Values[0]))
}

func (s Selection) shown(value any) string {
	if _, isText := value.(string); isText && plan.NamesCredential(s.path) {
		return secret.Mask
	}
	return Encode(value)
}

// expectation is the right-hand side of a check on JSON.
type expectation struct {
	plan.Check
	value any
	// loose lets a number or boolean equal its text.
	loose bool
}

func (r *Response) checkJSON(action plan.Action, want string, v Values) error {
	found, err := r.Select(v.Path(action.API.Name))
	if err != nil {
		return err
	}
	e := expectation{Check: *action.Check, value: want, loose: action.API.As == plan.AsEither}
	counts := e.Of == plan.OfLength || e.Of == plan.OfItems
	if action.API.As == plan.AsJSON || counts {
		if e.value, err = Decode([]byte(v.JSON(action.Value))); err != nil {
			return failure(plan.CauseInput, "%s is not JSON: %v", want, err)
		}
	}
	if counts {
		n, err := found.length(e.Of)
		if err != nil {
			return err
		}
		found = Selection{Values: []any{n}, path: "the length of " + found.path}
	}
	return e.check(found)
}

func (e expectation) check(found Selection) error {
	amongSeveral := e.Op == plan.Contains && found.several
	switch {
	case e.Op == plan.Exists && e.Not && len(found.Values) > 0:
		return mismatch(found.path, plan.Check{}, nothing, found.shown(found.Values[0]))
	case e.Op == plan.Exists && e.Not:
		return nil
	case amongSeveral && e.Not && len(found.Values)+len(found.lacking) == 0 && !found.deadEnd:
		return nil
	case amongSeveral && !e.Not && len(found.Values) > 0:
		found.Values, found.lacking = []any{found.Values}, nil
	}
	if err := found.Whole(); err != nil || e.Op == plan.Exists {
		return err
	}
	for _, got := range found.Values {
		holds, decided := e.holds(got)
		if amongSeveral && e.Not {
			listed, _ := e.holds([]any{got})
			holds, decided = listed || holds && typeOf(got) != "string", true
		}
		if !decided || holds == e.Not {
			return e.failure(found, got)
		}
	}
	return nil
}

func (e expectation) equals(got any, partly bool) bool {
	if !e.loose {
		return differ("", e.value, got, partly) == nil
	}
	decoded, err := Decode([]byte(TextOf(e.value)))
	return got == e.value || err == nil && differ("", decoded, got, partly) == nil
}

// holds decides the check, before any negation. decided is false if the value's type does not allow the comparison,
// and the check then fails either way.
func (e expectation) holds(got any) (holds, decided bool) {
	want, wantsText := e.value.(string)
	text, isText := got.(string)
	switch {
	case e.Of == plan.OfType:
		n, isNumber := exact(got)
		return typeOf(got) == want || want == "integer" && isNumber && n.IsInt(), true
	case e.Op == plan.Equals:
		return e.equals(got, false), true
	case e.Op == plan.Contains && typeOf(got) == "array":
		return slices.ContainsFunc(got.([]any), func(item any) bool { return e.equals(item, true) }) || typeOf(e.value) == "array" && e.equals(got, true), true
	case e.Op == plan.Contains && typeOf(got) == "object" && wantsText:
		return holdsText(got, func(text string) bool { return compareText(e.Check, text, want) }), true
	case e.Op == plan.Contains && typeOf(got) == "object":
		return e.equals(got, true), typeOf(e.value) == "object"
	case slices.Contains([]plan.Op{plan.Contains, plan.StartsWith, plan.EndsWith, plan.Matches}, e.Op):
		if n, isNumber := got.(json.Number); isNumber && e.Op != plan.Contains {
			text, isText = string(n), true
		}
		return compareText(e.Check, text, TextOf(e.value)), isText
	}
	a, aOK := exact(got)
	b, bOK := exact(json.Number(TextOf(e.value)))
	if !aOK || !bOK {
		return false, false
	}
	order := a.Cmp(b)
	return map[plan.Op]bool{plan.AtLeast: order >= 0, plan.AtMost: order <= 0, plan.MoreThan: order > 0, plan.LessThan: order < 0}[e.Op], true
}

func (e expectation) failure(found Selection, got any) error {
	if e.Of == plan.OfType {
		return mismatch("the type of "+found.path, e.Check, TextOf(e.value), typeOf(got)+": "+found.shown(got))
	}
	if kind := typeOf(e.value); !e.Not && kind == typeOf(got) && (kind == "object" || kind == "array" && e.Op == plan.Equals) {
		if d := differ(found.path, e.value, got, e.Op == plan.Contains); d != nil {
			if plan.NamesCredential(d.path) {
				d.got = secret.Mask
			}
			return mismatch(d.path, plan.Check{}, d.want, d.got)
		}
	}
	want := Encode(e.value)
	if e.loose {
		want = TextOf(e.value)
	}
	return mismatch(found.path, e.Check, want, found.shown(got))
}
