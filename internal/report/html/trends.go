package html

import (
	"fmt"
	"time"

	"github.com/darn/darn/internal/report"
)

// Trends are what the history adds to a report.
type Trends struct {
	// Runs are those of the same specs as this run, oldest first. The last is this run.
	Runs          []PastRun
	Flaky, Healed []Trouble
}

// PastRun is a point in the charts.
type PastRun struct {
	At         time.Time
	DurationMS int64
	// PassRate is a percentage.
	PassRate int
}

// Trouble is a scenario or element that keeps needing attention.
type Trouble struct{ Name, Spec, Detail string }

// A chart is drawn 100 units high, with a slot of 10 for each run.
const (
	chartHeight = 100
	slot        = 10
	leastSlots  = 15
)

type chart struct {
	Title, Latest string
	Width         int
	Columns       []column
}

type column struct {
	X, Y, Height int
	Class, Label string
}

func charts(runs []PastRun) []chart {
	if len(runs) < 2 {
		return nil
	}
	width := slot * max(len(runs), leastSlots)
	rate, took := chart{Title: "Pass rate", Width: width}, chart{Title: "Duration", Width: width}
	longest := int64(1)
	for _, run := range runs {
		longest = max(longest, run.DurationMS)
	}
	for i, run := range runs {
		add := func(c *chart, height int, class, value string) {
			height, c.Latest = max(height, 3), value
			c.Columns = append(c.Columns, column{i * slot, chartHeight - height, height, class, run.At.Format("2 Jan 15:04") + ": " + value})
		}
		class := "failed"
		if run.PassRate == 100 {
			class = "passed"
		}
		add(&rate, run.PassRate, class, fmt.Sprintf("%d%%", run.PassRate))
		add(&took, int(chartHeight*run.DurationMS/longest), "skipped", report.Duration(run.DurationMS))
	}
	return []chart{rate, took}
}
