package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
)

// achieve builds the action for a goal. things is its object: one item by name, any one item, or several.
func (p *parser) achieve(aim plan.Intent, things words) []plan.Action {
	a := plan.Action{Verb: plan.Achieve, Intent: &aim}
	if len(things) == 0 || oneOf(things.key(), "one", "one of them") && things.unquoted() {
		return one(a)
	}
	if list := items(things, "and"); len(list) > 1 {
		if things.mentions("with") {
			return nil // "a tag with the key A and the value B" is one thing
		}
		return each(list, func(item words) []plan.Action { return p.achieve(aim, item) })
	}
	if things.uses("finite") || things.uses("hedge") && !things.has(0, "quantifier") || things.mentions("with", "without", "as", "using") && things.ordinary() {
		return nil
	}
	if rest, ok := things.dropPhrase("multiple", "several", "a few", "a couple of"); ok {
		things = joined(wordsOf("2"), rest)
	}
	if a.Many, a.Target = p.several(things); a.Target != nil {
		if oneOf(a.Target.Noun, "quantity", "unit", "piece", "copy") || oneOf(aim.Way, "add", "create") {
			return p.refuse("it does not say what each one is; give each a step of its own")
		}
		return one(a)
	}
	// Any product will do for a cart, but what is deleted or approved must be named.
	if unnamed := things.ordinary() && len(things.opt("the")) == 1 && things.key() != "it"; unnamed && !inClass("collection", strings.ToLower(aim.Place)) && !things[0].capitalised() {
		return p.refuse("it does not say which one; put its name in quotes, or say the first")
	}
	if a.Target = p.thingOfGoal(things); a.Target == nil {
		return nil
	}
	return one(a)
}

// thingOfGoal reads the one item that a goal acts on: `the product "Mug"`, "the first book", "a product".
func (p *parser) thingOfGoal(ts words) *plan.Target {
	if at := ts.quotationAt(); at > 0 && at == len(ts)-1 && ts.has(0, "article") && isLabel(ts[:at].optEnd("called", "named", "titled")) {
		return &plan.Target{Name: ts[at].text, Quoted: true, Noun: ts[:at].optEnd("called", "named", "titled").last().word}
	}
	if noun := wordsOf(ts.key()).opt("at").opt("least"); ts.unquoted() && (isGeneric(noun) || len(noun) < len(ts)-1) {
		ts = noun // "Item", "at least one product"
	}
	if name := ts.opt("the"); len(name) == 2 && name[0].kind == quoted && name.at(1) == "page" {
		return &plan.Target{Name: name[0].text, Quoted: true, Noun: "page"}
	}
	if ts.key() == "it" || !ts.ordinary() {
		return p.target(ts)
	}
	if _, counted := number(ts.at(0)); counted && ts.at(0) != "one" && ts.at(0) != "1" || ts.has(0, "several") || ts.has(0, "quantifier") && ts.at(0) != "any" {
		p.noteReason("it does not say how many")
		return nil
	}
	noun := ts.skip("possessive").opt("1")
	if isIndefinite(ts) || ordinal(ts.opt("the").at(0)) != 0 || ts.opt("the").at(0) == "top" || len(noun.opt("the")) == 1 && (noun.endsIn("listed") || nounAtEnd(noun) > 0) {
		t := p.oneOfMany(noun)
		if t != nil && isIndefinite(ts) {
			t.Ordinal = 0 // any will do
		}
		return t
	}
	return p.target(noun)
}

// placeOfGoal splits `"Mug" to the cart` into the item and the place, at the last of the given prepositions.
func placeOfGoal(ts words, prepositions ...string) (things words, place string, ok bool) {
	for i := len(ts) - 2; i >= 0; i-- {
		if where := ts[i+1:].skip("article", "possessive"); oneOf(ts[i].word, prepositions...) {
			where = where.optEnd("page")
			return ts[:i], where.String(), len(where) > 0 && len(where) <= 3 && !where.holds("relation") && !where.holds("join")
		}
	}
	return ts, "", true
}

