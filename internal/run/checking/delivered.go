package checking

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/mail"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
)

// Mail is one scenario's view of the inbox.
type Mail struct {
	Inbox mail.Inbox
	// App is the app's address. Began is when the scenario started: earlier emails are ignored.
	App   string
	Began time.Time
	// Acted is when the last action began, in any tab. An HTTP step that changes data counts as an action.
	Acted time.Time

	// asked are the recipients that checks have named, in lower case. Emails to anyone else are only counted.
	asked []string
}

// describeDeliveries tells the engine of the downloads or emails that a check reads.
func (c *Checker) describeDeliveries(ctx context.Context, world *inpage.World) (err error) {
	switch {
	case c.Reads(plan.OfDownload, plan.OfDownloadText):
		return c.describeDownloads(ctx, world)
	case c.UsesEmail():
		world.Mail, err = c.mailbox(ctx)
	}
	return err
}

func (c *Checker) describeDownloads(ctx context.Context, world *inpage.World) error {
	downloads, err := c.Tabs.Session.Downloads(ctx)
	if err != nil {
		return err
	}
	for i, download := range downloads {
		world.Downloads = append(world.Downloads, download.Name)
		if !c.Reads(plan.OfDownloadText) || download.Began.Before(c.page().ActedAt) {
			continue
		}
		info, err := os.Stat(download.Path)
		if err != nil {
			return err
		}
		file := inpage.SavedFile{Index: i, Name: download.Name}
		if info.Size() <= inpage.MostFileBytes {
			if file.Bytes, err = os.ReadFile(download.Path); err != nil {
				return err
			}
		}
		world.Files = append(world.Files, file)
	}
	return nil
}

func (c *Checker) mailbox(ctx context.Context) (*inpage.Mailbox, error) {
	m := &c.Memory.Mail
	if to := strings.ToLower(strings.TrimSpace(c.ExpandedValue())); c.Reads(plan.OfEmail) && !slices.Contains(m.asked, to) {
		m.asked = append(m.asked, to)
	}
	if m.Inbox == nil {
		return nil, fault.New(plan.CauseInput, "there is no inbox to read emails from: pass --smtp-port or --mailpit-url")
	}
	emails, err := m.Inbox.Since(ctx, m.Began)
	if err != nil {
		return nil, fault.New(plan.CauseEnvironment, "%v", err)
	}
	box := &inpage.Mailbox{Emails: []inpage.Email{}, App: m.App}
	for _, email := range emails {
		if !slices.ContainsFunc(email.To, func(to string) bool { return slices.Contains(m.asked, strings.ToLower(to)) }) {
			box.Elsewhere++
			continue
		}
		links := make([]inpage.EmailLink, len(email.Links))
		for i, link := range email.Links {
			links[i] = inpage.EmailLink(link)
		}
		box.Emails = append(box.Emails, inpage.Email{
			ID: email.ID, Fresh: !email.Arrived.Before(m.Acted),
			To: email.To, Sender: append([]string{}, email.Sender...), Subject: email.Subject, Text: email.Text, Links: links,
		})
	}
	return box, nil
}

// EmailLink gives the address of the link that the action names, in the email that was last found.
func (c *Checker) EmailLink(ctx context.Context) (address string, err error) {
	reader, reading := *c, *c.Act
	reading.Action = &plan.Action{Verb: plan.Remember, Value: c.Value, Check: &plan.Check{Of: plan.OfEmailLink, Options: []plan.Option{inpage.ToOpen}}}
	reader.Act = &reading
	err = c.Wait.Until(ctx, func() error {
		answer, err := reader.ask(ctx, inpage.AskRead, nil)
		address = answer.Value
		return err
	})
	return address, err
}
