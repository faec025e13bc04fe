package foreign

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

const (
	lead   = `(?i)^(?:(?:given|when|then|and|but) +)?(?:I +|(?:the )?user +)?`
	quoted = `(?:'([^']*)'|"([^"]*)")`
)

var (
	opensStart = regexp.MustCompile(lead + `(?:opens?|launch(?:es)?|visits?|navigates? to|go(?:es)? to|(?:am|is) on) +(?:\w+\.URL|(?:the )?(?:[\w -]+ )?(?:page|homepage|app|application|site|website|url))\.?$`)
	pageURL    = regexp.MustCompile(`(?i)\w\.URL\b`)
	waitsURL   = regexp.MustCompile(lead + `wait_for_url(?:\( *` + quoted + ` *\)| to contain ` + quoted + `)\.?$`)
	onObject   = regexp.MustCompile(` +(?:on|in) +(?:the )?([A-Z]\w*Page)\b`)
	clicks     = regexp.MustCompile(lead + `clicks?(?: on)? +(.+?)\.?$`)
	types      = regexp.MustCompile(lead + `(?:safe_type|types?|enters?|inputs?|fills?(?: in)?) +(.+?)(?: +(?:in|into) +(.+?))?(?: +(?:from|using) (?:the )?test[ _]data)?\.?$`)
	quotation  = regexp.MustCompile(`"[^"]*"|(?:^|\W)'[^']*'(?:\W|$)`)
)

// read returns a step as the grammar understood it, or else its text as written and the error.
func (d *document) read(one step, s *scenario, first bool) (string, []plan.Action, error) {
	text := one.text
	if first && opensStart.MatchString(text) && (d.shorthand || !strings.Contains(strings.ToLower(text), "page") || strings.Contains(strings.ToLower(text), "home")) {
		return text, []plan.Action{d.start()}, nil
	}
	if d.shorthand && pageURL.MatchString(text) {
		return text, nil, errors.New("the plan gives the address of its first page only")
	}
	var page string
	if d.shorthand {
		text, page = d.expandShorthand(text, s)
	}
	actions, err := english.Parse(text)
	acts := func(action plan.Action) bool { return action.Verb != plan.Verify }
	if one.expected && err == nil && slices.ContainsFunc(actions, acts) {
		text = "Verify that " + text
		if actions, err = english.Parse(text); err == nil && slices.ContainsFunc(actions, acts) {
			err = errors.New("it is not a check")
		}
	}
	switch {
	case err != nil:
		return one.text, nil, err
	case len(actions) == 0:
		return one.text, nil, errors.New("it is empty")
	case strings.Contains(text, generate):
		return one.text, nil, errors.New("it is not clear which value is to be unique")
	}
	for i := range actions {
		d.locate(&actions[i], page)
	}
	return text, actions, nil
}

// expandShorthand turns selenium-agent's shorthand into the grammar's words, and names the page object that it mentions.
func (d *document) expandShorthand(text string, s *scenario) (plain, page string) {
	if found := waitsURL.FindStringSubmatch(text); found != nil {
		return english.Format(plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: plan.OfURL, Op: plan.Contains}, Value: plan.Escape(strings.Join(found[1:], ""))}), ""
	}
	masked := quotation.ReplaceAllStringFunc(text, func(q string) string { return strings.Repeat(" ", len(q)-1) + q[len(q)-1:] })
	if at := onObject.FindStringSubmatchIndex(masked); at != nil {
		from := at[0] + len(masked[at[0]:]) - len(strings.TrimLeft(masked[at[0]:], " "))
		text, page = strings.TrimRight(text[:from], " ")+text[at[1]:], text[at[2]:at[3]]
	}
	if found := types.FindStringSubmatch(text); found != nil {
		if typed := s.typing(found[1], found[2]); typed != "" {
			return typed, page
		}
	}
	if found := clicks.FindStringSubmatch(text); found != nil && strings.HasPrefix(found[1], "[") {
		return "Click " + named(found[1]), page
	}
	return s.fill(text), page
}

// named quotes a name that is in square brackets.
func named(text string) string {
	if inner, ok := strings.CutPrefix(text, "["); ok && strings.HasSuffix(inner, "]") {
		return english.FormatTarget(plan.Target{Name: plan.Escape(strings.TrimSuffix(inner, "]")), Quoted: true})
	}
	return text
}

var (
	wordBreak = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	notWord   = regexp.MustCompile(`[^\pL\pN]+`)
	fillers   = strings.Fields("a an the my your input field box textbox")
)

// normalName reduces a name to a key for comparing, which is the same for USERNAME_INPUT, "the username field" and
// UserName. It also drops the extra words.
func normalName(text string, extra ...string) string {
	words := notWord.Split(strings.ToLower(wordBreak.ReplaceAllString(text, "$1 $2")), -1)
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) || slices.Contains(extra, word) }), "")
}

// locate gives an action the plan's selector for the element that it names, if just one fits.
// A check that something is absent keeps its words, since a stale selector would pass it.
func (d *document) locate(action *plan.Action, page string) {
	target := action.Target
	if target == nil || target.Selector != "" || target.Scope != nil || target.Ordinal != 0 || action.Check != nil && (action.Check.Not || target.Quoted || action.Check.Of == plan.OfCount) {
		return
	}
	said := []string{normalName(target.Phrase), normalName(target.Name + " " + target.Noun)}
	var fitting []string
	for _, one := range d.locators {
		fits := slices.Contains(said, normalName(one.element)) || action.Check == nil && !target.Quoted && slices.Contains(said, normalName(one.element, "button", "link"))
		if fits && normalName(one.element) != "" && (page == "" || page == one.page) && !slices.Contains(fitting, one.selector) {
			fitting = append(fitting, one.selector)
		}
	}
	if len(fitting) == 1 {
		action.Target = &plan.Target{Selector: fitting[0]}
	}
}
