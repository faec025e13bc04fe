package browser

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Access is what a session needs to reach its app: a proxy, credentials and headers.
type Access struct {
	// Origin alone receives Headers and Login.
	Origin  string
	Headers map[string]string
	Login   *url.Userinfo
	// Proxy is a scheme, host and port.
	Proxy      string
	ProxyLogin *url.Userinfo
}

var headerName = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")

// Access checks the options. It quotes no value in its errors, since any may be a secret.
func (o Options) Access() (Access, error) {
	a := Access{Origin: OriginOf(o.Origin), Headers: map[string]string{}}
	for name, value := range o.Headers {
		if !headerName.MatchString(name) || strings.ContainsAny(value, "\r\n\x00") {
			return a, fmt.Errorf("the header %q has a character that HTTP does not allow", name)
		}
		a.Headers[http.CanonicalHeaderKey(name)] = value
	}
	if o.BasicAuth != "" {
		user, password, ok := strings.Cut(o.BasicAuth, ":")
		if !ok {
			return a, errors.New("basic auth must have the form user:password")
		}
		a.Login = url.UserPassword(user, password)
	}
	if a.Origin == "" && (a.Login != nil || len(a.Headers) > 0) {
		return a, errors.New("basic auth and extra headers go to the app's origin only, so they need its URL")
	}
	if address := o.Proxy; address != "" {
		if !strings.Contains(address, "://") {
			address = "http://" + address
		}
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"http", "https", "socks4", "socks5"}, u.Scheme) {
			return a, errors.New("the proxy must be a URL such as http://host:3128")
		}
		a.Proxy, a.ProxyLogin = u.Scheme+"://"+u.Host, u.User
	}
	return a, nil
}

// OriginOf spells an origin as the browser does, or returns "" if address has none.
func OriginOf(address string) string {
	// Browsers allow characters in a path that url.Parse does not.
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	u, err := url.Parse(scheme + "://" + rest)
	if err != nil || u.Host == "" {
		return ""
	}
	host := strings.ToLower(u.Host)
	switch u.Scheme {
	case "http":
		return "http://" + strings.TrimSuffix(host, ":80")
	case "https":
		return "https://" + strings.TrimSuffix(host, ":443")
	}
	return ""
}
