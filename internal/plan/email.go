package plan

import "slices"

// What a check reads of the emails that the app sends. OfEmail finds one, and the others are about that one.
const (
	OfEmail        Subject = "email"         // an email has arrived; Value is its recipient
	OfEmailSubject Subject = "email_subject" //
	OfEmailSender  Subject = "email_sender"  //
	OfEmailText    Subject = "email_text"    //
	OfEmailTopic   Subject = "email_topic"   // Value is words that it must have, with any endings
	OfEmailLink    Subject = "email_link"    // Value names the link, unless there is only one
	OfEmailCode    Subject = "email_code"    //
)

// OpenEmailLink goes to a link in the email that was last found. Value names the link, unless there is only one.
const OpenEmailLink Verb = "open_email_link"

// OfOneTimeCode is what Remember reads to make the code of an authenticator app. Value is its key.
const OfOneTimeCode Subject = "one_time_code"

// OfDownloadText is the text in the file that the last action downloaded.
const OfDownloadText Subject = "download_text"

// Reads reports whether an action checks or remembers one of the subjects.
func (a Action) Reads(subjects ...Subject) bool {
	return a.Check != nil && slices.Contains(subjects, a.Check.Of)
}

// UsesEmail reports whether an action needs an inbox.
func (a Action) UsesEmail() bool {
	return a.Verb == OpenEmailLink || a.Reads(OfEmail, OfEmailSubject, OfEmailSender, OfEmailText, OfEmailTopic, OfEmailLink, OfEmailCode)
}
