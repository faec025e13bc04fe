// Package mail gives a run the emails that the app under test sends. It receives them on an SMTP port of its own, or
// reads them from a Mailpit server. It never sends one.
package mail

import (
	"context"
	"sync"
	"time"
)

// Inbox is where the app's emails arrive. It is safe for concurrent use.
type Inbox interface {
	// Open makes the inbox ready until the function that it returns is called. Several callers may hold it open.
	Open() (release func(), err error)
	// Since lists the emails that have arrived from a moment on, oldest first.
	Since(ctx context.Context, moment time.Time) ([]Email, error)
	// Environment tells an exported test to use the same port or Mailpit.
	Environment() []string
}

// byPort holds the one inbox of each port, which all the runs of a process share.
var byPort sync.Map

// New returns the Mailpit at an address or else darn's own inbox on a port, or nil if neither is given.
func New(mailpitURL string, smtpPort int) Inbox {
	switch {
	case mailpitURL != "":
		return &mailpit{address: mailpitURL, read: map[string]Email{}}
	case smtpPort != 0:
		inbox, _ := byPort.LoadOrStore(smtpPort, &smtpInbox{port: smtpPort})
		return inbox.(Inbox)
	}
	return nil
}

// Email is a message that has arrived. All of it is untrusted text.
type Email struct {
	ID      string
	Arrived time.Time
	// To are the addresses that it was delivered to, copies and blind copies included.
	To []string
	// Sender holds the name and the address of its author.
	Sender  []string
	Subject string
	// Text is its HTML part as a person reads it or, if it has none, its plain part.
	Text  string
	Links []Link
}

// Link is an anchor in an email's HTML.
type Link struct{ Text, URL string }

// mostBytes is the size of the largest email that is read.
const mostBytes = 25 << 20
