package inpage

import (
	"encoding/json"

	"github.com/darn/darn/internal/plan"
)

// The types of this file are the twins of those in src/protocol.ts, which explains them.

// Ask is what a question to the engine asks.
type Ask string

// What darn asks.
const (
	AskCheck   Ask = "check"
	AskRead    Ask = "read"
	AskLoaded  Ask = "loaded"
	AskReady   Ask = "ready"
	AskSettled Ask = "settled"
	AskLull    Ask = "lull"
	AskLeave   Ask = "leave"
	AskFinish  Ask = "finish"
	AskFault   Ask = "fault"
)

// Question is the argument of "look".
type Question struct {
	Ask       Ask         `json:"ask"`
	World     World       `json:"world"`
	Check     *plan.Check `json:"check,omitempty"`
	Expected  string      `json:"expected"`
	Key       string      `json:"key,omitempty"`
	Before    *string     `json:"before,omitempty"`
	Subject   *Sought     `json:"subject,omitempty"`
	Other     *Sought     `json:"other,omitempty"`
	Gesture   Gesture     `json:"gesture,omitempty"`
	Effect    string      `json:"effect,omitempty"`
	Unwatched bool        `json:"unwatched,omitempty"`
	Camera    *Camera     `json:"camera,omitempty"`
}

// Sought is an element, or a set of them.
type Sought struct {
	Name    string            `json:"name,omitempty"`
	Frames  []int             `json:"frames,omitempty"`
	Ref     int               `json:"ref,omitempty"`
	Via     []plan.Hop        `json:"via,omitempty"`
	Locator *plan.Locator     `json:"locator,omitempty"`
	Is      *plan.Fingerprint `json:"is,omitempty"`
	Target  *plan.Target      `json:"target,omitempty"`
	Use     Use               `json:"use,omitempty"`
	Among   *Sought           `json:"among,omitempty"`
	Slot    Slot              `json:"slot,omitempty"`
	Strict  bool              `json:"strict,omitempty"`
}

// World is what the engine needs to know and cannot see from inside the page.
type World struct {
	WaitedMS      int64           `json:"waited_ms"`
	LimitMS       int64           `json:"limit_ms"`
	SinceActionMS int64           `json:"since_action_ms"`
	ByInput       bool            `json:"by_input"`
	Memory        json.RawMessage `json:"memory,omitempty"`
	Dialog        *string         `json:"dialog,omitempty"`
	Alerts        []string        `json:"alerts,omitempty"`
	Downloads     []string        `json:"downloads,omitempty"`
	Files         []SavedFile     `json:"files,omitempty"`
	Mail          *Mailbox        `json:"mail,omitempty"`
	Cookies       []Cookie        `json:"cookies,omitempty"`
	Clipboard     string          `json:"clipboard,omitempty"`
	Traffic       *Traffic        `json:"traffic,omitempty"`
	FrameState    string          `json:"frame_state,omitempty"`
	Blind         bool            `json:"blind,omitempty"`
}

// Cookie is a cookie in the browser. A hidden one is HttpOnly.
type Cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Hidden bool   `json:"hidden,omitempty"`
}

// Traffic is what the browser tells of a tab. Its slices must not be nil.
type Traffic struct {
	Status    int       `json:"status"`
	LoadError string    `json:"load_error,omitempty"`
	Pending   []Request `json:"pending"`
	Failed    []Request `json:"failed"`
	IdleMS    int64     `json:"idle_ms"`
	Console   []string  `json:"console"`
}

// Request is a request of the page.
type Request struct {
	Kind   string `json:"kind"`
	Method string `json:"method"`
	URL    string `json:"url"`
	AgeMS  int64  `json:"age_ms"`
	Status int    `json:"status"`
}

// Look is the reply of "look".
type Look struct {
	Answer *Answer `json:"answer"`
	Inner  []struct {
		Ref      int             `json:"ref"`
		Question json.RawMessage `json:"question"`
	} `json:"inner"`
	Found json.RawMessage `json:"found"`
	Needs string          `json:"needs"`
}

// Answer is the reply of "decide".
type Answer struct {
	// Outcome is "pass", "wait" or "fail".
	Outcome    string          `json:"outcome"`
	Memory     json.RawMessage `json:"memory"`
	Cause      plan.Cause      `json:"cause"`
	Message    string          `json:"message"`
	Expected   *string         `json:"expected"`
	Observed   string          `json:"observed"`
	Hint       string          `json:"hint"`
	Details    []string        `json:"details"`
	Value      string          `json:"value"`
	Empty      bool            `json:"empty"`
	Secret     bool            `json:"secret"`
	Secrets    []string        `json:"secrets"`
	HeldBefore bool            `json:"held_before"`
	Exhaustive bool            `json:"exhaustive"`
	Rested     bool            `json:"rested"`
	Text       string          `json:"text"`
	Note       string          `json:"note"`
	Element    *Placed         `json:"element,omitempty"`
}
