package model

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/plan"
)

func (f *featureBuilder) profile() error {
	browser := f.spec.Settings.Browser
	profile := &f.feature.Profile
	*profile = Profile{
		URL: cmp.Or(f.BaseURL, f.spec.Settings.URL, firstOrigin(f.spec)), Width: browser.Width, Height: browser.Height,
		Locale: browser.Locale, TimeZone: browser.TimeZone, UserAgent: browser.UserAgent, Proxy: browser.Proxy, Insecure: browser.Insecure,
	}
	if proxy, err := url.Parse(browser.Proxy); err == nil && proxy.User != nil {
		return errors.New("a proxy with a password cannot be exported")
	}
	credentials := browser.BasicAuth
	if address, err := url.Parse(profile.URL); err == nil && address.User != nil {
		password, _ := address.User.Password()
		credentials = cmp.Or(credentials, plan.Escape(address.User.Username()+":"+password))
		address.User = nil
		profile.URL = address.String()
	}
	if credentials != "" {
		user, password, _ := strings.Cut(credentials, ":")
		name, errName := f.setting(user+":", "")
		hidden, err := f.setting(password, "basic_auth_password")
		if err = errors.Join(errName, err); err != nil {
			return err
		}
		profile.BasicAuth = append(name, hidden...)
	}
	for _, name := range sortedKeys(browser.Headers) {
		hint := ""
		if credentialHeader.MatchString(name) && !strings.Contains(browser.Headers[name], "${") {
			hint = name + "_header"
		}
		value, err := f.setting(browser.Headers[name], hint)
		if err != nil {
			return err
		}
		if profile.Headers == nil {
			profile.Headers = map[string]Text{}
		}
		profile.Headers[name] = value
	}
	return nil
}

// setting reads a template that is needed before any test runs. With a hint, its
// literal text moves to an environment variable of that name.
func (f *featureBuilder) setting(template, hint string) (Text, error) {
	var text Text
	for _, part := range plan.Parts(template) {
		if part.Kind == plan.Variable {
			value, ok := f.Vars[part.Text]
			if !ok {
				return nil, fmt.Errorf("{%s} in the browser settings has no value", part.Text)
			}
			part = plan.Part{Kind: plan.Literal, Text: value}
		}
		switch {
		case part.Kind == plan.Secret:
			text = append(text, f.secret(part.Text))
		case hint != "" && part.Text != "":
			text = append(text, f.store(part.Text, hint))
		default:
			text = append(text, Literal(part.Text)...)
		}
	}
	return text, nil
}

func firstOrigin(spec *plan.Spec) string {
	for action := range eachAction(spec) {
		target := ""
		switch action.Verb {
		case plan.Open:
			target = withScheme(action.Value)
		case plan.Send:
			target = action.API.Request.URL
		}
		if address, err := url.Parse(target); err == nil && address.Host != "" {
			return (&url.URL{Scheme: address.Scheme, User: address.User, Host: address.Host}).String()
		}
	}
	return ""
}

var bareHost = regexp.MustCompile(`^(localhost|\d+(\.\d+){3}|[\w.-]+:\d+)(/|$)`)

// withScheme completes an address that starts with a host, as a browser's address bar does.
func withScheme(address string) string {
	switch {
	case strings.HasPrefix(address, "www."):
		return "https://" + address
	case bareHost.MatchString(address):
		return "http://" + address
	}
	return address
}

// local turns an address on the recorded origin into a path, so that BASE_URL moves it.
func (f *featureBuilder) local(template string) string {
	base, err := url.Parse(f.feature.Profile.URL)
	if err != nil || base.Host == "" {
		return template
	}
	if address, err := url.Parse(template); err == nil && address.User != nil && address.Host == base.Host && f.feature.Profile.BasicAuth != nil {
		_, rest, _ := strings.Cut(template, "@"+base.Host)
		template = base.Scheme + "://" + base.Host + rest
	}
	rest, ok := strings.CutPrefix(template, base.Scheme+"://"+base.Host)
	switch {
	case !ok || strings.HasPrefix(rest, "//"):
		return template
	case rest == "" || rest[0] == '?' || rest[0] == '#':
		return "/" + rest
	case rest[0] == '/':
		return rest
	}
	return template
}
