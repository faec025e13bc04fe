package browser

import "context"

// Witness is a Session that can report what a person does in it, for recording.
type Witness interface {
	// Watch runs darn.witness in every document, present and future, until stop is called.
	Watch(ctx context.Context, watcher Watcher) (stop func(), err error)
}

// Watcher is told what a person does.
type Watcher struct {
	// See gets each sighting in order. It may be called from any goroutine and must not block.
	See func(Sighting)
	// Ask, if set, answers native dialogs, and may take its time. Otherwise they are left to the person.
	Ask func(Dialog) Answer
}

// Sighting is one thing that a person did. It has a Message, a Move or a Dialog.
type Sighting struct {
	Tab Tab
	// Detached is true if the person opened the tab themselves, and false if a page did.
	Detached bool
	// Message is what the page script in Frame passed to darnHears.
	Frame   Frame
	Message string
	// Move is a use of the browser's own controls, which led to URL.
	Move Travel
	URL  string
	// Dialog was closed with Answer.
	Dialog *Dialog
	Answer Answer
}

// Travel is a navigation made with the browser's own controls, such as the address bar.
type Travel int

// The kinds of Travel.
const (
	TypedAddress Travel = iota + 1
	Reloaded
	WentBack
	WentForward
)
