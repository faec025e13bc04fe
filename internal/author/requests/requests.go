// Package requests writes specs for an HTTP API: from an instruction, from the API's OpenAPI description, or with a
// model, whose answers are checked against both.
package requests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/api/openapi"
	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/llm"
	"github.com/darn/darn/internal/plan"
)

// Limits say what a writer may use and do.
type Limits struct {
	// OpenAPI is the description's file or URL. If it is empty, the usual paths are tried.
	OpenAPI string
	// AllowWrites lets darn choose calls that change data.
	AllowWrites bool
	// Tags limit generated specs to the operations that have one of them.
	Tags []string
}

var (
	apiWords  = regexp.MustCompile(`\b(?:APIs?|REST|[Ee]ndpoints?)\b`)
	pageWords = regexp.MustCompile(`(?i)\b(?:click\w*|buttons?|pages?|screens?|browser|links?|menus?|tabs?|UI|go to|open (?:/|http)|navigate|type|shown|visible)\b`)
)

// isAboutAPI reports whether a part of a requirement is about HTTP requests and needs no page.
func isAboutAPI(part string) bool {
	// Try this first, since the grammar would read "When price is 0, POST…" as a check of a page followed by a request.
	if _, ok := readSentences(part); ok {
		return true
	}
	if steps, err := english.Split(part); err == nil {
		var actions []plan.Action
		for _, step := range steps {
			actions = append(actions, draft.ActionsOf(step)...)
		}
		if slices.ContainsFunc(actions, func(a plan.Action) bool { return a.Verb == plan.Send }) {
			return !slices.ContainsFunc(actions, plan.Action.NeedsPage)
		}
		return false
	}
	return (openapi.NamesRequest(part) || apiWords.MatchString(part)) && !pageWords.MatchString(part)
}

// Share splits an instruction into the sentences about HTTP requests and those about pages. http is "" if there are
// none about requests, or if the grammar reads it all as one scenario with both kinds of step. whole is true if it is
// only about requests, which includes an empty instruction with --openapi.
func Share(instruction string, limits Limits) (http, pages string, whole bool) {
	generates := strings.TrimSpace(instruction) == "" && (limits.OpenAPI != "" || len(limits.Tags) > 0)
	_, unclear := english.Split(instruction)
	var ours, others []string
	for _, part := range sentenceEnd.Split(strings.TrimSpace(instruction), -1) {
		if _, read := readSentences(part); read || unclear != nil && isAboutAPI(part) {
			ours = append(ours, part)
		} else if part != "" {
			others = append(others, part)
		}
	}
	loose := unclear != nil && limits.OpenAPI != "" && len(ours) == 0 && !pageWords.MatchString(instruction)
	switch {
	case generates || loose || isAboutAPI(instruction):
		return instruction, "", true
	case len(ours) == 0 || len(others) == 0 || unclear == nil:
		return "", instruction, false
	}
	return strings.Join(ours, ". "), strings.Join(others, ". "), false
}

// Task is an instruction about HTTP requests, with what may be used to write its specs.
type Task struct {
	draft.Request
	Limits Limits
	// Model is nil if there is none.
	Model llm.Model
	// Profile and Vars are the project's, for fetching the description and filling in values.
	Profile  plan.Profile
	Vars     map[string]string
	Announce func(title string, urls ...string)
}

// Writer writes the specs for one task.
type Writer struct {
	Task
	// Draft holds the app's URL, and the credentials that were taken out of the steps.
	Draft *draft.Draft
	// Notes tell the user what could not be written.
	Notes []string
	// description is nil if the app has none.
	description *openapi.Description
	options     openapi.Options
}

// Written is a spec that is not yet saved.
type Written struct {
	Spec *plan.Spec
	Text string
}

// Specs returns the parsed spec of each.
func Specs(written []Written) (specs []*plan.Spec) {
	for _, one := range written {
		specs = append(specs, one.Spec)
	}
	return specs
}

