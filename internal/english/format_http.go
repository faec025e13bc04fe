package english

import (
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

var (
	plainName = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	plainURL  = regexp.MustCompile(`^(?:https?://|/|\$?\{)(?:[\w/.:?=&%#{}$~+@*,-]*[\w/}*=-])?$`)
)

// FormatCall writes a request and the status that it should get as one step.
func FormatCall(r plan.Request, statuses string) string {
	return "Verify that " + requestWords(r) + " returns " + statusWords(statuses)
}

func statusWords(statuses string) string { return strings.ReplaceAll(statuses, ",", " or ") }

func nameWord(name string) string {
	reserved := inClass("join", strings.ToLower(name)) || inClass("strong", name) || inClass("article", strings.ToLower(name)) || oneOf(name, "after", "no")
	return pick(plainName.MatchString(name) && !reserved, name, quote(name))
}

func valueWord(value string) string { return pick(isPlaceholder(value), value, quote(value)) }

func pairWords(fields []plan.Field) string {
	all := make([]string, len(fields))
	for i, field := range fields {
		all[i] = nameWord(field.Name) + "=" + quote(field.Value)
	}
	return strings.Join(all, ", ")
}

func authWords(auth plan.Auth) string {
	switch secret := valueWord(auth.Secret); auth.Kind {
	case plan.Basic:
		return "basic auth as " + valueWord(auth.Name) + " with password " + secret
	case plan.Bearer:
		return "the bearer token " + secret
	case plan.QueryKey:
		return "the API key " + secret + " in the query parameter " + nameWord(auth.Name)
	default:
		return "the API key " + secret + " in the header " + nameWord(auth.Name)
	}
}

func requestWords(r plan.Request) string {
	var parts []string
	add := func(wanted bool, words string) {
		if wanted {
			parts = append(parts, words)
		}
	}
	add(r.BodyType == plan.BodyJSON, "with "+pick(jsonStart.MatchString(r.Body), r.Body, "the JSON "+quote(r.Body)))
	add(r.BodyType != plan.BodyJSON && r.BodyType != "", "with the text "+quote(r.Body)+" as "+quote(r.BodyType))
	add(len(r.Query) > 0, "with the query "+pairWords(r.Query))
	add(len(r.Form) > 0, pick(r.Multipart, "with the multipart form ", "with the form ")+pairWords(r.Form))
	for _, file := range r.Files {
		add(true, "with the file "+quote(file.Value)+" as "+nameWord(file.Name))
	}
	add(len(r.Headers) > 0, "with the header "+pairWords(r.Headers))
	if r.Auth != nil {
		add(true, "with "+authWords(*r.Auth))
	}
	add(r.Anonymous, "without credentials")
	add(r.NoRedirects, "without following redirects")
	head := r.Method + " " + pick(plainURL.MatchString(r.URL), r.URL, quote(r.URL))
	if !rootedURL.MatchString(r.URL) && !strings.ContainsAny(r.URL, "/{") {
		head = "send a " + r.Method + " request to " + quote(r.URL)
	}
	return strings.TrimSpace(head + " " + strings.Join(parts, " and "))
}

func httpCommand(a plan.Action) string {
	switch {
	case a.Verb == plan.Send:
		return pick(a.API.Poll, "poll ", "") + requestWords(*a.API.Request)
	case a.Verb == plan.SetHeader && a.Value == "":
		return "remove the header " + nameWord(a.API.Name)
	case a.Verb == plan.SetHeader:
		return "set the header " + nameWord(a.API.Name) + " to " + quote(a.Value)
	case a.Verb == plan.Authorize && a.API.Auth == nil:
		return "forget the credentials"
	case a.Verb == plan.Authorize:
		return "use " + authWords(*a.API.Auth)
	case a.Verb == plan.Remember:
		return "remember " + httpSubject(a) + " as " + a.Variable
	}
	return pick(a.API.Poll, "wait until ", "verify that ") + httpClaimWords(a)
}

func httpSubject(a plan.Action) string {
	path := a.API.Name
	if dataAt(path+" ") != len(path) && path != "$" {
		path = quote(path)
	}
	switch a.Check.Of {
	case plan.OfStatus:
		return "the response status"
	case plan.OfHeader:
		return "the response header " + nameWord(a.API.Name)
	case plan.OfBody:
		return "the response"
	case plan.OfLength:
		return "the length of " + path
	}
	return path
}

var httpPredicates = map[plan.Op][2]string{
	plan.Equals: {"is", "is not"}, plan.Contains: {"contains", "does not contain"}, plan.Exists: {"exists", "does not exist"},
	plan.StartsWith: {"starts with", "does not start with"}, plan.EndsWith: {"ends with", "does not end with"},
	plan.Matches: {"matches", "does not match"}, plan.AtLeast: {"is at least", "is not at least"}, plan.AtMost: {"is at most", "is not at most"},
	plan.MoreThan: {"is more than", "is not more than"}, plan.LessThan: {"is less than", "is not less than"},
}

func httpClaimWords(a plan.Action) string {
	check := *a.Check
	value := pick(a.API.As == plan.AsString && check.Of != plan.OfLength, quote(a.Value), a.Value)
	switch check.Of {
	case plan.OfBody:
		if check.Op == plan.Exists {
			return "the response is " + pick(check.Not, "empty", "not empty")
		}
	case plan.OfErrors:
		return "the response has " + pick(check.Not, "no errors", "an error")
	case plan.OfMember:
		return "the response contains " + pick(check.Not, "no ", "a ") + a.API.Name
	case plan.OfItems:
		bound := strings.TrimPrefix(httpPredicates[check.Op][0]+" ", "is ")
		return httpSubject(a) + pick(check.Not, " does not have ", " has ") + bound + a.Value + " items"
	case plan.OfRequest:
		return pick(check.Not, "the page did not send ", "the page sent ") + requestWords(*a.API.Request) + pick(a.Value == "", "", " and got "+statusWords(a.Value))
	case plan.OfDuration:
		return "the response took at most " + a.Value + " ms"
	case plan.OfDescription:
		return "the response matches its description" + pick(a.Value == "", "", " in "+value)
	case plan.OfSchema:
		value = "the schema " + value
	case plan.OfStatus:
		value = statusWords(a.Value)
	case plan.OfType:
		value = pick(strings.IndexAny(a.Value, "aio") == 0, "an ", "a ") + a.Value
	}
	forms := httpPredicates[check.Op]
	return httpSubject(a) + " " + pick(check.Not, forms[1], forms[0]) + pick(check.Op == plan.Exists, "", " "+value)
}
