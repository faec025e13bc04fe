package app

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/api/openapi"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/settings"
)

// APIRequest says what the API specialist may use and do.
type APIRequest struct {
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

// ForAPI reports whether a part of a requirement is about HTTP requests and needs no page.
func ForAPI(part string) bool {
	// This comes first, since the grammar reads "When price is 0, POST…" as a check on a page and a request.
	if _, ok := readSentences(part); ok {
		return true
	}
	if steps, err := english.Split(part); err == nil {
		var actions []plan.Action
		for _, step := range steps {
			actions = append(actions, actionsOf(step)...)
		}
		if slices.ContainsFunc(actions, func(a plan.Action) bool { return a.Verb == plan.Send }) {
			return !slices.ContainsFunc(actions, plan.Action.NeedsPage)
		}
		return false
	}
	return (openapi.NamesRequest(part) || apiWords.MatchString(part)) && !pageWords.MatchString(part)
}

// shareOut gives the API specialist the sentences of a requirement that are for it, and
// the rest to the UI specialist. It gives nil if none is, or all are steps of one mixed scenario.
func (a *Workspace) shareOut(ctx context.Context, request PlanRequest) (*Result, error) {
	generates := strings.TrimSpace(request.Instruction) == "" && (request.API.OpenAPI != "" || len(request.API.Tags) > 0)
	_, unclear := english.Split(request.Instruction)
	var forAPI, forUI []string
	for _, part := range sentenceEnd.Split(strings.TrimSpace(request.Instruction), -1) {
		if _, read := readSentences(part); read || unclear != nil && ForAPI(part) {
			forAPI = append(forAPI, part)
		} else if part != "" {
			forUI = append(forUI, part)
		}
	}
	loose := unclear != nil && request.API.OpenAPI != "" && len(forAPI) == 0 && !pageWords.MatchString(request.Instruction)
	switch {
	case generates || loose || ForAPI(request.Instruction):
		return a.PlanAPI(ctx, request, request.API)
	case len(forAPI) == 0 || len(forUI) == 0 || unclear == nil:
		return nil, nil //nolint:nilnil // no result means that the requirement is not shared out
	}
	ui, http := request, request
	ui.Instruction, http.Instruction = strings.Join(forUI, ". "), strings.Join(forAPI, ". ")
	result, uiErr := a.Plan(ctx, ui)
	http.URL = cmp.Or(http.URL, result.URL)
	other, err := a.PlanAPI(ctx, http, request.API)
	result.add(other)
	return result, errors.Join(uiErr, err)
}

// apiWork is one task of the API specialist.
type apiWork struct {
	*Workspace
	PlanRequest
	asked APIRequest
	// url is the app's, and specURL what a spec says of it.
	url, specURL string
	// description is nil if the app has none.
	description *openapi.Description
	options     openapi.Options
	// kept holds the credentials that were taken out of the steps.
	kept   *draft
	result *Result
}

// PlanAPI turns an instruction about HTTP requests into specs, and runs them with no
// browser. With no instruction it writes specs for the API's whole description.
func (a *Workspace) PlanAPI(ctx context.Context, request PlanRequest, asked APIRequest) (*Result, error) {
	w := &apiWork{Workspace: a, PlanRequest: request, asked: asked, result: NewResult()}
	w.kept = &draft{secrets: settings.Env{}, known: a.Env, redactor: a.Options.Redactor}
	var err error
	if w.kept.stored, err = settings.ReadEnv(a.Dir); err != nil {
		return w.result, err
	}
	if err := w.locate(); err != nil {
		return w.result, err
	}
	if strings.TrimSpace(request.Instruction) == "" {
		return w.result, w.generateSpecs(ctx)
	}
	// An instruction that cannot be read is quoted in the error, and may be shown to a model.
	for _, value := range plan.JSONCredentials(request.Instruction) {
		if !strings.Contains(value, "{") {
			a.Options.Redactor.Add(value)
		}
	}
	for _, m := range spokenSecret.FindAllStringSubmatch(request.Instruction, -1) {
		if value := strings.TrimRight(m[1], ",;."); secret.Distinctive(value) && strings.ContainsAny(value, "0123456789") && !strings.Contains(value, "{") {
			a.Options.Redactor.Add(value)
		}
	}
	return w.result, w.planInstruction(ctx)
}

var spokenSecret = regexp.MustCompile(`(?i)\b(?:password|token|key|bearer)(?:\s+is)?[\s:=]+["'“]?([^\s"'”]+)`)

var namedOrigin = regexp.MustCompile(`\b[A-Z]{3,7}\s+(https?://[^/\s"]+)`)

// locate decides where the app is. A host that the description names is never taken.
func (w *apiWork) locate() error {
	named := ""
	if m := namedOrigin.FindStringSubmatch(w.Instruction); m != nil && !strings.Contains(m[1], "@") {
		// The origin goes into the spec's URL setting, so that --url can point it elsewhere.
		named, w.Instruction = m[1], strings.ReplaceAll(w.Instruction, m[1]+"/", "/")
	}
	if from, err := url.Parse(w.asked.OpenAPI); named == "" && err == nil && openapi.IsURL(w.asked.OpenAPI) {
		named = from.Scheme + "://" + from.Host
	}
	w.specURL = cmp.Or(w.URL, named)
	w.url = cmp.Or(w.specURL, w.Options.URL)
	address, err := url.Parse(w.url)
	if w.url == "" || err != nil {
		return &plan.InputError{Message: "nothing says where the API is", Hint: "Give --url, or save the address with darn config --base-url."}
	}
	if address.User != nil {
		return &plan.InputError{Message: "the API's address has credentials in it", Hint: openapi.NoCredentials}
	}
	return nil
}

// describe reads the description. It is no error for the app to have none, unless one was named.
func (w *apiWork) describe(ctx context.Context) error {
	lookup := func(part plan.Part) string {
		value, _ := w.Env.Lookup(part.Text)
		w.Options.Redactor.Add(value)
		return cmp.Or(value, w.Options.Vars[part.Text])
	}
	profile := w.Options.Profile
	authorized := profile.BasicAuth != ""
	profile.BasicAuth, profile.Headers = plan.Expand(profile.BasicAuth, lookup), map[string]string{}
	for name, template := range w.Options.Profile.Headers {
		profile.Headers[name], authorized = plan.Expand(template, lookup), authorized || plan.NamesCredential(name)
	}
	transport, err := api.NewTransport(profile.Proxy, profile.Insecure)
	if err != nil {
		return err
	}
	defer transport.CloseIdleConnections()
	base, _ := url.Parse(w.url) // locate has read it
	w.description, err = openapi.Load(ctx, &api.Client{Transport: transport, Base: base, Profile: profile}, w.asked.OpenAPI, w.Dir)
	if errors.Is(err, openapi.ErrNotFound) {
		return nil
	}
	if f, ok := errors.AsType[*plan.Failure](err); ok && f.Cause == plan.CauseInput {
		return &plan.InputError{Message: f.Message, Hint: f.Hint}
	}
	w.options = openapi.Options{AllowWrites: w.asked.AllowWrites, Vars: w.Options.Vars, Env: w.Env.Lookup, Authorized: authorized}
	if err == nil && w.asked.OpenAPI != "" {
		w.options.Location = w.reference(base)
	}
	return err
}

// reference is how a spec names the description: by a path, so that it holds on another copy of the app.
func (w *apiWork) reference(base *url.URL) string {
	from := w.description.From
	switch {
	case from.Host != "" && api.Origin(from) == api.Origin(base):
		return from.RequestURI()
	case from.Host != "":
		return from.String()
	}
	folder, _ := filepath.Abs(w.path(specsDir))
	if relative, err := filepath.Rel(folder, filepath.FromSlash(from.Path)); err == nil {
		return filepath.ToSlash(relative)
	}
	return from.Path
}

func (w *apiWork) runSpecs(ctx context.Context, title string, specs []*plan.Spec) (plan.Report, error) {
	options := w.Options
	options.URL, options.Retries, options.Select, options.Frozen = w.url, 0, nil, false
	options.Env = w.kept.env().Lookup
	return w.pass(ctx, title, specs, options)
}
