package report

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/darn/darn/internal/plan"
)

// screen is as much of a terminal as the live display uses. It takes each write
// as a whole frame, as a display that does not flicker must send it.
type screen struct{ rows []string }

func (s *screen) Write(frame []byte) (int, error) {
	for up := len(s.rows); up > 0; up-- {
		if strings.Contains(string(frame), ansi.CursorUp(up)) {
			s.rows = s.rows[:len(s.rows)-up]
			break
		}
	}
	for row := range strings.Lines(strings.TrimPrefix(ansi.Strip(string(frame)), "\r")) {
		s.rows = append(s.rows, strings.TrimSuffix(row, "\n"))
	}
	return len(frame), nil
}

func event(kind plan.EventKind, scenario, step string, status plan.Status) plan.Event {
	return plan.Event{
		Kind: kind, Spec: "specs/shop.md", Scenario: scenario,
		Step: &plan.StepResult{Step: step, Status: status}, Test: &plan.Test{Status: status, DurationMS: 1200},
	}
}

func interleave(p *Progress) {
	p.Observe(event(plan.TestStarted, "Buy", "", ""))
	p.Observe(event(plan.TestStarted, "Search", "", ""))
	p.Observe(event(plan.TestStarted, "Leave", "", ""))
	p.Observe(event(plan.StepStarted, "Buy", "Open /", ""))
	p.Observe(event(plan.StepStarted, "Search", "Type a very long query into the search box", ""))
	p.Observe(event(plan.StepEnded, "Buy", "Open /", plan.Passed))
	p.Observe(event(plan.StepStarted, "Buy", "Click Pay", ""))
	p.Observe(event(plan.TestEnded, "Leave", "", plan.Failed))
}

func TestProgressInAPipe(t *testing.T) {
	var out strings.Builder
	p := NewProgress(&out, Style{})
	interleave(p)
	p.Close()
	p.Close()
	p.Observe(event(plan.TestStarted, "Too late", "", ""))
	golden(t, "pipe.txt", out.String())
}

func TestProgressOnATerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		display := &screen{rows: []string{"$ darn run"}}
		p := NewProgress(display, Style{Terminal: true, Width: 36})
		interleave(p)
		time.Sleep(3100 * time.Millisecond)
		synctest.Wait()
		golden(t, "live.txt", strings.Join(display.rows, "\n")+"\n")
		p.Close()
		if len(display.rows) != 1 || display.rows[0] != "$ darn run" {
			t.Errorf("left on screen: %q", display.rows)
		}
	})
}

func TestLiveRowsAreBoundedAndGoWhenIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		display := &screen{}
		p := NewProgress(display, Style{Terminal: true})
		defer p.Close()
		for i := range 40 {
			p.Observe(event(plan.TestStarted, fmt.Sprint(i), "", ""))
		}
		if len(display.rows) != maxLiveRows || display.rows[maxLiveRows-1] != "40 running" {
			t.Errorf("got %q", display.rows)
		}
		for i := range 40 {
			p.Observe(event(plan.TestEnded, fmt.Sprint(i), "", plan.Passed))
		}
		if len(display.rows) != 0 {
			t.Errorf("left on screen: %q", display.rows)
		}
	})
}
