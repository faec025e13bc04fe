package vocabulary

import (
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
)

// clauseSentences have a slot's name between each two bars.
var clauseSentences = map[string]string{
	"query": "the query |name| = |value|", "header": "the header |name| = |value|", "form": "the field |name| = |value|",
	"file": "the file |name| = |path|", "json": "the JSON |body|", "text": "the text |body| as |kind|",
	"bearer": "the bearer token |token|", "basic": "the user |user| and password |password|",
	"header_key": "the key header |name| = |key|", "query_key": "the key parameter |name| = |key|",
	"multipart": "multipart encoding", "anonymous": "no credentials", "no_redirects": "no redirects", "repeatable": "repeats allowed",
	"set_header": "I set the header |name| to |value|", "remove_header": "I remove the header |name|",
}

var responseWords = map[plan.Subject]string{
	plan.OfStatus: "the response status", plan.OfBody: "the response body", plan.OfDuration: "the response time in milliseconds",
	plan.OfHeader: "the response header", plan.OfJSON: "the value at", plan.OfLength: "the length at", plan.OfType: "the type at",
	plan.OfItems: "the number of items at", plan.OfMember: "the response member", plan.OfErrors: "a response error",
}

// takeJSON is take with single quotes, so that those of JSON need no escape.
func (w *wording) takeJSON(name string, value *model.Text) string {
	return strings.ReplaceAll(w.take(name, value), `"`, "'")
}

func (w *wording) http(s *model.Statement) string {
	s.HTTP = s.HTTP.Map(func(text model.Text) model.Text { return text })
	switch h := s.HTTP; h.Verb {
	case model.Share:
		return "my requests share cookies with the browser"
	case plan.Wait:
		return "I pause for " + s.Value[0].Literal + " seconds"
	case plan.SetHeader:
		return w.clause(h.Clauses[0])
	case plan.Authorize:
		if len(h.Clauses) == 0 {
			return "I forget the credentials"
		}
		return "I authorize with " + w.clause(h.Clauses[0])
	case plan.Send:
		pattern, joint := "I send "+h.Method+" "+w.take("url", &h.URL), " with "
		for _, clause := range h.Clauses {
			pattern, joint = pattern+joint+w.clause(clause), " and "
		}
		return pattern
	case plan.Remember:
		pattern := "I remember " + w.response(&h.Claims[0])
		if h.Secret {
			pattern += " secretly"
		}
		return pattern + w.destination(s)
	}
	return w.claims(s.HTTP)
}

func (w *wording) clause(clause model.Clause) string {
	if clause.Name == "timeout" {
		return "a timeout of " + clause.Args[0][0].Literal + " seconds"
	}
	take, pieces := w.take, strings.Split(clauseSentences[clause.Name], "|")
	if clause.Name == "json" {
		take = w.takeJSON
	}
	for i := range clause.Args {
		pieces[2*i+1] = take(pieces[2*i+1], &clause.Args[i])
	}
	return strings.Join(pieces, "")
}

func (w *wording) response(claim *model.Claim) string {
	if Read(*claim).Name == Absent {
		return responseWords[claim.Of]
	}
	return responseWords[claim.Of] + " " + w.take("where", &claim.Name)
}

func (w *wording) claims(h *model.HTTP) string {
	var all []string
	for i := range h.Claims {
		claim := &h.Claims[i]
		reading := Read(*claim)
		pattern := w.response(claim) + " " + model.Words(reading.Predicate)
		switch {
		case reading.Value == Absent:
		case reading.Value == JSON, reading.Value == Integer && reading.Name == Template:
			pattern += " the JSON " + w.takeJSON("expected", &claim.Value)
		case reading.Value == Loose:
			pattern += " whatever reads " + w.take("expected", &claim.Value)
		default:
			pattern += " " + w.take("expected", &claim.Value)
		}
		all = append(all, pattern)
	}
	if h.Poll {
		return "I poll until " + strings.Join(all, " and ")
	}
	return all[0]
}
