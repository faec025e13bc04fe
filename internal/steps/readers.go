package steps

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// Reader is the entry for something that a check reads. The engine in the page has a
// reader of the same name, in inpage/src/readers.
type Reader struct {
	Of plan.Subject
	Arguments
	// Ops are the comparisons that it takes. The first is meant when a check names none.
	Ops []plan.Op
	// Described is true when the check records no element, and finds it by the step's words on every run.
	Described bool
	// Phrase names what is read, such as "the page title". darn writes a check as the phrase,
	// the comparison's words and the value.
	Phrase string
	// Claim, if set, is the whole sentence, for a check that cannot be written in that way.
	Claim string
	// Export names it in exported code, in snake case.
	Export string
	// Offer is the check's name in the schemas of a model and of MCP, or empty if they may not use it.
	Offer string
	// OfferOp is how that check compares, if not by the first of Ops. OfferNot, if set, is the name of its negation.
	OfferOp  plan.Op
	OfferNot string
	// AddOn names the script that the engine loads for it, if it needs one.
	AddOn string
	// Only limits the back ends and exports that can read it.
	Only Support
	Help
}

// ReaderOf looks a reader up.
func ReaderOf(of plan.Subject) (Reader, bool) {
	return find(slices.Concat(Readers, MadeValues), func(entry Reader) bool { return entry.Of == of })
}

var (
	number = Value{Need: Required, Type: Number}

	equality  = []plan.Op{plan.Equals}
	presence  = []plan.Op{plan.Exists}
	textOps   = []plan.Op{plan.Equals, plan.Contains, plan.StartsWith, plan.EndsWith, plan.Matches, plan.Includes, plan.HasWord}
	sizeOps   = []plan.Op{plan.Equals, plan.AtLeast, plan.AtMost, plan.MoreThan, plan.LessThan}
	orderOps  = []plan.Op{plan.Ascending, plan.Descending}
	changeOps = []plan.Op{plan.Changes, plan.Rises, plan.Falls}
)

