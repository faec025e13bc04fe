package playwright

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
)

func (m *module) feature(feature *model.Feature) []ts.Statement {
	var functions, tests []ts.Statement
	if options := m.options(feature.Profile); options != nil {
		tests = append(tests, ts.Do(ts.Method(m.use("test"), "use", ts.Open(options))), ts.Blank)
	}
	shared := m.sharedStart(feature)
	if shared > 0 {
		first := feature.Tests[0]
		body := m.leadingFlows(first, first.Steps[:shared])
		tests = append(tests, ts.Do(ts.Method(m.use("test"), "beforeEach", m.withFixtures(body))), ts.Blank)
	}
	titles := map[string]bool{}
	for _, test := range feature.Tests {
		m.needs, m.checks, m.lazy = nil, false, m.secretColumns(test)
		body := m.body(feature, test, shared)
		// A test stands alone, so one that starts from another repeats its steps.
		if test.HandsOver {
			functions = append(functions, m.function(test, body), ts.Blank)
			m.needs = nil
			body = waitFor(m.callOf(test))
		}
		tests = append(append(tests, m.test(test, distinct(titles, test.Title), body)...), ts.Blank)
	}
	title := strings.TrimSpace(feature.Title)
	describe := ts.Do(ts.Method(m.use("test"), "describe", ts.String(title), ts.Arrow{Body: tests}))
	return slices.Concat(functions, lintExceptions(title, "describe", true), []ts.Statement{describe})
}

func distinct(taken map[string]bool, title string) string {
	title = strings.TrimSpace(title)
	own := title
	for n := 2; taken[own]; n++ {
		own = fmt.Sprintf("%s %d", title, n)
	}
	taken[own] = true
	return own
}

// sharedStart returns how many leading flow calls are the same in every test of a feature, and so can move to
// beforeEach.
func (m *module) sharedStart(feature *model.Feature) (n int) {
	first := feature.Tests[0]
	begins := func(test *model.Test) bool {
		alone := !test.HandsOver && test.StartFrom == "" && !test.Requests && m.reusesLogin(test) == m.reusesLogin(first)
		// If beforeEach fails, the test has not yet registered its clean-up. That is acceptable only for a login.
		harmless := len(test.Cleanup) == 0 || n == 0 && m.reusesLogin(test)
		return alone && harmless && len(test.Steps) > n+2 && reflect.DeepEqual(test.Steps[n], first.Steps[n])
	}
	varies := func(text model.Text) bool {
		return slices.ContainsFunc(text, func(part model.Part) bool { return part.Variable != "" })
	}
	for len(feature.Tests) > 1 && !slices.ContainsFunc(feature.Tests, func(test *model.Test) bool { return !begins(test) }) &&
		first.Steps[n].Kind == model.Run && !slices.ContainsFunc(first.Steps[n].Args, varies) {
		n++
	}
	return n
}

// leadingFlows writes the flows with which a test begins.
func (m *module) leadingFlows(test *model.Test, flows []model.Statement) (lines []ts.Statement) {
	s := scope{module: m}
	if len(flows) > 0 && m.reusesLogin(test) {
		m.storedLogins[m.suite.Flow(flows[0].Method)] = true
		lines, flows = waitFor(s.run(flows[0], once)), flows[1:]
	}
	return append(lines, s.statements(flows)...)
}

// withFixtures makes a function of a body, which takes the fixtures that it has used.
func (m *module) withFixtures(body []ts.Statement) ts.Expr {
	names := slices.Clone(m.needs)
	rank := func(name string) int { return -slices.Index([]string{"world", "browsing", "api", "app", "page"}, name) }
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	if names == nil {
		return ts.Arrow{Async: true, Body: body}
	}
	return ts.Arrow{Async: true, Params: []ts.Expr{ts.Shorthand(names...)}, Body: body}
}

func stepsOf(test *model.Test) string { return "stepsOf" + model.Pascal(test.Name) }

// handedFixtures names the parameters of the function that holds the steps of a test that others start from.
func handedFixtures(test *model.Test) []string {
	switch {
	case test.NoBrowser:
		return []string{"api"}
	case test.Requests:
		return []string{"page", "api"}
	}
	return []string{"page"}
}

func (m *module) callOf(test *model.Test) ts.Expr {
	var args []ts.Expr
	for _, name := range handedFixtures(test) {
		args = append(args, m.need(name))
	}
	m.checks = m.checks || slices.Contains(m.checkers, stepsOf(test))
	return ts.Call(ts.Name(stepsOf(test)), args...)
}

func (m *module) function(test *model.Test, body []ts.Statement) ts.Statement {
	var params []string
	for _, name := range handedFixtures(test) {
		used := slices.Contains(m.needs, name) || name == "page" && slices.ContainsFunc(m.needs, func(need string) bool { return need != "api" })
		params = append(params, map[bool]string{false: "_"}[used]+name+": "+string(m.use("type "+model.Pascal(name))))
	}
	result := ": Promise<void>"
	if len(test.Exports) > 0 {
		result, body = "", append(body, ts.Blank, ts.Return(ts.Shorthand(camels(test.Exports)...)))
	}
	if m.checks {
		m.checkers = append(m.checkers, stepsOf(test))
	}
	return ts.Function("async function "+stepsOf(test), params, result, slices.Concat(m.madeFromPage(), body))
}

func camels(names []string) (out []string) {
	for _, name := range names {
		out = append(out, model.Camel(name))
	}
	return out
}

