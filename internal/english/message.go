package english

import (
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// pageFault reads "no console errors" and its like.
func pageFault(ts words, not bool) []plan.Action {
	ts, no := ts.drop("no")
	fault, ok := ts.skip("article").opt("any", "some").whole("page-fault")
	if !ok || no && not {
		return nil
	}
	return one(verify(plan.Subject(fault), plan.Exists, not || no, nil, ""))
}

func (p *parser) faultSeen(s presence) []plan.Action {
	if s.scope != nil && strings.HasSuffix(s.scope.Target.Name, "console") {
		return pageFault(joined(s.things, wordsOf("in the console")), s.not)
	}
	if s.scope != nil {
		return nil
	}
	return pageFault(s.things, s.not)
}

// errorSeen reads a message that is described by what it is about: "an error for the missing surname".
func (p *parser) errorSeen(s presence) []plan.Action {
	ts, no := s.things.drop("no")
	ts = ts.skip("article").opt("any", "some")
	head, topic := ts, words(nil)
	for i := 1; i < len(ts); i++ {
		if ts.has(i, "concerning") || ts.has(i, "relation") || ts.has(i, "quoting") {
			head, topic = ts[:i], ts[i:]
			break
		}
	}
	if len(head) == 0 || no && s.not || !isMessageNoun(head) || topic.last().kind == quoted && topic[:len(topic)-1].skip("quoting").opt(":").String() == "" {
		return nil
	}
	if head.last().kind == quoted { // an error "Too short" for Password
		return p.errorWithText(s, head, topic, no)
	}
	if n, counted := number(head.at(0)); !head.unquoted() || counted && n > 1 && !statusCode.MatchString(head.at(0)) {
		return nil
	}
	if pattern := saysNone(topic); pattern != "" && !s.not && !no && s.scope == nil {
		return one(verify(plan.OfText, plan.Matches, false, nil, pattern))
	}
	aboutField := s.scope != nil && s.container != nil && holdsValue(s.scope.Target)
	switch {
	case head.holds("fault") && !head.mentions("empty"), topic.holds("fault") || topic.holds("negation"), head.mentions("warning") && (len(topic) > 0 || aboutField):
		return p.errorCheck(s, head, topic, no)
	case len(topic) > 0 && !topic.has(0, "relation") && (head.holds("success") || topic.holds("success")) && !s.not && !no:
		return one(outcome(plan.Succeeded, nil))
	}
	return nil
}

func isMessageNoun(head words) bool {
	if head.last().kind == quoted {
		head = head[:len(head)-1]
	}
	noun := pick(singular(head.last().word) == "", head.last().word, singular(head.last().word))
	return len(head) > 0 && len(head) <= 5 && !head.last().proper() &&
		(oneOf(noun, "error", "message", "msg", "warning", "complaint", "notification", "notice", "feedback") || oneOf(noun, "text", "alert") && len(head) > 1)
}

func (p *parser) errorWithText(s presence, head, topic words, no bool) []plan.Action {
	forField := oneOf(s.things.at(0), "an", "no") && (topic.at(0) == "for" || s.scope != nil && s.scope.Relation == plan.Near)
	if t := s.container; t != nil && t.target.Quoted && t.target.Noun == "" && head.mentions("error") && len(topic) == 0 && !s.not && !no {
		// The name may be a field's, or that of a part of the page.
		text := head.last().text
		return anyOf([]plan.Action{verify(plan.OfError, plan.Contains, false, t.target, text), verify(plan.OfText, plan.Contains, false, t.target, text)})
	}
	if !forField && (s.container == nil || !holdsValue(*s.container.target)) || !head.holds("fault") {
		return nil
	}
	actions := p.errorCheck(s, head[:len(head)-1], topic, no)
	if len(actions) == 0 || actions[0].Target == nil {
		return nil
	}
	actions[0].Check.Op, actions[0].Value = plan.Contains, head.last().text
	return actions
}

func (p *parser) errorCheck(s presence, head, topic words, no bool) []plan.Action {
	field := p.fieldIn(topic)
	if status := head.at(0); statusCode.MatchString(status) && s.scope == nil {
		return one(verify(plan.OfPageStatus, plan.Equals, s.not || no, nil, status))
	}
	if s.scope != nil && (s.scope.Target.Kind != plan.KindForm || s.scope.Target.Name != "" || head.key() == "error" || head.key() == "error message") {
		place := s.scope.Target
		if s.scope.Relation == plan.In && !holdsValue(place) {
			return nil // an error in a dialog is an element of that dialog
		}
		field = p.fieldOfScope(place)
	}
	if _, n := relationAt(topic, 0); n > 0 && field == nil && oneOf(topic.at(0), "in", "inside", "within", "on") {
		return nil
	}
	if name := head.skip("descriptive", "fit"); field == nil {
		for len(name) > 0 && (name.endsIn("fault") || isMessageNoun(name[len(name)-1:]) || oneOf(name.last().word, "format", "text")) {
			name = name[:len(name)-1]
		}
		if name.endsIn("field-name") {
			field = p.target(name)
		}
	}
	return one(verify(plan.OfError, plan.Exists, s.not || no, field, ""))
}

func (p *parser) fieldOfScope(place plan.Target) *plan.Target {
	if place.Quoted || place.Name == "" && place.Kind != plan.KindField || place.Selector != "" {
		return &place
	}
	name, _ := lex(strings.TrimSpace(place.Name + " " + place.Noun))
	return p.fieldIn(joined(wordsOf("for"), name))
}

// fieldIn finds the field that some words about an error name: "for the missing surname", "saying that the date field is required".
func (p *parser) fieldIn(topic words) *plan.Target {
	ts := topic.skip("concerning", "relation")
	if i := ts.find("finite"); i > 0 {
		ts = ts[:i]
	}
	ts = ts.skip("article", "fault", "fit", "possessive").opt("blank")
	plainly := len(ts) > 1 && nounAtEnd(ts) > 0 && holdsValue(plan.Target{Kind: kindOf(ts.last().word)})
	named := topic.has(0, "relation") && (!ts.ordinary() || ts.endsIn("field-name")) || topic.has(0, "concerning") && ts.is("field-name") || topic.at(0) == "about" && ts.endsIn("field-name")
	if len(ts) == 0 || len(ts) > 4 || ts.holds("join") || ts.mentions("or", "each", "every", "all") || !plainly && !named {
		return nil
	}
	return p.target(ts)
}

// strictAboutErrors adjusts a check for "an error" or "a warning", so that an unclear case
// fails. Pages seldom label their errors as such. To be present, a message must be recognisable
// as an error. To be absent, there must be no message of any kind.
func strictAboutErrors(a plan.Action) plan.Action {
	if a.Target == nil || a.Target.Kind != plan.KindMessage || a.Target.Quoted || !oneOf(a.Check.Of, plan.OfState, plan.OfCount) {
		return a
	}
	t := *a.Target
	sort := strings.ToLower(pick(t.Name == "", t.Noun, t.Name))
	if !oneOf(sort, "error", "warning") {
		return a
	}
	if absent := a.Check.Not != (a.Value == "0" || a.Check.Op == plan.AtMost); absent {
		t.Name, t.Noun, t.Phrase = "", sort, ""
	} else if t.Name == "" {
		t.Name, t.Noun = sort, "message"
	}
	a.Target = &t
	return a
}

// saysNone handles "a message that there are no results". It returns a regular expression for the usual wordings,
// such as "No matches" and "0 results", or "" for any other topic.
func saysNone(topic words) string {
	things, no := topic.skip("concerning").optPhrase("there are", "there is", "there were").drop("no", "nothing")
	if !no || !topic.has(0, "concerning") || !things.unquoted() || len(things) > 5 {
		return ""
	}
	nouns := "result|match|record"
	if noun := singular(things.opt("matching").at(0)); noun != "" && !strings.Contains(nouns, noun) {
		nouns += "|" + regexp.QuoteMeta(noun[:len(noun)-1])
	}
	return `(?i)\b(no|0) (\w+ )?(` + nouns + `)|\bnothing (was )?(found|match)`
}
