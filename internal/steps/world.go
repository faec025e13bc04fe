package steps

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// The back ends and exports that can do the entries of this file.
var (
	worldExports = []string{"pytest", "unittest", "playwright"}
	viaDevTools  = Support{Backends: DevTools, Exports: worldExports}
	viaMost      = Support{Backends: []string{"cdp", "agent-browser", "playwright"}, Exports: worldExports}
	viaAny       = Support{Exports: worldExports}
)

var duration = Value{Need: Required, Type: Duration}

// worldVerbs set up the network, clock, storage, device and user. None is offered to a model.
var worldVerbs = []Verb{
	{
		Verb: plan.Mock, Export: "mock", Arguments: Arguments{Value: maybeText}, Sentence: "mock {requests} with {answer}", Only: viaAny,
		Help: Help{"Answers the page's requests in place of the server, with a status, JSON, text or a file. The scenario fails if the mock is never used.", "Mock GET /api/orders with status 500"},
	},
	{
		Verb: plan.Delay, Export: "delay", Arguments: Arguments{Value: duration}, Sentence: "delay {requests} by {value}", Only: viaAny,
		Help: Help{"Delays the page's requests to an address.", "Delay GET /api/orders by 2 seconds"},
	},
	{
		Verb: plan.Block, Export: "block", Sentence: "block {requests}", Only: viaAny,
		Help: Help{"Makes the page's requests fail with no answer.", "Block requests to *.png"},
	},
	{
		Verb: plan.Unmock, Export: "stop_mocking", Sentence: "stop mocking[ {requests}]", Only: viaAny,
		Help: Help{"Ends the mocks, delays and blocks of an address, or all of them.", "Stop mocking /api/orders"},
	},
	{Verb: plan.GoOffline, Export: "go_offline", Sentence: "go offline", Only: viaMost, Help: Help{"Cuts the browser off from the network.", "Go offline"}},
	{Verb: plan.GoOnline, Export: "go_online", Sentence: "go online", Only: viaMost, Help: Help{"Connects the browser to the network again.", "Go online"}},
	{
		Verb: plan.SetClock, Export: "set_clock", Arguments: Arguments{Value: text}, Sentence: "set the clock to {value}", Only: viaAny,
		Help: Help{"Sets the page's date and time. The clock keeps running from there.", "Set the clock to 2031-05-01 08:00"},
	},
	{
		Verb: plan.FreezeClock, Export: "freeze_clock", Arguments: Arguments{Value: text}, Sentence: "freeze the clock at {value}", Only: viaAny,
		Help: Help{"Sets the page's date and time, and keeps them there. Timers still run.", "Freeze the clock at 2031-05-01 08:00"},
	},
	{
		Verb: plan.AdvanceClock, Export: "advance_clock", Arguments: Arguments{Value: duration}, Sentence: "advance the clock by {value}", Only: viaAny,
		Help: Help{"Moves the page's clock forward at once, and fires the timers that become due.", "Advance the clock by 31 minutes"},
	},
	{
		Verb: plan.SetCookie, Export: "set_cookie", Arguments: Arguments{Value: maybeText}, Sentence: "set the cookie {name} to {value}", Only: viaAny,
		Help: Help{"Sets a cookie for the app's site.", `Set the cookie "plan" to "pro"`},
	},
	{
		Verb: plan.ClearCookies, Export: "clear_cookies", Sentence: "clear the <cookies|cookie {name}>", Only: viaAny,
		Help: Help{"Deletes every cookie, or the one that is named.", "Clear the cookies"},
	},
	{
		Verb: plan.SetLocalStorage, Export: "set_local_storage", Arguments: Arguments{Value: maybeText}, Sentence: "set local storage {name} to {value}", Only: viaAny,
		Help: Help{"Puts a value in the page's local storage.", `Set local storage "tour" to "done"`},
	},
	{
		Verb: plan.ClearLocalStorage, Export: "clear_local_storage", Sentence: "clear local storage[ {name}]", Only: viaAny,
		Help: Help{"Empties local storage, or deletes the key that is named.", "Clear local storage"},
	},
	{
		Verb: plan.SetSessionStorage, Export: "set_session_storage", Arguments: Arguments{Value: maybeText}, Sentence: "set session storage {name} to {value}", Only: viaAny,
		Help: Help{"Puts a value in the tab's session storage.", `Set session storage "step" to "2"`},
	},
	{
		Verb: plan.ClearSessionStorage, Export: "clear_session_storage", Sentence: "clear session storage[ {name}]", Only: viaAny,
		Help: Help{"Empties session storage, or deletes the key that is named.", "Clear session storage"},
	},
	{
		Verb: plan.SetViewport, Export: "set_viewport", Arguments: Arguments{Value: text}, Sentence: "set the viewport to {value}", Only: viaAny,
		Help: Help{"Changes the size of the page.", "Set the viewport to 375x667"},
	},
	{
		Verb: plan.EmulateDevice, Export: "emulate_device", Arguments: Arguments{Value: text}, Sentence: "emulate the device {value}", Only: viaDevTools,
		Help: Help{"Uses the size, pixel density, touch screen and user agent of a phone, tablet or computer.", `Emulate the device "iPhone 15"`},
	},
	{
		Verb: plan.EmulateMedia, Export: "emulate_media", Arguments: Arguments{Value: Value{Required, Word, []string{plan.Dark, plan.Light, plan.ReducedMotion}}},
		Sentence: "emulate {value}", Only: viaMost,
		Help: Help{"Tells the page that the user prefers dark mode, light mode or reduced motion.", "Emulate dark mode"},
	},
	{
		Verb: plan.EmulateLocation, Export: "emulate_location", Arguments: Arguments{Value: text}, Sentence: "emulate the location {value}", Only: viaMost,
		Help: Help{"Puts the device at a latitude and longitude, and lets the page ask for them.", "Emulate the location 48.85, 2.35"},
	},
	{
		Verb: plan.Allow, Export: "allow", Arguments: Arguments{Value: permission}, Sentence: "allow {value}", Only: viaMost,
		Help: Help{"Grants the permission for notifications, the location, the camera, the microphone or the clipboard.", "Allow notifications"},
	},
	{
		Verb: plan.Deny, Export: "deny", Arguments: Arguments{Value: permission}, Sentence: "deny {value}", Only: viaMost,
		Help: Help{"Denies the permission for notifications, the location, the camera, the microphone or the clipboard.", "Deny location access"},
	},
	{
		Verb: plan.ActAs, Export: "act_as", Arguments: Arguments{Value: text}, Sentence: "act as {value}", Only: viaAny,
		Help: Help{"Switches to a separate browser context for that user, and logs in if darn.toml has their account.", `As admin: click "Approve"`},
	},
	{
		Verb: plan.RunScript, Export: "run_script", Sentence: "<run|remember the result of> the script {file}[ as {variable}]", Only: viaAny,
		Help: Help{"Runs a JavaScript file of yours in the page. `Remember the result of the script \"total.js\" as sum` stores its result.", `Run the script "seed.js"`},
	},
}

