package steps

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

var (
	withLibraries = Support{Exports: append([]string{"playwright"}, PythonExports...)}
	mentionOps    = []plan.Op{plan.Contains, plan.Matches}
)

var openEmailLink = Verb{
	Verb: plan.OpenEmailLink, Arguments: Arguments{Value: maybeText}, Only: withLibraries,
	Sentence: "open the link[ {value}] in that email", Export: "open_received_link",
	Help: Help{"Goes to a link in an [email](email.md), if it leads to the app.", `Open the link "Confirm" in that email`},
}

// deliveryReaders read emails and downloaded files.
var deliveryReaders = []Reader{
	{
		Of: plan.OfDownloadText, Arguments: Arguments{Value: text}, Ops: textOps,
		Phrase: "the downloaded file's text", Export: "downloaded_text", Only: withLibraries,
		Help: Help{"The content of the [text or CSV file](downloads.md) that the last action downloaded.", `Verify that the downloaded file contains "Order 7"`},
	},
	{
		Of: plan.OfEmail, Arguments: Arguments{Value: text}, Ops: equality,
		Claim: "an email to {value} arrives", Export: "received_email_recipient", Only: withLibraries,
		Help: Help{"Whether the last action has sent an [email](email.md) to an address.", `Verify that an email to {unique.email} arrives with the subject "Welcome"`},
	},
	{
		Of: plan.OfEmailSubject, Arguments: Arguments{Value: text}, Ops: textOps,
		Phrase: "the subject of that email", Export: "received_email_subject", Only: withLibraries,
		Help: Help{"The subject of the email that an earlier step found.", `Verify that the subject of that email contains "Order"`},
	},
	{
		Of: plan.OfEmailSender, Arguments: Arguments{Value: text}, Ops: equality,
		Claim: "that email is from {value}", Export: "received_email_sender", Only: withLibraries,
		Help: Help{"The name or address of that email's sender.", "Verify that that email is from shop@example.com"},
	},
	{
		Of: plan.OfEmailText, Arguments: Arguments{Value: text}, Ops: mentionOps,
		Phrase: "the text of that email", Export: "received_email_text", Only: withLibraries,
		Help: Help{"The text in that email's body.", `Verify that that email contains "Order 7"`},
	},
	{
		Of: plan.OfEmailTopic, Arguments: Arguments{Value: text}, Ops: equality,
		Claim: "that email is about {value}", Export: "received_email_topic", Only: withLibraries,
		Help: Help{"Whether the email has the words that describe it, with any endings, in its subject or text.", "Verify that a password reset email is sent to {unique.email}"},
	},
	{
		Of: plan.OfEmailLink, Arguments: Arguments{Value: maybeText}, Ops: slices.Concat(equality, presence),
		Phrase: "the link in that email", Export: "received_email_link", Only: withLibraries,
		Help: Help{"A link in that email. Its address can be remembered, and is a secret.", `Verify that that email has the link "Confirm"`},
	},
	{
		Of: plan.OfEmailCode, Ops: presence,
		Phrase: "the code in that email", Export: "received_email_code", Only: withLibraries,
		Help: Help{"The code in that email. It can be remembered, and is a secret.", "Verify that that email has a code"},
	},
}

// MadeValues are the values that Remember computes instead of reading them from a page.
var MadeValues = []Reader{{
	Of: plan.OfOneTimeCode, Arguments: Arguments{Value: text}, Ops: equality,
	Phrase: "the one-time code for {value}", Only: withLibraries,
	Help: Help{"The [code](one-time-codes.md) that an authenticator app shows for a key.", "Type the one-time code for ${TOTP_SECRET} into Code"},
}}
