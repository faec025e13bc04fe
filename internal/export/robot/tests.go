package robot

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
)

type suiteView struct {
	Title           string
	Settings        []string
	Tests, Keywords []block
}

// suiteFile gathers the tests of one feature.
type suiteFile struct {
	*keywords
	suiteView
	// profile is the arguments of Start Browser, end the keyword that closes the browser, and tags those that all the tests have.
	profile, tags []string
	end           string
}

func (k *keywords) feature(feature *model.Feature) suiteView {
	f := &suiteFile{keywords: k, profile: setUp(feature.Profile, k.suite.URL()), end: "Page.Finish Test"}
	if k.suite.Upgraded {
		f.end = "Page.Stop Browser"
	}
	f.Title = heading(feature.Title)
	f.Settings = []string{setting("Test Setup", append([]string{"Page.Start Browser"}, f.profile...)...), setting("Test Teardown", f.end)}
	if len(feature.Tests) > 1 || feature.Tests[0].Examples != nil {
		f.tags = slices.DeleteFunc(slices.Clone(feature.Tests[0].Tags), func(tag string) bool {
			return slices.ContainsFunc(feature.Tests, func(test *model.Test) bool { return !slices.Contains(test.Tags, tag) })
		})
	}
	if len(f.tags) > 0 {
		f.Settings = append(f.Settings, "", setting("Test Tags", row(f.tags...)))
	}
	for _, test := range feature.Tests {
		// A test stands alone, so it repeats those that it starts from.
		f.test(feature.Flattened(test))
	}
	return f.suiteView
}

func (f *suiteFile) test(test *model.Test) {
	var settings []string
	if tags := slices.DeleteFunc(slices.Clone(test.Tags), func(tag string) bool { return slices.Contains(f.tags, tag) }); len(tags) > 0 {
		settings = rows(append([]string{"[Tags]"}, tags...)...)
	}
	if test.Skip != "" {
		settings = append(settings, rows("[Setup]", "Skip", literal(test.Skip))...)
	} else if test.NoBrowser {
		settings = append(settings, rows(append([]string{"[Setup]", "Api.Start Client"}, f.profile...)...)...)
	}
	steps := f.scenario(vocabulary.Scenario(f.suite, test))
	if test.Examples == nil {
		f.add(test.Title, settings, steps, f.teardown(test))
		return
	}
	// The rows of one templated test would share a browser, so each row is a test.
	template := f.template(test, steps)
	teardown := f.teardown(test)
	for _, example := range test.Examples.Rows {
		var values []string
		for i, column := range test.Examples.Columns {
			values = append(values, named(column, example.Values[i]))
		}
		f.add(test.Title+": "+example.Title, settings, []string{row("[Template]", template)}, rows(values...), teardown)
	}
}

func (f *suiteFile) add(title string, lines ...[]string) {
	title = heading(capitalised(title))
	one := block{Name: title, Lines: slices.Concat(lines...)}
	for n := 2; slices.ContainsFunc(f.Tests, func(other block) bool { return normal(other.Name) == normal(one.Name) }); n++ {
		one.Name = title + " " + strconv.Itoa(n)
	}
	f.Tests = append(f.Tests, one)
}

// template defines the keyword that has a test's steps, and returns its name. That starts with "Verify", so that it
// cannot collide with a step's keyword.
func (f *suiteFile) template(test *model.Test, steps []string) string {
	arguments := []string{"[Arguments]"}
	var kept []string
	for _, column := range test.Examples.Columns {
		variable := "${" + column + "}"
		if arguments = append(arguments, variable); (&model.Test{Cleanup: test.Cleanup}).Mentions(column) {
			kept = append(kept, rows("Page.Remember", column, variable)...)
		}
	}
	name := "Verify " + model.Words(test.Name)
	f.Keywords = append(f.Keywords, block{name, slices.Concat(rows(arguments...), kept, steps)})
	return name
}

func (f *suiteFile) teardown(test *model.Test) []string {
	if len(test.Cleanup) == 0 {
		return nil
	}
	name := "Clean up after " + model.Words(test.Name)
	f.Keywords = append(f.Keywords, block{name, f.plain(test.Cleanup)})
	if test.NoBrowser && test.Skip == "" {
		return rows("[Teardown]", name)
	}
	return rows("[Teardown]", f.end, name)
}

func (k *keywords) scenario(statements []model.Statement) (lines []string) {
	if len(statements) == 0 {
		return []string{"No Operation"}
	}
	keywords := vocabulary.Keywords(k.suite, statements)
	for i, statement := range statements {
		step := k.step(statement)
		step[0] = vocabulary.Lead(keywords, i) + " " + step[0]
		lines = append(lines, rows(step...)...)
	}
	return lines
}

// setUp returns the arguments that give a browser or an HTTP client its settings.
func setUp(profile model.Profile, defaultURL string) (arguments []string) {
	add := func(argument string, wanted bool) {
		if wanted {
			arguments = append(arguments, argument)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(profile.Headers)) {
		add(literal(name+":")+cell(profile.Headers[name]), true)
	}
	add("url="+literal(profile.URL), profile.URL != defaultURL)
	add(fmt.Sprint("width=", profile.Width), profile.Width > 0)
	add(fmt.Sprint("height=", profile.Height), profile.Height > 0)
	add("locale="+literal(profile.Locale), profile.Locale != "")
	add("time_zone="+literal(profile.TimeZone), profile.TimeZone != "")
	add("user_agent="+literal(profile.UserAgent), profile.UserAgent != "")
	add("proxy="+literal(profile.Proxy), profile.Proxy != "")
	add("insecure=True", profile.Insecure)
	add("basic_auth="+cell(profile.BasicAuth), len(profile.BasicAuth) > 0)
	return arguments
}
