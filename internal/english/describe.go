package english

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// description is a value that a step describes and does not give: "an invalid email", "256 characters".
type description struct {
	plan.Intent
	// noun is the words for the value, which may name its field too.
	noun words
	// plainly is true when an article, adjective or length shows that the words are a
	// description. A bare noun may be the value itself.
	plainly bool
}

var exampleOpening = regexp.MustCompile(`(?i)^(?:e\.?g\b|for example|such as|like )`)

// isExample reports whether an aside gives the value that the words before it describe: (e.g. Leeds), (ann_1).
func isExample(aside words, text string) bool {
	return aside.isQuotation() || exampleOpening.MatchString(text) && !aside.mentions(",", "or") || len(aside) == 1 && strings.ContainsAny(aside[0].text, "@_0123456789")
}

func (ws words) asideText() string {
	for _, t := range slices.Backward(ws) {
		if t.aside != "" {
			return t.aside
		}
	}
	return ""
}

// describe reads a description of a value, or gives nil.
func describe(ts words) *description {
	if len(ts) == 0 || !ts.unquoted() || ts.mentions("existing") && !ts.endsIn("credentials") {
		return nil
	}
	d := &description{}
	rest := ts
	if ts[0].lower() {
		rest, d.plainly = ts.drop("a", "an", "some", "any", "only")
		rest = rest.opt("the").skip("possessive")
	}
	for rest.has(0, "fit") && (rest[0].lower() || len(rest) > 1 && rest.endsIn("field-name")) {
		fit, after, _ := rest.take("fit")
		if !oneOf(fit, "fitting", "unique") {
			d.Fit = plan.Fit(fit)
		}
		if rest[0].word == "new" && after.key() == "password" {
			break // the field is called that
		}
		rest, d.plainly = after.opt("and", ","), true
	}
	if _, amount, ok := rest.takeEnd("characters"); ok && d.readLength(amount) {
		d.Sort, _ = rest[len(amount):].whole("sort")
		return d
	}
	d.noun = d.withoutConstraint(rest).optEnd("format")
	if d.Sort == "" {
		d.Sort, _ = wordsOf(d.noun.key()).whole("sort")
	}
	if !isValueNoun(d.noun) || !d.plainly && (!ts[0].lower() || d.Sort == "" && !d.noun.endsIn("field-name") && !d.noun.endsIn("data")) {
		return nil
	}
	return d
}

// isValueNoun reports whether the words name a kind of value that darn can make up. It cannot make "an expired card".
func isValueNoun(ts words) bool {
	demanding := ts.holds("unmakeable") || ts.has(0, "unverifiable") && !ts.has(0, "field-set") || len(ts) > 1 && strings.HasSuffix(ts.at(0), "ed") && !ts.has(0, "field-set")
	// A code, such as a discount code, must be one that the app knows. A postal code can be made up.
	demanding = demanding || ts.last().word == "code" && !ts.mentions("zip", "postal", "post") || ts.mentions("the", "a") || ts.holds("earlier")
	return len(ts) > 0 && len(ts) <= 4 && !demanding && (!ts.holds("relation") || ts.at(1) == "of") && !ts.holds("join") && !ts.holds("finite") &&
		!ts.mentions("not", "no", "with", "without", "that", "into", "as", "to") && !strings.ContainsAny(ts.String(), "@0123456789{")
}

// withoutConstraint reads the end of "a title longer than 80 characters" and "a name with symbols".
func (d *description) withoutConstraint(ts words) words {
	for i := 1; i < len(ts); i++ {
		rest := ts[i:].optPhrase("that is", "which is", "that has", "with", "of", "containing", "having", "in")
		if _, amount, ok := rest.optEnd("long").takeEnd("characters"); ok && d.readLength(amount) {
			return ts[:i]
		}
		if len(rest) == len(ts)-i && rest.at(0) != "without" {
			continue
		}
		sort, isSort := rest.opt("only").optEnd("only").whole("sort")
		fit, _ := rest.skip("article").optEnd("format").whole("fit")
		switch {
		case isSort && !slices.Contains(plan.UniqueSorts, sort):
			d.Sort, d.plainly = sort, true
		case oneOf(fit, "invalid", "wrong") && rest.last().word == "format", rest.at(0) == "without" && strings.Contains(rest.String(), "@"):
			d.Fit, d.plainly = plan.Unfit, true
		case oneOf(plan.Fit(fit), plan.TooLong, plan.TooShort):
			d.Fit, d.plainly = plan.Fit(fit), true
		default:
			continue
		}
		return ts[:i]
	}
	return ts
}

// readLength sets Length to a number that satisfies the words: 41 for "more than 40".
func (d *description) readLength(ts words) bool {
	op, rest, _ := ts.take("bound")
	if after, ok := ts.dropPhrase("longer than", "exceeding"); ok {
		op, rest = string(plan.MoreThan), after
	} else if after, ok := ts.dropPhrase("shorter than"); ok {
		op, rest = string(plan.LessThan), after
	}
	n, ok := number(strings.TrimSuffix(rest.key(), "+"))
	n += map[plan.Op]int{plan.MoreThan: 1, plan.LessThan: -1}[plan.Op(op)]
	if !ok || n < 1 || n > maxBytes {
		return false
	}
	d.Length, d.plainly = n, true
	return true
}

