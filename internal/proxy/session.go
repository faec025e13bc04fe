package proxy

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/darn/darn/internal/secret"
)

// session is one browser, and what its suite has been doing.
type session struct {
	server   *Server
	id       string
	upstream *url.URL
	// driver is nil unless the proxy started one for this session.
	driver *driver

	// mu is held for the length of a find, as the driver too does one thing at a time.
	mu sync.Mutex
	// header is that of the latest command, which may hold a Grid's credentials.
	header http.Header
	// disabled is true while the suite has turned healing off. See toggleScript.
	disabled bool
	// implicit is the session's implicit wait, in milliseconds.
	implicit int64
	// after names the last action, such as "click id=save". History tells misses on one page apart by it.
	after string
	// waiting holds the time of each first miss since that action. A miss that ends in a hit was a wait. Those that
	// are left at the next action were absences.
	waiting map[spot]time.Time
	// handles are the elements and shadow roots that the suite has been given.
	handles map[string]*handle
	// visits are the documents, in any frame, in which locators have matched.
	visits map[string]*visit
	// injected is the last document that was given the page script.
	injected string
	// idleSpinner is a loading indicator that outlasted a wait, and so is not waited for again.
	idleSpinner string
}

// handle is what is known of an element or shadow root that the suite has been given.
type handle struct {
	// source is the locator that found it.
	source string
	// element is its record in this run, if it has one.
	element *element
	// checked is true once it is known whether the element is a password field.
	checked, password bool
}

// visit is what has happened in one document.
type visit struct {
	matched map[search]bool
	// followed holds the lists that were healed.
	followed map[search]bool
	healed   map[search][]cachedHeal
}

// cachedHeal is a heal that is kept for reuse in the same document.
type cachedHeal struct {
	heal Heal
	// sign is that of the element that was healed to. recorded is that of the element in history, if there was one.
	sign, recorded string
}

// search is a locator in one particular element or shadow root.
type search struct {
	spot
	context string
}

// mostHandles bounds the memory of a session that runs for days.
const mostHandles = 50_000

func newSession(server *Server, id string, upstream *url.URL) *session {
	return &session{server: server, id: id, upstream: upstream, waiting: map[spot]time.Time{}, handles: map[string]*handle{}, visits: map[string]*visit{}}
}

func (s *session) handle(id string) *handle {
	if len(s.handles) > mostHandles {
		clear(s.handles)
	}
	if s.handles[id] == nil {
		s.handles[id] = &handle{source: "an element"}
	}
	return s.handles[id]
}

var (
	elementPath = regexp.MustCompile(`^/element/([^/]+)/(click|clear|value|text|shadow|property/(?:innerText|textContent|innerHTML))$`)
	actionPath  = regexp.MustCompile(`^/(url|back|forward|refresh|actions|alert/accept|alert/dismiss)$`)
	// actingScript tells the scripts that do something from those that a wait polls.
	actingScript = regexp.MustCompile(`\b(click|submit|dispatchEvent|remove|reload)\(`)
	toggleScript = regexp.MustCompile(`^\s*(?:return\s+)?['"]?disable_healing_(true|false)['"]?;?\s*$`)
)

// longestOwnScript, in bytes, tells the scripts that people write in a test from Selenium's own, which are longer.
const longestOwnScript = 1000

// note observes a command other than a find, to learn what the suite does with its elements. The result is true if
// note has answered the command, which must then not be forwarded.
func (s *session) note(ctx context.Context, method, path string, body []byte) (reply, bool) {
	var args struct{ Script, Text string }
	if parts := elementPath.FindStringSubmatch(path); parts != nil {
		held := s.handle(parts[1])
		switch parts[2] {
		case "shadow":
			answer := s.server.send(ctx, s.upstream, method, "/session/"+s.id+path, s.header, body)
			if root := (reference{}); answer.decode(&root) == nil {
				s.handle(root.id()).source = "the shadow root of " + held.source
			}
			return answer, true
		case "value", "click", "clear":
			if parts[2] == "value" && json.Unmarshal(body, &args) == nil {
				s.hidePassword(ctx, parts[1], args.Text)
			}
			s.server.ledger.use(held.element, acted)
			s.act(strings.Replace(parts[2], "value", "type", 1) + " " + held.source)
		default:
			s.server.ledger.use(held.element, read)
		}
		return reply{}, false
	}
	switch {
	case method != http.MethodPost:
	case path == "/timeouts":
		if set := (timeouts{}); json.Unmarshal(body, &set) == nil {
			s.noteTimeouts(set)
		}
	case actionPath.MatchString(path):
		s.act(path[1:])
	case strings.HasPrefix(path, "/execute") && len(body) < longestOwnScript && json.Unmarshal(body, &args) == nil:
		if toggle := toggleScript.FindStringSubmatch(args.Script); toggle != nil {
			s.disabled = toggle[1] == "true"
			return success(nil), true
		}
		if actingScript.MatchString(args.Script) {
			s.act("script")
		}
	}
	return reply{}, false
}

// hidePassword adds what is typed into a password field to the secrets.
func (s *session) hidePassword(ctx context.Context, id, keys string) {
	// Keys such as Enter are characters of the private use area.
	text := strings.TrimFunc(keys, func(r rune) bool { return unicode.Is(unicode.Co, r) || r == '\n' })
	if !secret.Distinctive(text) {
		return
	}
	held := s.handle(id)
	// Run no script while a dialog is open. It would dismiss the dialog, and the suite's own command would not see
	// it.
	if !held.checked && s.server.send(ctx, s.upstream, http.MethodGet, "/session/"+s.id+"/alert/text", s.header, nil).status != http.StatusOK {
		var seen view
		held.checked = s.execute(ctx, glanceScript, &seen, nil, []Locator{}, reference{elementKey: id}) == nil
		held.password = seen.Password
	}
	if held.password {
		s.server.config.Redactor.Add(text)
	}
}

// act notes an action. Each locator that is still missing is recorded as absent after the previous one.
func (s *session) act(action string) {
	for where := range s.waiting {
		s.server.ledger.absent(where, s.after)
	}
	clear(s.waiting)
	s.after = action
}

func (s *session) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.act(s.after)
}
