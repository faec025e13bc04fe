package warehouse

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"unicode/utf8"
)

// input is a request's JSON object, with the first fault found in it.
type input struct {
	members record
	fault   string
}

func readInput(r *http.Request) *input {
	in := &input{}
	err := json.NewDecoder(r.Body).Decode(&in.members)
	in.need(err == nil && in.members != nil, "the body must be a JSON object")
	return in
}

func (in *input) need(ok bool, format string, args ...any) {
	if !ok {
		in.fault = cmp.Or(in.fault, fmt.Sprintf(format, args...))
	}
}

func (in *input) refusal() (int, any) { return problem(http.StatusUnprocessableEntity, in.fault) }

func (in *input) has(name string) bool {
	_, ok := in.members[name]
	return ok
}

func (in *input) text(name string, least, most int) string {
	text, ok := in.members[name].(string)
	n := utf8.RuneCountInString(text)
	in.need(ok && n >= least && n <= most, "%s must be a text of %d to %d characters", name, least, most)
	return text
}

func (in *input) whole(name string, least, most float64) int64 {
	n, ok := in.members[name].(float64)
	in.need(ok && n == math.Trunc(n) && n >= least && n <= most, "%s must be a whole number from %.0f to %.0f", name, least, most)
	return int64(n)
}

// reference reads an id, which may be any whole number.
func (in *input) reference(name string) int64 {
	n, ok := in.members[name].(float64)
	in.need(ok && n == math.Trunc(n), "%s must be a whole number", name)
	return int64(n)
}