// suits reports whether darn can make such a value for the field. It cannot make "the order number" to search for.
func (d *description) suits(t *plan.Target) bool {
	made := d.Sort != "" && d.Sort != "word" || d.Length > 0 || d.Fit != plan.Fitting
	if t == nil {
		return made || d.plainly && (d.Sort != "" || d.noun.endsIn("data"))
	}
	if t.Kind != "" && !holdsValue(*t) && !isControl(t.Kind) || t.Name == "" && t.Kind == plan.KindField && !made && d.Sort == "" && !d.noun.is("data") {
		return false
	}
	if t.Kind == plan.KindSearch || strings.EqualFold(t.Name, "search") {
		return made && d.plainly || d.Sort != "" && !slices.Contains(plan.UniqueSorts, d.Sort)
	}
	// One bare word is the value itself, as in "Type admin into Username", unless it only repeats the field's name.
	repeats := strings.Contains(strings.ToLower(t.Name+" "+string(t.Kind)), d.noun.last().word)
	return d.plainly || repeats || made && !slices.Contains(plan.UniqueSorts, d.Sort) || len(d.noun) > 1 && d.Sort != "" || d.noun.is("data") || oneOf(d.noun.key(), "text", "value")
}

func (d *description) provide(t *plan.Target) []plan.Action {
	a := plan.Action{Verb: plan.Provide, Target: t}
	if aim := d.Intent; aim.Sort != "" || aim.Fit != plan.Fitting || aim.Length > 0 {
		a.Intent = &aim
	}
	return one(a)
}

// describedFields reads values whose nouns name their fields: "a valid email and password", "invalid credentials".
func (p *parser) describedFields(ts words, verb string) []plan.Action {
	if _, marked := markedValue(ts); marked && (verb == "type" || !ts.unquoted()) {
		return nil
	}
	if actions := p.listedInAside(ts); len(actions) > 0 {
		return actions
	}
	if _, isSet := fieldSet(ts.optEnd("correctly")); isSet {
		return p.wholeForm(ts)
	}
	list := pieces(ts.opt("both"), "and", "&")
	var shared *description
	return each(list, func(item words) []plan.Action {
		if field, empty := item.skip("article").drop("empty", "blank"); empty && field.endsIn("field-name") {
			return actionOn(plan.Type, p.target(field))
		}
		d := describe(item)
		if d == nil && (item.endsIn("field-name") || item.key() == "password confirmation" || item.is("credentials") || item.endsIn("credentials") && item.has(0, "describer")) && len(item) <= 3 {
			d = describe(joined(wordsOf("some"), item.opt("the")))
		}
		if d == nil {
			return nil
		}
		if shared != nil && !item.holds("fit") {
			d.Fit = shared.Fit
		}
		shared = d
		return p.ownField(d, item)
	})
}

// ownField reads a description that also names its field, as in "Enter a valid email".
func (p *parser) ownField(d *description, item words) []plan.Action {
	switch {
	case d.noun.endsIn("credentials"):
		// Wrong credentials need only a wrong password.
		name, password := description{Intent: plan.Intent{Sort: "username"}}, description{Intent: plan.Intent{Sort: "password"}}
		if d.Fit != plan.Fitting {
			password.Fit = plan.Wrong
		}
		return both(name.provide(purposeTarget(plan.KindUsername)), password.provide(purposeTarget(plan.KindPassword)))
	case d.noun.endsIn("data") && d.noun.last().word != "field":
		return p.wholeForm(item)
	case len(d.noun) == 0, d.noun.is("sort") && oneOf(d.Sort, "word", "number"), d.noun.is("sort") && !slices.Contains(plan.UniqueSorts, d.Sort) && d.Sort != plan.SortDate && d.Sort != plan.SortURL:
		return d.provide(nil)
	case d.noun.last().word == "url" && !item.has(0, "fit") && item.at(0) == "the", d.noun.mentions("search", "keyword", "query", "term"), !d.noun.endsIn("field-name") && !d.noun.is("sort") && !d.plainly && nounAtEnd(d.noun) == 0:
		return p.refuse("it does not say what to type; put the text in quotes")
	}
	t := p.target(d.noun)
	if t != nil && t.Kind != "" && !holdsValue(*t) && !isControl(t.Kind) {
		t = &plan.Target{Name: d.noun.String()} // a message is typed into the field of that name
	}
	if t == nil {
		return nil
	}
	if _, marked := markedValue(item); marked || len(item.aside()) > 0 {
		if actions := p.enter(item, t); len(actions) > 0 {
			return actions
		}
	}
	return d.provide(t)
}

// listedInAside reads "the passenger details (name, surname, passport number)", and the same with a colon.
func (p *parser) listedInAside(ts words) []plan.Action {
	list := pieces(ts.aside(), "and")
	for cut := range ts.aroundWord(":") {
		ts, list = cut.before, pieces(cut.after, "and")
		break
	}
	if !ts.endsIn("data") || len(list) < 2 || ts.holds("fit") && describe(ts) != nil && describe(ts).Fit != plan.Fitting {
		return nil
	}
	return each(list, func(field words) []plan.Action {
		if !field.unquoted() || field.mentions("etc", "etc.", ":", "=") || strings.ContainsAny(field.String(), "@0123456789") {
			return nil
		}
		return actionOn(plan.Provide, p.target(field))
	})
}

// withSpacedCommas splits "street,town,postcode", which is one token, into a list.
func withSpacedCommas(ts words) words {
	if !ts.unquoted() || !slices.ContainsFunc(ts, func(t token) bool { return len(t.text) > 1 && strings.Contains(t.text, ",") }) {
		return ts
	}
	spaced, _ := lex(strings.ReplaceAll(ts.String(), ",", ", "))
	return spaced
}
