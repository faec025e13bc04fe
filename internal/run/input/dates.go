package input

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/locating"
)

// Layouts are the forms in which the inputs for dates and times hold their values, by the input's type.
var Layouts = map[string]string{"date": time.DateOnly, "time": "15:04", "datetime-local": "2006-01-02T15:04", "month": "2006-01"}

var (
	askedForm = regexp.MustCompile(`\b(dd|mm|yyyy)[-/. ](dd|mm)[-/. ](dd|yyyy|yy)\b`)
	toLayout  = strings.NewReplacer("yyyy", "2006", "yy", "06", "mm", "01", "dd", "02")
)

// textFor is the action's value for a field. A day such as {date.today} takes the form that the field's placeholder or label asks for.
func (in *Actor) textFor(el *locating.Element, field inpage.Reading) string {
	text := in.ExpandedValue()
	day, err := time.Parse(time.DateOnly, text)
	if err != nil || !strings.HasPrefix(in.Value, "{"+plan.DatePrefix) {
		return text
	}
	if layout, ok := Layouts[field.Type]; ok {
		return day.Add(12 * time.Hour).Format(layout)
	}
	if form := askedForm.FindString(strings.ToLower(el.Traits.Placeholder + " " + el.Traits.Name)); form != "" {
		return day.Format(toLayout.Replace(form))
	}
	return text
}

// isoValue rewrites a date or time that can mean only one thing as its input expects it.
func isoValue(value, inputType string) string {
	layout, ok := Layouts[inputType]
	if !ok {
		return value
	}
	var readings []string
	for _, written := range []string{"2 January 2006", "January 2, 2006", "2 Jan 2006", "Jan 2, 2006", "January 2006", "2/1/2006", "1/2/2006", "2.1.2006", "2006/1/2", "2006-01-02 15:04", "3:04 PM", "3:04PM", "3 PM", "3PM", "15:04"} {
		if t, err := time.Parse(written, strings.ToUpper(value)); err == nil {
			readings = append(readings, t.Format(layout))
		}
	}
	if readings = slices.Compact(readings); len(readings) == 1 {
		return readings[0]
	}
	return value
}
