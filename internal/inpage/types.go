package inpage

import (
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// Use is what a step will do with an element, which decides what sort of element its name can mean.
type Use = steps.Use

// The uses.
const (
	ForClick  = steps.ForClick
	ForPoint  = steps.ForPoint
	ForType   = steps.ForType
	ForTick   = steps.ForTick
	ForSelect = steps.ForSelect
	ForOption = steps.ForOption
	ForUpload = steps.ForUpload
	ForRead   = steps.ForRead
	ForValue  = steps.ForValue
	ForState  = steps.ForState
	ForCount  = steps.ForCount
	ForArea   = steps.ForArea
)

// Naming says where the name in an element's traits comes from.
type Naming string

// The namings. An element that a check reads is named by its label or not at all, since its own text is the value under
// test.
const (
	OwnText Naming = "own"
	NoText  Naming = "none"
	ByLabel Naming = "label"
)

// Fit is how well a name fits, best last.
type Fit int

// The fits.
const (
	NoFit   Fit = iota
	Hint        // the words are in an id, class or icon
	Partial     // the words are part of its name
	Exact
)

// Gesture is what the pointer will do with an element: "click", "hover" or "type".
type Gesture string

// Query is the argument of the functions that find elements. Each reads the
// fields that it needs.
type Query struct {
	Target plan.Target `json:"target"`
	Use    Use         `json:"use"`
	// Within is the dropdown whose option is wanted.
	Within  int               `json:"within,omitempty"`
	Ref     int               `json:"ref,omitempty"`
	Via     []plan.Hop        `json:"via,omitempty"`
	Locator *plan.Locator     `json:"locator,omitempty"`
	Is      *plan.Fingerprint `json:"is,omitempty"`
	Like    *plan.Fingerprint `json:"like,omitempty"`
	Naming  Naming            `json:"naming,omitempty"`
	Gesture Gesture           `json:"gesture,omitempty"`
	// Variable is true when the target's name changes from run to run.
	Variable bool `json:"variable,omitempty"`
	// Nearby goes with Like. An element within this many pixels of the recorded one counts as being in the same part of
	// the page.
	Nearby int `json:"nearby,omitempty"`
}

// Match is a live element.
type Match struct {
	Ref    int         `json:"ref"`
	Traits plan.Traits `json:"traits"`
	Fit    Fit         `json:"fit"`
	Score  float64     `json:"score"`
	// Doubtful is true when the match may only be taken on a settled page.
	Doubtful bool `json:"doubtful"`
	// PlainlyCalled is true when its id or class plainly has the step's words.
	PlainlyCalled bool `json:"plainly_called"`
	// LooseScope is true when its row or section matched only in part.
	LooseScope bool `json:"loose_scope"`
	// Editing is true when it was found as the field that is being edited, wherever that is.
	Editing bool `json:"editing"`
	Usable  bool `json:"usable"`
	// Effect, if not empty, is equal for elements that do the same thing.
	Effect string `json:"effect"`
}

// Found is the reply of "find" and "candidates".
type Found struct {
	Matches   []Match `json:"matches"`
	Described []Match `json:"described"`
}

// Located is the reply of "locate".
type Located struct {
	Matches []Match `json:"matches"`
	// Frame is set if the element is inside an iframe, which took Used of the hops to reach. The caller goes on in that
	// frame.
	Frame int    `json:"frame"`
	Used  int    `json:"used"`
	Ready string `json:"ready"`
	Aim   *Aim   `json:"aim"`
}

// Aim is a point at which the pointer reaches an element, or why there is none.
type Aim struct {
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Problem string  `json:"problem,omitempty"`
	// Faint is true for a transparent element, which may show under the pointer.
	Faint bool `json:"faint,omitempty"`
	// Held is true when the element is covered by something that the pointer is on, such as a tooltip, which may go if
	// the pointer moves.
	Held bool `json:"held,omitempty"`
	// Deaf is true when nothing listens to the element yet.
	Deaf bool `json:"deaf,omitempty"`
}

// Recording is the reply of "record". Every literal of its locators is in Args.
type Recording struct {
	Via      []plan.Hop     `json:"via"`
	Locators []plan.Locator `json:"locators"`
	Path     string         `json:"path"`
	Traits   plan.Traits    `json:"traits"`
	Others   []plan.Traits  `json:"others"`
	Naming   Naming         `json:"naming"`
	Part     string         `json:"part"`
	Holders  []string       `json:"holders"`
	Markup   *plan.Markup   `json:"markup"`
}

// Text is visible text as written and, where styles change its case, as displayed.
type Text struct {
	Text      string `json:"text"`
	Displayed string `json:"displayed"`
}

// Entry is how a value gets into an element, such as "keys" or "select". src/fields.ts lists them all.
type Entry string

// Reading is the reply of "read".
type Reading struct {
	Text
	Entry     Entry           `json:"entry"`
	Type      string          `json:"type"`
	Label     string          `json:"label"`
	Value     string          `json:"value"`
	Code      string          `json:"code"`
	Options   []Option        `json:"options"`
	Attribute *string         `json:"attribute"`
	Password  bool            `json:"password"`
	Multiline bool            `json:"multiline"`
	Checkable bool            `json:"checkable"`
	States    map[string]bool `json:"states"`
}

// Option is an option of a native select.
type Option struct {
	Text     string `json:"text"`
	Value    string `json:"value"`
	Disabled bool   `json:"disabled"`
}

// Blank is a field of a form, with what it will accept.
type Blank struct {
	Ref         int    `json:"ref"`
	Name        string `json:"name"`
	Hints       string `json:"hints"`
	Type        string `json:"type"`
	Group       string `json:"group"`
	Pattern     string `json:"pattern"`
	Placeholder string `json:"placeholder"`
	Min         string `json:"min"`
	Max         string `json:"max"`
	Step        string `json:"step"`
	MinLength   int    `json:"min_length"`
	MaxLength   int    `json:"max_length"`
}

// Calm is the reply of "calm": how far a document is from having settled.
type Calm struct {
	Ready     string `json:"ready"`
	QuietMS   int    `json:"quiet_ms"`
	Timers    bool   `json:"timers"`
	Animating bool   `json:"animating"`
	Busy      string `json:"busy"`
	Blank     bool   `json:"blank"`
}

// Where is the reply of "where".
type Where struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	Ready string `json:"ready"`
}
