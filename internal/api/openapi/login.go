package openapi

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/plan"
)

// NoCredentials tells the user how to let darn call the secured operations.
const NoCredentials = "Set API_TOKEN, API_KEY, or API_USER and API_PASSWORD in the environment or .env, or pass --header or --basic-auth."

var (
	userMember  = regexp.MustCompile(`(?i)^(?:user(?:_?name)?|login|e-?mail|identifier|identity)$`)
	tokenMember = regexp.MustCompile(`(?i)^(?:(?:access|auth|id|session)_?)?(?:token|jwt)$|^access$`)
	loginPath   = regexp.MustCompile(`(?i)(?:log-?in|sign-?in|tokens?|sessions?|auth\w*)/?$`)
	logoutPath  = regexp.MustCompile(`(?i)log-?out|sign-?out|revoke`)
)

// schemes lists the ways to authenticate, those in a header first.
func (d *Description) schemes() []*openapi3.SecurityScheme {
	var all []*openapi3.SecurityScheme
	if d.doc.Components != nil {
		for _, name := range slices.Sorted(maps.Keys(d.doc.Components.SecuritySchemes)) {
			if ref := d.doc.Components.SecuritySchemes[name]; ref != nil && ref.Value != nil {
				all = append(all, ref.Value)
			}
		}
	}
	rank := func(s *openapi3.SecurityScheme) int {
		return slices.Index([]bool{s.Type != "apiKey", s.In == "header" && plan.NamesCredential(s.Name), plan.NamesCredential(s.Name), true}, true)
	}
	slices.SortStableFunc(all, func(a, b *openapi3.SecurityScheme) int { return rank(a) - rank(b) })
	return all
}

// authFor returns the credential that a scheme wants for a secret, or nil if the scheme uses a cookie.
func authFor(s *openapi3.SecurityScheme, user, secret string) *plan.Auth {
	switch {
	case s.Type == "http" && strings.EqualFold(s.Scheme, "basic"):
		return &plan.Auth{Kind: plan.Basic, Name: user, Secret: secret}
	case s.Type != "apiKey":
		return &plan.Auth{Kind: plan.Bearer, Secret: secret}
	case s.In == "header":
		return &plan.Auth{Kind: plan.HeaderKey, Name: plan.Escape(s.Name), Secret: secret}
	case s.In == "query":
		return &plan.Auth{Kind: plan.QueryKey, Name: plan.Escape(s.Name), Secret: secret}
	}
	return nil
}

func (o Options) has(name string) bool {
	value, ok := o.Env(name)
	return ok && value != ""
}

// user returns the value of API_USER. It goes into steps as plain text, since as a secret it would be masked in
// every response that names the user.
func (o Options) user() string {
	name, _ := o.Env("API_USER")
	return plan.Escape(name)
}

// Login returns the steps that authenticate a scenario, and whether darn has the means to.
func (d *Description) Login(options Options) (steps []string, ok bool) {
	b := d.builder(nil, options)
	use := func(auth *plan.Auth) ([]string, bool) {
		if auth != nil {
			b.add(plan.Action{Verb: plan.Authorize, API: &plan.API{Auth: auth}})
		}
		return b.Steps, true
	}
	for _, s := range d.schemes() {
		for _, name := range []string{"API_TOKEN", "API_KEY", "API_PASSWORD"} {
			auth := authFor(s, options.user(), "${"+name+"}")
			if auth != nil && options.has(name) && (auth.Kind == plan.Basic) == (name == "API_PASSWORD") {
				return use(auth)
			}
		}
	}
	for _, o := range d.Operations {
		c := b.loginCall(o)
		if c == nil {
			continue
		}
		b.expect(c, o.success())
		for _, s := range d.schemes() {
			if path := tokenPath("$", flat(o.result()), 0); path != "" && s.In != "cookie" {
				b.remember(path, "token")
				return use(authFor(s, "", "{token}"))
			}
		}
		return b.Steps, true
	}
	if key := b.keyCookie(); key != nil {
		b.add(plan.Action{Verb: plan.SetHeader, Value: cookieText(key), API: &plan.API{Name: "Cookie"}})
		return b.Steps, true
	}
	return nil, options.Authorized
}

// keyCookie is the user's key as a cookie, if the description takes it in no other way and darn cannot log in.
func (b *builder) keyCookie() []plan.Field {
	schemes := b.schemes()
	if len(schemes) == 0 || slices.ContainsFunc(schemes, func(s *openapi3.SecurityScheme) bool { return s.In != "cookie" }) ||
		b.has("API_USER") && b.has("API_PASSWORD") && slices.ContainsFunc(b.Operations, isLogin) {
		return nil
	}
	for _, name := range []string{"API_TOKEN", "API_KEY"} {
		if b.has(name) {
			return []plan.Field{{Name: plan.Escape(schemes[0].Name), Value: "${" + name + "}"}}
		}
	}
	return nil
}

func isLogin(o *Operation) bool {
	return o.Method == http.MethodPost && o.body != nil && o.body.Properties["password"] != nil && loginPath.MatchString(o.Path) && !strings.Contains(o.Path, "{")
}

// loginCall is the request that logs the user in, if the operation is for that.
func (b *builder) loginCall(o *Operation) *call {
	if !isLogin(o) || !b.has("API_USER") || !b.has("API_PASSWORD") {
		return nil
	}
	c, err := b.valid(o, nil)
	if err != nil {
		return nil
	}
	for _, in := range o.inputs() {
		if in.in == inBody && userMember.MatchString(in.name) {
			c.set(in, b.user())
		}
	}
	c.values[inBody]["password"] = "${API_PASSWORD}"
	return c
}

func tokenPath(root string, s *openapi3.Schema, depth int) string {
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if inner := flat(s.Properties[name]); kindOf(inner) == "string" && tokenMember.MatchString(name) {
			return api.Member(root, name)
		} else if depth == 0 {
			if path := tokenPath(api.Member(root, name), inner, 1); path != "" {
				return path
			}
		}
	}
	return ""
}
