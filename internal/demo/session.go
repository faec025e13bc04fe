package demo

import (
	"crypto/rand"
	"net/http"
	"sync"

	"github.com/darn/darn/internal/demo/store"
)

const (
	sessionCookie = "shop_session"
	// maxSessions bounds memory, since a client that keeps no cookies opens a session with every request.
	maxSessions = 10_000
)

// session is one visitor's state.
type session struct {
	mu    sync.Mutex
	store *store.Store
	// user is empty until the visitor logs in.
	user string
	// notice is shown once, on the next page.
	notice string
}

// sessions keeps the newest maxSessions.
type sessions struct {
	mu    sync.Mutex
	byID  map[string]*session
	order []string
}

// open returns the request's session, or starts one and sets its cookie.
func (s *sessions) open(w http.ResponseWriter, r *http.Request, faults *store.Faults) *session {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cookie, err := r.Cookie(sessionCookie); err == nil && s.byID[cookie.Value] != nil {
		return s.byID[cookie.Value]
	}
	if s.byID == nil {
		s.byID = map[string]*session{}
	}
	if len(s.order) == maxSessions {
		delete(s.byID, s.order[0])
		s.order = s.order[1:]
	}
	id := rand.Text()
	s.byID[id], s.order = &session{store: store.New(faults)}, append(s.order, id)
	http.SetCookie(w, &http.Cookie{Name: sessionCookie, Value: id, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	return s.byID[id]
}
