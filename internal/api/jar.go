package api

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

// Jar holds a scenario's cookies. Unlike the standard library's it can list them, so that they can be shared with a
// browser. As in a browser, a Domain with no leading dot is for that host alone. The zero value is empty.
type Jar struct {
	rules *cookiejar.Jar
	all   []http.Cookie
	// changed are those that responses set or removed since Changes was last called.
	changed []http.Cookie
}

// All lists the cookies.
func (j *Jar) All() []http.Cookie { return slices.Clone(j.all) }

// Changes returns what has changed since it was last called. A removed cookie has expired.
func (j *Jar) Changes() []http.Cookie {
	changed := j.changed
	j.changed = nil
	return changed
}

// Load replaces the cookies.
func (j *Jar) Load(cookies []http.Cookie) {
	*j = Jar{}
	for _, cookie := range cookies {
		j.put(cookie)
	}
}

func (j *Jar) clear() {
	gone := j.all
	for i := range gone {
		gone[i].Value, gone[i].Expires = "", time.Unix(1, 0)
	}
	*j = Jar{changed: gone}
}

func (j *Jar) cookies(address *url.URL) []*http.Cookie {
	if j.rules == nil {
		return nil
	}
	return j.rules.Cookies(address)
}

func (j *Jar) receive(from *url.URL, cookies []*http.Cookie) {
	for _, received := range cookies {
		cookie, host := *received, strings.ToLower(from.Hostname())
		switch domain := strings.ToLower(strings.TrimPrefix(cookie.Domain, ".")); {
		case domain == "" || domain == host && (!strings.Contains(host, ".") || strings.Trim(host, "0123456789.") == ""):
			cookie.Domain = host
		case strings.Contains(domain, ".") && strings.HasSuffix("."+host, "."+domain):
			cookie.Domain = "." + domain
		default:
			continue
		}
		if !strings.HasPrefix(cookie.Path, "/") {
			cookie.Path = path.Dir("/" + strings.TrimPrefix(from.Path, "/"))
		}
		if cookie.MaxAge != 0 {
			cookie.Expires, cookie.MaxAge = time.Now().Add(time.Duration(min(cookie.MaxAge, 1<<31))*time.Second), 0
		}
		j.put(cookie)
		j.changed = append(slices.DeleteFunc(j.changed, sameAs(cookie)), cookie)
	}
}

func sameAs(a http.Cookie) func(http.Cookie) bool {
	return func(b http.Cookie) bool { return a.Name == b.Name && a.Domain == b.Domain && a.Path == b.Path }
}

func (j *Jar) put(cookie http.Cookie) {
	if j.rules == nil {
		j.rules, _ = cookiejar.New(nil) // it fails for no options
	}
	if j.all = slices.DeleteFunc(j.all, sameAs(cookie)); cookie.Expires.IsZero() || cookie.Expires.After(time.Now()) {
		j.all = append(j.all, cookie)
	}
	host, shared := strings.CutPrefix(cookie.Domain, ".")
	if !shared {
		cookie.Domain = ""
	}
	if strings.Contains(host, ":") && !strings.HasPrefix(host, "[") {
		host = "[" + host + "]:443"
	}
	j.rules.SetCookies(&url.URL{Scheme: "https", Host: host}, []*http.Cookie{&cookie})
}
