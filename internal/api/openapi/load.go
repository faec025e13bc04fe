// Package openapi reads an API's description (Swagger 2.0, OpenAPI 3.0 or 3.1),
// checks responses against it, and writes scenarios from it.
package openapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"go.yaml.in/yaml/v4"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

const fetchLimit = 30 * time.Second

// usualPaths are where frameworks serve a description.
var usualPaths = strings.Fields(`openapi.json openapi.yaml swagger.json swagger.yaml swagger.v1.json v3/api-docs v2/api-docs api-docs
	swagger/v1/swagger.json openapi/v1.json api/openapi.json api/openapi.yaml api/swagger.json api/v1/openapi.json api/schema/ api-json
	q/openapi docs/openapi.json swagger/doc.json .well-known/openapi.json`)

// ErrNotFound means that none of the usual paths has a description.
var ErrNotFound error = &plan.Failure{
	Cause: plan.CauseInput, Message: "the app has no OpenAPI description at the usual paths",
	Hint: `Name it with --openapi, or in the step: …matches its description in "openapi.yaml"`,
}

func inputError(format string, args ...any) *plan.Failure {
	return &plan.Failure{Cause: plan.CauseInput, Message: fmt.Sprintf(format, args...)}
}

// IsURL tells a description's address from a file's name.
func IsURL(location string) bool {
	return strings.HasPrefix(location, "http://") || strings.HasPrefix(location, "https://")
}

// Load reads the description in a file, whose path is taken from dir, or at a URL
// or path of the client's app. With no location it looks at the usual paths.
func Load(ctx context.Context, client *api.Client, location, dir string) (*Description, error) {
	if location == "" {
		return discover(ctx, client)
	}
	if !IsURL(location) {
		path, err := filepath.Abs(api.Resolve(dir, location))
		if err != nil {
			return nil, err
		}
		text, err := disk.ReadText(path, api.MaxBody)
		if err == nil {
			return read(ctx, client, text.String(), &url.URL{Path: filepath.ToSlash(path)})
		}
		if _, unreadable := errors.AsType[*disk.TextError](err); unreadable || !strings.HasPrefix(location, "/") || client.Base == nil {
			return nil, inputError("cannot read the description: %v", err)
		}
	}
	text, from, err := fetch(ctx, client, location)
	if err != nil {
		return nil, err
	}
	return read(ctx, client, text, from)
}

func discover(ctx context.Context, client *api.Client) (*Description, error) {
	prefixes := []string{"/"}
	if own := strings.TrimSuffix(client.Base.Path, "/"); own != "" {
		prefixes = []string{own + "/", "/"}
	}
	for _, prefix := range prefixes {
		for _, path := range usualPaths {
			text, from, err := fetch(ctx, client, prefix+path)
			if f, ok := errors.AsType[*plan.Failure](err); err != nil && (!ok || f.Cause == plan.CauseEnvironment) {
				return nil, err
			}
			// Many apps answer every path with their front page.
			if document, _ := decode(text); document["openapi"] != nil || document["swagger"] != nil {
				return read(ctx, client, text, from)
			}
		}
	}
	return nil, ErrNotFound
}

func fetch(ctx context.Context, client *api.Client, location string) (string, *url.URL, error) {
	// The scenario's credentials are for its app, and its cookies must not change.
	own := *client
	own.Jar = api.Jar{}
	if address, err := url.Parse(location); err == nil && address.Host != "" && (own.Base == nil || api.Origin(address) != api.Origin(own.Base)) {
		own.Headers, own.Auth = nil, nil
	}
	call, err := own.Prepare(&plan.Request{Method: http.MethodGet, URL: plan.Escape(location)}, "")
	if err != nil {
		return "", nil, err
	}
	response, err := own.Do(ctx, call, fetchLimit)
	if err != nil {
		return "", nil, err
	}
	if response.Status != http.StatusOK {
		return "", nil, inputError("cannot read the description: %s answered with status %d", call.URL, response.Status)
	}
	text, err := disk.Decode(location, response.Body)
	if err != nil {
		return "", nil, inputError("cannot read the description: %v", err)
	}
	return text.String(), call.URL, nil
}

// decode reads JSON or YAML into what JSON would give.
func decode(text string) (map[string]any, error) {
	value, err := api.Decode([]byte(text))
	if err != nil {
		if yamlErr := yaml.Unmarshal([]byte(text), &value); yamlErr != nil {
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && strings.HasPrefix(strings.TrimSpace(text), "{") {
				return nil, fmt.Errorf("line %d: %w", strings.Count(text[:min(int(syntax.Offset), len(text))], "\n")+1, err)
			}
			return nil, yamlErr
		}
	}
	document, _ := asJSON(value).(map[string]any)
	return document, nil
}

