package robot

import (
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

func verify(target *plan.Target, check plan.Check, value string) plan.Action {
	return plan.Action{Verb: plan.Verify, Target: target, Check: &check, Value: value}
}

// ofPage is a check whose one argument is what it expects.
func ofPage(forms, name string, check plan.Check) keyword {
	return keyword{forms, false, func(r *reader, c call) { r.add(name, verify(nil, check, c.args[0])) }}
}

// ofElement is a check of a selector against a second argument.
func ofElement(forms, name string, check plan.Check) keyword {
	return keyword{forms, false, func(r *reader, c call) {
		if check.Of == plan.OfCount {
			r.number(c.args[1], 1<<30)
		}
		r.add(name, verify(r.selector(c.args[0]), check, c.args[1]))
	}}
}

func ofState(forms, name, state string, not bool) keyword {
	return keyword{forms, false, func(r *reader, c call) {
		r.add(name, verify(r.selector(c.args[0]), plan.Check{Of: plan.OfState, Op: plan.Equals, Not: not}, state))
	}}
}

func ofAttribute(forms, name string, op plan.Op) keyword {
	return keyword{forms, false, func(r *reader, c call) {
		r.add(name, verify(r.selector(c.args[0]), plan.Check{Of: plan.OfAttribute, Op: op, Attribute: r.text(c.args[1])}, c.args[2]))
	}}
}

func ofShell(forms, name string, of plan.Subject, op plan.Op) keyword {
	return keyword{forms, false, func(r *reader, c call) {
		if !r.scenario().shell {
			r.fault("", "no I run shell comes before this check")
		}
		r.add(name, verify(nil, plan.Check{Of: of, Op: op}, c.args[0]))
	}}
}

func ofResponse(of plan.Subject, op plan.Op, value string, api plan.API) plan.Action {
	return plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: of, Op: op}, Value: value, API: &api}
}

func ofLastResponse(forms, name string, of plan.Subject, op plan.Op) keyword {
	return keyword{forms, false, func(r *reader, c call) {
		if !r.scenario().called {
			r.fault(`The last response is that of an api "path" returns … check.`, "no API call comes before this check")
		}
		r.add(name, ofResponse(of, op, c.args[0], plan.API{}))
	}}
}

func (r *reader) apiReturns(c call) {
	address := c.args[0]
	if !strings.Contains(address, "://") && !strings.HasPrefix(address, "{"+plan.BaseURL+"}") {
		address = "{" + plan.APIBaseURL + "}/" + strings.TrimPrefix(address, "/")
	}
	r.scenario().called = true
	r.add("api_returns",
		plan.Action{Verb: plan.SetHeader, Value: "{" + plan.APIAuthorization + "}", API: &plan.API{Name: "Authorization"}},
		plan.Action{Verb: plan.Send, API: &plan.API{Request: &plan.Request{Method: "GET", URL: address}}},
		ofResponse(plan.OfStatus, plan.Equals, "2xx", plan.API{}),
		ofResponse(plan.OfJSON, plan.Equals, c.args[2], plan.API{Name: plan.Escape("$[" + strconv.Quote(r.text(c.args[1])) + "]"), As: plan.AsEither}))
}

func judge(claim string) plan.Action { return plan.Action{Verb: plan.Judge, Value: claim} }

func ofAnswer(forms, name, relation string) keyword {
	return keyword{forms, false, func(r *reader, c call) {
		question := r.scenario().question
		if question == "" {
			r.fault("Put it straight after the question, before any other action.", "no I ask LLM comes before this check")
		}
		r.add(name, judge("The true answer to the question “"+question+"” about this page "+relation+" “"+c.args[0]+"”"))
	}}
}

