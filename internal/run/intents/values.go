package intents

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// tooLong is more characters than a field that states no limit is likely to take.
const tooLong = 1000

// plainSorts gives a fixed value for each sort of input that a step can ask for, as in "Enter special characters".
var plainSorts = map[string]string{
	plan.SortLetters: "abcdef", plan.SortDigits: "123456", plan.SortSymbols: "!@#$%^&*", plan.SortSpaces: "   ",
	plan.SortNegative: "-5", plan.SortDecimal: "1.5", plan.SortDate: "{date.today}", plan.SortURL: "https://example.com",
}

// malformed gives an invalid value for each sort of field.
var malformed = map[string]string{
	"email": "not-an-email", "phone": "12ab", "password": "abc", "number": "abc", plan.SortURL: "not a url", plan.SortDate: "31/02/2030",
}

// sortOf says what sort of value a field takes, or returns "".
func sortOf(blank inpage.Blank) string {
	sample := sampleFor(blank)
	switch sort, unique := strings.CutPrefix(strings.TrimSuffix(sample, "}"), "{"+plan.UniquePrefix); {
	case blank.Type == "number" || blank.Type == "range":
		return "number"
	case blank.Type == "date" || mentions(blank.Name, "date"):
		return plan.SortDate
	case unique:
		return sort
	case strings.HasPrefix(sample, "https:"):
		return plan.SortURL
	case sample != "" && strings.Trim(sample, "0123456789") == "":
		return "number"
	}
	return ""
}

// describedValue returns a template for the value that a step describes. It reports false if the field can hold no such value.
func describedValue(blank inpage.Blank, aim plan.Intent, expand func(string) string) (string, bool) {
	switch {
	case aim.Length > 0:
		return ofLength(cmp.Or(aim.Sort, sortOf(blank)), aim.Length), true
	case plainSorts[aim.Sort] != "" && (aim.Fit == plan.Fitting || aim.Fit == plan.Unfit && malformed[aim.Sort] == ""):
		if aim.Sort == plan.SortDate && (blank.Min != "" || blank.Max != "" || mentions(blank.Name, "birth")) {
			return valueFor(blank, expand), true
		}
		return plainSorts[aim.Sort], true
	case aim.Fit != plan.Fitting:
		return unfitValue(blank, aim, false)
	case aim.Sort == "" || aim.Sort == sortOf(blank):
		return valueFor(blank, expand), true
	}
	return "{" + plan.UniquePrefix + aim.Sort + "}", true
}

// ofLength returns a value of a sort with just so many characters.
func ofLength(sort string, n int) string {
	const domain = "@example.com"
	unit := cmp.Or(map[string]string{"number": "1234567890", "phone": "2025550142", "password": "Qx7!mWp2"}[sort], "abcdefghij")
	switch sort {
	case plan.SortDigits, plan.SortSymbols, plan.SortSpaces:
		unit = plainSorts[sort]
	case "email":
		if n > len(domain) {
			return ofLength("", n-len(domain)) + domain
		}
	}
	return plan.Escape(strings.Repeat(unit, n/len(unit)+1)[:n])
}

// unfitValue returns a value that a field should refuse. With onlyByRule, it reports false for a field that has no rule to break.
func unfitValue(blank inpage.Blank, aim plan.Intent, onlyByRule bool) (string, bool) {
	sort := cmp.Or(aim.Sort, sortOf(blank))
	switch aim.Fit {
	case plan.TooLong:
		if blank.MaxLength > 0 {
			return ofLength(sort, blank.MaxLength+1), true
		}
		return ofLength(sort, tooLong), true
	case plan.TooShort:
		if blank.MinLength > 1 {
			return ofLength(sort, blank.MinLength-1), true
		}
		return ofLength(sort, map[bool]int{true: 3, false: 1}[sort == password]), true
	case plan.Wrong:
		return wrongValue(sort), true
	}
	if value, ok := outOfRange(blank); ok || layouts[blank.Type] != "" {
		return value, ok
	}
	if blank.Type == "number" {
		return "-1", true // the browser takes no letters
	}
	pattern, err := regexp.Compile("^(?:" + blank.Pattern + ")$")
	patterned := blank.Pattern != "" && err == nil
	for _, value := range []string{malformed[sort], plainSorts[plan.SortSymbols], "a", "1"} {
		if value != "" && (!patterned || !pattern.MatchString(value)) {
			return value, !onlyByRule || patterned || malformed[sort] != ""
		}
	}
	return "", false
}

// wrongValue is well formed, and is none that the scenario has made up before.
func wrongValue(sort string) string {
	switch sort {
	case "number", plan.SortDigits:
		return "000000"
	case "email", "username", "password", "name", "first_name", "last_name", "phone":
		return "{" + plan.UniquePrefix + sort + ".2}"
	}
	return "{unique.word.2}"
}

// outOfRange returns a number or a day just beyond a field's limit, if it states one.
func outOfRange(blank inpage.Blank) (string, bool) {
	for i, limit := range []string{blank.Min, blank.Max} {
		step := 2*i - 1
		if n, err := strconv.ParseFloat(limit, 64); err == nil {
			return strconv.FormatFloat(n+float64(step), 'f', -1, 64), true
		}
		if day, err := time.Parse(time.DateOnly, limit); err == nil {
			// The limit may be relative to today, so go ten years past it.
			return day.AddDate(10*step, 0, 0).Format(time.DateOnly), true
		}
	}
	return "", false
}
