package plan

import (
	"net/http"
	"slices"
)

// ReadersOf picks, from the actions that follow a Send, those that are sure to read its response.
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

// FailingStatus gives the lowest status that fails a request, or 0 if its readers are
// left to judge any status. An error fails unless the scenario is about that error.
// Clean-up may find its work done already, so a 4xx never fails there.
func FailingStatus(readers []Action, cleanup bool) int {
	onBody := slices.DeleteFunc(slices.Clone(readers), func(a Action) bool { return !a.saysWhatTheBodyHolds() })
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

// saysWhatTheBodyHolds is false of checks that nearly any error would pass, such as "the response is not empty".
func (a Action) saysWhatTheBodyHolds() bool {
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
