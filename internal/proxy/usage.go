package proxy

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/project/playwright"
	"github.com/darn/darn/internal/secret"
)

// expectation is whether a suite expects a locator to find something. Playwright's calls show that, and WebDriver's
// do not.
type expectation int

const (
	// either is for a call that accepts both outcomes, such as count().
	either expectation = iota
	// present is for a call that fails without its element, and absent for a check that there is none.
	present
	absent
)

// behaviour is how a Playwright method treats its locator.
type behaviour struct {
	expectation expectation
	use         use
	// awaits is the state, such as "visible", that the method waits for before it acts. The element may be gone
	// afterwards.
	awaits string
	listed bool
}

// methods lists the methods of a Playwright locator that look for its elements.
var methods = func() map[string]behaviour {
	all := map[string]behaviour{}
	for names, m := range map[string]behaviour{
		"click dblclick tap hover fill clear check uncheck setChecked selectText dragTo":       {expectation: present, use: acted, awaits: "visible"},
		"type press pressSequentially focus blur selectOption setInputFiles dispatchEvent":     {expectation: present, use: acted, awaits: "attached"},
		"textContent innerText innerHTML innerHtml":                                            {expectation: present, use: read, awaits: "attached"},
		"inputValue getAttribute isChecked isEnabled isDisabled isEditable boundingBox":        {expectation: present, awaits: "attached"},
		"evaluate evaluateHandle elementHandle screenshot scrollIntoViewIfNeeded ariaSnapshot": {expectation: present, awaits: "attached"},
		"waitFor":            {expectation: present},
		"isVisible isHidden": {},
		"count all allTextContents allInnerTexts evaluateAll elementHandles": {listed: true},
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = m
		}
	}
	return all
}()

// hookMessage is a hook's report of one use of a locator.
type hookMessage struct {
	Page  string
	Chain playwright.Chain
	// Method is "expect" for an assertion, which Check names: to.be.visible.
	Method, Check string
	Not, Force    bool
	// Count is the number of elements that an assertion about a list expects.
	Count *int
	// State is what a wait is for, and Text what is typed.
	State, Text string
	// Timeout is in milliseconds. It is 0 if there is none, or the hook cannot know it.
	Timeout float64
	// Shorthand is true for page.click(selector) and its like, which take a selector and no other kind of locator.
	Shorthand bool
	// Navigated is true if the suite has sent the page somewhere since the last use.
	Navigated bool
}

func (t hookMessage) behaviour() behaviour {
	m := methods[t.Method]
	if t.Force && m.awaits != "" {
		m.awaits = "attached"
	}
	switch {
	case t.State == "hidden" || t.State == "detached":
		m.expectation = absent
	case t.Method == "waitForSelector":
		m.expectation = present
	case t.Method == "expect":
		m = behaviour{expectation: t.asserted(), listed: t.Count != nil}
		if strings.Contains(t.Check, ".text") {
			m.use = read
		}
	}
	// One side of an alternative is meant to find nothing.
	if m.expectation == present && slices.ContainsFunc(t.Chain, func(c playwright.Call) bool { return c.Method == "or" }) {
		m.expectation = either
	}
	return m
}

// asserted works out whether an assertion needs an element, needs there to be none, or can pass either way.
func (t hookMessage) asserted() expectation {
	gone := t.Check == "to.be.hidden" || t.Check == "to.be.detached" || t.Count != nil && *t.Count == 0
	switch {
	case gone && !t.Not, t.Not && (t.Check == "to.be.visible" || t.Check == "to.be.attached"):
		return absent
	case t.Not && !gone && (t.Count != nil || t.Check == "to.be.in.viewport"):
		return either
	}
	return present
}

// usage is one use of a locator in a Playwright suite.
type usage struct {
	*session
	hookMessage
	behaviour behaviour
	hook      *hookConn
	// waited is how long the locator has been looked for.
	waited time.Duration
	// watching is true once it is too late to heal, and the proxy only records.
	watching bool
	// allFound is true if every link found something. ready is true if the last link's element is also visible.
	allFound, ready bool
	// mended is true if a link was healed, even if only to report it.
	mended bool
	// unhealable is true if a link is broken, and could not be healed.
	unhealable bool
	// last is the search of the last link, and element what it found.
	last    *find
	element reference
}

// carryOut orders the hook to make the suite's call, with a healed locator if it needs one, and records what it
// finds.
func (u *usage) carryOut(ctx context.Context) {
	u.behaviour = u.hookMessage.behaviour()
	chain := u.poll(ctx, u.look(ctx))
	var left int64
	if u.Timeout > 0 && u.waited > 0 && !u.mended {
		left = max(int64(u.Timeout)-u.waited.Milliseconds(), tick.Milliseconds())
	}
	if u.unhealable && u.waited >= longWait {
		left = time.Second.Milliseconds()
	}
	u.watching = true
	// A click may remove its element, so wait for the element and record it first.
	if u.behaviour.awaits != "" && (u.unhealable || !u.mended && (!u.allFound || !u.ready && u.behaviour.awaits == "visible")) {
		if _, err := u.hook.give(order{Do: "wait", Chains: []playwright.Chain{chain}, State: u.behaviour.awaits, Timeout: left}); err != nil {
			return
		}
		u.look(ctx)
	}
	u.noteUse()
	if _, err := u.hook.give(order{Do: "perform", Chains: []playwright.Chain{chain}, Timeout: left}); err != nil {
		return
	}
	waits := u.Method == "expect" || strings.HasPrefix(u.Method, "waitFor")
	if waits && !u.mended && (!u.allFound || !u.ready || u.behaviour.listed || u.behaviour.expectation != present) {
		u.look(ctx)
		u.noteUse()
	}
}

// poll repeats look while the suite would be waiting for the element, since a later look may find or heal it.
func (u *usage) poll(ctx context.Context, chain playwright.Chain) playwright.Chain {
	limit := min(cmp.Or(time.Duration(u.Timeout)*time.Millisecond, longWait), longWait)
	for began := time.Now(); !u.allFound && u.behaviour.expectation == present && u.server.heals() && !u.hook.dead && u.waited < limit; {
		select {
		case <-ctx.Done():
			return chain
		case <-time.After(tick):
		}
		u.waited = time.Since(began)
		chain = u.look(ctx)
	}
	return chain
}

// look follows the locator through the page as it is, and returns it with its broken links healed.
func (u *usage) look(ctx context.Context) playwright.Chain {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.Navigated {
		u.Navigated = false
		u.act("url")
	}
	u.allFound, u.ready, u.mended, u.unhealable, u.last, u.element = true, false, false, false, nil, nil
	return (&walk{usage: u, expectation: u.behaviour.expectation}).follow(ctx, u.Chain)
}

func (u *usage) noteUse() {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.last == nil {
		return
	}
	if u.element != nil {
		held := u.handle(u.element.id())
		u.server.ledger.use(held.element, u.behaviour.use)
		if held.password && u.Method != "press" && u.behaviour.use == acted && secret.Distinctive(u.Text) {
			u.server.config.Redactor.Add(u.Text)
		}
	}
	if u.behaviour.use == acted {
		u.act(u.Method + " " + withoutWords(playwright.Parse(u.last.wire.Value), false))
	}
}
