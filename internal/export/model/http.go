package model

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// Share is the HTTP verb that gives a test's requests and its browser one set of cookies.
const Share plan.Verb = "share"

// HTTP is what a statement asks of the test's HTTP client. Such a statement has no page.
//
//	Send       Method and URL, with the rest of the request in Clauses
//	SetHeader  one clause, "set_header" or "remove_header"
//	Authorize  one credential in Clauses, or none to forget them all
//	Verify     one claim or, with Poll, some that must hold together
//	Remember   one claim, which names what is read
//	Wait       the statement's Value, in seconds
type HTTP struct {
	Verb    plan.Verb `json:"verb"`
	Method  string    `json:"method,omitempty"`
	URL     Text      `json:"url,omitempty"`
	Clauses []Clause  `json:"clauses,omitempty"`
	Claims  []Claim   `json:"claims,omitempty"`
	Poll    bool      `json:"poll,omitempty"`
	// Secret marks a remembered credential.
	Secret bool `json:"secret,omitempty"`
}

// Clause is one part of a request, under the name that the runtimes know it by.
//
//	query, header, form, file            a name and a value
//	json                                 the body
//	text                                 the body and its content type
//	bearer                               the token
//	basic, header_key, query_key         a name and a secret
//	timeout                              seconds
//	multipart, anonymous, no_redirects, repeatable
type Clause struct {
	Name string `json:"name"`
	Args []Text `json:"args,omitempty"`
}

// IsCredential reports whether the clause authenticates the request.
func (c Clause) IsCredential() bool {
	return slices.Contains([]string{"basic", "bearer", "header_key", "query_key"}, c.Name)
}

// Claim is a check on the last response. Name is a header's name or a JSONPath.
type Claim struct {
	plan.Check
	Name  Text         `json:"name,omitempty"`
	As    plan.Reading `json:"as,omitempty"`
	Value Text         `json:"value,omitempty"`
}

// Map returns a copy in which change has replaced every text, in the order in which a sentence mentions them.
func (h HTTP) Map(change func(Text) Text) *HTTP {
	h.URL, h.Clauses, h.Claims = change(h.URL), slices.Clone(h.Clauses), slices.Clone(h.Claims)
	for i, clause := range h.Clauses {
		h.Clauses[i].Args = nil
		for _, arg := range clause.Args {
			h.Clauses[i].Args = append(h.Clauses[i].Args, change(arg))
		}
	}
	for i, claim := range h.Claims {
		h.Claims[i].Name, h.Claims[i].Value = change(claim.Name), change(claim.Value)
	}
	return &h
}

// Shares reports whether the statement makes the HTTP client share the browser's cookies.
func (s Statement) Shares() bool { return s.HTTP != nil && s.HTTP.Verb == Share }

// SendsRequests reports whether any test needs an HTTP client.
func (s *Suite) SendsRequests() bool {
	return slices.ContainsFunc(s.Features, (*Feature).SendsRequests)
}

// SendsRequests reports whether any test needs an HTTP client.
func (f *Feature) SendsRequests() bool {
	return slices.ContainsFunc(f.Tests, func(test *Test) bool { return test.Requests })
}

// NeedsBrowser reports whether any test that runs starts one.
func (f *Feature) NeedsBrowser() bool {
	return slices.ContainsFunc(f.Tests, func(test *Test) bool { return !test.NoBrowser && test.Skip == "" })
}

// Captured lists the variables that some test fills from a response. They keep their JSON type.
func (f *Feature) Captured() (names []string) {
	for _, test := range f.Tests {
		for _, statement := range test.Statements() {
			if statement.HTTP != nil && statement.Variable != "" {
				names = append(names, statement.Variable)
			}
		}
	}
	return names
}