func asJSON(value any) any {
	switch value := value.(type) {
	case map[any]any:
		object := map[string]any{}
		for name, item := range value {
			object[fmt.Sprint(name)] = item
		}
		return asJSON(object)
	case map[string]any:
		for name, item := range value {
			value[name] = asJSON(item)
		}
	case []any:
		for i, item := range value {
			value[i] = asJSON(item)
		}
	case time.Time:
		return strings.TrimSuffix(value.Format(time.RFC3339), "T00:00:00Z")
	}
	return value
}

func read(ctx context.Context, client *api.Client, text string, from *url.URL) (*Description, error) {
	d, err := parse(text, from, func(_ *openapi3.Loader, ref *url.URL) ([]byte, error) { return readRef(ctx, client, from, ref) })
	if err != nil {
		return nil, inputError("cannot read the description %s: %v", strings.TrimPrefix(from.Redacted(), "file://"), err)
	}
	d.index(client.Base)
	if len(d.Operations) == 0 {
		return nil, inputError("the description %s has no operations", from.Redacted())
	}
	return d, nil
}

// readRef follows a $ref only to the description's own origin, or within its own folder.
func readRef(ctx context.Context, client *api.Client, from, ref *url.URL) ([]byte, error) {
	if from.Host != "" && api.Origin(ref) == api.Origin(from) {
		text, _, err := fetch(ctx, client, ref.String())
		return []byte(text), err
	}
	inside, err := filepath.Rel(filepath.Dir(from.Path), ref.Path)
	if from.Host != "" || ref.Host != "" || err != nil || !filepath.IsLocal(inside) {
		return nil, fmt.Errorf("darn does not follow the $ref to %s; copy what it names into the description, or beside it", ref.Redacted())
	}
	text, err := disk.ReadText(filepath.FromSlash(ref.Path), api.MaxBody)
	return []byte(text.String()), err
}

func parse(text string, from *url.URL, readRef openapi3.ReadFromURIFunc) (d *Description, err error) {
	// The library trusts a description to have the shape that the standard gives it.
	defer func() {
		if recover() != nil {
			d, err = nil, errors.New("it does not have the structure of an OpenAPI description")
		}
	}()
	document, err := decode(text)
	if err != nil {
		return nil, err
	}
	loader := openapi3.NewLoader()
	loader.IsExternalRefsAllowed, loader.ReadFromURIFunc = true, readRef
	info, _ := document["info"].(map[string]any)
	d = &Description{From: from, legacy: document["swagger"] != nil}
	d.Title, _ = info["title"].(string)
	// YAML reads a version such as 2.0 as a number.
	switch version := fmt.Sprint(document["openapi"]); {
	case d.legacy:
		document["swagger"], document["info"] = "2.0", map[string]any{}
		mendResponses(document)
		keepFormats(document)
		var old openapi2.T
		if err := json.Unmarshal([]byte(api.Encode(document)), &old); err != nil {
			return nil, err
		}
		d.prefix = old.BasePath
		d.doc, err = openapi2conv.ToV3WithLoader(&old, loader, from)
	case strings.HasPrefix(version, "3"):
		if version == "3" {
			version = "3.0.0"
		}
		document["openapi"], document["info"] = version, map[string]any{}
		if d.doc, err = loader.LoadFromDataWithPath([]byte(api.Encode(document)), from); err == nil {
			d.prefix, _ = d.doc.Servers.BasePath() // a server that is not a URL has no path
		}
	default:
		return nil, errors.New(`it has no "openapi: 3.x" or "swagger: 2.0" at its top`)
	}
	return d, err
}

// mendResponses corrects a mistake that some Swagger generators make: a response whose $ref points to a schema is
// read as a response with that schema.
func mendResponses(document map[string]any) {
	for _, item := range members(document["paths"]) {
		for _, operation := range members(item) {
			responses := members(members(operation)["responses"])
			for status, response := range responses {
				if ref, _ := members(response)["$ref"].(string); strings.HasPrefix(ref, "#/definitions/") {
					responses[status] = map[string]any{"description": "", "schema": response}
				}
			}
		}
	}
}

// members returns a decoded value as an object, or nil if it is not one.
func members(value any) map[string]any {
	object, _ := value.(map[string]any)
	return object
}
