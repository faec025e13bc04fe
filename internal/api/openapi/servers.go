package openapi

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// mount is where an operation is served.
type mount struct {
	// prefix is the path of its server.
	prefix string
	// elsewhere is the host of a service other than the app, if only that has the operation.
	elsewhere string
}

// rooted gives a path one slash in front and none behind, or is empty.
func rooted(path string) string {
	return strings.TrimSuffix("/"+strings.Trim(path, `/.\`), "/")
}

// appPrefix returns the path of the app's URL, as the prefix for a description that gives none. It returns "" if the
// description is served outside that path, or its own paths already start with it.
func (d *Description) appPrefix(app *url.URL) string {
	if app == nil || d.From.Host != "" && !strings.HasPrefix(d.From.Path, app.Path) {
		return ""
	}
	prefix := rooted(app.Path)
	for path := range d.doc.Paths.Map() {
		if strings.HasPrefix(path, prefix+"/") {
			return ""
		}
	}
	return prefix
}

// mountOf works out where an operation is served. Its own servers override those of its path, which override the
// description's.
func (d *Description) mountOf(item *openapi3.PathItem, method string, app *url.URL) mount {
	servers := item.Servers
	if own := item.GetOperation(method).Servers; own != nil && len(*own) > 0 {
		servers = *own
	}
	if len(servers) == 0 {
		return mount{prefix: d.prefix}
	}
	// The app under test stands for the description's main servers, so an operation on one of their hosts is the
	// app's.
	var main []string
	for _, server := range d.doc.Servers {
		if host := hostOf(server); host != "" {
			main = append(main, host)
		}
	}
	at := slices.IndexFunc(servers, func(server *openapi3.Server) bool {
		host := hostOf(server)
		return host == "" || len(main) == 0 || slices.Contains(main, host) || app != nil && strings.EqualFold(host, app.Host)
	})
	server := servers[max(at, 0)]
	path, _ := server.BasePath() // a server that is not a URL has no path
	found := mount{prefix: rooted(path)}
	if mainPath, _ := d.doc.Servers.BasePath(); rooted(mainPath) == "" {
		found.prefix = cmp.Or(found.prefix, d.prefix)
	}
	if at < 0 {
		found.elsewhere = hostOf(server)
	}
	return found
}

func hostOf(server *openapi3.Server) string {
	if server == nil {
		return ""
	}
	address := server.URL
	for name, variable := range server.Variables {
		if variable != nil {
			address = strings.ReplaceAll(address, "{"+name+"}", variable.Default)
		}
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Host)
}

// prefixes lists the paths of the servers, the main one first.
func (d *Description) prefixes() []string {
	all := []string{d.prefix}
	for _, o := range d.Operations {
		if !slices.Contains(all, o.prefix) {
			all = append(all, o.prefix)
		}
	}
	return all
}