func (m *module) test(test *model.Test, title string, body []ts.Statement) []ts.Statement {
	var callee ts.Expr = m.use("test")
	var details ts.Object
	var tags ts.Array
	for _, tag := range test.Tags {
		tags = append(tags, ts.String("@"+tag))
	}
	if tags != nil {
		details = append(details, ts.Field{Key: "tag", Value: tags})
	}
	if test.Skip != "" {
		why := ts.Object{{Key: "type", Value: ts.String("skip")}, {Key: "description", Value: ts.String(test.Skip)}}
		callee, details = ts.Get(callee, "skip"), append(details, ts.Field{Key: "annotation", Value: why})
	}
	args := []ts.Expr{ts.String(title)}
	if test.Examples != nil {
		args[0] = ts.Concat(ts.String(title+": "), ts.Name(rowTitle(test.Examples)))
	}
	if details != nil {
		args = append(args, details)
	}
	code := append(lintExceptions(title, "test", m.checks), ts.Do(ts.Call(callee, append(args, m.withFixtures(body))...)))
	if test.Examples != nil {
		return m.forEachRow(test, code)
	}
	return code
}

// lintExceptions returns an eslint-disable comment if the spec forces a test, step or group to break a rule: it has no
// check, or its title starts with word, such as "test".
func lintExceptions(title, word string, checks bool) []ts.Statement {
	var rules []string
	if !checks {
		rules = append(rules, "playwright/expect-expect")
	}
	if regexp.MustCompile(`(?i)^` + word + `( |$)`).MatchString(title) {
		rules = append(rules, "playwright/valid-title")
	}
	if rules == nil {
		return nil
	}
	return []ts.Statement{ts.Raw("// eslint-disable-next-line " + strings.Join(rules, ", "))}
}

// rowTitle returns the key under which each example row has its title.
func rowTitle(examples *model.Examples) string {
	name := "example"
	for slices.Contains(camels(examples.Columns), name) {
		name += "Title"
	}
	return name
}

func hasSecret(text model.Text) bool {
	return slices.ContainsFunc(text, func(part model.Part) bool { return part.Secret != "" })
}

// secretColumns are those of a test's examples that hold a secret, and that the test only reads.
func (m *module) secretColumns(test *model.Test) (names []string) {
	if test.Examples == nil {
		return nil
	}
	for at, column := range test.Examples.Columns {
		secret := slices.ContainsFunc(test.Examples.Rows, func(row model.Example) bool { return hasSecret(row.Values[at]) })
		if secret && !sets(test.Statements(), column) && !slices.Contains(m.captured, column) {
			names = append(names, column)
		}
	}
	return names
}

func (m *module) forEachRow(test *model.Test, code []ts.Statement) []ts.Statement {
	examples, keyword := test.Examples, "const"
	names := []string{rowTitle(examples)}
	rows := make(ts.Rows, len(examples.Rows))
	for i, row := range examples.Rows {
		rows[i] = ts.Object{{Key: names[0], Value: ts.String(row.Title)}}
	}
	for at, column := range examples.Columns {
		if sets(test.Statements(), column) {
			keyword = "let"
		} else if !test.Mentions(column) {
			continue
		}
		names = append(names, model.Camel(column))
		for i, row := range examples.Rows {
			value := m.typed(column, m.text(row.Values[at]))
			if slices.Contains(m.lazy, column) {
				value = ts.Arrow{Result: value}
			}
			rows[i] = append(rows[i], ts.Field{Key: model.Camel(column), Value: value})
		}
	}
	return []ts.Statement{ts.For(keyword, names, rows, code)}
}

// options are the argument of test.use, for a feature with browser settings of its own.
func (m *module) options(profile model.Profile) (fields ts.Object) {
	add := func(name string, value ts.Expr, wanted bool) {
		if wanted {
			fields = append(fields, ts.Field{Key: name, Value: value})
		}
	}
	size := func(given, usual int) ts.Expr { return ts.Name(strconv.Itoa(cmp.Or(given, usual))) }
	add("recordedUrl", ts.String(profile.URL), profile.URL != m.suite.URL())
	add("viewport", ts.Object{{Key: "width", Value: size(profile.Width, 1280)}, {Key: "height", Value: size(profile.Height, 720)}}, profile.Width+profile.Height > 0)
	add("locale", ts.String(profile.Locale), profile.Locale != "")
	add("timezoneId", ts.String(profile.TimeZone), profile.TimeZone != "")
	add("userAgent", ts.String(profile.UserAgent), profile.UserAgent != "")
	add("proxy", ts.Object{{Key: "server", Value: ts.String(profile.Proxy)}}, profile.Proxy != "")
	add("ignoreHTTPSErrors", ts.Name("true"), profile.Insecure)
	// As a fixture, a secret is read only by a test that runs.
	later := func(value ts.Expr, secret bool) ts.Expr {
		if !secret {
			return value
		}
		return ts.Arrow{Params: []ts.Expr{ts.Object{}, ts.Name("use")}, Result: ts.Call(ts.Name("use"), value)}
	}
	add("basicAuth", later(m.text(profile.BasicAuth), hasSecret(profile.BasicAuth)), len(profile.BasicAuth) > 0)
	var headers ts.Object
	for _, name := range slices.Sorted(maps.Keys(profile.Headers)) {
		headers = append(headers, ts.Field{Key: name, Value: m.text(profile.Headers[name])})
	}
	add("appHeaders", later(headers, slices.ContainsFunc(slices.Collect(maps.Values(profile.Headers)), hasSecret)), headers != nil)
	return fields
}
