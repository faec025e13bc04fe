package studio

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/darn/darn/internal/app/live"
	"github.com/darn/darn/internal/plan"
)

const (
	// longestMessage leaves room for a file that a person gives to the page.
	longestMessage = 48 << 20
	// mostInputs is how many inputs are queued for a busy page. Later ones are dropped.
	mostInputs = 4096
)

// request is a call, which gets a reply with its ID, or input for the live page, which gets none.
type request struct {
	ID    int             `json:"id"`
	Call  string          `json:"call"`
	With  json.RawMessage `json:"with"`
	Input *input          `json:"input"`
}

type message struct {
	ID       int       `json:"id,omitempty"`
	Result   any       `json:"result,omitempty"`
	Error    *problem  `json:"error,omitempty"`
	State    *state    `json:"state,omitempty"`
	Dropdown *dropdown `json:"dropdown,omitempty"`
}

type problem struct {
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
}

func (s *Studio) serveSocket(w http.ResponseWriter, r *http.Request) {
	if !s.begin() {
		http.Error(w, "The studio has stopped.", http.StatusServiceUnavailable)
		return
	}
	defer s.tasks.Done()
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(longestMessage)
	ctx, cancel := context.WithCancel(s.life)
	defer cancel()
	// A write that fails closes the socket, which ends the loop below.
	send := func(m message) { _ = wsjson.Write(ctx, conn, m) }
	inputs := make(chan *input, mostInputs)
	s.tasks.Go(func() { s.push(ctx, conn) })
	s.tasks.Go(func() { s.relay(ctx, inputs, send) })
	for {
		var asked request
		if wsjson.Read(ctx, conn, &asked) != nil {
			return
		}
		if asked.Input == nil {
			s.tasks.Go(func() { send(s.answer(ctx, asked)) })
		} else if len(inputs) < mostInputs {
			inputs <- asked.Input
		}
	}
}

// push keeps a page up to date.
func (s *Studio) push(ctx context.Context, conn *websocket.Conn) {
	var seen [2]int
	for {
		state, picture, changed := s.board.since(&seen)
		if state != nil {
			_ = wsjson.Write(ctx, conn, message{State: state})
		}
		if picture != nil {
			_ = conn.Write(ctx, websocket.MessageBinary, picture)
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

func (s *Studio) answer(ctx context.Context, asked request) message {
	call, known := calls[asked.Call]
	if !known {
		return message{ID: asked.ID, Error: &problem{Message: "the studio has no call named " + asked.Call}}
	}
	result, err := call(s, ctx, asked.With)
	if err != nil {
		return message{ID: asked.ID, Error: s.problemOf(err)}
	}
	return message{ID: asked.ID, Result: result}
}

func (s *Studio) problemOf(err error) *problem {
	failure := live.AsFailure(err)
	if input, ok := errors.AsType[*plan.InputError](err); ok && input.File != "" {
		failure.Message = (&plan.InputError{File: s.files.name(input.File), Line: input.Line, Message: input.Message}).Error()
	}
	return &problem{s.Redactor.Redact(failure.Message), s.Redactor.Redact(failure.Hint)}
}

// call is something that the page can ask for. Its context ends when that page goes.
type call func(*Studio, context.Context, json.RawMessage) (any, error)

func taking[T any](method func(*Studio, context.Context, T) (any, error)) call {
	return func(s *Studio, ctx context.Context, encoded json.RawMessage) (any, error) {
		var with T
		if err := json.Unmarshal(encoded, &with); err != nil {
			return nil, err
		}
		return method(s, ctx, with)
	}
}

// calls are described in web/protocol.ts.
var calls = map[string]call{
	"open": taking((*Studio).open), "save": taking((*Studio).save), "create": taking((*Studio).create), "setAside": taking((*Studio).setAside),
	"read": taking((*Studio).read), "complete": taking((*Studio).complete), "find": taking((*Studio).find), "words": taking((*Studio).words),
	"play": taking((*Studio).play), "pause": taking((*Studio).pause), "stop": taking((*Studio).stop), "visit": taking((*Studio).visit),
	"record": taking((*Studio).record), "check": taking((*Studio).addCheck), "point": taking((*Studio).point), "undo": taking((*Studio).undo),
	"reply": taking((*Studio).reply), "runAll": taking((*Studio).runAll), "decide": taking((*Studio).decide), "image": taking((*Studio).image),
}