var checks = []keyword{
	ofPage(`url contains Q`, "url_contains", plan.Check{Of: plan.OfURL, Op: plan.Contains}),
	ofPage(`url matches Q`, "url_matches", plan.Check{Of: plan.OfURL, Op: plan.Matches}),
	ofPage(`url does not contain Q`, "url_not_contains", plan.Check{Of: plan.OfURL, Op: plan.Contains, Not: true}),
	ofPage(`page contains text Q`, "contains", plan.Check{Of: plan.OfText, Op: plan.Includes}),
	ofPage(`page does not contain text Q`, "not_contains", plan.Check{Of: plan.OfText, Op: plan.Includes, Not: true}),

	ofState(`(?:selector|locator) Q exists|selector exists Q`, "selector_exists", plan.Attached, false),
	ofState(`(?:selector|locator) Q does not exist`, "selector_missing", plan.Attached, true),
	ofState(`locator Q is visible`, "visible", plan.Visible, false),
	ofState(`locator Q is hidden`, "hidden", plan.Visible, true),
	ofState(`locator Q is enabled`, "enabled", plan.Enabled, false),
	ofState(`locator Q is disabled`, "disabled", plan.Enabled, true),
	ofState(`locator Q is checked`, "checked", plan.Checked, false),

	ofElement(`count of locator Q equals N`, "count_eq", plan.Check{Of: plan.OfCount, Op: plan.Equals}),
	ofElement(`count of locator Q is at least N|count at least Q N`, "count_at_least", plan.Check{Of: plan.OfCount, Op: plan.AtLeast}),
	ofElement(`count of locator Q is at most N`, "count_at_most", plan.Check{Of: plan.OfCount, Op: plan.AtMost}),
	ofElement(`locator Q has text Q`, "has_text", plan.Check{Of: plan.OfText, Op: plan.Equals}),
	ofElement(`locator Q contains Q|contains Q Q`, "contains", plan.Check{Of: plan.OfText, Op: plan.Includes}),
	ofElement(`locator Q matches Q`, "matches", plan.Check{Of: plan.OfText, Op: plan.Matches}),
	ofElement(`locator Q does not contain Q`, "not_contains", plan.Check{Of: plan.OfText, Op: plan.Includes, Not: true}),
	ofElement(`locator Q has class Q|has class Q Q`, "has_class", plan.Check{Of: plan.OfAttribute, Attribute: "class", Op: plan.HasWord}),
	ofElement(`locator Q does not have class Q`, "not_class", plan.Check{Of: plan.OfAttribute, Attribute: "class", Op: plan.HasWord, Not: true}),
	ofElement(`input Q has value Q`, "input_value", plan.Check{Of: plan.OfValue, Op: plan.Equals}),
	ofElement(`select Q has selected Q`, "select_selected", plan.Check{Of: plan.OfValue, Op: plan.Equals}),
	ofAttribute(`locator Q has attribute Q equal to Q`, "attr_eq", plan.Equals),
	ofAttribute(`locator Q has attribute Q containing Q`, "attr_contains", plan.Includes),
	{`table headers are Q`, false, func(r *reader, c call) {
		headers := strings.Split(c.args[0], "|")
		for i := range headers {
			headers[i] = strings.TrimSpace(headers[i])
		}
		r.add("table_headers", verify(r.selector("table"), plan.Check{Of: plan.OfHeaders, Op: plan.Equals}, strings.Join(headers, "|")))
	}},

	ofShell(`last shell exit(?: equals)? N`, "last_shell_exit", plan.OfShellExit, plan.Equals),
	ofShell(`last shell stdout contains Q`, "last_shell_stdout_contains", plan.OfShellOutput, plan.Includes),
	ofShell(`last shell stdout matches Q`, "last_shell_stdout_matches", plan.OfShellOutput, plan.Matches),
	ofShell(`last shell stderr contains Q`, "last_shell_stderr_contains", plan.OfShellErrors, plan.Includes),

	{`api Q returns Q equal to Q`, false, (*reader).apiReturns},
	ofLastResponse(`last response status equals N`, "last_status", plan.OfStatus, plan.Equals),
	ofLastResponse(`last response body contains Q`, "last_body_contains", plan.OfBody, plan.Contains),

	{`page semantically matches Q`, false, func(r *reader, c call) { r.add("semantic", judge(c.args[0])) }},
	{`screenshot semantically matches Q`, false, func(r *reader, c call) { r.add("visual_semantic", judge(c.args[0])) }},
	{`(?:content of )?locator Q semantically matches Q`, false, func(r *reader, c call) {
		read := plan.Action{Verb: plan.Remember, Variable: "judged_text", Target: r.selector(c.args[0]), Check: &plan.Check{Of: plan.OfText}}
		r.add("semantic", read, judge("The part of the page that reads “{judged_text}” fits this: "+c.args[1]))
	}},
	ofAnswer(`last LLM response contains Q`, "llm_response_contains", "contains"),
	ofAnswer(`last LLM response semantically matches Q`, "llm_response_semantic", "fits"),
}
