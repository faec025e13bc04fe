package browser

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"time"
)

// Stage is a Session that supports mocked requests, emulation, permissions and injected scripts. What is set applies to
// every tab and frame, later ones too, and ends with the session.
type Stage interface {
	// Route calls decide for each request before it is sent, and turns the cache off. decide may be called from any
	// goroutine and must not block.
	Route(ctx context.Context, decide func(Request) Fate) error
	// Emulate replaces all the emulated settings, such as the window's size and the user agent.
	Emulate(ctx context.Context, emulation Emulation) error
	// Permit grants or denies a permission, by its name in the Permissions API.
	Permit(ctx context.Context, name string, granted bool) error
	// Inject runs a script in the page's own JavaScript world: in each open document now, and in later ones before
	// their own scripts.
	Inject(ctx context.Context, script string) error
}

// Fate says what to do with a request. The zero value lets it go to its server.
type Fate struct {
	Delay time.Duration
	// Reply, if set, is a mocked response. Fail makes the request fail with a network error.
	Reply *Reply
	Fail  bool
}

// To adds the CORS headers that let the sender of a request read this reply. sent are the request's headers. For a
// preflight, it returns a reply that allows whatever was asked.
func (r Reply) To(sent http.Header) Reply {
	headers := map[string]string{"Access-Control-Allow-Origin": cmp.Or(sent.Get("Origin"), "*"), "Access-Control-Allow-Credentials": "true"}
	if method := sent.Get("Access-Control-Request-Method"); method != "" {
		headers["Access-Control-Allow-Methods"], headers["Access-Control-Max-Age"] = method, "0"
		headers["Access-Control-Allow-Headers"] = cmp.Or(sent.Get("Access-Control-Request-Headers"), "*")
		return Reply{Status: http.StatusNoContent, Headers: headers}
	}
	maps.Copy(headers, r.Headers)
	return Reply{r.Status, headers, r.Body}
}

// Emulation is what a test can change of the browser while it runs.
type Emulation struct {
	Width, Height int
	// Scale is the screen's pixels to a CSS pixel. Mobile gives it a touch screen, and has it heed <meta name="viewport">.
	Scale  float64
	Mobile bool
	// UserAgent is empty for the browser's own.
	UserAgent string
	// ColorScheme is dark, light or empty.
	ColorScheme   string
	ReducedMotion bool
	Location      *Location
	Offline       bool
}

// Location is a place on Earth.
type Location struct{ Latitude, Longitude float64 }

// Emulation returns the settings with which a session starts.
func (o Options) Emulation() Emulation {
	width, height := o.Viewport()
	return Emulation{Width: width, Height: height, Scale: 1, UserAgent: o.UserAgent}
}

// Borrower is a Driver that may work in the user's own profile. It then has one session at a
// time, whose cookies are those of every site that the user has been to.
type Borrower interface {
	BorrowsProfile() bool
}

// Evaluator is a Tab that can run a script in the page's own JavaScript world, whatever its Content Security Policy
// says.
type Evaluator interface {
	// Evaluate awaits an expression in the main frame, and returns the string that it gives.
	Evaluate(ctx context.Context, expression string) (string, error)
}
