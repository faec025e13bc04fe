package proxy

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/darn/darn/internal/secret"
)

// ledger holds the history, and what all sessions have seen in this run.
type ledger struct {
	config Config
	// answers are the model's, by question.
	answers     sync.Map
	modelFailed atomic.Bool

	secrets struct {
		sync.Mutex
		count    int
		redactor secret.Redactor
	}

	mu sync.Mutex
	// unreadable is true when the history file cannot be read. Nothing is healed then, since it may record that an
	// element is meant to be absent.
	unreadable bool
	// past is the history, and seen what this run has recorded.
	past, seen map[spot]*record
	// worked says where each locator has matched in this run.
	worked   map[Locator]string
	heals    []*repair
	refusals map[spot]Refusal
	// lists holds the locators that were asked for as lists.
	lists map[Locator]bool
	// stillShown describes the recorded elements that were on the page when their locators missed.
	stillShown map[spot]string
	// origins says how each Playwright locator fared, by the line that built it.
	origins map[origin]*originUse
	// accepted holds those of Config.Accept that named a candidate.
	accepted []string
}

// memory is what history says of a locator at one spot.
type memory struct {
	// absent is true if a miss is expected, since a green run missed here too. both is true if a green run also
	// matched after the same action, as when the suite waits for a message to go.
	absent, both bool
	// working is true if the locator has matched in this run.
	working  bool
	elements []element
	groups   []group
	wait     time.Duration
	// worked says where the locator has matched, if it has.
	worked string
}

// longestWait bounds, in seconds, how long a heal waits for an element that was slow in the green run.
const longestWait = 10

func newLedger(config Config, warn func(string)) *ledger {
	l := &ledger{config: config, past: map[spot]*record{}}
	l.newRun()
	if config.StoreDir != "" && config.Mode != Off {
		var err error
		if l.past, err = readStore(l.path()); err != nil {
			l.unreadable = true
			warn(fmt.Sprintf("nothing will be healed: %v", err))
		}
	}
	return l
}

func (l *ledger) path() string { return filepath.Join(l.config.StoreDir, StoreFile) }

func (l *ledger) newRun() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.seen, l.worked, l.refusals, l.heals = map[spot]*record{}, map[Locator]string{}, map[spot]Refusal{}, nil
	l.lists, l.stillShown, l.accepted = map[Locator]bool{}, map[spot]string{}, nil
	l.origins = map[origin]*originUse{}
	l.modelFailed.Store(false)
}

// hide redacts only the secrets that cannot be in a page by chance. Redacting a password such as "admin" would
// garble the history, and the gaps would give the password away.
func (l *ledger) hide(text string) string {
	if text == "" {
		return ""
	}
	l.secrets.Lock()
	defer l.secrets.Unlock()
	if values := l.config.Redactor.Values(); len(values) != l.secrets.count {
		l.secrets.count = len(values)
		for _, value := range values {
			if secret.Distinctive(value) {
				l.secrets.redactor.Add(value)
			}
		}
	}
	return l.secrets.redactor.Redact(text)
}

func entry(records map[spot]*record, where spot) *record {
	if records[where] == nil {
		records[where] = &record{spot: where}
	}
	return records[where]
}

// known returns a copy of the element with this sign, if this run or history has it at the spot.
func (l *ledger) known(where spot, sign string) *element {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := cmp.Or(l.seen[where].element(sign), l.past[where].element(sign)); e != nil {
		return new(*e)
	}
	return nil
}

func (l *ledger) hasRoom(where spot) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	keeps := l.config.StoreDir != "" || l.config.Continuous
	return keeps && (l.seen[where] == nil || len(l.seen[where].Elements) < mostElements)
}

func (l *ledger) matched(where spot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.worked[where.Locator] = cmp.Or(l.worked[where.Locator], "on "+where.Page)
	if l.refusals[where].Cause != "moved" {
		delete(l.refusals, where)
	}
}

