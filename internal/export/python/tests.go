package python

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/model"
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
	Name, Doc, Body string
	// Fixtures are the parameters of a pytest function.
	Fixtures   string
	Decorators []string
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
		one := testView{Name: test.Name, Doc: docstring(test.Title), Body: m.body(standalone(feature, test), false), Fixtures: m.fixtures(test)}
		for _, tag := range test.Tags {
			one.Decorators = append(one.Decorators, "@pytest.mark."+marker(tag))
		}
		if test.Skip != "" {
			one.Decorators = append(one.Decorators, wrap(0, "@pytest.mark.skip", []string{"reason=" + quote(test.Skip)}, "")...)
		}
		if len(one.Decorators) > 0 || view.Profile != "" {
			m.imports.add("pytest", "")
		}
		view.Tests = append(view.Tests, one)
	}
	view.Imports = m.imports.String()
	return view
}

func (m *module) fixtures(test *model.Test) string {
	var params []string
	if !test.NoBrowser {
		params = append(params, "driver: "+m.imports.add("selenium.webdriver.remote.webdriver", "WebDriver"))
	}
	if test.Requests {
		params = append(params, "api: "+m.imports.add("support.api", "Api"))
	}
	return strings.Join(params, ", ")
}

func viewUnittest(suite *model.Suite, feature *model.Feature) featureView {
	m := newModule(suite)
	m.assertTrue, m.driver, m.captured = true, "self.driver", feature.Captured()
	m.imports.add("support.case", "BrowserTestCase")
	view := featureView{Doc: docstring(feature.Title), Class: "Test" + className(feature.Name, ""), Profile: m.profile(feature.Profile, 2)}
	for _, test := range feature.Tests {
		title := test.Title
		if len(test.Tags) > 0 {
			title += " (" + strings.Join(test.Tags, ", ") + ")"
		}
		one := testView{Name: test.Name, Doc: docstring(title), Body: m.body(standalone(feature, test), true)}
		if test.Skip != "" {
			m.imports.add("unittest", "")
			one.Decorators = wrap(1, "@unittest.skip", []string{quote(test.Skip)}, "")
		}
		view.Tests = append(view.Tests, one)
	}
	view.Imports = m.imports.String()
	return view
}

// body writes a test function or, for unittest, a test method.
func (m *module) body(test *model.Test, method bool) string {
	indent, driver, prefix := 1, m.driver, "test_"
	if method {
		indent, prefix = 2, "self.test_"
	}
	var lines, pages []string
	if test.StartFrom != "" {
		head, args := "self.start_from", []string{prefix + test.StartFrom}
		if !method {
			head, args = m.imports.add("support.handover", "start_from"), append([]string{driver}, args...)
		}
		if len(test.Inherits) > 0 {
			head = "inherited = " + head
		}
		lines = wrap(indent, head, args, "")
		for _, name := range test.Inherits {
			lines = append(lines, name+" = inherited["+quote(name)+"]")
		}
	}
	if method && test.Requests {
		lines = append(lines, "api = "+m.imports.add("support.api", "Api")+"(self.profile())")
	}
	lines = append(lines, m.statements(test.Data, indent)...)
	for _, statement := range slices.Concat(test.Steps, test.Cleanup) {
		if statement.Page != "" && !slices.Contains(pages, statement.Page) {
			pages = append(pages, statement.Page)
			lines = append(lines, wrap(indent, m.receiver(statement.Page)+" = "+m.pageClass(statement.Page), []string{driver}, "")...)
		}
	}
	if len(test.Cleanup) > 0 {
		lines = append(lines, "", m.afterwards(test, method), "def clean_up() -> None:")
		lines = append(lines, indented(m.statements(test.Cleanup, indent+1))...)
	}
	if len(test.Steps) > 0 {
		lines = slices.Concat(lines, []string{""}, m.statements(test.Steps, indent))
	}
	if len(lines) > 0 && lines[0] == "" && len(test.Cleanup) == 0 {
		lines = lines[1:]
	}
	if test.HandsOver {
		args := []string{driver, prefix + test.Name}
		for _, name := range test.Exports {
			args = append(args, name+"="+name)
		}
		lines = slices.Concat(lines, []string{""}, wrap(indent, m.imports.add("support.handover", "hand_over"), args, ""))
	}
	return block(indent, lines)
}

// afterwards returns the decorator of a test's clean-up function.
func (m *module) afterwards(test *model.Test, method bool) string {
	switch {
	case !test.NoBrowser:
		return "@" + m.imports.add("support.session", "afterwards") + "(" + m.driver + ")"
	case method:
		return "@self.addCleanup"
	}
	return "@api.afterwards"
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
	return block(indent, wrap(indent, "return "+m.imports.add("support.profile", "Profile"), args, ""))
}
