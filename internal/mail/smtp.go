package mail

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// mostKept bounds the memory that a flood of emails can take. The oldest go first.
const mostKept = 2000

// smtpInbox listens on loopback while anyone holds it open, and keeps what it is given in memory.
type smtpInbox struct {
	port int

	mu       sync.Mutex
	holders  int
	stop     func()
	received int
	emails   []Email
}

func (in *smtpInbox) Open() (func(), error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.holders == 0 {
		listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(in.port)))
		if err != nil {
			return nil, fmt.Errorf("cannot take in emails on port %d: %w", in.port, err)
		}
		server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &delivery{inbox: in}, nil }))
		server.Domain, server.MaxMessageBytes, server.MaxLineLength = "localhost", mostBytes, mostBytes
		server.AllowInsecureAuth, server.EnableSMTPUTF8, server.ErrorLog = true, true, log.New(io.Discard, "", 0)
		go func() { _ = server.Serve(listener) }() // It ends when it is closed.
		// The server closes only a listener that it has begun to serve.
		in.stop = func() { _, _ = server.Close(), listener.Close() }
	}
	in.holders++
	return sync.OnceFunc(in.release), nil
}

func (in *smtpInbox) release() {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.holders--; in.holders == 0 {
		in.stop()
		in.emails = nil
	}
}

func (in *smtpInbox) Environment() []string {
	return []string{"MAILPIT_URL=", "SMTP_PORT=" + strconv.Itoa(in.port)}
}

func (in *smtpInbox) Since(_ context.Context, moment time.Time) ([]Email, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(in.emails), func(email Email) bool { return email.Arrived.Before(moment) }), nil
}

func (in *smtpInbox) keep(email Email) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.received++
	email.ID, email.Arrived = strconv.Itoa(in.received), time.Now()
	in.emails = append(in.emails[max(0, len(in.emails)-mostKept+1):], email)
}

// delivery is one connection's smtp.Session.
type delivery struct {
	inbox *smtpInbox
	to    []string
}

func (d *delivery) AuthMechanisms() []string { return []string{sasl.Plain} }

// Auth takes any name and password, so that an app which insists on logging in needs no change.
func (d *delivery) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, _, _ string) error { return nil }), nil
}

func (d *delivery) Mail(string, *smtp.MailOptions) error { return nil }

func (d *delivery) Rcpt(to string, _ *smtp.RcptOptions) error {
	d.to = append(d.to, to)
	return nil
}

func (d *delivery) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	email := parse(bytes.NewReader(raw))
	// The headers may name anyone. An email goes to those on its envelope.
	email.To = d.to
	d.inbox.keep(email)
	return nil
}

func (d *delivery) Reset() { d.to = nil }

func (d *delivery) Logout() error { return nil }
