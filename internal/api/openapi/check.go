package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
)

func disagreement(subject, expected, observed string) error {
	return &plan.Failure{Cause: plan.CauseApp, Message: subject, Expected: expected, Observed: observed}
}

// Check decides whether the description allows a response. Its error is a *plan.Failure.
func (d *Description) Check(r *api.Response) error {
	o := d.Find(r.Call.Method, r.Call.URL.EscapedPath())
	if o == nil {
		return disagreement("the description has no operation for "+r.Call.String(), "", "")
	}
	described := o.response(r.Status)
	if described == nil {
		return disagreement("the description of "+o.String()+" does not list the status", strings.Join(o.Statuses(), " or "), strconv.Itoa(r.Status))
	}
	for _, name := range slices.Sorted(maps.Keys(described.Headers)) {
		if h := described.Headers[name]; h != nil && h.Value != nil && h.Value.Required && r.Header.Get(name) == "" {
			return disagreement("the response of "+o.String()+" lacks a header that its description requires", name, "no such header")
		}
	}
	if len(described.Content) == 0 || o.Method == http.MethodHead || r.Status == http.StatusNoContent || r.Status == http.StatusNotModified {
		return nil
	}
	media := strings.ToLower(r.Header.Get("Content-Type"))
	content := described.Content.Get(media)
	for _, kind := range slices.Sorted(maps.Keys(described.Content)) {
		if content == nil && bare(kind) == bare(media) {
			content = described.Content[kind]
		}
	}
	// Swagger 2.0 has one list of types for all of an operation's responses, and often none.
	if content == nil && d.legacy && (strings.Contains(media, "json") || !isJSONValue(described.Content)) {
		content = described.Content.Get("application/json")
		content = cmp.Or(content, &openapi3.MediaType{})
	}
	if content == nil {
		kinds := strings.Join(slices.Sorted(maps.Keys(described.Content)), " or ")
		return disagreement("the response of "+o.String()+" has a type that its description does not list", kinds, cmp.Or(media, "no Content-Type"))
	}
	if content.Schema == nil || content.Schema.Value == nil || !strings.Contains(media, "json") {
		return nil
	}
	body, err := r.Select("$")
	if err != nil {
		return err
	}
	return d.validate("the response of "+o.String()+" differs from its description", content.Schema.Value, body.Values[0])
}

func bare(media string) string {
	kind, _, _ := strings.Cut(media, ";")
	return strings.ToLower(strings.TrimSpace(kind))
}

// isJSONValue reports whether a body is described as an object or array, not as a file or text.
func isJSONValue(content openapi3.Content) bool {
	for _, media := range content {
		if media != nil && slices.Contains([]string{"object", "array"}, kindOf(flat(media.Schema))) {
			return true
		}
	}
	return false
}

func (d *Description) validate(subject string, schema *openapi3.Schema, value any) error {
	if d.legacy {
		value = withoutNulls(value)
	}
	// Validate twice: only the library's older validator knows writeOnly, and only the one for 3.1 knows the newer
	// keywords.
	err := schema.VisitJSON(value, openapi3.VisitAsResponse(), openapi3.DisableSchemaErrorDetails())
	if err == nil && d.doc.IsOpenAPI31OrLater() {
		err = schema.VisitJSON(value, openapi3.VisitAsResponse(), openapi3.EnableJSONSchema2020())
	}
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*openapi3.SchemaError](err)
	if !ok {
		return disagreement(subject, "", err.Error())
	}
	if strings.Contains(fault.Reason, "cannot compile pattern") {
		// Go's expressions have no look-around, which is no fault of the server's.
		return inputError("the description has a pattern that darn cannot read: %s", fault.Schema.Pattern)
	}
	place := fault.JSONPointer()
	if fault.SchemaField == "required" && len(place) > 0 {
		place = place[:len(place)-1]
	}
	return disagreement(subject, pathOf(place)+": "+fault.Reason, shown(pathOf(place), fault.Value))
}

func shown(path string, value any) string {
	if plan.NamesCredential(path) {
		return secret.Mask
	}
	return api.Encode(value)
}

func pathOf(place []string) string {
	path := "$"
	for _, step := range place {
		if _, err := strconv.Atoi(step); err == nil {
			path += "[" + step + "]"
		} else {
			path = api.Member(path, step)
		}
	}
	return path
}

// withoutNulls drops null members, since Swagger 2.0 has no way to declare that a member may be null.
func withoutNulls(value any) any {
	switch value := value.(type) {
	case map[string]any:
		out := map[string]any{}
		for name, item := range value {
			if item != nil {
				out[name] = withoutNulls(item)
			}
		}
		return out
	case []any:
		out := make([]any, len(value))
		for i, item := range value {
			out[i] = withoutNulls(item)
		}
		return out
	}
	return value
}

// CheckSchema decides a check against a JSON Schema, whose file is taken from dir.
// mayRead, if set, can refuse the files that the schema refers to.
func CheckSchema(r *api.Response, check plan.Action, values api.Values, dir string, mayRead func(path string) error) error {
	text, location := values.JSON(check.Value), filepath.Join(dir, "step.json")
	if check.API.As != plan.AsJSON {
		location = api.Resolve(dir, values.Text(check.Value))
		file, err := disk.ReadText(location, api.MaxBody)
		if err != nil {
			return inputError("cannot read the schema: %v", err)
		}
		text = file.String()
	}
	schema, err := compile(text, location, mayRead)
	if err != nil {
		return inputError("cannot read the schema: %v", err)
	}
	path := values.Path(check.API.Name)
	found, err := r.Select(path)
	if err != nil {
		return err
	}
	if err := found.Whole(); err != nil {
		return err
	}
	for _, value := range found.Values {
		if fault, ok := errors.AsType[*jsonschema.ValidationError](schema.Validate(value)); ok {
			for len(fault.Causes) > 0 {
				fault = fault.Causes[0]
			}
			_, reason, _ := strings.Cut(fault.Error(), "': ")
			place := path + pathOf(fault.InstanceLocation)[1:]
			return disagreement("the response differs from the schema", fmt.Sprintf("%s: %s", place, cmp.Or(reason, fault.Error())), shown(place, dig(value, fault.InstanceLocation)))
		}
	}
	return nil
}

// compile reads a schema. The library follows a $ref to a file, and to nothing else.
func compile(text, location string, mayRead func(string) error) (*jsonschema.Schema, error) {
	document, err := decode(text)
	if err != nil || document == nil {
		return nil, cmp.Or(err, errors.New("it is not an object"))
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	compiler.UseLoader(guardedLoader{mayRead: mayRead})
	if err := compiler.AddResource(location, document); err != nil {
		return nil, err
	}
	return compiler.Compile(location)
}

func dig(value any, place []string) any {
	for _, step := range place {
		switch inner := value.(type) {
		case map[string]any:
			value = inner[step]
		case []any:
			index, _ := strconv.Atoi(step) // the validator found it there
			value = inner[index]
		}
	}
	return value
}