// Readers are all that a check can read of a page, in the manual's order. What it can
// read of an HTTP response is in ResponseReaders.
var Readers = slices.Concat([]Reader{
	{
		Of: plan.OfText, Arguments: Arguments{Target: Optional, Use: ForRead, Value: text}, Ops: slices.Concat(textOps, orderOps, changeOps),
		Phrase: "the text of {target}", Export: "text", Offer: "check_text", OfferOp: plan.Contains, OfferNot: "check_no_text",
		Help: Help{"The text that a person can read on the page, or in one element.", `Verify that the page shows "Saved"`},
	},
	{
		Of: plan.OfValue, Arguments: Arguments{Target: Required, Use: ForValue, Value: maybeText}, Ops: textOps,
		Phrase: "the value of {target}", Export: "value", Offer: "check_value",
		Help: Help{"What a field holds, or the option that a dropdown shows.", `Verify that the value of "Nickname" is "annie"`},
	},
	{
		Of: plan.OfState, Arguments: Arguments{Target: Required, Use: ForState, Value: Value{Required, Word, stateNames()}}, Ops: equality,
		Claim: "{target} <is|is not> {value}", Export: "state", Offer: "check_state",
		Help: Help{"Whether an element is in one of the states below.", `Verify that the "Save" button is disabled`},
	},
	{
		Of: plan.OfNumber, Arguments: Arguments{Target: Required, Use: ForRead, Value: number}, Ops: slices.Concat(sizeOps, orderOps, changeOps),
		Phrase: "the number in {target}", Export: "number",
		Help: Help{"The number, amount or date in an element. It may be compared with a sum, such as {subtotal} + {tax}.", "Verify that the total is greater than 100"},
	},
	{
		Of: plan.OfCount, Arguments: Arguments{Target: Required, Use: ForCount, Value: number}, Ops: slices.Concat(sizeOps, changeOps), Described: true,
		Phrase: "the number of {targets}", Export: "count",
		Help: Help{"How many elements of a kind are visible.", "Verify that there are 3 rows in the table"},
	},
	{
		Of: plan.OfAttribute, Arguments: Arguments{Target: Required, Use: ForState, Value: maybeText}, Ops: slices.Concat(textOps, presence),
		Phrase: "the {attribute} attribute of {target}", Export: "attribute",
		Help: Help{"An attribute of an element's HTML.", `Verify that the href of the "Docs" link is "/docs"`},
	},
	{
		Of:        plan.OfPosition,
		Arguments: Arguments{Target: Required, To: Required, Use: ForPoint, Value: Value{Required, Word, []string{"above", "below", "left", "right"}}},
		Ops:       equality, Described: true, Claim: "{target} <is|is not> {value} {to}", Export: "position",
		Help: Help{"Whether one element is above, below, to the left of or to the right of another.", `Verify that "Kettle" is above "Mug"`},
	},
	{
		Of: plan.OfPart, Arguments: Arguments{Target: Required, To: Required, Use: ForArea}, Ops: presence, Described: true,
		Claim: "{target} <has|does not have> {to}", Export: "part",
		Help: Help{"Whether an element has another inside it, such as a price, a picture or a link.", `Verify that every card has a "Tickets" link`},
	},
	{
		Of: plan.OfOnly, Arguments: Arguments{Target: Optional, Use: ForArea, Value: text}, Ops: equality, Described: true,
		Claim: "only {value} is listed[ in {target}]", Export: "only",
		Help: Help{"Whether a table or list has the entries that are named, and no others.", `Verify that only "Mug" and "Cap" are listed`},
	},
	{
		Of: plan.OfTimes, Arguments: Arguments{Target: Optional, To: Required, Use: ForArea, Value: number}, Ops: equality, Described: true,
		Claim: "{to} <appears|does not appear> exactly {value} times[ in {target}]", Export: "times",
		Help: Help{"How often a text is shown.", `Verify that "Thank you" appears exactly once`},
	},
	{
		Of: plan.OfOptions, Arguments: Arguments{Target: Required, Use: ForSelect, Value: text}, Ops: []plan.Op{plan.Contains},
		Claim: "{target} <has|does not have> the option {value}", Export: "options",
		Help: Help{"The options that a dropdown offers.", `Verify that "Country" has the option "Chad"`},
	},
	{
		Of: plan.OfError, Arguments: Arguments{Target: Optional, Use: ForValue, Value: maybeText}, Ops: slices.Concat(presence, textOps), Described: true,
		Claim: "<an|no> error[ {value}] is shown[ for {target}]", Export: "error",
		Help: Help{"The error that the page shows for one field, or anywhere.", `Verify that an error is shown for "Postcode"`},
	},
	{
		Of: plan.OfPage, Arguments: Arguments{Value: text}, Ops: equality,
		Claim: "the {value} page <is|is not> displayed", Export: "page_name",
		Help: Help{"Which page is open, judged by its title, main heading, current navigation item or path.", "Verify that the Products page is displayed"},
	},
	{
		Of: plan.OfLoad, Ops: presence, Claim: "the page <loads|does not load>", Export: "load",
		Help: Help{"Whether the page has loaded, has content and is not an error page.", "Verify that the page loads successfully"},
	},
	{
		Of: plan.OfContent, Arguments: Arguments{Target: Optional, Use: ForArea, Value: text}, Ops: presence, Described: true,
		Claim: "some {value} is displayed[ in {target}]", Export: "content",
		Help: Help{"Whether the page has any value with that label, or a list of such things. The label alone does not count.", "Verify that a booking reference is displayed"},
	},
	{
		Of: plan.OfSession, Ops: presence, Claim: "the user <is|is not> logged in", Export: "session",
		Help: Help{"Whether someone is logged in, judged by whether the page has a login form or a way to log out.", "Verify that the user is logged in"},
	},
	{
		Of: plan.OfTitle, Arguments: Arguments{Value: text}, Ops: textOps,
		Phrase: "the page title", Export: "title", Offer: "check_title", OfferOp: plan.Contains,
		Help: Help{"The title in the browser's tab.", `Verify that the page title is "Cart"`},
	},
	{
		Of: plan.OfURL, Arguments: Arguments{Value: Value{Need: Required, Type: Address}}, Ops: slices.Concat(textOps, changeOps[:1]),
		Phrase: "the URL", Export: "url", Offer: "check_url", OfferOp: plan.Contains,
		Help: Help{"The page's address.", `Verify that the URL ends with "/cart"`},
	},
	{
		Of: plan.OfPageStatus, Arguments: Arguments{Value: number}, Ops: equality,
		Phrase: "the page's HTTP status", Export: "page_status",
		Help: Help{"The status with which the server sent the page.", "Verify that the page's HTTP status is 404"},
	},
	{
		Of:        plan.OfOutcome,
		Arguments: Arguments{Target: Optional, Use: ForValue, Value: Value{Required, Word, []string{plan.Succeeded, plan.Rejected}}},
		Ops:       equality, Described: true, Claim: "the form {value}[ for {target}]", Export: "outcome",
		Help: Help{"How the last action ended. Success needs a new message or page and no error. Rejection needs an error or an invalid field.", "Verify that the booking is saved successfully"},
	},
	{
		Of: plan.OfDialog, Arguments: Arguments{Value: maybeText}, Ops: textOps,
		Phrase: "the dialog message", Export: "dialog_message", Offer: "check_dialog", OfferOp: plan.Contains,
		Help: Help{"The message of an alert, confirm or prompt, or of an open modal.", `Verify that the alert says "Are you sure?"`},
	},
	{
		Of: plan.OfDownload, Arguments: Arguments{Value: maybeText}, Ops: textOps,
		Phrase: "the download name", Export: "downloaded_file", Offer: "check_download",
		Help: Help{"The name of a downloaded file.", `Verify that "orders.csv" is downloaded`},
	},
	{
		Of: plan.OfConsole, Ops: presence, Claim: "there are <some|no> console errors", Export: "console_errors",
		Help: Help{"Errors that the page's scripts threw or logged.", "Verify that there are no console errors"},
	},
	{
		Of: plan.OfFailures, Ops: presence, Claim: "there are <some|no> failed requests", Export: "failed_requests",
		Help: Help{"The page's requests that got no answer, or a status of 400 or more.", "Verify that there are no failed requests"},
	},
	{
		Of: plan.OfImages, Ops: presence, Claim: "there are <some|no> broken images", Export: "broken_images",
		Help: Help{"Pictures that did not load.", "Verify that there are no broken images"},
	},
	{
		Of: plan.OfLinks, Ops: presence, Claim: "there are <some|no> broken links", Export: "broken_links",
		Help: Help{"Links within the app that lead to an error. Links that log out or delete are not followed.", "Verify that there are no broken links"},
	},
	{
		Of: plan.OfHeaders, Arguments: Arguments{Target: Required, Use: ForState, Value: text}, Ops: equality,
		Phrase: "the headers of {target}", Export: "headers",
		Help: Help{Does: "The column headings of a table, joined by |."},
	},
}, deliveryReaders, lookReaders)

