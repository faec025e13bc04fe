package settings

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/darn/darn/internal/secret"
)

var sensitive = regexp.MustCompile(`(?i)pass|pwd|secret|token|key$|auth|cookie|credential`)

// Credentials lists the passwords and tokens written out in the settings.
func (s *Settings) Credentials() []string {
	all := s.secrets()
	add := func(value string) {
		if value != "" && !strings.Contains(value, "${") {
			all = append(all, value)
		}
	}
	_, password, _ := strings.Cut(s.Profile.BasicAuth, ":")
	add(password)
	for _, account := range s.Accounts {
		add(account.Password)
	}
	for _, address := range []string{s.URL, s.MailpitURL, s.Profile.Proxy, "//" + s.Profile.Proxy} {
		if parsed, err := url.Parse(address); err == nil {
			password, _ := parsed.User.Password()
			add(password)
		}
	}
	for name, value := range s.Profile.Headers {
		if words := strings.Fields(value); sensitive.MatchString(name) && len(words) > 0 {
			// The word before a token, such as Bearer, is no secret.
			add(words[len(words)-1])
		}
	}
	return all
}

// Credentials lists the values of variables with names such as API_TOKEN, whether or not a spec uses them. Short
// plain words are left out, since masking those would garble other text.
func (e Env) Credentials() []string {
	var all []string
	for name, value := range e {
		if sensitive.MatchString(name) && secret.Distinctive(value) {
			all = append(all, value)
		}
	}
	return all
}
