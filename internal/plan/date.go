package plan

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// DatePrefix starts the variables that stand for a day counted from the day of the run: {date.today},
// {date.in_3_days}, {date.2_months_ago}, {date.next_friday}, {date.last_monday}. They expand to the form 2031-05-09,
// or to the form that the field asks for.
const DatePrefix = "date."

var dateOffset = regexp.MustCompile(`^(?:in_(\d{1,4})_(day|week|month|year)s?|(\d{1,4})_(day|week|month|year)s?_ago)$`)

// Date returns the day that a variable stands for. It reports false for any other variable.
func Date(variable string, today time.Time) (time.Time, bool) {
	name, ok := strings.CutPrefix(variable, DatePrefix)
	if !ok {
		return time.Time{}, false
	}
	if name == "today" {
		return today, true
	}
	if m := dateOffset.FindStringSubmatch(name); m != nil {
		n, _ := strconv.Atoi(m[1] + m[3]) // the pattern allows only digits
		if m[1] == "" {
			n = -n
		}
		return shifted(today, n, m[2]+m[4]), true
	}
	for days := 1; days <= 7; days++ {
		for word, day := range map[string]time.Time{"next_": today.AddDate(0, 0, days), "last_": today.AddDate(0, 0, -days)} {
			if name == word+strings.ToLower(day.Weekday().String()) {
				return day, true
			}
		}
	}
	return time.Time{}, false
}

func shifted(day time.Time, n int, unit string) time.Time {
	switch unit {
	case "day":
		return day.AddDate(0, 0, n)
	case "week":
		return day.AddDate(0, 0, 7*n)
	case "year":
		n *= 12
	}
	// A month after 31 January is the end of February, not a day in March.
	later := day.AddDate(0, n, 0)
	if later.Day() != day.Day() {
		return later.AddDate(0, 0, -later.Day())
	}
	return later
}
