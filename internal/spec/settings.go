package spec

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// setting parses one kind of line, such as "Viewport: 1280x720". A value may be secret, so an
// error shows the example and never the value.
type setting struct {
	example string
	apply   func(s *plan.Settings, value string) bool
}

var (
	viewport   = regexp.MustCompile(`^([1-9]\d{1,4})\s*(?:[xX×*,]|by)\s*([1-9]\d{1,4})(?:\s*px)?$`)
	locale     = regexp.MustCompile(`^[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*$`)
	timeZone   = regexp.MustCompile(`^[A-Za-z][\w+-]*(?:/[\w+-]+)*$`)
	headerLine = regexp.MustCompile(`^([\w!#$%&'*+.^|~-]+)\s*[:=]\s*(.*)$`)
	link       = regexp.MustCompile(`^(?:<(\S+)>|\[.*\]\((\S+)\))$`)
)

var settings = map[string]setting{
	"URL": {"http://localhost:8000", func(s *plan.Settings, value string) (ok bool) {
		s.URL, ok = address(value, "http", "https", "file")
		return ok
	}},
	"Proxy": {"http://localhost:3128", func(s *plan.Settings, value string) (ok bool) {
		s.Browser.Proxy, ok = address(value, "http", "https", "socks4", "socks5")
		return ok
	}},
	"Parallel": {"yes", func(s *plan.Settings, value string) (ok bool) {
		s.Parallel, ok = truth(value)
		return ok
	}},
	"Insecure": {"yes", func(s *plan.Settings, value string) (ok bool) {
		s.Browser.Insecure, ok = truth(value)
		return ok
	}},
	"Viewport": {"1280x720", func(s *plan.Settings, value string) bool {
		m := viewport.FindStringSubmatch(tidyName(value))
		if m != nil {
			s.Browser.Width, _ = strconv.Atoi(m[1]) // the pattern admits only digits
			s.Browser.Height, _ = strconv.Atoi(m[2])
		}
		return m != nil
	}},
	// The builder reads the list itself, since it makes a scenario for each entry.
	"Devices": {"iPhone 15, Desktop", func(*plan.Settings, string) bool { return true }},
	"Color scheme": {"dark", func(s *plan.Settings, value string) bool {
		s.Browser.ColorScheme = strings.TrimSuffix(strings.ToLower(value), " mode") + " mode"
		return s.Browser.ColorScheme == plan.Dark || s.Browser.ColorScheme == plan.Light
	}},
	"Locale": {"de-DE", func(s *plan.Settings, value string) bool {
		s.Browser.Locale = strings.ReplaceAll(value, "_", "-")
		return locale.MatchString(value)
	}},
	"Time zone": {"Europe/Berlin", func(s *plan.Settings, value string) bool {
		s.Browser.TimeZone = value
		return timeZone.MatchString(value)
	}},
	"User agent": {"Mozilla/5.0", func(s *plan.Settings, value string) bool {
		s.Browser.UserAgent = value
		return value != ""
	}},
	"Basic auth": {"user:${PASSWORD}", func(s *plan.Settings, value string) bool {
		s.Browser.BasicAuth = value
		return strings.Contains(value, ":") || strings.Contains(value, "${")
	}},
	"Header": {"X-Token: ${TOKEN}", func(s *plan.Settings, value string) bool {
		m := headerLine.FindStringSubmatch(strings.ReplaceAll(value, "\u00a0", " "))
		if m == nil {
			return false
		}
		if s.Browser.Headers == nil {
			s.Browser.Headers = map[string]string{}
		}
		s.Browser.Headers[m[1]] = unwrap(m[2])
		return true
	}},
}

func address(value string, schemes ...string) (string, bool) {
	if m := link.FindStringSubmatch(value); m != nil {
		value = m[1] + m[2]
	}
	if strings.Contains(value, "${") {
		return value, true
	}
	if !strings.Contains(value, "://") {
		value = "http://" + value
	}
	parsed, err := url.Parse(value)
	return value, err == nil && slices.Contains(schemes, parsed.Scheme) && (parsed.Host != "" || parsed.Scheme == "file") && !strings.ContainsFunc(value, isSpace)
}

func truth(value string) (on, ok bool) {
	switch strings.ToLower(strings.TrimSuffix(unwrap(value), ".")) {
	case "yes", "true", "on", "1":
		return true, true
	case "no", "false", "off", "0":
		return false, true
	}
	return false, false
}

// readSettings applies a section's settings, and refuses labels that would have no effect there.
func (b *builder) readSettings(s *section) {
	seen, into := map[string]labelAt{}, &b.spec.Settings
	if s.role != titleRole {
		into = &plan.Settings{}
		b.own[s] = into
	}
	for _, l := range s.labels {
		setting, isSetting := settings[l.name]
		key := l.name
		if m := headerLine.FindStringSubmatch(unwrap(l.value)); l.name == "Header" && m != nil {
			key += " " + http.CanonicalHeaderKey(m[1])
		}
		switch first, again := seen[key]; {
		case l.name == "Parameters":
		case !isSetting && (s.role == setupRole || s.role == cleanupRole || s.role == flowRole):
			b.fault(l.line, fmt.Sprintf("%q has no effect here", l.name+":"), "Move it into a scenario.")
		case l.name == "Start from" && s.role == titleRole:
			b.fault(l.line, `"Start from:" belongs in a scenario that has another above it`, "")
		case !isSetting:
		case s.role != titleRole && (s.role != scenarioRole || slices.Contains(ofWholeSpec, l.name)):
			b.fault(l.line, fmt.Sprintf("%q is a setting of the whole spec", l.name+":"), "Move it under the title, above the first ## heading.")
		case again && first.value != l.value:
			b.fault(l.line, fmt.Sprintf("%s is already set, on line %d", key, first.line), "Keep one of them.")
		case l.name == "Devices":
			b.readScreens(s, l)
		case !setting.apply(into, unwrap(l.value)):
			b.fault(l.line, fmt.Sprintf("the value of %q is not understood", l.name+":"), "Write it like this: "+l.name+": "+setting.example)
		}
		seen[key] = l
	}
}
