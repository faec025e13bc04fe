package inpage

// Mailbox holds the emails that have come since the scenario began.
type Mailbox struct {
	// Emails are those to the addresses that the scenario has asked about, and Elsewhere counts the rest.
	Emails    []Email `json:"emails"`
	Elsewhere int     `json:"elsewhere"`
	// App is the address of the app, to which a link must lead.
	App string `json:"app"`
}

// Email is an email as text. Its slices must not be nil.
type Email struct {
	ID string `json:"id"`
	// Fresh is true when it arrived after the last action began.
	Fresh   bool        `json:"fresh"`
	To      []string    `json:"to"`
	Sender  []string    `json:"sender"`
	Subject string      `json:"subject"`
	Text    string      `json:"text"`
	Links   []EmailLink `json:"links"`
}

// EmailLink is an anchor in an email.
type EmailLink struct {
	Text string `json:"text"`
	URL  string `json:"url"`
}

// ToOpen is the option with which a link of an email is read when the browser is to go there.
const ToOpen = "to_open"

// SavedFile is a finished download that began after the last action did.
type SavedFile struct {
	// Index is its place in World.Downloads.
	Index int    `json:"index"`
	Name  string `json:"name"`
	// Bytes is nil for a file of more than MostFileBytes.
	Bytes []byte `json:"base64"`
}

// MostFileBytes is the size of the largest download that a check reads.
const MostFileBytes = 5 << 20
