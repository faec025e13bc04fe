package wire

import (
	"net/url"
	"strings"
)

// sockets lists the addresses to try for a session's BiDi socket, the likeliest first. A Grid reports its own idea of
// its address, which cannot be reached if it is in a container or behind a proxy. So the address at which darn reached
// the session is tried first.
func sockets(session, named string) []string {
	if named == "" {
		return nil
	}
	reached, err := url.Parse(session)
	if err != nil || !strings.HasSuffix(named, gridSocket) {
		return []string{named}
	}
	reached.Scheme = strings.Replace(reached.Scheme, "http", "ws", 1)
	// The Grid takes commands under /wd/hub too, but not sockets.
	return []string{strings.Replace(reached.String(), "/wd/hub/session/", "/session/", 1) + gridSocket, named}
}

const gridSocket = "/se/bidi"
