package vocabulary

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

var responseSubjects = map[plan.Subject]string{
	plan.OfStatus: "status", plan.OfBody: "body", plan.OfDuration: "milliseconds", plan.OfHeader: "header",
	plan.OfJSON: "json", plan.OfLength: "length_of", plan.OfType: "type_of",
	plan.OfItems: "item_count", plan.OfMember: "member", plan.OfErrors: "error",
}

// Form is how a text is handed to the client.
type Form int

// The forms.
const (
	Absent   Form = iota // there is no such argument
	Plain                // a string
	Integer              // a constant that every language takes as a number
	Template             // a string whose values the client escapes for their places
	JSON                 // a Template, for the value that it stands for
	Loose                // a string that also equals a number or truth value of that spelling
)

// Reading is a claim in the words of the client: client.Subject(Name).Predicate(Value).
type Reading struct {
	Subject, Predicate string
	Name, Value        Form
}

var smallInteger = regexp.MustCompile(`^(0|-?[1-9][0-9]{0,8})$`)

// Read says how a claim is written.
func Read(claim model.Claim) Reading {
	r := Reading{Subject: responseSubjects[claim.Of], Value: Plain}
	onJSON := slices.Contains([]plan.Subject{plan.OfJSON, plan.OfLength, plan.OfItems, plan.OfType}, claim.Of)
	if onJSON {
		r.Name = Template
	} else if claim.Of == plan.OfHeader || claim.Of == plan.OfMember {
		r.Name = Plain
	}
	comparison, _ := steps.ComparisonOf(claim.Op)
	r.Predicate = comparison.Export.Pick(claim.Not)
	constant, _ := claim.Value.Constant()
	typed := onJSON && claim.As == plan.AsJSON || claim.Of == plan.OfLength || claim.Of == plan.OfItems
	switch {
	case claim.Op == plan.Exists:
		r.Value = Absent
	case claim.Op == plan.Matches:
		r.Value = Template
	case smallInteger.MatchString(constant) && (typed || claim.Of == plan.OfStatus || claim.Of == plan.OfDuration):
		r.Value = Integer
	case typed:
		r.Value = JSON
	case claim.Of == plan.OfJSON && claim.As == plan.AsEither:
		r.Value = Loose
	}
	return r
}

// Format returns a template's literal text with %s for each value, and those values.
func Format(text model.Text) (format string, values []model.Part) {
	for _, part := range text {
		if part.Literal != "" {
			format += strings.ReplaceAll(part.Literal, "%", "%%")
		} else {
			format, values = format+"%s", append(values, part)
		}
	}
	return format, values
}

// Shorthand names the client's own method for an HTTP method, or returns "".
func Shorthand(method string) string {
	if slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE"}, method) {
		return strings.ToLower(method)
	}
	return ""
}