// found notes a hit, and returns this run's record of the element, which may be nil.
func (l *ledger) found(where spot, title, after string, e *element, waited time.Duration) *element {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := entry(l.seen, where)
	r.Title, r.Found = title, union(r.Found, after)
	r.Wait = min(max(r.Wait, int(waited.Round(time.Second).Seconds())), longestWait)
	if e == nil {
		return nil
	}
	if r.element(e.Sign) == nil {
		r.Elements = append(r.Elements, e)
	}
	return r.element(e.Sign)
}

func (l *ledger) use(e *element, how use) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e != nil {
		e.Use = max(e.Use, how)
	}
}

func (l *ledger) absent(where spot, after string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := entry(l.seen, where)
	r.Absent = union(r.Absent, after)
	r.miss(after, 1)
}

// listed notes the length of a list. A locator for several elements is not to be replaced by a locator for one.
func (l *ledger) listed(locator Locator, length int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if length > 0 {
		l.worked[locator] = cmp.Or(l.worked[locator], "in findElements")
	}
	if length > 1 {
		entry(l.seen, spot{Locator: locator})
	}
}

// recall returns the history of a spot, for a find that follows the action after. If the page is unknown and one
// recorded page has the same title, that page's history is used: it is the same page at a new address.
func (l *ledger) recall(where spot, title, after string) memory {
	l.mu.Lock()
	defer l.mu.Unlock()
	m := memory{absent: l.unreadable, worked: l.worked[where.Locator], working: l.worked[where.Locator] != ""}
	r := l.past[where]
	if now := l.seen[where]; l.config.Continuous && now != nil && len(now.Elements)+len(now.Groups) > 0 && (r == nil || len(r.Elements)+len(r.Groups)+len(r.Absent) == 0) {
		r = &record{Elements: now.Elements, Groups: now.Groups, Wait: now.Wait}
	}
	var namesakes []*record
	pageKnown := false
	for at, other := range l.past {
		pageKnown = pageKnown || at.Page == where.Page
		if at.Locator == where.Locator && len(other.Found) > 0 {
			m.worked = max(m.worked, "on "+at.Page)
			if title != "" && other.Title == title && at.Within == where.Within && at.List == where.List {
				namesakes = append(namesakes, other)
			}
		}
	}
	if r == nil && !pageKnown && len(namesakes) == 1 {
		r = namesakes[0]
	}
	if r == nil {
		r = l.sibling(where)
	}
	if r != nil {
		after = l.hide(after)
		m.absent = m.absent || slices.Contains(r.Absent, after) || len(r.Absent) > 0 && !slices.Contains(r.Found, after)
		m.both, m.groups = slices.Contains(r.Absent, after) && slices.Contains(r.Found, after), slices.Clone(r.Groups)
		m.wait = time.Duration(r.Wait) * time.Second
		for _, e := range r.Elements {
			m.elements = append(m.elements, *e)
		}
	}
	return m
}

// commit adds what has been seen to the history. Unless the run is known to be green,
// a miss counts only where the same locator also matched, which shows that it is not broken.
func (l *ledger) commit(green bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	var news []*record
	for _, where := range slices.SortedFunc(maps.Keys(l.seen), spot.compare) {
		r := l.seen[where].portable(l.hide)
		if _, refused := l.refusals[where]; r != nil && (green || !refused && (len(r.Found) > 0 || where.Page == "")) {
			news = append(news, r)
		}
	}
	if len(news) == 0 {
		return nil
	}
	knew := l.past
	update := func(records map[spot]*record) {
		for _, r := range news {
			entry(records, r.spot).merge(r, knew[r.spot])
		}
		l.past = records
	}
	if l.config.StoreDir == "" {
		update(l.past)
		return nil
	}
	err := os.MkdirAll(l.config.StoreDir, 0o755)
	if err == nil {
		err = updateStore(l.path(), update)
	}
	if err != nil {
		return fmt.Errorf("what this run saw is not saved: %w", err)
	}
	if l.config.Continuous {
		l.seen = map[spot]*record{}
	}
	return nil
}