func (p *parser) add(o commandWords) []plan.Action {
	ts := o.rest
	for cut := range ts.aroundWord("from", "on") {
		if _, named := pageName(cut.after); named {
			ts = cut.before
		}
	}
	if rest, ok := ts.drop("to"); ok && rest.opt("the").has(0, "collection") {
		if _, thing, _ := rest.opt("the").take("collection"); len(thing) > 0 {
			ts = joined(thing, ts[:len(ts)-len(thing)]) // Add to cart "Mug"
		}
	}
	things, place, ok := placeOfGoal(ts, "to", "into", "in", "onto")
	collection := inClass("collection", strings.ToLower(place))
	switch {
	case !ok || o.verb != "add" && !collection:
		return nil
	case place != "" && !collection && (kindOf(ts.last().word) == plan.KindField || ts.last().kind == quoted && kindOf(ts.at(len(ts)-2)) == plan.KindField):
		return p.valueThenField(ts)
	case kindOf(ts.last().word) == plan.KindDropdown && ts.last().lower():
		return p.chooseFrom(joined(things, wordsOf("from"), ts[min(len(things)+1, len(ts)):]))
	case place != "" && !collection && oneOf(things.at(0), "a", "an") && things.unquoted():
		return p.refuse("it does not say what to add; put its name in quotes")
	case place == "" && things.unquoted():
		return p.useControl(o) // "Add a new address" names no thing to type
	}
	return p.achieve(plan.Intent{Goal: plan.Add, Place: place}, things)
}

func (p *parser) remove(o commandWords) []plan.Action {
	if field := fieldOfContent(o.rest); len(field) < len(o.rest) {
		return p.clearFields(field)
	}
	if noun := o.rest.opt("the", "this").opt("open", "current", "selected"); len(noun) == 1 && len(o.rest) > 1 && noun.ordinary() && o.verb == "delete" {
		// "Delete the order" means the one that is open or selected, so the page must have just one Delete control.
		return actionOn(plan.Click, controlNamed(o.verb))
	}
	things, place, ok := placeOfGoal(o.rest, "from")
	if !ok || len(o.rest) == 0 || things.mentions("by") {
		return nil
	}
	return p.achieve(plan.Intent{Goal: plan.Remove, Place: place}, things)
}

// ordering is how a list is or should be sorted.
type ordering struct {
	// things is the list, and by is what its items are compared on. Either may be missing.
	things, by words
	direction  plan.Direction
}

// orderingIn reads "the bikes by price, cheapest first" and "in descending order of date".
func orderingIn(ts words) (o ordering, ok bool) {
	if aside := ts.aside(); aside.holds("direction") {
		ts = joined(ts, aside)
	}
	var implied string
	if at := ts.find("direction"); at >= 0 {
		t, _ := ts.tag(at, "direction")
		way, key, _ := strings.Cut(t.meaning, " ")
		o.direction, implied = plan.Direction(way), key
		after := ts[at+t.size():].opt("order").opt(",")
		if rest, of := after.drop("of"); of {
			after = joined(wordsOf("by"), rest)
		}
		// "Alphabetically, Z to A" says it twice, and the second is the one meant.
		if again, ok := after.opt("from").whole("direction"); ok {
			o.direction, after = plan.Direction(strings.Fields(again)[0]), nil
		}
		ts = joined(ts[:at].optEnd("an", "the").optEnd("in", "from").optEnd(",", ":", "-"), after)
	}
	o.things = ts
	for i := range ts {
		if by, ok := ts[i:].dropPhrase("by", "according to", "based on", "on"); ok {
			o.things, o.by = ts[:i], by.skip("article", "possessive")
			break
		}
	}
	if len(o.by) == 0 {
		o.by = wordsOf(implied)
	}
	return o, (len(o.by) > 0 || o.direction != "") && len(o.by) <= 3 && !o.by.holds("join") && !o.by.holds("relation") && !o.things.holds("join")
}

