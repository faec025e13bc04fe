package inpage

import (
	"encoding/json"

	"github.com/darn/darn/internal/plan"
)

// The types of this file are the twins of those in src/acting/orders.ts, which explains them.

// Action is what "act" is asked to perform.
type Action struct {
	Verb      plan.Verb `json:"verb"`
	Subject   *Sought   `json:"subject,omitempty"`
	Other     *Sought   `json:"other,omitempty"`
	Value     string    `json:"value"`
	Option    string    `json:"option,omitempty"`
	Grounding bool      `json:"grounding,omitempty"`
	Lenient   bool      `json:"lenient,omitempty"`
	Day       bool      `json:"day,omitempty"`
}

// Slot says which of an action's elements a question seeks.
type Slot string

// The slots.
const (
	SubjectSlot Slot = "subject"
	OtherSlot   Slot = "other"
	OptionSlot  Slot = "option"
)

// Order is the reply of "act". Do says which of its other fields are set.
type Order struct {
	Do      string          `json:"do"`
	Notes   json.RawMessage `json:"notes"`
	Learned Learned         `json:"learned"`

	Question Question `json:"question"`

	Frames   []int           `json:"frames"`
	Ref      int             `json:"ref"`
	Name     string          `json:"name"`
	Argument json.RawMessage `json:"argument"`
	Input    bool            `json:"input"`
	Events   []Mouse         `json:"events"`
	Keys     [][]string      `json:"keys"`
	Text     string          `json:"text"`
	Final    bool            `json:"final"`
	MS       int             `json:"ms"`

	Message    string     `json:"message"`
	Cause      plan.Cause `json:"cause"`
	Candidates []string   `json:"candidates"`
	Relayed    bool       `json:"relayed"`
	Progress   bool       `json:"progress"`
}

// Mouse is one event of the pointer.
type Mouse struct {
	// Type is "move", "down" or "up".
	Type   string  `json:"type"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Right  bool    `json:"right"`
	Clicks int     `json:"clicks"`
}

// Learned is what was found out while an action was performed, for the plan or the report.
type Learned struct {
	Option string `json:"option"`
	Secret bool   `json:"secret"`
	Remark string `json:"remark"`
}

// Placed is an element that was found, with the way to its frame and a point to aim at.
type Placed struct {
	Match
	Frames []int `json:"frames"`
	Aim    *Aim  `json:"aim,omitempty"`
}
