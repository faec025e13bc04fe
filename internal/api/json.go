package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var memberName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL_][\pL\pN_]*$`) })

// Decode reads one JSON value. Its numbers are json.Number, and so stay exact.
func Decode(data []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("more follows the JSON value")
	}
	return value, nil
}

// Encode writes a decoded value as JSON.
func Encode(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // what was decoded always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// TextOf is a string's own text, and the JSON of any other value.
func TextOf(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return Encode(value)
}

// JSON is the body, decoded once.
func (r *Response) JSON() (any, error) {
	if !r.decoded {
		r.value, r.invalid = Decode(r.Body)
		r.decoded = true
	}
	return r.value, r.invalid
}

// longestExponent keeps a number such as 1e999999999 from being written out.
const longestExponent = 5

func exact(value any) (*big.Rat, bool) {
	n, ok := value.(json.Number)
	if at := strings.IndexAny(string(n), "eE"); !ok || at >= 0 && len(n)-at > longestExponent {
		return nil, false
	}
	return new(big.Rat).SetString(string(n))
}

func typeOf(value any) string {
	switch value.(type) {
	case string:
		return "string"
	case json.Number:
		return "number"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "null"
}

// difference is a place in a value, and what was wanted and found there.
type difference struct{ path, want, got string }

// Member extends a JSONPath by the name of a member.
func Member(path, name string) string {
	if memberName().MatchString(name) {
		return path + "." + name
	}
	return path + "[" + Encode(name) + "]"
}

// differ finds the first place where got is not want. With partly, got's objects
// may have more members, and its arrays more items.
func differ(path string, want, got any, partly bool) *difference {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			return differObjects(path, want, got, partly)
		}
	case []any:
		if got, ok := got.([]any); ok && (partly || len(got) == len(want)) {
			return differArrays(path, want, got, partly)
		}
	default:
		if typeOf(got) == typeOf(want) && got == want {
			return nil
		}
		a, aOK := exact(want)
		if b, bOK := exact(got); aOK && bOK && a.Cmp(b) == 0 {
			return nil
		}
	}
	return &difference{path, Encode(want), Encode(got)}
}

func sortedNames(object map[string]any) []string {
	names := make([]string, 0, len(object))
	for name := range object {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

const nothing = "nothing there"

func differObjects(path string, want, got map[string]any, partly bool) *difference {
	for _, name := range sortedNames(want) {
		value, ok := got[name]
		if !ok {
			return &difference{Member(path, name), Encode(want[name]), nothing}
		}
		if d := differ(Member(path, name), want[name], value, partly); d != nil {
			return d
		}
	}
	for _, name := range sortedNames(got) {
		if _, ok := want[name]; !ok && !partly {
			return &difference{Member(path, name), nothing, Encode(got[name])}
		}
	}
	return nil
}

func differArrays(path string, want, got []any, partly bool) *difference {
	if partly && len(want) == 0 && len(got) > 0 {
		return &difference{path, "[]", Encode(got)}
	}
	for i, item := range want {
		if !partly {
			if d := differ(path+"["+Encode(i)+"]", item, got[i], false); d != nil {
				return d
			}
		} else if !slices.ContainsFunc(got, func(g any) bool { return differ("", item, g, true) == nil }) {
			return &difference{path, "an item " + Encode(item), Encode(got)}
		}
	}
	return nil
}

// holdsText reports whether any name or string in a value satisfies found.
func holdsText(value any, found func(string) bool) bool {
	switch value := value.(type) {
	case string:
		return found(value)
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return holdsText(item, found) })
	case map[string]any:
		for name, item := range value {
			if found(name) || holdsText(item, found) {
				return true
			}
		}
	}
	return false
}