func (p *parser) sort(o commandWords) []plan.Action {
	how, ok := orderingIn(o.rest)
	if !ok || how.things.uses("finite") || o.verb != "sort" && len(how.things) == 0 && how.direction == "" {
		return nil
	}
	if len(how.by) == 0 && kindOf(how.things.last().word) == plan.KindColumn {
		how.by = how.things.opt("the")
	}
	if len(how.by) == 0 && o.rest.mentions("alphabetical", "alphabetically") {
		how.by = wordsOf("name")
	}
	return one(plan.Action{Verb: plan.Achieve, Intent: &plan.Intent{Goal: plan.Sort, By: how.by.optEnd("column").String(), Direction: how.direction}})
}

// filter reads `Filter the orders by status "Paid"`.
func (p *parser) filter(o commandWords) []plan.Action {
	for cut := range joined(o.said, o.rest).aroundWord("by", "to", "for", "on") {
		by, value := words(nil), cut.after.opt("the")
		if end := len(value) - 1; end > 0 && value[end].kind == quoted && value[0].kind == quoted && len(value[1:end].skip("equalling")) == 0 {
			by, value = value[:1], value[end:]
		} else if at := value.quotationAt(); at >= 0 && len(value) > 1 {
			by, value = joined(value[:at].skipEnd("equalling"), value[at+1:]), value[at:at+1]
		} else if len(value) > 1 && value[0].lower() && !value[1].lower() {
			by, value = value[:1], value[1:].opt(":", "=")
		}
		text, ok := p.value(value)
		if value.ordinary() && (value.endsIn("content") || value.endsIn("noun") || value.endsIn("field-name")) {
			return p.refuse("it does not say what to filter by; put the option in quotes")
		}
		if ok && (len(by) == 0 || isLabel(by) || by.isQuotation()) {
			return one(plan.Action{Verb: plan.Achieve, Value: text, Intent: &plan.Intent{Goal: plan.Filter, By: by.String()}})
		}
	}
	return nil
}

func (p *parser) checkOut(o commandWords) []plan.Action {
	rest, guest := o.rest.optPhrase("the cart", "the order").dropPhrase("as a guest", "as guest", "without an account", "without logging in")
	if len(rest.opt("user")) > 0 {
		return nil
	}
	return one(plan.Action{Verb: plan.Achieve, Intent: &plan.Intent{Goal: plan.CheckOut, Way: pick(guest, "guest", "")}})
}

// proceed reads "Proceed to checkout", which is one step forward.
func (p *parser) proceed(o commandWords) []plan.Action {
	if actions := p.destination(o.rest, false); len(actions) > 0 {
		return actions
	}
	where := o.rest.opt("the")
	if len(where) == 0 || len(where) > 3 || where.holds("join") || where.holds("relation") || where.mentions("with", "as") {
		return nil
	}
	return one(plan.Action{Verb: plan.Achieve, Intent: &plan.Intent{Goal: plan.Use, Way: o.verb + " " + where.String()}})
}

// useControl reads a command whose verb is the label of a control: "Approve the first request", "Accept cookies".
func (p *parser) useControl(o commandWords) []plan.Action {
	ts := o.rest
	for cut := range ts.aroundWord("on") {
		if _, named := pageName(cut.after); named {
			ts = cut.before
		}
	}
	if o.verb == "complete" && oneOf(ts.opt("the").optEnd("process", "flow").key(), "checkout", "check-out") {
		return p.checkOut(commandWords{})
	}
	if !isObjectOfControl(o.verb, ts) {
		return nil
	}
	if o.verb == "confirm" && ts.opt("the").has(0, "password-label") {
		return p.repeatedPassword(ts)
	}
	if ts.last().kind == quoted && !ts[:len(ts)-1].holds("relation") {
		if actions, writes := p.withText(o); writes {
			return actions
		}
	}
	// "Send a message" and "Create 3 tasks" need several controls, and values that the step does not give.
	// "Create a project" is accepted, because the runner can fill in the form for one new thing.
	makes := oneOf(o.verb, "add", "create")
	if _, counted := number(ts.at(0)); counted && makes || refersToEarlierStep(ts) || oneOf(ts.at(0), "a", "an") && !makes {
		return nil
	}
	if o.verb == "clear" {
		ts = ts.opt("all")
	}
	if noun := ts.skip("article", "possessive"); len(ts) == 0 || isBareNoun(ts) {
		a := plan.Action{Verb: plan.Achieve, Intent: &plan.Intent{Goal: plan.Use, Way: o.verb}}
		if len(noun) > 0 {
			a.Target = &plan.Target{Noun: noun.key()}
		}
		return one(a)
	}
	return p.achieve(plan.Intent{Goal: plan.Use, Way: o.verb}, ts)
}

