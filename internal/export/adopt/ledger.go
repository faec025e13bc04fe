package adopt

import (
	"bytes"
	"encoding/json"
	"path"
	"reflect"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/project/syntax"
)

// ledger is the content of fingerprints.json. The tests read the fingerprints, and the next export reads what this one
// wrote.
type ledger struct {
	Version int `json:"version"`
	// Pages has the class that took each of the suite's pages.
	Pages map[string]string `json:"pages,omitempty"`
	// Written has the locators that darn declared, by their class and the suite's name for the element.
	Written map[string]declaration `json:"written,omitempty"`
	// Elements are the fingerprints. The key is "Class selector" for one of Selenium's locators, and otherwise
	// "Class.member".
	Elements map[string]fingerprint `json:"elements"`
}

type fingerprint struct {
	// Locator is as darn wrote it for Selenium, and Calls, Text and Words as it did for Playwright.
	Locator string          `json:"locator,omitempty"`
	Calls   json.RawMessage `json:"calls,omitempty"`
	Text    json.RawMessage `json:"text,omitempty"`
	Words   json.RawMessage `json:"words,omitempty"`
	*model.Identity
}

// resources is the folder of the engine and the ledger.
func (a *adoption) resources() string {
	if root, _, isMaven := strings.Cut(a.Support, "/java/"); isMaven && a.project.Language == syntax.Java {
		return path.Join(root, "resources", path.Base(a.Support))
	}
	return a.Support
}

func (a *adoption) ledgerPath() string { return path.Join(a.resources(), "fingerprints.json") }

func (a *adoption) readLedger() {
	a.ledger = &ledger{Version: model.FingerprintsVersion, Pages: map[string]string{}, Written: map[string]declaration{}, Elements: map[string]fingerprint{}}
	if !a.project.Has(a.ledgerPath()) {
		return
	}
	stored := *a.ledger
	switch err := json.Unmarshal([]byte(a.project.Text(a.ledgerPath()).String()), &stored); {
	case err != nil || stored.Pages == nil || stored.Written == nil || stored.Elements == nil:
		a.fail("%s is damaged: restore it from version control", a.ledgerPath())
	case stored.Version > model.FingerprintsVersion:
		a.fail("%s was written by a newer darn", a.ledgerPath())
	}
}

// admits reports whether an element's fingerprint can go under a key: the key is unused, or holds the same element.
func (l *ledger) admits(key string, element *model.Element) bool {
	other, taken := l.Elements[key]
	if !taken || element.Identity == nil || other.Identity == nil {
		return !taken
	}
	a, b := other.Is, element.Identity.Is
	return a.Tag == b.Tag && a.Name == b.Name && a.Row == b.Row && a.Dialog == b.Dialog && a.Reads == b.Reads &&
		(a.Row == "" || reflect.DeepEqual(other.Target, element.Identity.Target))
}

// isRich reports whether an expression in a class refers to a rich locator. See spot.
func (l *ledger) isRich(pc *pageClass, code string) bool {
	for entry, made := range l.Written {
		if made.Rich && made.Use == code && strings.HasPrefix(entry, pc.class.Name+" ") {
			return true
		}
	}
	return false
}

// note keeps the fingerprint of an element that darn has declared.
func (l *ledger) note(made declaration, element *model.Element) {
	entry := fingerprint{Locator: element.Value, Identity: element.Identity}
	if made.entry != nil {
		entry = fingerprint{}
		_ = json.Unmarshal(made.entry, &entry) // It has just been encoded.
	}
	if entry.Identity != nil || entry.Calls != nil {
		l.Elements[made.Key] = entry
	}
}

// share stores an element's fingerprint for one of the project's own locators, unless that has one already.
func (l *ledger) share(key string, element *model.Element) {
	if _, taken := l.Elements[key]; !taken && element.Identity != nil {
		l.Elements[key] = fingerprint{Identity: element.Identity}
	}
}

// bytes writes one entry a line.
func (l *ledger) bytes() []byte {
	var lines bytes.Buffer
	depth, inString, escaped := 0, false, false
	for _, c := range model.CompactJSON(l) {
		lines.WriteByte(c)
		switch {
		case inString:
			inString, escaped = escaped || c != '"', !escaped && c == '\\'
			continue
		case c == '"':
			inString = true
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
		if (c == '{' || c == ',') && depth <= 2 {
			lines.WriteString("\n" + strings.Repeat(" ", depth))
		}
	}
	return append(lines.Bytes(), '\n')
}
