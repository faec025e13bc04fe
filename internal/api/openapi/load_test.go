package openapi_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/api/openapi"
)

func load(t *testing.T, text string) (*openapi.Description, error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]string{"api.yaml": text, "pet.yaml": "{type: object, required: [age], properties: {age: {type: integer, minimum: 1}}}"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return openapi.Load(t.Context(), &api.Client{Transport: http.DefaultTransport}, "api.yaml", dir)
}

func modern(version, schema string) string {
	content := "{application/json: {schema: " + schema + "}}"
	return "openapi: " + version + "\nservers: [{url: 'https://elsewhere.invalid/v1'}]\npaths:\n  /pets:\n    post:\n" +
		"      requestBody: {content: " + content + "}\n      responses: {201: {description: '', content: " + content + "}}\n"
}

func TestVersions(t *testing.T) {
	const pet = "{type: object, required: [age], properties: {age: {type: integer, minimum: 1}}}"
	for _, text := range []string{
		"swagger: 2.0\ninfo: {version: 1.0}\nbasePath: /v1\npaths:\n  /pets:\n    post:\n      parameters: [{in: body, name: b, schema: " + pet + "}]\n" +
			"      responses: {201: {description: '', schema: " + pet + "}}\n",
		"swagger: '2.0'\nbasePath: /v1\ndefinitions: {Pet: " + pet + "}\npaths:\n  /pets:\n    post:\n      parameters: [{in: body, name: b, schema: " + pet + "}]\n" +
			"      responses: {201: {$ref: '#/definitions/Pet'}}\n",
		modern("3.0.3", "{$ref: pet.yaml}"),
		modern("3.0.3", "{allOf: [{type: object}, "+pet+"]}"),
		modern("3.1.0", "{type: object, required: [age], properties: {age: {type: [integer, 'null'], exclusiveMinimum: 0}}}"),
	} {
		d, err := load(t, text)
		if err != nil {
			t.Fatal(text, err)
		}
		scenarios, err := d.Generate(d.Operations[0], openapi.Options{AllowWrites: true, Env: func(string) (string, bool) { return "", false }})
		for _, want := range []string{`POST /v1/pets with {\"age\": 1} returns 201`, `{\"age\": 0} returns 400 or 422`, `{} returns 400 or 422`} {
			if got := api.Encode(scenarios); err != nil || !strings.Contains(got, want) {
				t.Errorf("%s\nlacks %s: %s, %v", text, want, got, err)
			}
		}
		for body, allowed := range map[string]bool{`{"age": 9007199254740993}`: true, `{"age": "1"}`: false, `{"age": 0}`: false, `{}`: false, ``: false} {
			err := d.Check(&api.Response{
				Call: &api.Call{Method: "POST", URL: &url.URL{Path: "/v1/pets"}}, Status: 201, Body: []byte(body), Header: http.Header{"Content-Type": {"application/json"}},
			})
			if (err == nil) != allowed {
				t.Errorf("%s\n%s: %s", text, body, api.Encode(err))
			}
		}
	}
}

func TestFaultyDescriptions(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a remote $ref was followed") }))
	defer other.Close()
	for text, want := range map[string]string{
		modern("3.0.3", "{$ref: '"+other.URL+"/pet.yaml'}"):    "does not follow",
		modern("3.0.3", "{$ref: ../pet.yaml}"):                 "does not follow",
		modern("3.0.3", "{$ref: '#/components/schemas/Gone'}"): "Gone",
		"{\n\"openapi\": \"3.0.0\" \"paths\": {}}":             "line 2",
		"<html>":         "at its top",
		"openapi: 3.0.0": "no operations",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestARequiredParameterInNoKnownPlaceIsNotDropped(t *testing.T) {
	d, err := load(t, "openapi: 3.0.3\npaths:\n  /pets:\n    get:\n      parameters: [{in: QUERY, name: city, required: true}]\n      responses: {200: {description: ''}}\n")
	if err != nil {
		t.Fatal(err)
	}
	if scenarios, err := d.Generate(d.Operations[0], openapi.Options{}); len(scenarios) > 0 || err == nil || !strings.Contains(err.Error(), `"city" in "QUERY"`) {
		t.Errorf("got %v, %v", scenarios, err)
	}
}
