package openapi

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// Description is a parsed OpenAPI or Swagger description. It is safe for concurrent use.
type Description struct {
	Title string
	// From is where it was read: a URL, or a file's path.
	From       *url.URL
	Operations []*Operation

	doc     *openapi3.T
	byShape map[string]*Operation
	// legacy is true of Swagger 2.0.
	legacy bool
	// prefix is the path of its first server. The server's host is never used.
	prefix string
}

// Operation is a method on a path.
type Operation struct {
	Method string
	// Path has the server's path in front, and {name} for each parameter.
	Path    string
	Tag     string
	Summary string

	mount
	spec       *openapi3.Operation
	parameters []*openapi3.Parameter
	// body is nil unless the request has one, and media is then its type.
	body      *openapi3.Schema
	media     string
	encodings map[string]*openapi3.Encoding
	secured   bool
	pattern   *regexp.Regexp
}

func (o *Operation) String() string { return o.Method + " " + o.Path }

// Writes reports whether the operation may change data.
func (o *Operation) Writes() bool {
	return o.Method != http.MethodGet && o.Method != http.MethodHead && o.Method != http.MethodOptions
}

var (
	parameter   = regexp.MustCompile(`\{[^{}/]+\}`)
	methodOrder = []string{"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}
)

// shape is a path without the names of its parameters.
func shape(path string) string {
	return strings.TrimSuffix(parameter.ReplaceAllString(path, "{}"), "/")
}

func (d *Description) index(app *url.URL) {
	d.prefix = cmp.Or(rooted(d.prefix), d.appPrefix(app))
	items := d.doc.Paths.Map()
	for _, path := range slices.Sorted(maps.Keys(items)) {
		for _, method := range methodOrder {
			if item := items[path]; item != nil && item.GetOperation(method) != nil {
				d.Operations = append(d.Operations, d.operation(method, path, item, d.mountOf(item, method, app)))
			}
		}
	}
	d.byShape = map[string]*Operation{}
	for _, o := range d.Operations {
		d.byShape[o.Method+shape(o.Path)] = o
	}
}

func (d *Description) operation(method, path string, item *openapi3.PathItem, at mount) *Operation {
	// Two slashes in front would name another host.
	path = at.prefix + "/" + strings.TrimLeft(path, `/\`)
	spec := item.GetOperation(method)
	o := &Operation{Method: method, Path: path, Tag: "api", Summary: spec.Summary, spec: spec, mount: at}
	if len(spec.Tags) > 0 {
		o.Tag = spec.Tags[0]
	}
	for _, ref := range slices.Concat(spec.Parameters, item.Parameters) {
		if ref != nil && ref.Value != nil && o.parameter(ref.Value.In, ref.Value.Name) == nil {
			o.parameters = append(o.parameters, ref.Value)
		}
	}
	if body := spec.RequestBody; body != nil && body.Value != nil {
		rank := func(media string) int {
			return slices.Index([]bool{isJSON(media), media == formMedia, media == partsMedia, true}, true)
		}
		kinds := slices.Sorted(maps.Keys(body.Value.Content))
		slices.SortStableFunc(kinds, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
		if len(kinds) > 0 && body.Value.Content[kinds[0]] != nil {
			o.media, o.body = kinds[0], flat(body.Value.Content[kinds[0]].Schema)
			o.encodings = body.Value.Content[kinds[0]].Encoding
		}
	}
	security := *cmp.Or(spec.Security, &d.doc.Security)
	o.secured = len(security) > 0 && !slices.ContainsFunc(security, func(r openapi3.SecurityRequirement) bool { return len(r) == 0 })
	literals := parameter.Split(strings.TrimSuffix(path, "/"), -1)
	for i := range literals {
		literals[i] = regexp.QuoteMeta(strings.ToValidUTF8(literals[i], ""))
	}
	o.pattern = regexp.MustCompile("^" + strings.Join(literals, "([^/]+)") + "/?$")
	return o
}

const formMedia, partsMedia = "application/x-www-form-urlencoded", "multipart/form-data"

func isJSON(media string) bool { return strings.Contains(media, "json") || media == "*/*" }

func (o *Operation) parameter(in, name string) *openapi3.Parameter {
	if at := slices.IndexFunc(o.parameters, func(p *openapi3.Parameter) bool { return p.In == in && p.Name == name }); at >= 0 {
		return o.parameters[at]
	}
	return nil
}

func (o *Operation) pathSchema(name string) *openapi3.Schema {
	if p := o.parameter("path", name); p != nil {
		return schemaOf(p)
	}
	return &openapi3.Schema{}
}

// Find returns the operation that serves a request, or nil. Fixed segments win over parameters.
func (d *Description) Find(method, path string) *Operation {
	fixed := func(o *Operation) int { return len(parameter.ReplaceAllString(o.Path, "")) }
	var best *Operation
	for _, o := range d.Operations {
		if o.Method == method && o.pattern.MatchString(path) && (best == nil || fixed(o) > fixed(best)) {
			best = o
		}
	}
	return best
}

func (d *Description) at(method, path string) *Operation {
	return d.byShape[method+shape(path)]
}

// Statuses lists the codes and classes that the operation describes.
func (o *Operation) Statuses() []string {
	var all []string
	for status := range o.spec.Responses.Map() {
		if len(status) == 3 && status[0] >= '1' && status[0] <= '5' {
			all = append(all, strings.ToLower(status))
		}
	}
	slices.Sort(all)
	return all
}

// Describes reports whether the operation lists a status, by itself, its class or a default.
func (o *Operation) Describes(status int) bool { return o.response(status) != nil }

func (o *Operation) response(status int) *openapi3.Response {
	code := strconv.Itoa(status)
	for _, key := range []string{code, code[:1] + "XX", code[:1] + "xx", "default"} {
		if ref := o.spec.Responses.Value(key); ref != nil && ref.Value != nil {
			return ref.Value
		}
	}
	return nil
}

// among gives those of the statuses that the operation lists, or else all of them.
func (o *Operation) among(statuses ...string) string {
	listed := slices.DeleteFunc(o.Statuses(), func(status string) bool { return !slices.Contains(statuses, status) })
	if len(listed) == 0 {
		listed = statuses
	}
	return strings.Join(listed, ",")
}

func (o *Operation) success() string {
	for _, class := range []string{"2", "3"} {
		if listed := slices.DeleteFunc(o.Statuses(), func(status string) bool { return !strings.HasPrefix(status, class) }); len(listed) > 0 {
			return strings.Join(listed, ",")
		}
	}
	return "2xx"
}

func (o *Operation) rejection() string { return o.among("400", "422") }

func (o *Operation) denial() string {
	statuses := o.among("401", "403")
	if statuses == "403" {
		statuses = "401,403" // descriptions often leave the missing login unsaid
	}
	// A server may answer 404, so as not to reveal that a resource exists.
	if strings.Contains(o.Path, "{") && slices.Contains(o.Statuses(), "404") {
		statuses += ",404"
	}
	return statuses
}

// result is the schema of a successful response, or nil.
func (o *Operation) result() *openapi3.SchemaRef {
	for _, status := range []int{http.StatusCreated, http.StatusOK, http.StatusAccepted} {
		if ref := o.spec.Responses.Status(status); ref != nil && ref.Value != nil {
			for _, media := range slices.Sorted(maps.Keys(ref.Value.Content)) {
				if content := ref.Value.Content[media]; isJSON(media) && content != nil && content.Schema != nil {
					return content.Schema
				}
			}
		}
	}
	return nil
}

// Inputs names the operation's parameters and body members, with their types.
func (o *Operation) Inputs() []string {
	var all []string
	for _, in := range o.inputs() {
		all = append(all, in.name+": "+kindOf(in.schema)+map[bool]string{true: " (required)"}[in.required])
	}
	return all
}
