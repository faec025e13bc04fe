package model

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Identity lets the engine confirm that a locator still finds the element that was recorded.
// In each of its strings, {1}, {2}… stand for the element's Params, and {{ for a brace.
type Identity struct {
	// Name is what a message calls the element.
	Name string           `json:"name"`
	Is   plan.Fingerprint `json:"is"`
	// Target is the step's own words, which confirm the element's row or section.
	Target *plan.Target `json:"target,omitempty"`
}

var slot = regexp.MustCompile(`^\{\d+\}$`)

// keyTraits returns what two recordings must agree on to count as one element. It leaves out the position and the
// neighbours, which differ from one visit to the next, and most of the step's wording.
func (i *Identity) keyTraits() any {
	if i == nil {
		return nil
	}
	var where *plan.Target
	if t := i.Target; t != nil && (t.Scope != nil || t.Ordinal != 0 || t.Side+t.Having+t.Lacking != "" || t.Kind == plan.KindRow || t.Kind == plan.KindItem) {
		where = t
	}
	// Ignore the nouns: one step may say "the button in the card" where another says "in the item".
	if row := rowNamed(where); row != nil && row.Scope == nil && slot.MatchString(row.Name) {
		where = &plan.Target{Name: row.Name, Side: where.Side, Having: where.Having + row.Having, Lacking: where.Lacking + row.Lacking}
	}
	// The engine recognises a nameless control, such as an icon button, by these attributes, unless they contain a
	// number.
	var marks []string
	if i.Is.Name == "" && !i.Is.Reads {
		marks = slices.DeleteFunc([]string{i.Is.TestID, i.Is.Field, i.Is.Href, i.Is.Icon}, digits.MatchString)
	}
	return []any{i.Is.Tag, i.Is.Name, i.Is.Row, i.Is.Section, i.Is.Dialog, i.Is.Asks, i.Is.Part, i.Is.Reads, where, marks}
}

// identity returns the Identity of a recorded element. Each variable or secret in it is added to args.
func (t *testBuilder) identity(recorded *plan.Element, target *plan.Target, args *[]Text) *Identity {
	if recorded.Fingerprint.Tag == "" {
		return nil // A plan from another tool has locators alone.
	}
	s := &slots{testBuilder: t, args: args, given: slices.Clone(recorded.Locators[0].Args)}
	identity := &Identity{Name: s.escape(t.passwords.redact(recorded.Fingerprint.Describe()))}
	if target != nil {
		identity.Target = new(target.Map(s.always))
		identity.Name = identity.Target.String()
	}
	was := recorded.Fingerprint
	name, row, dialog, asks := s.always(was.Name), s.always(was.Row), s.always(was.Dialog), s.always(was.Asks)
	identity.Is = was.Map(s.ifGiven)
	identity.Is.Name, identity.Is.Row, identity.Is.Dialog, identity.Is.Asks = name, row, dialog, asks
	return identity
}

// slots rewrites templates for an Identity, with {1}, {2} and so on in place of variables and secrets.
type slots struct {
	*testBuilder
	args *[]Text
	// given are the templates whose variables and secrets are already parameters of the element.
	given []string
}

func (s *slots) escape(text string) string { return strings.ReplaceAll(text, "{", "{{") }

// always rewrites a template, and adds a parameter for each variable or secret that needs one.
func (s *slots) always(template string) string {
	s.given = append(s.given, template)
	// As in a run, a variable that this scenario lacks stays as it is written.
	if slices.ContainsFunc(plan.Parts(template), func(part plan.Part) bool { return part.Kind == plan.Variable && !s.canGive(part.Text) }) {
		template = plan.Escape(template)
	}
	text := s.text(template)
	if varies(text) && slices.ContainsFunc(*s.args, func(arg Text) bool { return slices.Equal(arg, text) }) {
		return "{" + strconv.Itoa(place(s.args, text)) + "}"
	}
	var out strings.Builder
	for _, part := range text {
		if part.Literal != "" {
			out.WriteString(s.escape(part.Literal))
		} else {
			out.WriteString("{" + strconv.Itoa(place(s.args, Text{part})) + "}")
		}
	}
	return out.String()
}

// ifGiven rewrites a minor trait, such as the text near a button. It returns "" if the trait holds a password or would
// need a new parameter.
func (s *slots) ifGiven(template string) string {
	if slices.ContainsFunc(s.passwords.distinctive, func(password string) bool { return strings.Contains(template, password) }) {
		return ""
	}
	if !hasPlaceholder(template) {
		return s.escape(plan.Expand(template, partName))
	}
	for _, part := range plan.Parts(template) {
		if part.Kind != plan.Literal && !slices.ContainsFunc(s.given, func(given string) bool { return slices.Contains(plan.Parts(given), part) }) {
			return ""
		}
	}
	return s.always(template)
}

// place returns the position of a text among args, counted from 1, and adds it if it is new.
func place(args *[]Text, text Text) int {
	at := slices.IndexFunc(*args, func(arg Text) bool { return slices.Equal(arg, text) })
	if at < 0 {
		at, *args = len(*args), append(*args, text)
	}
	return at + 1
}

// FingerprintsVersion is the version of the file that Fingerprints writes.
const FingerprintsVersion = 1

// Fingerprints returns the file that holds each Identity, one a line, under the key that the target gives it. Each
// entry includes its locator, so that the runtime can ignore the entry once a person has edited the locator.
func (s *Suite) Fingerprints(key func(*Page, *Element) string) []byte {
	var lines [][]byte
	for _, page := range s.Pages {
		for _, element := range page.Elements {
			if element.Identity != nil {
				entry := struct {
					Locator string `json:"locator"`
					*Identity
				}{element.Value, element.Identity}
				lines = append(lines, slices.Concat([]byte("\n  "), CompactJSON(key(page, element)), []byte(": "), CompactJSON(entry)))
			}
		}
	}
	head := "{\n \"version\": " + strconv.Itoa(FingerprintsVersion) + ",\n \"elements\": {"
	return slices.Concat([]byte(head), bytes.Join(lines, []byte(",")), []byte("\n }\n}\n"))
}

// CompactJSON encodes plain data on one line, and leaves <, > and & as they are.
func CompactJSON(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Plain data cannot fail to encode.
	return bytes.TrimSpace(out.Bytes())
}
