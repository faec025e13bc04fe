package api

import (
	"bytes"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/darn/darn/internal/plan"
)

func lazyPattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var (
	hump        = lazyPattern(`([a-z0-9])([A-Z])`)
	separators  = lazyPattern(`[^\pL\pN]+`)
	errorName   = lazyPattern(` errors?( messages?| codes?| count)? $`)
	errorWord   = lazyPattern(`(?i)\berrors?\b`)
	errorStatus = lazyPattern(`(?i)^(error|fail|failed|failure)$`)
)

// wordsOf spells accessToken and access_token alike, with a space at each end so that whole words can be found.
func wordsOf(name string) string {
	return separators().ReplaceAllString(strings.ToLower(" "+hump().ReplaceAllString(name, "$1 $2")+" "), " ")
}

// findMember gives the path and value of the first member, at any depth, that fits.
func findMember(path string, value any, fits func(words string, value any) bool) (string, any) {
	switch value := value.(type) {
	case map[string]any:
		for _, name := range sortedNames(value) {
			if fits(wordsOf(name), value[name]) {
				return Member(path, name), value[name]
			}
			if at, found := findMember(Member(path, name), value[name], fits); at != "" {
				return at, found
			}
		}
	case []any:
		for i, item := range value {
			if at, found := findMember(path+"["+Encode(i)+"]", item, fits); at != "" {
				return at, found
			}
		}
	}
	return "", nil
}

func isEmpty(value any) bool {
	return slices.Contains([]string{"null", `""`, "[]", "{}"}, Encode(value))
}

func (r *Response) checkMember(check plan.Check, name string) error {
	body, err := r.Select("$")
	if err != nil {
		return err
	}
	wanted := wordsOf(name)
	path, _ := findMember("$", body.root, func(words string, value any) bool {
		if check.Not {
			return strings.Contains(words, wanted)
		}
		return strings.HasSuffix(words, wanted) && value != nil && value != ""
	})
	switch {
	case check.Not && path != "":
		return failure(plan.CauseApp, "the response has %s", path)
	case !check.Not && path == "":
		return failure(plan.CauseApp, "the response has no %s with a value", name)
	}
	return nil
}

// reportedError says where the response reports an error, or returns "".
func (r *Response) reportedError() string {
	if r.Status >= http.StatusBadRequest {
		return "the status is " + statusLine(r.Status)
	}
	root, _ := r.JSON()
	path, value := findMember("$", root, func(words string, value any) bool {
		n, isNumber := exact(value)
		return errorName().MatchString(words) && !isEmpty(value) && value != false && (!isNumber || n.Sign() != 0)
	})
	if path != "" {
		return path + " is " + Encode(value)
	}
	top, _ := root.(map[string]any)
	for _, name := range []string{"success", "ok"} {
		if top[name] == false {
			return "$." + name + " is false"
		}
	}
	if status, _ := top["status"].(string); errorStatus().MatchString(status) {
		return "$.status is " + Encode(status)
	}
	return ""
}

func (r *Response) checkErrors(check plan.Check) error {
	reported := r.reportedError()
	// In a body that is not JSON, the word "error" is enough to fail "no error", but not to pass "an error".
	if _, err := r.JSON(); err != nil && check.Not && reported == "" && errorWord().Match(r.Body) {
		reported = r.Text()
	}
	switch {
	case check.Not && reported != "":
		f := failure(plan.CauseApp, "the response to %s reports an error", r.Call)
		f.Expected, f.Observed = "no error", reported
		return f
	case !check.Not && reported == "":
		return failure(plan.CauseApp, "the response to %s reports no error", r.Call)
	}
	return nil
}

func (r *Response) checkNotEmpty(check plan.Check) error {
	value, err := r.JSON()
	empty := len(bytes.TrimSpace(r.Body)) == 0 || err == nil && isEmpty(value)
	if empty == check.Not {
		return nil
	}
	return mismatch("the body", plan.Check{Not: !check.Not}, "empty", r.Text())
}