// isObjectOfControl reports whether the words can be the object of a verb that one click performs.
func isObjectOfControl(verb string, ts words) bool {
	const longest = 6
	switch {
	case len(ts) > longest, ts.has(0, "relation"), ts.mentions("to", "by", "and", ",", "that", "without"), ts.holds("arrow"), (ts.endsIn("page") || isPage(ts)) && (ts.key() != "the page" && ts.unquoted() || !oneOf(verb, "publish", "unpublish", "save", "preview", "edit")), ts.key() == "response":
		return false
	case ts.unquoted() && (strings.ContainsAny(ts.String(), "[:") || hasVerb(ts) && len(ts) > 1 && !ts.has(0, "article")):
		return false
	case oneOf(verb, "clear", "empty"):
		return ts.endsIn("collection") || ts.mentions("filters", "completed")
	}
	beyond := ts.endsIn("elsewhere") && ts.last().word != "cookies" || ts.endsIn("browser")
	return !ts.ordinary() || !beyond && (!ts.holds("fit") || ts.mentions("new"))
}

// isBareNoun reports whether an object names no particular item, and so may be part of the label: "Place the order".
func isBareNoun(ts words) bool {
	noun := ts.skip("article", "possessive")
	picks := ordinal(noun.at(0)) != 0 || noun.at(0) == "top" || noun.holds("relation") || ts.has(0, "quantifier") || ts.key() == "it"
	return ts.ordinary() && len(noun) <= 3 && !picks
}

// repeatedPassword reads `Confirm the password "x"`, which fills the field that asks for it again.
func (p *parser) repeatedPassword(ts words) []plan.Action {
	value := ts.opt("the")[1:].opt("as", "with", ":")
	if !value.isQuotation() {
		return p.refuse("it does not say what to type; put the password in quotes")
	}
	return p.enter(value, &plan.Target{Name: "confirm password"})
}

// withText reads a goal whose quotation is text to type, and not an item on the page: `Apply the code "SAVE10"`.
// writes is true for any such verb, even if the step cannot be read.
func (p *parser) withText(o commandWords) (actions []plan.Action, writes bool) {
	switch label := o.rest[:len(o.rest)-1]; {
	case o.verb == "create":
		return p.achieve(plan.Intent{Goal: plan.Add}, o.rest), true
	case o.verb == "apply" && len(label) > 0 && !o.rest.mentions("filter"):
		return both(p.entry(o.rest[len(label):], label.skip("article")), p.useControl(commandWords{verb: o.verb})), true
	case o.verb == "apply":
		return p.filter(commandWords{said: o.said, rest: joined(wordsOf("by"), o.rest[len(label):])}), true
	}
	return nil, oneOf(o.verb, "send", "post", "reply", "invite", "submit", "save", "import", "request", "update", "confirm")
}

// test reads "Test the login page".
func (p *parser) test(o commandWords) []plan.Action {
	if isPage(o.rest) && o.rest.endsIn("page") {
		return actionIf(true, plan.TestPage, "")
	}
	name, ok := pageName(o.rest)
	if !ok {
		return nil
	}
	return actionOn(plan.TestPage, &plan.Target{Name: name.String(), Quoted: name.isQuotation()})
}
