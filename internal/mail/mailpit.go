package mail

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// mostSkew is how far Mailpit's clock may be from this machine's. It is read from the Date header, which has only
// whole seconds.
const mostSkew = 2 * time.Second

// mailpit reads a Mailpit through its API. It deletes nothing there.
type mailpit struct {
	address string

	mu   sync.Mutex
	read map[string]Email
}

type listedEmail struct {
	ID          string
	Created     time.Time
	To, Cc, Bcc []struct{ Address string }
}

func (m *mailpit) Open() (func(), error) { return func() {}, nil }

func (m *mailpit) Environment() []string { return []string{"MAILPIT_URL=" + m.address} }

func (m *mailpit) Since(ctx context.Context, moment time.Time) (emails []Email, err error) {
	list, err := m.listBackTo(ctx, moment)
	if err != nil {
		return nil, err
	}
	for _, listed := range slices.Backward(list) {
		if listed.Created.Before(moment) {
			continue
		}
		email, err := m.email(ctx, listed)
		if err != nil {
			return nil, err
		}
		emails = append(emails, email)
	}
	return emails, nil
}

// listBackTo lists the emails, newest first, at least as far back as a moment. It asks for a longer list each time and
// not for the next page, since pages shift when an email arrives or is deleted.
func (m *mailpit) listBackTo(ctx context.Context, moment time.Time) ([]listedEmail, error) {
	for limit := 200; ; limit *= 2 {
		body, err := m.get(ctx, fmt.Sprint("messages?limit=", limit))
		if err != nil {
			return nil, err
		}
		var list struct{ Messages *[]listedEmail }
		if json.Unmarshal(body, &list) != nil || list.Messages == nil {
			return nil, fmt.Errorf("cannot read Mailpit: its address gives no list of emails")
		}
		if all := *list.Messages; len(all) < limit || all[len(all)-1].Created.Before(moment) {
			return all, nil
		}
	}
}

func (m *mailpit) email(ctx context.Context, listed listedEmail) (Email, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if email, known := m.read[listed.ID]; known {
		return email, nil
	}
	raw, err := m.get(ctx, "message/"+url.PathEscape(listed.ID)+"/raw")
	if err != nil {
		return Email{}, err
	}
	email := parse(bytes.NewReader(raw))
	email.ID, email.Arrived = listed.ID, listed.Created
	for _, recipient := range slices.Concat(listed.To, listed.Cc, listed.Bcc) {
		email.To = append(email.To, recipient.Address)
	}
	m.read[listed.ID] = email
	return email, nil
}

func (m *mailpit) get(ctx context.Context, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(m.address, "/")+"/api/v1/"+path, nil)
	if err != nil {
		return nil, err
	}
	asked := time.Now()
	response, err := (&http.Client{Timeout: 30 * time.Second}).Do(request)
	if err != nil {
		return nil, fmt.Errorf("cannot read Mailpit: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("cannot read Mailpit: it answered with status %d", response.StatusCode)
	}
	if theirs, err := http.ParseTime(response.Header.Get("Date")); err == nil && (time.Until(theirs) > mostSkew || asked.Sub(theirs) > mostSkew) {
		return nil, fmt.Errorf("the clocks of Mailpit and this machine are %s apart, so an old email could pass for a new one", time.Until(theirs).Abs().Round(time.Second))
	}
	return io.ReadAll(io.LimitReader(response.Body, mostBytes))
}
