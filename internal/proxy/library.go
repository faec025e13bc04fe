package proxy

import (
	"encoding/json"
	"net/http"
)

// libraryPath is where a client library asks for one find to be healed, in a session that it opened itself.
const libraryPath = "/darn/v1/find"

type libraryRequest struct {
	// Driver is the URL of the session's driver. It is not needed for a session that the proxy opened.
	Driver, Session string
	Locator
	Description string
	// Reads is true when the caller wants the element for its text.
	Reads bool
}

// libraryReply has neither a heal nor a refusal when the locator works, or is not broken.
type libraryReply struct {
	Found   bool     `json:"found"`
	Heal    *Heal    `json:"heal,omitempty"`
	Refusal *Refusal `json:"refusal,omitempty"`
}

func (f *front) findForLibrary(r *http.Request) reply {
	var asked libraryRequest
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil || asked.Session == "" || asked.Using == "" {
		return failure(http.StatusBadRequest, "invalid argument", "a find needs a session, a driver, using and value")
	}
	s := f.session(asked.Session, nil)
	if s == nil {
		upstream, err := f.parseUpstream(asked.Driver)
		if err != nil {
			return failure(http.StatusBadRequest, "invalid argument", "the driver must be given as a URL")
		}
		s = f.session(asked.Session, upstream)
		f.mu.Lock()
		f.opened++
		f.mu.Unlock()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	asked.Locator = asked.onWire()
	find := s.newFind(asked.Locator, "", "")
	find.description, find.asked, find.path = asked.Description, true, "/element"
	find.body, _ = json.Marshal(asked.Locator)
	answer := find.one(r.Context())
	if _, missed := hasCode(answer.decode(nil), "no such element"); answer.status != http.StatusOK && !missed {
		return answer
	}
	result := libraryReply{Found: answer.status == http.StatusOK, Refusal: find.refusal}
	if f.config.Mode == Healing {
		result.Heal = find.heal
	}
	// The library sends its other commands straight to the driver, so it has to say whether it reads the element.
	if held := s.handles[find.view.Element.id()]; held != nil && asked.Reads {
		f.ledger.use(held.element, read)
	}
	return success(result)
}
