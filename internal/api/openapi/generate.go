package openapi

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/plan"
)

// mostVariations bounds the scenarios that one operation's inputs give.
const mostVariations = 30

// The commonest reasons for which an operation gets no scenario.
var (
	ErrWrites      = errors.New("it changes data, which needs --allow-writes")
	ErrCredentials = errors.New("it needs credentials: API_TOKEN, API_KEY, or API_USER and API_PASSWORD")
	errOthers      = errors.New("it would change data that the test did not make")
)

// HasTag reports whether the operation has one of the tags, in any case.
func (o *Operation) HasTag(tags ...string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool {
		return strings.EqualFold(tag, o.Tag) || slices.ContainsFunc(o.spec.Tags, func(own string) bool { return strings.EqualFold(tag, own) })
	})
}

// Generate writes the scenarios for an operation, which take Login's steps as their
// set-up. The error says why its valid call is not among them.
func (d *Description) Generate(o *Operation, options Options) ([]Scenario, error) {
	switch {
	case logoutPath.MatchString(o.Path):
		return nil, errors.New("it may end the session that the other tests use")
	case o.Writes() && !options.AllowWrites:
		return nil, ErrWrites
	}
	for _, p := range o.parameters {
		// A call without it would be rejected, and the app would get the blame.
		if p.Required && !slices.Contains([]string{"path", "query", "header", "cookie"}, p.In) {
			return nil, fmt.Errorf(`the description puts the parameter %q in %q, and "in" must be path, query, header or cookie`, p.Name, p.In)
		}
	}
	_, authorized := d.Login(options)
	var all []Scenario
	write := func(name string, finish func(*builder, *call)) error {
		b := d.builder(o, options)
		c, err := b.prepare()
		if err != nil {
			return err
		}
		b.Name, b.Subject = o.String()+" "+name, len(b.Steps)
		if finish(b, c); b.needsLogin && !authorized {
			return ErrCredentials
		}
		all = append(all, b.Scenario)
		return nil
	}
	err := write("answers as described", (*builder).succeeds)
	if o.secured {
		_ = write("needs credentials", func(b *builder, c *call) { // any error is the one that the valid call had
			c.anonymous = true
			b.expect(c, o.denial())
		})
	}
	if err != nil {
		return all, err
	}
	if paths := resourcePaths(o.Path); len(paths) > 0 && o.Method == http.MethodGet && slices.Contains(o.Statuses(), "404") {
		last := paths[len(paths)-1]
		if name := last.names[len(last.names)-1]; last.item == o.Path && len(o.pathSchema(name).Enum) == 0 {
			_ = write("does not find an unknown "+name, func(b *builder, c *call) {
				c.values["path"][name] = b.unknownKey(o.pathSchema(name))
				b.refuses(c, "404")
			})
		}
	}
	for _, v := range o.variations() {
		verb := map[bool]string{true: "accepts", false: "rejects"}[v.allowed]
		_ = write(fmt.Sprintf("%s a request whose %s is %s", verb, v.name, v.words), v.apply)
	}
	return all, nil
}

// prepare builds the valid request for the scenario's operation.
func (b *builder) prepare() (*call, error) {
	if isLogin(b.Operation) {
		if c := b.loginCall(b.Operation); c != nil {
			return c, nil
		}
		return nil, errors.New("it needs API_USER and API_PASSWORD")
	}
	c, err := b.valid(b.Operation, nil)
	if err == nil && b.touchesOthers(b.Operation) {
		err = errOthers
	}
	return c, err
}

type change struct {
	input
	variation
}

func (o *Operation) variations() []change {
	var all []change
	typed := false
	for _, in := range o.inputs() {
		if in.in == inBody && len(o.body.AnyOf) > 0 {
			continue
		}
		for _, v := range variationsOf(in) {
			if !v.allowed || !isLogin(o) && !strings.HasSuffix(fold(in.name), "id") {
				all = append(all, change{in, v})
			}
		}
		if in.in == inBody && in.required && isJSON(o.media) && in.schema.Type != nil && len(in.schema.AnyOf) == 0 && len(in.schema.Type.Slice()) == 1 && (!typed || kindOf(in.schema) != "string") {
			all, typed = append(all, change{in, variation{words: "of the wrong type", value: mistyped(in.schema)}}), true
		}
	}
	return all[:min(len(all), mostVariations)]
}

