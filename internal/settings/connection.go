package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/secret"
)

// Connection says how to reach a browser other than a fresh local one.
type Connection struct {
	CDPURL      string
	UserDataDir string
	OwnProfile  bool
	Grid        string
	// Capabilities are added to those of each WebDriver session.
	Capabilities map[string]any
}

// backendAlias is the variable in which aitester-bdd users name a back end.
const backendAlias = "AITESTER_BROWSER"

func backend(s *Settings, value string) error {
	if strings.EqualFold(value, "nodriver") {
		value = "cdp"
	}
	return oneOf(&s.Backend, value, "cdp", "webdriver", "playwright", "agent-browser")
}

func browserName(s *Settings, value string) error {
	return oneOf(&s.Browser, value, "chromium", "chrome", "edge", "firefox", "safari", "webkit")
}

func cdpURL(s *Settings, value string) error {
	if _, err := strconv.ParseUint(value, 10, 16); err == nil {
		value = "127.0.0.1:" + value
	}
	return endpoint(&s.CDPURL, value, "a port, or an address such as http://localhost:9222", "http", "https", "ws", "wss")
}

func grid(s *Settings, value string) error {
	return endpoint(&s.Grid, value, "an address such as http://localhost:4444", "http", "https")
}

// endpoint parses the address of a browser or Grid. Its error does not quote the value, which may hold a password.
func endpoint(into *string, value, form string, schemes ...string) error {
	if value != "" && !strings.Contains(value, "://") {
		value = "http://" + value
	}
	if parsed, err := url.Parse(value); value != "" && (err != nil || parsed.Hostname() == "" || !slices.Contains(schemes, parsed.Scheme)) {
		return errors.New("must be " + form)
	}
	*into = value
	return nil
}

func capabilities(s *Settings, value string) error {
	s.Capabilities = nil
	if value != "" && json.Unmarshal([]byte(value), &s.Capabilities) != nil {
		return errors.New(`must be a JSON object, such as {"platformName": "linux"}`)
	}
	return nil
}

var shardForm = regexp.MustCompile(`^(\d{1,4})/(\d{1,4})$`)

func shard(s *Settings, value string) error {
	if m := shardForm.FindStringSubmatch(value); m != nil {
		s.Shard, _ = strconv.Atoi(m[1])
		s.Shards, _ = strconv.Atoi(m[2])
		if s.Shard >= 1 && s.Shard <= s.Shards {
			return nil
		}
	}
	return fmt.Errorf("must be a part and the number of parts, from 1/3 to 3/3 for example, not %q", value)
}

// secrets lists the passwords and access keys in the addresses and capabilities of a hosted browser.
func (c Connection) secrets() []string {
	var all []string
	for _, address := range []string{c.CDPURL, c.Grid} {
		parsed, err := url.Parse(address)
		if err != nil {
			continue
		}
		if password, _ := parsed.User.Password(); password != "" {
			all = append(all, password)
		}
		for name, values := range parsed.Query() {
			all = append(all, secretsIn(name, values[0])...)
		}
	}
	return append(all, secretsIn("", c.Capabilities)...)
}

func secretsIn(name string, value any) (all []string) {
	switch value := value.(type) {
	case string:
		if sensitive.MatchString(name) && secret.Distinctive(value) {
			return []string{value}
		}
	case map[string]any:
		for name, inner := range value {
			all = append(all, secretsIn(name, inner)...)
		}
	}
	return all
}
