package openapi

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

const inBody = "body"

// input is something that a request can be given.
type input struct {
	// in is path, query, header, cookie or body.
	in, name string
	schema   *openapi3.Schema
	required bool
}

func (o *Operation) inputs() []input {
	var all []input
	if o.body != nil {
		for _, name := range slices.Sorted(maps.Keys(o.body.Properties)) {
			if member := flat(o.body.Properties[name]); !member.ReadOnly {
				all = append(all, input{inBody, name, member, slices.Contains(o.body.Required, name)})
			}
		}
	}
	for _, p := range o.parameters {
		// Credentials come from the login.
		if p.In == "path" || p.In == "query" || (p.In == "header" || p.In == "cookie") && !plan.NamesCredential(p.Name) {
			schema := schemaOf(p)
			// An object with no required members that is sent as separate parameters looks the same empty as
			// missing.
			unseen := kindOf(schema) == "object" && len(schema.Required) == 0 && o.styleOf(p.In, p.Name).spreads()
			all = append(all, input{p.In, p.Name, schema, p.Required && !unseen})
		}
	}
	return all
}

// call is a request to an operation, with sample values for its inputs.
type call struct {
	op *Operation
	// values hold the samples by where they go, and then by name.
	values map[string]map[string]any
	// whole is a body that is not an object.
	whole     any
	anonymous bool
	auth      *plan.Auth
	// key is the cookie that holds the API key. A request with a Cookie header of its own has to repeat it.
	key []plan.Field
}

func (c *call) set(in input, value any) { c.values[in.in][in.name] = value }

func (c *call) omit(in input) { delete(c.values[in.in], in.name) }

// valid builds a request that the description allows. Path holds the parameters that are already chosen.
func (b *builder) valid(o *Operation, path map[string]any) (*call, error) {
	if o.elsewhere != "" {
		return nil, errors.New("it is served by another host, " + o.elsewhere)
	}
	c := &call{op: o, key: b.keyCookie(), values: map[string]map[string]any{"path": {}, "query": {}, "header": {}, "cookie": {}, inBody: {}}}
	maps.Copy(c.values["path"], path)
	if err := b.fillPath(o, c.values["path"]); err != nil {
		return nil, err
	}
	for _, in := range o.inputs() {
		switch {
		case in.in == inBody && in.required && in.schema.Format == "binary":
			return nil, errors.New("it needs a file")
		case in.in != inBody && in.in != "path" && o.parameter(in.in, in.name).Required:
			c.set(in, b.argument(in))
		}
	}
	switch {
	case o.body == nil:
	case !isJSON(o.media) && o.media != formMedia && o.media != partsMedia:
		return nil, errors.New("its body is of the type " + o.media)
	case kindOf(o.body) != "object" && o.body.Type != nil:
		c.whole = b.sample("", o.body, 0)
	default:
		c.values[inBody] = b.object(o.body, 0)
		b.addTextMember(c)
	}
	return c, nil
}

// argument samples a parameter. An object that requires nothing gets a member, since it would otherwise not be sent.
func (b *builder) argument(in input) any {
	value := b.sample(in.name, in.schema, 0)
	if object, ok := value.(map[string]any); ok && len(object) == 0 && len(in.schema.Properties) > 0 {
		name := slices.Min(slices.Collect(maps.Keys(in.schema.Properties)))
		object[name] = b.sample(name, flat(in.schema.Properties[name]), 1)
	}
	return value
}

// addTextMember gives an empty body one text member, so that there is something to read back.
func (b *builder) addTextMember(c *call) {
	if len(c.values[inBody]) > 0 {
		return
	}
	creates := c.op.Method == http.MethodPost
	for _, preferred := range []bool{true, false} {
		for _, in := range c.op.inputs() {
			// For a POST prefer a name or title. For an update avoid one, since changing it may change the
			// resource's URL.
			if in.in == inBody && isFreeText(in.schema) && proseMember.MatchString(in.name) && (identifying.MatchString(in.name) == creates) == preferred {
				c.set(in, b.text(in.name, in.schema))
				return
			}
		}
	}
}