// ResponseReaders are what a check can read of an HTTP response. Package api reads them.
var ResponseReaders = []Reader{
	{Of: plan.OfStatus, Ops: equality, Export: "status", Help: Help{"The status code, or its class, such as 4xx.", "Verify that the status is 201"}},
	{
		Of: plan.OfHeader, Ops: slices.Concat(textOps, presence), Export: "header",
		Help: Help{"A header.", `Verify that the header Location starts with "/orders/"`},
	},
	{Of: plan.OfBody, Ops: slices.Concat(textOps, presence), Export: "body", Help: Help{"The body as text.", `Verify that the response contains "paid"`}},
	{
		Of: plan.OfJSON, Ops: slices.Concat(textOps, sizeOps[1:], presence), Export: "json",
		Help: Help{"The value at a JSONPath.", "Verify that $.total is at least 10"},
	},
	{Of: plan.OfLength, Ops: sizeOps, Export: "length_of", Help: Help{"The length of a JSON value.", "Verify that the length of $.name is 3"}},
	{Of: plan.OfItems, Ops: sizeOps, Export: "items_of", Help: Help{"How many items a JSON array has.", "Verify that $.items has 3 items"}},
	{Of: plan.OfMember, Ops: presence, Export: "member", Help: Help{"Whether the JSON body has a field of that name, at any depth.", "Verify that the response does not contain a password"}},
	{Of: plan.OfErrors, Ops: presence, Export: "errors", Help: Help{"Whether the status or the body reports an error.", "Verify that the response has no errors"}},
	{Of: plan.OfType, Ops: equality, Export: "type_of", Help: Help{"The type of a JSON value.", "Verify that $.id is an integer"}},
	{
		Of: plan.OfDuration, Ops: []plan.Op{plan.AtMost}, Export: "milliseconds",
		Help: Help{"How long the answer took.", "Verify that the response takes less than 500 ms"},
	},
	{
		Of: plan.OfSchema, Ops: []plan.Op{plan.Matches},
		Help: Help{"Whether the body fits a JSON Schema.", `Verify that the response matches the schema "order.json"`},
	},
	{
		Of: plan.OfDescription, Ops: []plan.Op{plan.Matches},
		Help: Help{"Whether the response is one that the API's OpenAPI file allows.", "Verify that the response matches its description"},
	},
}
