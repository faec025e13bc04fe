package foreign

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

// generate is the test data that asks for a fresh value on each run.
const generate = "GENERATE_UNIQUE_AT_RUNTIME"

// adjectives are ignored when words are matched to a key of the test data: "a wrong password"
// means the key "password".
var adjectives = strings.Fields("valid invalid wrong correct incorrect unique random generated new value test data")

var (
	placeholder = regexp.MustCompile(`["']?(?:<(\w+)>|\{\{ *(\w+) *\}\}|\$?\{(\w+)\}|test_data\.(\w+)|test_data\[["'](\w+)["']\])["']?`)
	literal     = regexp.MustCompile(`^['"“‘]|['"”’]$`)
	withValue   = regexp.MustCompile(`^(.+?) +with +(.+)$`)
	generated   = regexp.MustCompile(`^(.*?) *\(?["']?` + generate + `["']?\)?$`)
	conjunction = regexp.MustCompile(`,? and |, `)
)

// key returns the entry of the test data that some words name.
func (s *scenario) key(words string) (string, bool) {
	keys := slices.Sorted(maps.Keys(s.data))
	for _, extra := range [][]string{nil, adjectives} {
		if at := slices.IndexFunc(keys, func(key string) bool { return normalName(key) == normalName(words, extra...) }); at >= 0 {
			return keys[at], true
		}
	}
	return "", false
}

func uniqueSort(key string) string {
	for _, sort := range []string{"password", "email", "username", "first_name", "last_name", "phone", "name"} {
		if strings.Contains(normalName(key), normalName(sort)) {
			return sort
		}
	}
	if strings.Contains(key, "code") || strings.Contains(key, "zip") || strings.Contains(key, "number") {
		return "number"
	}
	return "word"
}

// value returns an entry of the test data as a template. Each key that asks for a generated value gets a different
// one, except that a key such as confirm_password repeats the first.
func (s *scenario) value(key string) string {
	if s.data[key] != generate {
		return plan.Escape(s.data[key])
	}
	repeats := func(key string) bool { return strings.Contains(key, "confirm") || strings.Contains(key, "repeat") }
	n := 1
	for other, value := range s.data {
		if value == generate && other < key && !repeats(other) && !repeats(key) && uniqueSort(other) == uniqueSort(key) {
			n++
		}
	}
	if n > 1 {
		return "{unique." + uniqueSort(key) + "." + strconv.Itoa(n) + "}"
	}
	return "{unique." + uniqueSort(key) + "}"
}

func quote(template string) string {
	return english.FormatTarget(plan.Target{Name: template, Quoted: true})
}

// fill puts the test data in place of each <key>, {key} and test_data.key.
func (s *scenario) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		key := strings.Join(placeholder.FindStringSubmatch(found)[1:], "")
		if _, ok := s.data[key]; !ok {
			return found
		}
		opens, closes := strings.ContainsAny(found[:1], `"'`), strings.ContainsAny(found[len(found)-1:], `"'`)
		switch {
		case opens && closes:
			return cmp.Or(quote(s.value(key)), `""`)
		case opens:
			return found[:1] + s.value(key)
		case closes:
			return s.value(key) + found[len(found)-1:]
		case strings.Count(text[:strings.Index(text, found)], `"`)%2 == 1:
			return s.value(key)
		}
		return cmp.Or(quote(s.value(key)), `""`)
	})
}

// typing rewrites a step such as "Enter the username", which names test data instead of a value, as a Type step. It
// returns "" for any other step.
func (s *scenario) typing(what, field string) string {
	if found := generated.FindStringSubmatch(what); found != nil {
		what = cmp.Or(found[1], field)
	} else if found := withValue.FindStringSubmatch(what); found != nil && field == "" {
		what, field = found[2], found[1]
	}
	if literal.MatchString(what) {
		return ""
	}
	var clauses []string
	parts := conjunction.Split(what, -1)
	for _, part := range parts {
		key, ok := s.key(part)
		if !ok || field != "" && len(parts) > 1 {
			return ""
		}
		into := named(cmp.Or(field, part))
		if field == "" && normalName(part) != normalName(key) {
			into = "the " + strings.ReplaceAll(key, "_", " ") + " field"
		}
		clauses = append(clauses, "Type "+cmp.Or(quote(s.value(key)), `""`)+" into "+into)
	}
	return strings.Join(clauses, ", then ")
}
