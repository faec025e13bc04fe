package api

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

var phrasings = map[plan.Op]string{
	plan.Contains: "containing ", plan.StartsWith: "starting with ", plan.EndsWith: "ending with ", plan.Matches: "matching ",
	plan.AtLeast: "at least ", plan.AtMost: "at most ", plan.MoreThan: "more than ", plan.LessThan: "less than ",
}

func mismatch(subject string, check plan.Check, want, got string) *plan.Failure {
	f := failure(plan.CauseApp, "%s is not as expected", subject)
	f.Expected, f.Observed = phrasings[check.Op]+want, got
	if check.Not {
		f.Expected = "not " + f.Expected
	}
	return f
}

// Check decides a Verify action on the response. Its error is a *plan.Failure, whose texts are not yet redacted or
// cut. Checks against a schema are in package openapi.
func (r *Response) Check(action plan.Action, v Values) error {
	check, want := *action.Check, v.Text(action.Value)
	if check.Op == plan.Matches {
		want = v.Pattern(action.Value)
		if _, err := regexp.Compile(want); err != nil {
			return failure(plan.CauseInput, "%v", err)
		}
	}
	switch check.Of {
	case plan.OfStatus:
		if StatusIn(want, r.Status) == check.Not {
			return mismatch("the status of "+r.Call.String(), check, strings.ReplaceAll(want, ",", " or "), statusLine(r.Status))
		}
	case plan.OfDuration:
		if limit, _ := strconv.ParseInt(want, 10, 64); r.Duration > time.Duration(limit)*time.Millisecond {
			return mismatch("the time of "+r.Call.String(), check, want+" ms", fmt.Sprintf("%.1f ms", r.Duration.Seconds()*1000))
		}
	case plan.OfHeader:
		return r.checkHeader(check, v.Text(action.API.Name), want)
	case plan.OfBody:
		if check.Op == plan.Exists {
			return r.checkNotEmpty(check)
		}
		return r.checkBody(check, want)
	case plan.OfMember:
		return r.checkMember(check, v.Text(action.API.Name))
	case plan.OfErrors:
		return r.checkErrors(check)
	case plan.OfJSON, plan.OfLength, plan.OfItems, plan.OfType:
		return r.checkJSON(action, want, v)
	default:
		return failure(plan.CauseInput, "this version of darn cannot check the %s of a response", check.Of)
	}
	return nil
}

func statusLine(status int) string {
	return strings.TrimSpace(strconv.Itoa(status) + " " + http.StatusText(status))
}

// StatusIn reports whether a status is among codes and classes such as "404,5xx".
func StatusIn(list string, status int) bool {
	code := strconv.Itoa(status)
	for want := range strings.SplitSeq(list, ",") {
		if want == code || strings.EqualFold(want, code[:1]+"xx") {
			return true
		}
	}
	return false
}

// compareText is case-sensitive, except in a check that a text is not contained.
func compareText(check plan.Check, got, want string) bool {
	switch check.Op {
	case plan.Equals:
		return got == want
	case plan.StartsWith:
		return strings.HasPrefix(got, want)
	case plan.EndsWith:
		return strings.HasSuffix(got, want)
	case plan.Matches:
		matched, _ := regexp.MatchString(want, got) // Check has compiled it
		return matched
	}
	if check.Not {
		got, want = strings.ToLower(got), strings.ToLower(want)
	}
	return strings.Contains(got, want)
}

func (r *Response) checkHeader(check plan.Check, name, want string) error {
	values := r.Header.Values(name)
	got := strings.Join(values, ", ")
	shown := strconv.Quote(got)
	if plan.NamesCredential(name) {
		shown = hideCookies(values)
	}
	switch {
	case len(values) == 0 && check.Op == plan.Exists && check.Not:
		return nil
	case len(values) == 0:
		names := make([]string, 0, len(r.Header))
		for name := range r.Header {
			names = append(names, name)
		}
		slices.Sort(names)
		f := failure(plan.CauseApp, "the response has no header %s", name)
		f.Observed = "the headers " + strings.Join(names, ", ")
		return f
	case check.Op == plan.Exists && check.Not:
		return mismatch("the header "+name, plan.Check{}, "no such header", shown)
	case check.Op == plan.Exists:
		return nil
	case check.Op == plan.Equals && strings.EqualFold(name, "Content-Type") && !strings.Contains(want, ";"):
		got, _, _ = strings.Cut(strings.ToLower(got), ";")
		want = strings.ToLower(want)
	}
	if compareText(check, got, want) == check.Not {
		return mismatch("the header "+name, check, strconv.Quote(want), shown)
	}
	return nil
}

// hideCookies keeps the name and attributes of each cookie, and nothing of any other credential.
func hideCookies(values []string) string {
	shown := make([]string, len(values))
	for i, value := range values {
		shown[i] = secret.Mask
		if cookie, err := http.ParseSetCookie(value); err == nil && cookie.Value != "" && !strings.HasPrefix(cookie.Value, "=") {
			shown[i] = strings.Replace(value, "="+cookie.Value, "="+secret.Mask, 1)
		}
	}
	return strings.Join(shown, ", ")
}

func (r *Response) checkBody(check plan.Check, want string) error {
	body := string(r.Body)
	found := compareText(check, strings.TrimSpace(body), want) || compareText(check, body, want)
	if !found && check.Op == plan.Contains {
		if strings.Contains(body, `\`) {
			value, _ := r.JSON()
			found = holdsText(value, func(text string) bool { return compareText(check, text, want) })
		}
		if kind := r.Header.Get("Content-Type"); strings.Contains(kind, "html") || strings.Contains(kind, "xml") {
			found = found || compareText(check, html.UnescapeString(body), want)
		}
	}
	if found != check.Not {
		return nil
	}
	f := mismatch("the body", check, strconv.Quote(want), r.Text())
	if body == "" {
		f.Observed = "an empty body"
	}
	return f
}

// Read gives what a Remember action asks for: a decoded JSON value.
func (r *Response) Read(action plan.Action, v Values) (any, error) {
	switch action.Check.Of {
	case plan.OfStatus:
		return json.Number(strconv.Itoa(r.Status)), nil
	case plan.OfBody:
		return string(r.Body), nil
	case plan.OfHeader:
		name := v.Text(action.API.Name)
		return strings.Join(r.Header.Values(name), ", "), r.checkHeader(plan.Check{Op: plan.Exists}, name, "")
	}
	found, err := r.Select(v.Path(action.API.Name))
	switch {
	case err != nil:
		return nil, err
	case action.Check.Of == plan.OfLength, action.Check.Of == plan.OfItems:
		return found.length(action.Check.Of)
	case len(found.Values) == 0:
		return nil, found.Missing()
	case len(found.Values) > 1:
		return nil, failure(plan.CauseApp, "%s selects %d values, and only one can be remembered", found.path, len(found.Values))
	case found.Values[0] == nil || found.Values[0] == "":
		return nil, failure(plan.CauseApp, "%s is %s, so there is nothing to remember", found.path, Encode(found.Values[0]))
	}
	return found.Values[0], nil
}
