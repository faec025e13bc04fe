package plan

import (
	"testing"
	"time"
)

func TestDate(t *testing.T) {
	friday := time.Date(2031, time.January, 31, 9, 0, 0, 0, time.UTC)
	for variable, want := range map[string]string{
		"date.today": "2031-01-31", "date.in_1_day": "2031-02-01", "date.2_weeks_ago": "2031-01-17",
		"date.in_1_month": "2031-02-28", "date.18_years_ago": "2013-01-31",
		"date.next_friday": "2031-02-07", "date.last_monday": "2031-01-27",
		"date.soon": "", "today": "",
	} {
		got := ""
		if day, ok := Date(variable, friday); ok {
			got = day.Format(time.DateOnly)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", variable, got, want)
		}
	}
}
