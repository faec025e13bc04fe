package plan

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

var (
	dayLayouts  = []string{"2006-01-02", "2006/01/02", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006"}
	timeLayouts = []string{"", " 15:04", " 15:04:05", " 3:04PM", " 3:04 PM", " 3PM", " 3 PM"}
	zoneLayouts = []string{"", "Z07:00", " Z07:00"}

	dayEnding  = regexp.MustCompile(`(\d)(?:ST|ND|RD|TH)\b`)
	timeMarker = regexp.MustCompile(`(\d)(?:T| AT )(\d)`)
)

// Moment reads a date with an optional time and zone, and returns it in the form that JavaScript's Date accepts. If
// the text has no zone, neither has the result, so the browser takes it as local time.
func Moment(text string) (string, error) {
	plain := strings.Join(strings.Fields(strings.ToUpper(strings.ReplaceAll(text, ",", " "))), " ")
	plain = timeMarker.ReplaceAllString(dayEnding.ReplaceAllString(strings.Replace(plain, "UTC", "Z", 1), "$1"), "$1 $2")
	for _, day := range dayLayouts {
		for _, clock := range timeLayouts {
			for _, zone := range zoneLayouts {
				if at, err := time.Parse(day+clock+zone, plain); err == nil {
					return at.Format("2006-01-02T15:04:05" + strings.TrimSpace(zone)), nil
				}
			}
		}
	}
	return "", fmt.Errorf("%q is not a date and time such as 2031-05-01 08:00", text)
}
