package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"
)

const maxLiveRows = 14

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// draw replaces the rows on screen. It overwrites them in a single write instead
// of clearing them first, which is what would flicker. The cursor is never
// hidden, so a killed process leaves the terminal as it found it.
func (p *Progress) draw() {
	width, height := p.size()
	rows := p.frame(height)
	if len(rows) == 0 && p.drawn == 0 {
		return
	}
	var out strings.Builder
	// Wrapping is off in case the terminal finds some character wider than we do.
	out.WriteString(ansi.SetModeSynchronizedOutput + ansi.ResetModeAutoWrap + "\r")
	if p.drawn > 0 {
		out.WriteString(ansi.CursorUp(p.drawn))
	}
	for _, row := range rows {
		out.WriteString(ansi.Truncate(row, width-1, "…") + ansi.EraseLineRight + "\n")
	}
	out.WriteString(ansi.EraseScreenBelow + ansi.SetModeAutoWrap + ansi.ResetModeSynchronizedOutput)
	fmt.Fprint(p.w, out.String())
	p.drawn = len(rows)
}

// size is the room for a frame. It is asked for each time, since windows get
// resized, and a row that has scrolled away cannot be redrawn.
func (p *Progress) size() (width, height int) {
	if file, ok := p.w.(interface{ Fd() uintptr }); ok {
		if w, h, err := term.GetSize(int(file.Fd())); err == nil && w > 0 && h > 0 {
			return w, min(h-1, maxLiveRows)
		}
	}
	return cmp.Or(p.style.Width, 80), maxLiveRows
}

// frame shares the rows out among the running scenarios, above a row of totals.
func (p *Progress) frame(height int) []string {
	if len(p.running) == 0 {
		return nil
	}
	room := max(height-1, 1)
	shown := p.running[:min(len(p.running), room)]
	var rows []string
	for _, scenario := range shown {
		rows = append(rows, p.rowsOf(scenario, room/len(shown))...)
	}
	totals := fmt.Sprintf("%d running", len(p.running))
	if len(p.ended) > 0 {
		totals += ", " + p.ended.String()
	}
	return append(rows, p.style.paint(faint, totals))
}

// rowsOf is a scenario's name and as many of its latest steps as fit.
func (p *Progress) rowsOf(scenario *activity, room int) []string {
	s := p.style
	rows := []string{s.paint(cyan, string(spinner[p.tick%len(spinner)])) + " " +
		s.paint(bold, Text(scenario.name)) + " " + s.paint(faint, Text(scenario.spec))}
	var steps []string
	for _, step := range scenario.done[max(len(scenario.done)-room, 0):] {
		steps = append(steps, "  "+s.mark(step.Status)+" "+s.paint(faint, Text(step.Step)))
	}
	if scenario.step != "" {
		current := "  " + s.paint(cyan, "›") + " " + Text(scenario.step)
		if waited := time.Since(scenario.stepBegan); waited >= 2*time.Second {
			current += " " + s.paint(yellow, waited.Truncate(time.Second).String())
		}
		steps = append(steps, current)
	}
	return append(rows, steps[max(len(steps)-(room-1), 0):]...)
}
