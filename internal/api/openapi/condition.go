package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/plan"
)

// Condition is one way in which a request differs from a valid one.
type Condition struct {
	// Name is an input as the user calls it.
	Name string
	// State is a word such as Missing or "negative", a bound such as "above 5", or a value.
	State string
}

// Missing is the State of an input that is left out.
const Missing = "missing"

// Stranger is the condition of a request with no credentials.
var Stranger = Condition{Name: "credentials", State: Missing}

var synonyms = func() map[string]string {
	all := map[string]string{}
	for state, words := range map[string]string{
		Missing: "missing|absent|omitted|left out|not given|not provided|not sent|not set|not present|not specified|no",
		"empty": "empty|blank|an empty string|an empty list|an empty array", "negative": "negative", "0": "zero", "null": "null", "valid": "valid|correct",
		"too long": "too long|overlong", "too short": "too short", "too large": "too large|too big|too high|out of range|above the maximum|over the limit",
		"too small": "too small|too low|below the minimum", "invalid": "invalid|not valid|malformed|bad|not allowed|unsupported",
		"wrong": "wrong|incorrect", "unknown": "unknown|nonexistent|non-existent|not found", "a string": "a string|text|non-numeric", "a number": "a number|an integer",
		"mistyped": "the wrong type|of the wrong type|not a number|not an integer|not a string|not a boolean|not a list|not an array",
	} {
		for word := range strings.SplitSeq(words, "|") {
			all[word] = state
		}
	}
	return all
}()

const (
	article  = `(?:(?:an?|the|its|any)\s+)?`
	inputFor = article + "(?:(?:field|parameter|property)\\s+)?[\"'`]?([\\w.-]+(?: [\\w-]+){0,2}?)[\"'`]?(?:\\s+(?:field|parameter|property|header|value))?"
	value    = `("(?:[^"\\]|\\.)*"|“[^”]*”|'[^']*'|-?\d+(?:\.\d+)?|\$?\{[\w.-]+\}|true|false|null)`
)

var (
	conditionLead = regexp.MustCompile(`(?i)^(?:(?:if|when|whenever|where|given|for|on|with|there is|it has|it is (?:sent|called)|sent|called|(?:a request|requests)(?: (?:has|whose|that has))?)\s+)*`)
	conditionJoin = regexp.MustCompile(`(?i),?\s+and\s+|,\s+`)
	absentForm    = regexp.MustCompile(`(?i)^(?:without|no|lacking)\s+` + inputFor + `$`)
	unknownForm   = regexp.MustCompile(`(?i)^` + inputFor + `\s+(?:(?:that|which)\s+)?(?:does not|doesn't) exist$`)
	stateForm     = regexp.MustCompile(`(?i)^` + inputFor + `(?:\s+(?:that is|is set to|is|are|equals|set to|of)\s+|\s*=\s*)(.+)$`)
	valueForm     = regexp.MustCompile(`(?i)^` + inputFor + `\s+` + value + `$`)
	adjectiveForm = regexp.MustCompile(`(?i)^` + article + `(too \w+|[\w-]+)\s+` + inputFor + `$`)
	strangerForm  = regexp.MustCompile(`(?i)^(?:anonymous(?:ly| (?:users?|requests?))?|(?:an anonymous|an unauthenticated) (?:user|request)|unauthenticated(?: (?:users?|requests?))?|(?:the (?:user|caller) is )?not (?:logged in|signed in|authenticated))$`)
	boundForm     = regexp.MustCompile(`(?i)^(?:(longer than|shorter than)|(above|over|more than|greater than)|below|under|less than) (-?\d+(?:\.\d+)?)(?: characters)?$`)
	valueOnly     = regexp.MustCompile(`^(?:` + value + `|[\w@.+-]+|[\[{].*)$`)
	credentials   = regexp.MustCompile(`(?i)^(?:(?:bearer|access|auth|api) )?(?:token|key|credentials|auth|authentication|authorization|login|logging in)$`)
	wholeBody     = regexp.MustCompile(`(?i)^(?:request )?(?:body|payload|data|request|input)$`)
)

// readConditions reads "if price is 0 and name is missing". An empty text has none.
func readConditions(text string) ([]Condition, bool) {
	text = strings.Trim(text, " ,")
	var all []Condition
	for at := 0; at < len(text); {
		end := []int{len(text) - at, len(text) - at}
		if join := conditionJoin.FindStringIndex(maskQuotes(text)[at:]); join != nil {
			end = join
		}
		condition, ok := readCondition(conditionLead.ReplaceAllString(text[at:at+end[0]], ""))
		if !ok {
			return nil, false
		}
		all, at = append(all, condition), at+end[1]
	}
	return all, true
}

func readCondition(text string) (Condition, bool) {
	if strangerForm.MatchString(text) {
		return Stranger, true
	}
	if m := absentForm.FindStringSubmatch(text); m != nil {
		return Condition{m[1], Missing}, true
	}
	if m := unknownForm.FindStringSubmatch(text); m != nil {
		return Condition{m[1], "unknown"}, true
	}
	for _, form := range []*regexp.Regexp{stateForm, valueForm} {
		if m := form.FindStringSubmatch(text); m != nil {
			state := cmp.Or(synonyms[strings.ToLower(m[2])], m[2])
			return Condition{m[1], state}, synonyms[strings.ToLower(m[2])] != "" || boundForm.MatchString(state) || valueOnly.MatchString(state)
		}
	}
	if m := adjectiveForm.FindStringSubmatch(text); m != nil && synonyms[strings.ToLower(m[1])] != "" {
		return Condition{m[2], synonyms[strings.ToLower(m[1])]}, true
	}
	return Condition{}, false
}