func isFreeText(s *openapi3.Schema) bool {
	return s.Type.Includes("string") && s.Format == "" && s.Pattern == "" && len(s.Enum) == 0 && s.Const == nil
}

func (c *call) fields(in string) (all []plan.Field) {
	for _, name := range slices.Sorted(maps.Keys(c.values[in])) {
		all = append(all, c.op.styleOf(in, name).pairs(name, c.values[in][name])...)
	}
	return all
}

func (c *call) headers() (all []plan.Field) {
	for _, name := range slices.Sorted(maps.Keys(c.values["header"])) {
		all = append(all, plan.Field{Name: plan.Escape(name), Value: c.op.styleOf("header", name).text(c.values["header"][name])})
	}
	if cookies := c.fields("cookie"); len(cookies) > 0 {
		if !c.anonymous {
			cookies = append(cookies, c.key...)
		}
		all = append(all, plan.Field{Name: "Cookie", Value: cookieText(cookies)})
	}
	return all
}

func (c *call) request() plan.Request {
	r := plan.Request{Method: c.op.Method, Query: c.fields("query"), Headers: c.headers(), Anonymous: c.anonymous, Auth: c.auth}
	r.URL = parameter.ReplaceAllStringFunc(c.op.Path, func(place string) string {
		name := place[1 : len(place)-1]
		return c.op.styleOf("path", name).segment(name, c.values["path"][name])
	})
	switch {
	case c.op.body == nil:
	case !isJSON(c.op.media):
		r.Form = c.fields(inBody)
		r.Multipart = c.op.media == partsMedia && len(r.Form) > 0
	default:
		if r.Body, r.BodyType = written(c.values[inBody]), plan.BodyJSON; c.whole != nil {
			r.Body = written(c.whole)
		}
		if media := bare(c.op.media); media != "application/json" && !strings.Contains(media, "*") {
			r.Headers = append(r.Headers, plan.Field{Name: "Content-Type", Value: plan.Escape(media)})
		}
	}
	return r
}

// Scenario is a test in English.
type Scenario struct {
	Name           string
	Steps, Cleanup []string
	Operation      *Operation
	// Subject is the index of the step that the scenario is about. Those before it prepare.
	Subject int
	// Baseline marks the scenario that makes the valid call. The operation's other scenarios are variations of it.
	Baseline bool
}

// Options say what scenarios may do and use.
type Options struct {
	// AllowWrites lets darn choose calls that change data.
	AllowWrites bool
	// Vars are the names that the user has given values, for path parameters.
	Vars map[string]string
	// Env looks up the credentials: API_TOKEN, API_KEY, API_USER and API_PASSWORD.
	Env func(string) (string, bool)
	// Authorized is true when the run's settings already send credentials.
	Authorized bool
	// Location is how a step names the description. It is empty for the usual paths.
	Location string
}

// mostWork bounds the members that one scenario samples.
const mostWork = 500

// builder writes one scenario.
type builder struct {
	*Description
	Options
	Scenario
	// made counts the unique values and variables so far, by name.
	made map[string]int
	// resources are those that the scenario has made or found, by the shape of their path.
	resources map[string]*resource
	work      int
	// needsLogin is true once a step calls a secured operation.
	needsLogin bool
}

func (d *Description) builder(o *Operation, options Options) *builder {
	return &builder{Description: d, Options: options, Scenario: Scenario{Operation: o}, made: map[string]int{}, resources: map[string]*resource{}}
}

func (b *builder) add(action plan.Action) { b.Steps = append(b.Steps, english.Format(action)) }

func (b *builder) expect(c *call, statuses string) {
	b.needsLogin = b.needsLogin || c.op.secured && !c.anonymous && c.auth == nil
	b.Steps = append(b.Steps, english.FormatCall(c.request(), statuses))
}

func (b *builder) conforms() {
	b.add(plan.Action{Verb: plan.Verify, Value: plan.Escape(b.Location), Check: &plan.Check{Of: plan.OfDescription, Op: plan.Matches}, API: &plan.API{}})
}

func (b *builder) remember(path, variable string) {
	b.add(plan.Action{Verb: plan.Remember, Variable: variable, Check: &plan.Check{Of: plan.OfJSON}, API: &plan.API{Name: plan.Escape(path)}})
}
