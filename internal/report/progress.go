package report

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/darn/darn/internal/plan"
)

const frameInterval = 80 * time.Millisecond

// Progress shows a run while it goes on. On a terminal it keeps a few lines up to
// date, and takes them away whenever no scenario is running, which leaves the
// screen to Print. Elsewhere it writes a line as each scenario starts and ends.
type Progress struct {
	w     io.Writer
	style Style
	stop  chan struct{}

	mu      sync.Mutex
	closed  bool
	running []*activity
	ended   tally
	tick    int
	// drawn is the number of rows on screen above the cursor.
	drawn int
}

// activity is a scenario that has started and not ended.
type activity struct {
	spec, name string
	done       []plan.StepResult
	step       string
	stepBegan  time.Time
}

// NewProgress starts showing progress on w. Close it when the run is over.
func NewProgress(w io.Writer, style Style) *Progress {
	p := &Progress{w: w, style: style, stop: make(chan struct{}), ended: tally{}}
	if style.Terminal {
		go p.animate()
	}
	return p
}

// Observe takes the runner's next event. It is safe for concurrent use.
func (p *Progress) Observe(event plan.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.closed:
	case p.style.Terminal:
		p.track(event)
	default:
		p.log(event)
	}
}

// Above takes the live lines away while write adds lines of its own.
func (p *Progress) Above(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	running := p.running
	p.running = nil
	p.draw()
	write()
	p.running = running
}

// Close takes the live lines away. Nothing is written after it returns, and
// calling it again does no harm.
func (p *Progress) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.closed {
		p.closed, p.running = true, nil
		close(p.stop)
		p.draw()
	}
}

func (p *Progress) log(event plan.Event) {
	title := Text(event.Scenario)
	if event.Spec != "" {
		title = Text(event.Spec) + ": " + title
	}
	switch {
	case event.Kind == plan.TestStarted:
		fmt.Fprintf(p.w, "running  %s\n", title)
	case event.Kind == plan.TestEnded && event.Test != nil:
		fmt.Fprintf(p.w, "%-8s %s (%s)\n", event.Test.Status, title, Duration(event.Test.DurationMS))
	}
}

// track records an event. Steps wait for the next frame, so that a fast run is
// not slowed by drawing.
func (p *Progress) track(event plan.Event) {
	at := slices.IndexFunc(p.running, func(a *activity) bool {
		return a.spec == event.Spec && a.name == event.Scenario
	})
	switch {
	case event.Kind == plan.TestStarted:
		fresh := &activity{spec: event.Spec, name: event.Scenario}
		if at >= 0 {
			p.running[at] = fresh
		} else {
			p.running = append(p.running, fresh)
		}
		p.draw()
	case event.Kind == plan.TestEnded:
		if at >= 0 {
			p.running = slices.Delete(p.running, at, at+1)
		}
		if event.Test != nil {
			p.ended[event.Test.Status]++
		}
		p.draw()
	case at < 0 || event.Step == nil:
	case event.Kind == plan.StepStarted:
		p.running[at].step, p.running[at].stepBegan = event.Step.Step, time.Now()
	case event.Kind == plan.StepEnded:
		p.running[at].step, p.running[at].done = "", append(p.running[at].done, *event.Step)
	}
}

func (p *Progress) animate() {
	ticker := time.NewTicker(frameInterval)
	defer ticker.Stop()
	for {
		select {
		case <-p.stop:
			return
		case <-ticker.C:
			p.mu.Lock()
			p.tick++
			p.draw()
			p.mu.Unlock()
		}
	}
}