// inputNamed finds the input that a condition is about. "The product" may be product_id, or the {id} of /products.
func (o *Operation) inputNamed(c Condition) (input, error) {
	inputs, name := o.inputs(), fold(c.Name)
	for _, want := range []string{name, name + "id", name + "name"} {
		if at := slices.IndexFunc(inputs, func(in input) bool { return fold(in.name) == want }); at >= 0 {
			return inputs[at], nil
		}
	}
	for _, p := range slices.Backward(resourcePaths(o.Path)) {
		if last := p.names[len(p.names)-1]; name == "it" || name == "id" || p.noun() != "" && strings.HasPrefix(name, p.noun()) && c.State == "unknown" || name == p.noun()+fold(last) {
			return input{"path", last, o.pathSchema(last), true}, nil
		}
	}
	if outer, inner, nested := strings.Cut(c.Name, "."); nested && o.body != nil && flat(o.body.Properties[outer]).Properties[inner] != nil {
		return input{inBody, c.Name, flat(flat(o.body.Properties[outer]).Properties[inner]), false}, nil
	}
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.name
	}
	return input{}, fmt.Errorf("the description gives it no %q; it takes %s", c.Name, cmp.Or(strings.Join(names, ", "), "nothing"))
}

func (b *builder) applyCondition(c *call, condition Condition) error {
	in, err := c.op.inputNamed(condition)
	switch {
	case condition.State == "valid":
		return nil
	case err != nil && credentials.MatchString(condition.Name):
		return b.spoilCredentials(c, condition.State)
	case err != nil && wholeBody.MatchString(condition.Name) && (condition.State == "empty" || condition.State == Missing):
		if c.values[inBody], c.whole = map[string]any{}, nil; condition.State == Missing {
			bodiless := *c.op
			bodiless.body, c.op = nil, &bodiless
		}
		return nil
	case err != nil || in.in == "path":
		return err
	}
	holder, name := c.values[in.in], in.name
	if outer, inner, nested := strings.Cut(name, "."); nested && in.in == inBody && c.op.body.Properties[name] == nil {
		if _, ok := holder[outer].(map[string]any); !ok {
			holder[outer] = b.object(flat(c.op.body.Properties[outer]), 1)
		}
		holder, name = holder[outer].(map[string]any), inner
	}
	if condition.State == Missing {
		delete(holder, name)
		return nil
	}
	holder[name], err = b.valueFor(in, condition.State)
	return err
}

func (b *builder) spoilCredentials(c *call, state string) error {
	if c.anonymous = true; state == Missing || state == "empty" {
		return nil
	}
	for _, s := range b.schemes() {
		if c.auth = authFor(s, "nobody", "{unique.word}"); c.auth != nil && slices.Contains([]string{"invalid", "wrong", "unknown"}, state) {
			return nil
		}
	}
	return errors.New("darn can leave credentials out or send invalid ones, and cannot make them " + state)
}

// valueFor makes a value for an input that is in a Condition's state, such as "negative" or "too long".
func (b *builder) valueFor(in input, state string) (any, error) {
	s, kind := in.schema, kindOf(in.schema)
	if m := boundForm.FindStringSubmatch(state); m != nil {
		n, _ := strconv.ParseFloat(m[3], 64) // the form allows only numbers
		direction := map[bool]float64{true: 1, false: -1}[m[2] != "" || strings.EqualFold(m[1], "longer than")]
		if isNumeric(s) {
			return jsonNumber(n + direction), nil
		}
		return strings.Repeat("x", int(min(max(n+direction, 0), 10_000))), nil
	}
	byWords := map[string]string{"too long": "too long", "too short": "too short", "too large": "above its maximum", "too small": "below its minimum"}
	for _, v := range variationsOf(input{in: inBody, schema: s}) {
		if v.words == byWords[state] || !v.allowed && (state == "invalid" || state == "unknown" && len(s.Enum) > 0) {
			return v.value, nil
		}
	}
	switch state {
	case Missing, "null":
		return nil, nil
	case "negative":
		return jsonNumber(-1), nil
	case "empty":
		return map[string]any{"array": []any{}, "object": map[string]any{}, "string": "", "integer": "", "number": "", "boolean": ""}[kind], nil
	case "unknown", "wrong", "valid":
		return b.unknownKey(s), nil
	case "a string":
		return "text", nil
	case "a number":
		return jsonNumber(123), nil
	case "mistyped", "invalid":
		if kind == "string" && state == "invalid" {
			return "not a valid value!", nil
		}
		return mistyped(s), nil
	case "too long", "too short", "too large", "too small":
		return nil, fmt.Errorf("the description does not say when %s is %s; give a number, as in \"longer than 100 characters\" or \"above 50\"", in.name, state)
	}
	return given(in, state)
}

// given reads a value that the user wrote.
func given(in input, text string) (any, error) {
	if decoded, err := api.Decode([]byte(text)); err == nil {
		if _, isText := decoded.(string); kindOf(in.schema) == "string" && in.schema.Type != nil && !isText && !strings.ContainsAny(text[:1], "[{") {
			return text, nil
		}
		return decoded, nil
	}
	if inner := strings.Trim(text, "'“”"); inner != text {
		return inner, nil
	}
	if parts := plan.Parts(text); len(parts) == 1 && parts[0].Kind != plan.Literal && kindOf(in.schema) != "string" {
		return remembered(text), nil
	}
	// "is expired" and "is taken" describe a value, and are not one.
	if !strings.ContainsAny(text, "{@0123456789") && !slices.Contains(in.schema.Enum, any(text)) {
		return nil, fmt.Errorf("darn cannot tell what makes %s %s; if that is its value, put it in quotes", in.name, text)
	}
	return text, nil
}
