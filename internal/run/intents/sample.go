package intents

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/brianvoe/gofakeit/v7"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/vars"
)

const usualPostcode = "10001"

// samples are the values for a field by what it is called, most specific first.
var samples = []struct {
	called *regexp.Regexp
	value  string
}{
	{regexp.MustCompile(`pass(word|phrase)`), "{unique.password}"},
	{regexp.MustCompile(`e-?mail`), "{unique.email}"},
	{regexp.MustCompile(`user ?name|login|nickname|handle`), "{unique.username}"},
	{regexp.MustCompile(`first ?name|given|forename`), "{unique.first_name}"},
	{regexp.MustCompile(`last ?name|family|surname`), "{unique.last_name}"},
	{regexp.MustCompile(`phone|mobile|\btel\b`), "{unique.phone}"},
	{regexp.MustCompile(`\burl\b|website`), "https://example.com"},
	{regexp.MustCompile(`zip|post ?(al )?code`), usualPostcode},
	{regexp.MustCompile(`name on|holder|cc.name`), "{unique.name}"},
	{regexp.MustCompile(`\bcv[vc]|security code|cc.csc`), "123"},
	{regexp.MustCompile(`^\W*mm ?/ ?yyyy|[^/]\bmm ?/ ?yyyy`), "12/2035"},
	{regexp.MustCompile(`\byear\b`), "2035"},
	{regexp.MustCompile(`\bmonth\b`), "12"},
	{regexp.MustCompile(`expir|cc.exp|mm ?/ ?yy\b`), "12/35"},
	{regexp.MustCompile(`card ?(number|no\b)|cc.number|(credit|debit) card`), "4242424242424242"},
	{regexp.MustCompile(`birth|\bdob\b`), "{date.30_years_ago}"},
	{regexp.MustCompile(`country`), "United States"},
	{regexp.MustCompile(`\bstate\b|province|region|county`), "NY"},
	{regexp.MustCompile(`city|town`), "Springfield"},
	{regexp.MustCompile(`street|address`), "12 Mill Lane"},
	{regexp.MustCompile(`\bage\b`), "30"},
	{regexp.MustCompile(`quantity|amount|numeric|decimal`), "1"},
	{regexp.MustCompile(`\bname\b`), "{unique.name}"},
}

// sampleFor returns the usual value for a field of that type or name, or "" for a field that darn does not know.
func sampleFor(blank inpage.Blank) string {
	byType := map[string]string{"email": "email", "password": "password", "tel": "phone", "url": "url"}
	label := strings.ToLower(blank.Name)
	if blank.Type == "tel" && mentions(label+" "+blank.Hints, "card", "cc", "cvc", "cvv", "zip", "postcode", "expiry") {
		delete(byType, "tel") // the type only asks for a keyboard of digits
	}
	// The label is tried before the id, since an id such as billing_address_company also has the words of its section.
	for _, called := range []string{byType[blank.Type], label + " " + strings.ToLower(blank.Placeholder), strings.ToLower(blank.Hints)} {
		for _, sample := range samples {
			if sample.called.MatchString(called) {
				return sample.value
			}
		}
	}
	return ""
}

// valueFor returns a template for a value that the field's type, pattern and limits accept.
func valueFor(blank inpage.Blank, expand func(string) string) string {
	if value := valueByType(blank); value != "" {
		return value
	}
	template := cmp.Or(sampleFor(blank), "{unique.word}")
	if template == "{unique.word}" && mentions(blank.Name, "date") {
		template = "{date.in_30_days}"
	}
	if strings.HasPrefix(template, "{"+plan.DatePrefix) {
		return template
	}
	pattern, err := regexp.Compile("^(?:" + blank.Pattern + ")$")
	patterned := blank.Pattern != "" && err == nil
	fits := func(value string) bool {
		return len(value) >= blank.MinLength && (blank.MaxLength == 0 || len(value) <= blank.MaxLength) && (!patterned || pattern.MatchString(value))
	}
	// A template is made afresh on each run, so it must fit more than once.
	always := func(template string) bool {
		for range 20 {
			if !fits(plan.Expand(template, func(part plan.Part) string { return vars.UniqueValue(vars.UniqueSort(part.Text)) })) {
				return false
			}
		}
		return true
	}
	padding := strings.Repeat("x", blank.MinLength)
	for _, choice := range []string{template, template + padding, padding + template, "{unique.word}", "{unique.number}", plan.Escape(blank.Placeholder)} {
		if choice != "" && always(choice) && (blank.Type != "email" || strings.HasSuffix(choice, template)) {
			return choice
		}
	}
	for range 200 {
		if value := gofakeit.Regex(blank.Pattern); patterned && value != "" && fits(value) {
			return plan.Escape(value)
		}
	}
	value := expand(template) + padding
	if blank.Type == "email" {
		return "a@example.com"
	}
	return value[:min(len(value), cmp.Or(blank.MaxLength, len(value)))]
}

func valueByType(blank inpage.Blank) string {
	switch blank.Type {
	case "color":
		return "#336699"
	case "week":
		return cmp.Or(blank.Min, blank.Max, "2030-W10")
	case "number", "range":
		if _, err := strconv.ParseFloat(blank.Min, 64); err == nil && blank.Min != "0" {
			return blank.Min
		}
		step, err := strconv.ParseFloat(blank.Step, 64)
		if err != nil {
			step = 1
		}
		if most, err := strconv.ParseFloat(blank.Max, 64); err == nil && most < step {
			step = math.Floor(most/step) * step
		}
		return strconv.FormatFloat(step, 'f', -1, 64)
	}
	layout, ok := layouts[blank.Type]
	if !ok {
		return ""
	}
	day := time.Date(2035, 6, 15, 10, 30, 0, 0, time.UTC)
	if strings.Contains(strings.ToLower(blank.Name+blank.Hints), "birth") {
		day = day.AddDate(-45, 0, 0)
	}
	// These formats can be compared as strings. The date is far from today because a limit is often today's date, and
	// the value is saved in the plan.
	value := day.Format(layout)
	if blank.Max != "" && value > blank.Max {
		return blank.Max
	}
	return max(value, blank.Min)
}

// layouts are the forms in which the inputs for dates and times hold their values, by the input's type.
var layouts = map[string]string{"date": time.DateOnly, "time": "15:04", "datetime-local": "2006-01-02T15:04", "month": "2006-01"}