func (v change) apply(b *builder, c *call) {
	if c.set(v.input, v.value); v.value == nil {
		c.omit(v.input)
	}
	if !v.allowed {
		b.refuses(c, c.op.rejection())
		return
	}
	b.expect(c, c.op.success())
	b.keepMade(c)
}

// refuses expects an error, and checks its body if the description lists it.
func (b *builder) refuses(c *call, statuses string) {
	b.expect(c, statuses)
	if first, _, _ := strings.Cut(statuses, ","); slices.Contains(c.op.Statuses(), first) {
		b.conforms()
	}
}

// keepMade remembers the resource that a POST has made, and schedules its deletion. It returns the operation that
// reads that resource, if there is one.
func (b *builder) keepMade(c *call) *Operation {
	if c.op.Method != http.MethodPost || !b.AllowWrites {
		return nil
	}
	for _, method := range []string{http.MethodGet, http.MethodDelete} {
		for _, o := range b.Operations {
			paths := resourcePaths(o.Path)
			if o.Method != method || len(paths) == 0 || !strings.HasSuffix(shape(o.Path), "{}") {
				continue
			}
			if p := paths[len(paths)-1]; lastSegment(p.collection) == lastSegment(shape(c.op.Path)) && b.creator(p) == c.op && b.adopt(o, p, c.op) != nil {
				return b.at(http.MethodGet, o.Path)
			}
		}
	}
	return nil
}

// succeeds makes the valid call, and reads back what it did.
func (b *builder) succeeds(c *call) {
	o := c.op
	read := b.at(http.MethodGet, o.Path)
	if !strings.HasSuffix(shape(o.Path), "{}") || !o.Writes() {
		read = nil
	}
	b.Baseline = true
	b.expect(c, o.success())
	if o.Method == http.MethodPost {
		read = b.keepMade(c)
	}
	// keepMade comes before any check, so that the resource is deleted even if a check fails.
	if b.conforms(); read == nil || slices.Contains(o.Statuses(), "202") {
		return
	}
	again, err := b.valid(read, nil)
	echo := echoed(c, read)
	switch {
	case err != nil:
	case o.Method == http.MethodDelete && slices.ContainsFunc(read.Statuses(), func(s string) bool { return s == "404" || s == "410" }):
		b.Name = o.String() + " deletes what was made"
		b.expect(again, read.among("404", "410"))
	case o.Method != http.MethodDelete && len(echo) > 0:
		b.Name = o.String() + " stores what it is given"
		b.expect(again, read.success())
		for _, in := range echo {
			a := plan.Action{Verb: plan.Verify, Check: &plan.Check{Of: plan.OfJSON, Op: plan.Equals}, API: &plan.API{Name: plan.Escape(api.Member("$", in.name))}}
			if a.Value = plain(c.values[inBody][in.name]); kindOf(in.schema) != "string" {
				a.API.As = plan.AsJSON
			}
			b.add(a)
		}
	}
}

// echoed lists the members that were sent and that a read should return unchanged. It leaves out those that a server
// may fairly rewrite. It returns none if the request renames the resource, which then has another URL.
func echoed(c *call, read *Operation) []input {
	var all []input
	for _, in := range c.op.inputs() {
		value, sent := c.values[inBody][in.name]
		back := flat(read.result()).Properties[in.name]
		if in.in != inBody || !sent || back == nil || kindOf(flat(back)) != kindOf(in.schema) || flat(back).WriteOnly || plan.NamesCredential(in.name) {
			continue
		}
		text, isText := value.(string)
		_, isReference := value.(remembered)
		if c.op.Method != http.MethodPost && isText && identifying.MatchString(in.name) && keyedByName(read) {
			return nil
		}
		if !isReference && (isNumeric(in.schema) || len(in.schema.Enum) > 0 || strings.HasPrefix(text, "{unique.word")) {
			all = append(all, in)
		}
	}
	return all
}

func keyedByName(o *Operation) bool {
	paths := resourcePaths(o.Path)
	names := paths[len(paths)-1].names
	name := names[len(names)-1]
	return !isNumeric(o.pathSchema(name)) && !strings.HasSuffix(fold(name), "id")
}
