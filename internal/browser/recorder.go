package browser

import "context"

// Recorder is a Tab that remembers its requests, so that a step can check them.
type Recorder interface {
	// Requests lists the latest few hundred document and data requests, finished or
	// not, oldest first. They outlast their document, and each hop of a redirect is one.
	Requests() []SentRequest
}

// SentRequest is a request with what it carried.
type SentRequest struct {
	Request
	// Body is empty if there was none, or the back end cannot tell.
	Body string
}

// Pinger is a Tab that can tell a page that hangs from a browser that does.
type Pinger interface {
	// Ping returns ErrCrashed if the browser itself has stopped answering. The driver then starts another.
	Ping(ctx context.Context) error
}
