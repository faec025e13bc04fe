package plan

import (
	"encoding/json"
	"slices"
	"strings"
)

// The verbs that set up a page's surroundings, called its world: the network, clock, cookies, storage, device and
// user. Each comment names the fields of Action, and of its World, that the verb reads.
const (
	Mock         Verb = "mock"          // Method and URL are answered with Status and Value, or with File
	Delay        Verb = "delay"         // Method and URL are held back for Value, a Go duration
	Block        Verb = "block"         // Method and URL get no answer
	Unmock       Verb = "unmock"        // ends what the three above did to Method and URL, or with no URL to all
	GoOffline    Verb = "go_offline"    //
	GoOnline     Verb = "go_online"     //
	SetClock     Verb = "set_clock"     // Value: a date, perhaps with a time and a zone
	FreezeClock  Verb = "freeze_clock"  // the same, and the time of day then stands still
	AdvanceClock Verb = "advance_clock" // Value: a Go duration

	SetCookie           Verb = "set_cookie"            // Name takes Value
	ClearCookies        Verb = "clear_cookies"         // Name, or all of them
	SetLocalStorage     Verb = "set_local_storage"     // Name takes Value
	ClearLocalStorage   Verb = "clear_local_storage"   // Name, or all of it
	SetSessionStorage   Verb = "set_session_storage"   // Name takes Value
	ClearSessionStorage Verb = "clear_session_storage" // Name, or all of it

	SetViewport     Verb = "set_viewport"     // Value: such as 375x667
	EmulateDevice   Verb = "emulate_device"   // Value: the name of one of Devices
	EmulateMedia    Verb = "emulate_media"    // Value: Dark, Light or ReducedMotion
	EmulateLocation Verb = "emulate_location" // Value: latitude and longitude, with a comma between them
	Allow           Verb = "allow"            // Value: a permission, by its name in the Permissions API
	Deny            Verb = "deny"             // the same

	ActAs     Verb = "act_as"     // Value: whose browser context the next actions use; grounding writes their login as Fields
	RunScript Verb = "run_script" // File is run in the page; Variable, if set, takes its result
)

// The subjects for values that the browser stores. World.Name says which cookie or key to read.
const (
	OfCookie         Subject = "cookie"
	OfLocalStorage   Subject = "local_storage"
	OfSessionStorage Subject = "session_storage"
	OfClipboard      Subject = "clipboard"
)

// FirstPerson is the name of the person that a scenario begins as.
const FirstPerson = "me"

// The preferences that EmulateMedia takes.
const (
	Dark          = "dark mode"
	Light         = "light mode"
	ReducedMotion = "reduced motion"
)

// World holds the arguments of those verbs and checks. Name, URL and File are templates.
type World struct {
	// Name is that of a cookie, or a key in storage.
	Name string `json:"name,omitempty"`
	// Method is empty for any. URL is a pattern, in which * stands for any text.
	Method string `json:"method,omitempty"`
	URL    string `json:"url,omitempty"`
	Status int    `json:"status,omitempty"`
	// File is a path from the spec's folder.
	File string `json:"file,omitempty"`
}

// About returns the action's World, which is empty if it has none.
func (a Action) About() World {
	if a.World == nil {
		return World{}
	}
	return *a.World
}

func (w *World) mapped(change func(string) string) *World {
	if w == nil {
		return nil
	}
	out := *w
	out.Name, out.URL, out.File = change(w.Name), change(w.URL), change(w.File)
	return &out
}

// Routes reports whether an action mocks, delays or blocks the page's requests, or ends that.
func (a Action) Routes() bool {
	return slices.Contains([]Verb{Mock, Delay, Block, Unmock, GoOffline, GoOnline}, a.Verb)
}

// MovesClock reports whether an action needs the page to have a clock that the test controls.
func (a Action) MovesClock() bool {
	return a.Verb == SetClock || a.Verb == FreezeClock || a.Verb == AdvanceClock
}

// Stores reports whether an action changes cookies or storage.
func (a Action) Stores() bool {
	return slices.Contains([]Verb{SetCookie, ClearCookies, SetLocalStorage, ClearLocalStorage, SetSessionStorage, ClearSessionStorage}, a.Verb)
}

// Emulates reports whether an action changes the browser's viewport, device, preferences, location or permissions.
func (a Action) Emulates() bool {
	return slices.Contains([]Verb{SetViewport, EmulateDevice, EmulateMedia, EmulateLocation, Allow, Deny}, a.Verb)
}

// SetsScene reports whether an action can come before the first page is opened, so that the page loads with it in force.
func (a Action) SetsScene() bool {
	return a.If == nil && (a.Routes() || a.MovesClock() || a.Stores() || a.Emulates() || a.Verb == ActAs)
}

// IsJSON reports whether a template is a JSON object or array, whatever its values are.
func IsJSON(template string) bool {
	text := Expand(template, func(Part) string { return "1" })
	return strings.IndexAny(text, "{[") == 0 && json.Valid([]byte(text))
}

// Has reports whether any of the scenario's actions satisfies is. It also looks at
// alternatives, "until" checks and conditions.
func (s *Scenario) Has(is func(Action) bool) bool {
	return slices.ContainsFunc(s.Actions(), func(a *Action) bool {
		return is(*a) || slices.ContainsFunc(a.Or, is) || a.Until != nil && is(*a.Until) || a.If != nil && a.If.Claim != nil && is(*a.If.Claim)
	})
}