var permission = Value{Required, Word, []string{"notifications", "geolocation", "camera", "microphone", "clipboard-read"}}

// worldReaders read cookies, storage and the clipboard.
var worldReaders = []Reader{
	{
		Of: plan.OfCookie, Export: "cookie", Arguments: Arguments{Value: maybeText}, Ops: slices.Concat(textOps, presence), Phrase: "the cookie {name}", Only: viaAny,
		Help: Help{"A cookie, even one that scripts cannot read.", `Verify that the cookie "session" is gone`},
	},
	{
		Of: plan.OfLocalStorage, Export: "local_storage", Arguments: Arguments{Value: maybeText}, Ops: slices.Concat(textOps, presence), Phrase: "local storage {name}", Only: viaAny,
		Help: Help{"A value in the page's local storage.", `Verify that local storage "tour" is "done"`},
	},
	{
		Of: plan.OfSessionStorage, Export: "session_storage", Arguments: Arguments{Value: maybeText}, Ops: slices.Concat(textOps, presence), Phrase: "session storage {name}", Only: viaAny,
		Help: Help{"A value in the tab's session storage.", `Verify that session storage "step" exists`},
	},
	{
		Of: plan.OfClipboard, Export: "clipboard", Arguments: Arguments{Value: maybeText}, Ops: textOps, Phrase: "the clipboard", Only: viaDevTools,
		Help: Help{"The text that has been copied since the scenario began.", `Verify that the clipboard contains "SAVE10"`},
	},
}

// IsKept reports whether a subject is a cookie, a value in storage or the clipboard, and so not a part of the page.
func IsKept(of plan.Subject) bool {
	_, found := find(worldReaders, func(entry Reader) bool { return entry.Of == of })
	return found
}

func init() {
	Verbs, Readers = append(Verbs, worldVerbs...), append(Readers, worldReaders...)
}
