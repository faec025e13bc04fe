package python

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

type featureView struct {
	Doc, Imports string
	// Class is for unittest, and File for bdd.
	Class, File string
	// Profile is the return statement for a feature with browser settings of its own.
	Profile string
	Tests   []testView
}

type testView struct {
	// Head is the decorators and the signature, and Body begins with any docstring.
	Head, Body string
}

// ownMarks already mean something to pytest, so a tag may not be one.
var ownMarks = []string{"skip", "skipif", "xfail", "parametrize", "usefixtures", "filterwarnings", "tryfirst", "trylast"}

func marker(tag string) string {
	if slices.Contains(keywords, tag) || slices.Contains(ownMarks, tag) {
		return tag + "_tag"
	}
	return tag
}

func viewPytest(suite *model.Suite, feature *model.Feature) featureView {
	m := newModule(suite)
	m.captured = feature.Captured()
	view := featureView{Doc: docstring(feature.Title), Profile: m.profile(feature.Profile, 1)}
	for _, test := range feature.Tests {
		var head []string
		for _, tag := range test.Tags {
			head = append(head, "@pytest.mark."+marker(tag))
		}
		if test.Skip != "" {
			head = append(head, call("@pytest.mark.skip", "reason="+quote(test.Skip)))
		}
		if head = append(head, parametrize(test.Examples)...); len(head) > 0 || view.Profile != "" {
			m.imports.add("pytest", "")
		}
		body := m.documented(test, test.Title, m.body(standalone(feature, test), false))
		head = append(head, signature("test_"+test.Name, m.fixtures(), columnParams(test.Examples)))
		view.Tests = append(view.Tests, testView{block(0, head), block(1, body)})
	}
	view.Imports = m.imports.String()
	return view
}

func viewUnittest(suite *model.Suite, feature *model.Feature) featureView {
	m := newModule(suite)
	m.driver, m.captured = "self.driver", feature.Captured()
	m.asserted = func(check string) string { return call("self.assertTrue", check) }
	m.imports.add("support.case", "BrowserTestCase")
	view := featureView{Doc: docstring(feature.Title), Class: "Test" + model.Pascal(feature.Name), Profile: m.profile(feature.Profile, 2)}
	for _, test := range feature.Tests {
		title := test.Title
		if len(test.Tags) > 0 {
			title += " (" + strings.Join(test.Tags, ", ") + ")"
		}
		var head []string
		if test.Skip != "" {
			m.imports.add("unittest", "")
			head = []string{call("@unittest.skip", quote(test.Skip))}
		}
		head = slices.Concat(head, m.subTests(test.Examples), []string{signature("test_"+test.Name, []string{"self"}, columnParams(test.Examples))})
		view.Tests = append(view.Tests, testView{block(1, head), block(2, m.documented(test, title, m.body(standalone(feature, test), true)))})
	}
	view.Imports = m.imports.String()
	return view
}

// documented puts a test's title before its body as a docstring, unless its name says the same.
func (m *module) documented(test *model.Test, title string, body []string) []string {
	if len(body) > 0 && strings.EqualFold(title, model.Words(test.Name)) && !m.suite.Upgraded {
		return body
	}
	if len(body) > 0 && strings.HasPrefix(body[0], "@") {
		body = slices.Insert(body, 0, "")
	}
	return slices.Insert(body, 0, docstring(title))
}

// paragraphs joins runs of lines, with a gap between each two.
func paragraphs(all ...[]string) (lines []string) {
	for _, one := range all {
		if len(lines) > 0 && len(one) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, one...)
	}
	return lines
}

// body writes a test function or, for unittest, a test method.
func (m *module) body(test *model.Test, method bool) []string {
	prefix, own := "test_", vocabulary.Steps(m.suite, test)
	if method {
		prefix = "self.test_"
	}
	setUp := slices.Concat(m.secretColumns(test.Examples), m.inherit(test, prefix, method))
	if method && test.Requests {
		setUp = append(setUp, "api = "+m.imports.add("support.api", "Api")+"(self.profile())")
	}
	setUp = append(setUp, m.statements(test.Data)...)
	steps := m.statements(own)
	var cleanUp, handOver []string
	if len(test.Cleanup) > 0 {
		cleanUp = append([]string{m.afterwards(test, method), signature("clean_up")}, indented(m.statements(test.Cleanup))...)
	}
	if method || m.suite.Upgraded {
		setUp = append(setUp, m.construct(slices.Concat(own, test.Cleanup))...)
	}
	if test.HandsOver {
		args := []string{m.browser(), prefix + test.Name}
		for _, name := range test.Exports {
			args = append(args, name+"="+name)
		}
		handOver = []string{call(m.imports.add("support.handover", "hand_over"), args...)}
	}
	return paragraphs(setUp, cleanUp, steps, handOver)
}

// inherit writes the statements that begin a test where another ended.
func (m *module) inherit(test *model.Test, prefix string, method bool) []string {
	if test.StartFrom == "" {
		return nil
	}
	start := call("self.start_from", prefix+test.StartFrom)
	if !method {
		args := []string{m.browser(), prefix + test.StartFrom}
		if !m.suite.Upgraded {
			args = append(args, "fixture="+m.needs("request")+".getfixturevalue")
		}
		start = call(m.imports.add("support.handover", "start_from"), args...)
	}
	if len(test.Inherits) == 0 {
		return []string{start}
	}
	lines := []string{"inherited = " + start}
	for _, name := range test.Inherits {
		lines = append(lines, name+" = inherited["+quote(name)+"]")
	}
	return lines
}

// afterwards returns the decorator of a test's clean-up function.
func (m *module) afterwards(test *model.Test, method bool) string {
	switch {
	case !test.NoBrowser:
		return "@" + call(m.imports.add("support.session", "afterwards"), m.browser())
	case method && test.Examples != nil:
		return "@self.afterwards"
	case method:
		return "@self.addCleanup"
	}
	return "@" + m.needs("api") + ".afterwards"
}

// profile returns the statement that makes a feature's Profile, or "" if the default will do.
func (m *module) profile(profile model.Profile, indent int) string {
	var args []string
	if profile.URL != m.suite.URL() {
		args = append(args, "url="+quote(profile.URL))
	}
	if profile.Width > 0 {
		args = append(args, "width="+strconv.Itoa(profile.Width))
	}
	if profile.Height > 0 {
		args = append(args, "height="+strconv.Itoa(profile.Height))
	}
	for _, field := range [][2]string{
		{"locale=", profile.Locale}, {"time_zone=", profile.TimeZone}, {"user_agent=", profile.UserAgent}, {"proxy=", profile.Proxy},
	} {
		if field[1] != "" {
			args = append(args, field[0]+quote(field[1]))
		}
	}
	if profile.Insecure {
		args = append(args, "insecure=True")
	}
	if len(profile.BasicAuth) > 0 {
		args = append(args, "basic_auth="+m.text(profile.BasicAuth))
	}
	headers := ""
	for _, name := range slices.Sorted(maps.Keys(profile.Headers)) {
		headers += ", " + quote(name) + ": " + m.text(profile.Headers[name])
	}
	if headers != "" {
		args = append(args, "headers={"+headers[2:]+"}")
	}
	if len(args) == 0 {
		return ""
	}
	return block(indent, []string{"return " + call(m.imports.add("support.profile", "Profile"), args...)})
}
