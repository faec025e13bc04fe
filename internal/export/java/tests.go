package java

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/export/braces"
	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

var reservedTest = braces.Reserved(keywords + objectMethods + "profile startBrowser stopBrowser secret unique dateOf needsBrowser startClient stopClient template asJson loosely createPages argumentSet")

func testMethod(name string) string {
	if reservedTest(name) {
		return model.Camel(name) + "_"
	}
	return model.Camel(name)
}

func (c *class) feature(feature *model.Feature) []string {
	// Variables that cannot be local become fields. That is safe because JUnit makes a new instance for each test.
	var fields []string
	var statements []model.Statement
	for _, test := range feature.Tests {
		fields, statements = slices.Concat(fields, braces.Hoisted(test), test.Exports), append(statements, test.Statements()...)
	}
	var lines, made []string
	for _, page := range vocabulary.Pages(c.suite, slices.DeleteFunc(statements, func(s model.Statement) bool { return s.Verb == model.Finish })) {
		class, variable := c.use(model.Pascal(page.Object())), model.Camel(page.Object())
		lines, made = append(lines, "private "+class+" "+variable+";"), append(made, variable+" = new "+class+"(app);")
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(fields))) {
		lines = append(lines, "private "+c.typeOf(name, "String")+" "+model.Camel(name)+";")
	}
	assign := func(name string) string {
		if slices.Contains(fields, name) {
			return model.Camel(name) + " = "
		}
		return c.typeOf(name, "String") + " " + model.Camel(name) + " = "
	}
	member := func(annotations []string, head string, body []string) {
		if lines != nil {
			lines = append(lines, "")
		}
		lines = slices.Concat(lines, annotations, block(head, body, ""))
	}
	if body := c.profile(feature.Profile); body != nil {
		member([]string{"@Override"}, "protected "+c.use("Profile")+" profile()", body)
	}
	if made != nil {
		member([]string{"@" + c.use("BeforeEach")}, "void createPages()", made)
	}
	for _, test := range feature.Tests {
		member(c.annotations(test), "void "+testMethod(test.Name)+"("+c.columns(test.Examples)+")", c.body(test, assign))
		if test.Examples != nil {
			// JUnit looks for a test's arguments in the method of the same name.
			member(nil, "static "+c.use("Stream")+"<"+c.use("Arguments")+"> "+testMethod(test.Name)+"()", c.rows(test.Examples))
		}
	}
	base := map[bool]string{false: "TestBase", true: "ApiTestBase"}[feature.SendsRequests()]
	head := "class " + testClass(feature) + " extends " + c.use(base)
	return append([]string{c.annotation("DisplayName", feature.Title)}, block(head, lines, "")...)
}

func (c *class) body(test *model.Test, assign func(string) string) []string {
	var start []string
	// A test stands alone, so one that starts from another repeats its steps.
	if test.StartFrom != "" {
		start = []string{testMethod(test.StartFrom) + "();"}
	}
	return paragraphs(start, c.steps(test, assign))
}

func (c *class) columns(examples *model.Examples) string {
	if examples == nil {
		return ""
	}
	var params []string
	for i, column := range examples.Columns {
		param := "String " + model.Camel(column)
		if vocabulary.HasSecret(examples, i) {
			param = "@" + c.use("WithSecrets") + " " + param
		}
		params = append(params, param)
	}
	return strings.Join(params, ", ")
}

func (c *class) rows(examples *model.Examples) []string {
	var rows []string
	for _, row := range examples.Rows {
		args := []string{quote(row.Title)}
		for _, value := range vocabulary.Row(examples, row) {
			args = append(args, quote(value))
		}
		rows = append(rows, call(c.use("argumentSet"), args, "")...)
	}
	return call("return Stream.of", rows, ";")
}

func (c *class) annotation(name, value string) string {
	return "@" + c.use(name) + "(" + quote(value) + ")"
}

func (c *class) annotations(test *model.Test) []string {
	var lines []string
	if test.Examples == nil {
		lines = []string{"@" + c.use("Test")}
	} else {
		lines = []string{"@" + c.use("ParameterizedTest"), "@" + c.use("MethodSource")}
	}
	lines = append(lines, c.annotation("DisplayName", test.Title))
	for _, tag := range test.Tags {
		lines = append(lines, c.annotation("Tag", tag))
	}
	if test.NoBrowser {
		lines = append(lines, "@"+c.use("NoBrowser"))
	}
	if test.Skip != "" {
		lines = append(lines, c.annotation("Disabled", test.Skip))
	}
	return lines
}

// profile returns the statement that makes a feature's Profile, or nil if the default will do.
func (c *class) profile(profile model.Profile) []string {
	var calls []string
	add := func(name, args string, wanted bool) {
		if wanted {
			calls = append(calls, "."+name+"("+args+")")
		}
	}
	add("url", quote(profile.URL), profile.URL != c.suite.URL())
	add("width", strconv.Itoa(profile.Width), profile.Width > 0)
	add("height", strconv.Itoa(profile.Height), profile.Height > 0)
	add("locale", quote(profile.Locale), profile.Locale != "")
	add("timeZone", quote(profile.TimeZone), profile.TimeZone != "")
	add("userAgent", quote(profile.UserAgent), profile.UserAgent != "")
	add("proxy", quote(profile.Proxy), profile.Proxy != "")
	add("insecure", "true", profile.Insecure)
	add("basicAuth", c.text(profile.BasicAuth), len(profile.BasicAuth) > 0)
	for _, name := range slices.Sorted(maps.Keys(profile.Headers)) {
		add("header", quote(name)+", "+c.text(profile.Headers[name]), true)
	}
	if calls == nil {
		return nil
	}
	return []string{"return new Profile()" + strings.Join(calls, "") + ";"}
}