// NewWriter returns a writer for a task. It fails if nothing says where the API is.
func NewWriter(project draft.Project, task Task) (*Writer, error) {
	d, err := draft.New(project)
	if err != nil {
		return nil, err
	}
	w := &Writer{Task: task, Draft: d}
	return w, w.locate()
}

func (w *Writer) note(format string, args ...any) {
	w.Notes = append(w.Notes, fmt.Sprintf(format, args...))
}

var spokenSecret = regexp.MustCompile(`(?i)\b(?:password|token|key|bearer)(?:\s+is)?[\s:=]+["'“]?([^\s"'”]+)`)

var namedOrigin = regexp.MustCompile(`\b[A-Z]{3,7}\s+(https?://[^/\s"]+)`)

// locate decides where the app is. A host that the description names is never taken.
func (w *Writer) locate() error {
	named := ""
	if m := namedOrigin.FindStringSubmatch(w.Instruction); m != nil && !strings.Contains(m[1], "@") {
		// The origin goes into the spec's URL setting, so that --url can point it elsewhere.
		named, w.Instruction = m[1], strings.ReplaceAll(w.Instruction, m[1]+"/", "/")
	}
	if from, err := url.Parse(w.Limits.OpenAPI); named == "" && err == nil && openapi.IsURL(w.Limits.OpenAPI) {
		named = from.Scheme + "://" + from.Host
	}
	w.Draft.Settings.URL = cmp.Or(w.URL, named)
	w.Draft.URL = cmp.Or(w.Draft.Settings.URL, w.Draft.Project.URL)
	address, err := url.Parse(w.Draft.URL)
	if w.Draft.URL == "" || err != nil {
		return &plan.InputError{Message: "nothing says where the API is", Hint: "Give --url, or save the address with darn config --base-url."}
	}
	if address.User != nil {
		return &plan.InputError{Message: "the API's address has credentials in it", Hint: openapi.NoCredentials}
	}
	return nil
}

// describe reads the description. It is no error for the app to have none, unless one was named.
func (w *Writer) describe(ctx context.Context) error {
	lookup := func(part plan.Part) string {
		value, _ := w.Draft.Project.Env.Lookup(part.Text)
		w.Draft.Project.Redactor.Add(value)
		return cmp.Or(value, w.Vars[part.Text])
	}
	profile := w.Profile
	authorized := profile.BasicAuth != ""
	profile.BasicAuth, profile.Headers = plan.Expand(profile.BasicAuth, lookup), map[string]string{}
	for name, template := range w.Profile.Headers {
		profile.Headers[name], authorized = plan.Expand(template, lookup), authorized || plan.NamesCredential(name)
	}
	transport, err := api.NewTransport(profile.Proxy, profile.Insecure)
	if err != nil {
		return err
	}
	defer transport.CloseIdleConnections()
	base, _ := url.Parse(w.Draft.URL) // locate has read it
	w.description, err = openapi.Load(ctx, &api.Client{Transport: transport, Base: base, Profile: profile}, w.Limits.OpenAPI, w.Draft.Project.Dir)
	if errors.Is(err, openapi.ErrNotFound) {
		return nil
	}
	if f, ok := errors.AsType[*plan.Failure](err); ok && f.Cause == plan.CauseInput {
		return &plan.InputError{Message: f.Message, Hint: f.Hint}
	}
	w.options = openapi.Options{AllowWrites: w.Limits.AllowWrites, Vars: w.Vars, Env: w.Draft.Project.Env.Lookup, Authorized: authorized}
	if err == nil && w.Limits.OpenAPI != "" {
		w.options.Location = w.reference(base)
	}
	return err
}

// reference is how a spec names the description: by a path, so that it holds on another copy of the app.
func (w *Writer) reference(base *url.URL) string {
	from := w.description.From
	switch {
	case from.Host != "" && api.Origin(from) == api.Origin(base):
		return from.RequestURI()
	case from.Host != "":
		return from.String()
	}
	folder, _ := filepath.Abs(w.Draft.Project.SpecsDir)
	if relative, err := filepath.Rel(folder, filepath.FromSlash(from.Path)); err == nil {
		return filepath.ToSlash(relative)
	}
	return from.Path
}
