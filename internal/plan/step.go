// Package plan holds tests as data: specs, steps, elements and results, and the
// file in which a spec's elements are recorded. Every input format is read into
// these types and every export is written from them.
package plan

import "slices"

// Step is one line of a spec. A line may hold several clauses, and a clause such
// as "log in" stands for several actions.
type Step struct {
	Text    string   `json:"text"`
	Actions []Action `json:"actions"`
	// File is set when the step comes from another file than its spec.
	File string `json:"-"`
	Line int    `json:"-"`
	// Rule names the rule that the step belongs to, if any.
	Rule string `json:"-"`
	// Keyword is what the logs call the step, where its format has a name for it.
	Keyword string `json:"-"`
	// Recorded is true once the step has passed and its elements are known.
	Recorded bool `json:"-"`
	// Origin is set when this step was expanded from another: a call of a flow, or a step with a table. All the steps
	// from one origin share the pointer.
	Origin *Origin `json:"-"`
	// SetUp is true for a step that every scenario of the spec begins with.
	SetUp bool `json:"-"`
	// Refusal is why the step was not understood. It is set only when the loader was asked to keep such steps. The
	// step then has no actions, and its scenario cannot run.
	Refusal *InputError `json:"-"`
}

// Origin is a step as it stands in its spec.
type Origin struct {
	Text string
	Line int
	// Flow is the name of the flow that the step calls, if any, and Args are its arguments, as templates.
	Flow string
	Args map[string]string
}

// Verb says what an action does.
type Verb string

// The verbs. Each comment names the fields of Action that the verb reads.
const (
	Open        Verb = "open"         // Value: URL or path
	Reload      Verb = "reload"       //
	Back        Verb = "back"         //
	Forward     Verb = "forward"      //
	Click       Verb = "click"        // Target
	DoubleClick Verb = "double_click" // Target
	RightClick  Verb = "right_click"  // Target
	Hover       Verb = "hover"        // Target
	Focus       Verb = "focus"        // Target
	Type        Verb = "type"         // Value replaces the content of Target, or of the focused field
	Append      Verb = "append"       // Value is added to the content of Target, or of the focused field
	Select      Verb = "select"       // Value: the option; Target: its dropdown or group, if named
	Tick        Verb = "tick"         // Target
	Untick      Verb = "untick"       // Target
	Press       Verb = "press"        // Value: a key such as "Enter" or "Control+a"; Target, if named, is focused first
	Submit      Verb = "submit"       // the form that Target is or is in, else the focused or only form
	FillForm    Verb = "fill_form"    // Target: the form, if named; grounding writes Fields
	Upload      Verb = "upload"       // Value: paths relative to the spec, one a line; Target, if named
	Drag        Verb = "drag"         // Target onto To
	Scroll      Verb = "scroll"       // until Target shows; or Value top, bottom, up or down, inside Target if named
	SwitchTab   Verb = "switch_tab"   // Value: new, previous, first, a number from 1, or text of the title or URL
	CloseTab    Verb = "close_tab"    //
	Accept      Verb = "accept"       // a native dialog; Value answers a prompt
	Dismiss     Verb = "dismiss"      // a native dialog
	Remember    Verb = "remember"     // Variable takes what Check.Of reads (of Target), or Value when Check is nil
	Screenshot  Verb = "screenshot"   // Value: a file name, if given
	Wait        Verb = "wait"         // Value: a Go duration; empty waits for the page to settle
	Verify      Verb = "verify"       // Check, Value: what is expected; Target, if the check reads an element
	Explore     Verb = "explore"      // Value: a goal, which a model works towards at run time
	Judge       Verb = "judge"        // Value: a claim about the page, which a model decides at run time
)

// Action is one thing done or checked. Value, and the names in a Target, are
// templates: see Parts.
type Action struct {
	Verb     Verb       `json:"verb"`
	Target   *Target    `json:"target,omitempty"`
	To       *Target    `json:"to,omitempty"`
	Value    string     `json:"value,omitempty"`
	Variable string     `json:"variable,omitempty"`
	Check    *Check     `json:"check,omitempty"`
	If       *Condition `json:"if,omitempty"`
	// API is set on an HTTP step, and on no other.
	API *API `json:"api,omitempty"`
	// World holds the arguments of a step about the network, clock, storage or device: see world.go.
	World *World `json:"world,omitempty"`
	// Intent holds the arguments of an intent step: see intent.go.
	Intent *Intent `json:"intent,omitempty"`
	// Many repeats the action on that number of Target's matches, or on All of them, as in
	// "Tick the first 3 checkboxes". It is worked out like an intent. On Select with no Value,
	// it chooses that many options.
	Many int `json:"many,omitempty"`
	// Or lists alternatives to this action. For actions, the runner performs the first whose element is on the
	// settled page, and keeps it in Fields. A key press is always possible. For checks, any one may pass in each run,
	// and no element is recorded.
	Or []Action `json:"or,omitempty"`
	// Until is a check that ends a repeated action, as in `Click "More" until "Issue 13" is visible`. It is tried
	// once on the settled page before each round, for at most MaxRounds rounds. Its element is not recorded.
	Until *Action `json:"until,omitempty"`
	// Implied marks a conditional action that the grammar added, such as the "Next" of a two-page login. If it was
	// not needed at grounding, replay and exports skip it.
	Implied bool `json:"implied,omitempty"`
	// TimeoutMS replaces the step timeout when the step states its own.
	TimeoutMS int `json:"timeout_ms,omitempty"`
	// Emissions are what Emit records, and Calendar is how PickDate turns pages.
	Emissions []Emission `json:"-"`
	Calendar  *Calendar  `json:"-"`

	Grounding
}

// Grounding is what performing an action in the live page found out.
type Grounding struct {
	// Element is nil for an action with no target, an optional one that did not
	// apply, and a check that something is absent. For a count it locates all
	// the counted elements.
	Element   *Element `json:"-"`
	ToElement *Element `json:"-"`
	// Option is the full text of the option that Select chose. OptionElement is
	// that option where it had to be clicked, which is anywhere but in a <select>.
	Option        string   `json:"option,omitempty"`
	OptionElement *Element `json:"-"`
	// Password is true when Value went into a password field.
	Password bool `json:"password,omitempty"`
	// Fields are the explicit actions and checks that an intent, such as FillForm, was turned
	// into. None of them is an intent itself.
	Fields []Action `json:"-"`
	// Page names the page that was open when the action began.
	Page string `json:"page,omitempty"`
}

// Condition makes an action optional: it runs only if Target is visible on the
// settled page or, with Not, only if it is not.
type Condition struct {
	Target Target `json:"target"`
	Not    bool   `json:"not,omitempty"`
	// Claim, if set, is a check that decides the condition instead of Target, as in
	// "if the total is 0". It is tried once.
	Claim *Action `json:"claim,omitempty"`
	// Otherwise marks the second branch of "if … otherwise", which runs if the first did not.
	// The page is not looked at again, since the first branch may have changed it. The other
	// fields are the first branch's, with Not inverted.
	Otherwise bool `json:"otherwise,omitempty"`
}

// CloneSteps copies steps so that their actions can be changed. Targets and
// elements are shared: nothing changes them in place.
func CloneSteps(steps []Step) []Step {
	out := slices.Clone(steps)
	for i := range out {
		out[i].Actions = slices.Clone(out[i].Actions)
		for j := range out[i].Actions {
			out[i].Actions[j].Fields = slices.Clone(out[i].Actions[j].Fields)
		}
	}
	return out
}
