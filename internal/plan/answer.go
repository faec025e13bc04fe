package plan

import (
	"net/http"
	"slices"
)

// ReadersOf takes the actions that follow a Send, and returns those that read its response. It
// leaves out conditional ones, which may not run.
func ReadersOf(later []Action) (readers []Action) {
	for _, a := range later {
		if a.Verb == Send {
			break
		}
		if a.ReadsResponse() && a.If == nil {
			readers = append(readers, a)
		}
	}
	return readers
}

// ChecksStatus reports whether an action is a check of a response's status.
func (a Action) ChecksStatus() bool {
	return a.Verb == Verify && a.ReadsResponse() && a.Check.Of == OfStatus
}

// FailingStatus returns the lowest HTTP status that fails a request, given the actions that read its response. It
// returns 0 if no status does, because the scenario checks the status or the body's data itself. Otherwise a 4xx or
// 5xx fails. In clean-up only a 5xx does, since the thing to delete may be gone already.
func FailingStatus(readers []Action, cleanup bool) int {
	onBody := slices.DeleteFunc(slices.Clone(readers), func(a Action) bool { return !a.checksBodyContent() })
	switch {
	case slices.ContainsFunc(readers, Action.ChecksStatus):
		return 0
	case slices.ContainsFunc(onBody, func(a Action) bool { return a.Check.Of != OfBody }):
		return 0
	case len(onBody) > 0 || cleanup:
		// A crash page often quotes the request, so finding a text in it does not excuse a 5xx.
		return http.StatusInternalServerError
	}
	return http.StatusBadRequest
}

// checksBodyContent reports whether an action checks something specific in a response's body. It is false for checks
// that nearly any error would pass, such as "the response is not empty".
func (a Action) checksBodyContent() bool {
	if a.Verb != Verify || a.Check.Not {
		return false
	}
	switch a.Check.Of {
	case OfBody:
		return a.Check.Op != Exists
	case OfJSON:
		return a.Check.Op != Exists || a.API.Name != "$"
	case OfLength, OfItems, OfType:
		return a.API.Name != "$"
	}
	return slices.Contains([]Subject{OfMember, OfErrors, OfSchema, OfDescription}, a.Check.Of)
}
