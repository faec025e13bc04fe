// Package source finds the locators in the code of a Selenium or Playwright suite, and rewrites
// them without touching any other byte.
package source

import (
	"regexp"
	"strings"
)

// The strategies, spelt as the values of Selenium's By in Python.
const (
	ByID              = "id"
	ByName            = "name"
	ByClassName       = "class name"
	ByCSS             = "css selector"
	ByLinkText        = "link text"
	ByPartialLinkText = "partial link text"
	ByTagName         = "tag name"
	ByXPath           = "xpath"
	// ByDefault is SeleniumLibrary's strategy for a cell with no prefix.
	ByDefault = "default"
)

// Locator is a strategy and its value.
type Locator struct{ Using, Value string }

// span is a range of bytes in a file's text.
type span struct{ start, end int }

// Site is a place in the source that holds a locator.
type Site struct {
	File *File
	Line int
	// Locator has no strategy where the source shows none, as for a plain string.
	Locator
	// Name is the constant that holds the locator, and Variable the local that takes it or its element.
	Name, Variable string
	// Description is the author's own: a comment on the line, or an argument meant for a healer.
	Description string
	// Class and Function enclose the site. Function is known in Python only.
	Class, Function string
	// Built is true of a locator that is put together at run time.
	Built bool
	// Plural is true where the locator is plainly used to find a list.
	Plural bool
	// OptOut is true where a comment says not to heal the locator.
	OptOut bool

	// parts are the literal pieces of a built locator.
	parts []string
	// template is set if its pattern is plain enough to be changed.
	template *template
	// ref names the constant that stands here in place of a literal.
	ref string
	// uses are the sites that refer to this constant. shared is true if other code mentions it too.
	uses   []*Site
	shared bool

	value, strategy span
	// spelling is nil where the strategy cannot be changed.
	spelling spelling
	literal  *literal
	// write spells a value in a data file.
	write func(Locator) string
	// pair spans the two arguments of a Python (By.X, "value") that has nothing else in its brackets.
	pair span
	// call is set for a link of a Playwright locator.
	call *call
}

// Readings lists the locators that the site may stand for. For a plain string the strategy is guessed from its uses,
// its form or its name.
func (s *Site) Readings() []Locator {
	switch {
	case s.Built || s.ref != "":
		return nil
	case s.Using != "":
		return []Locator{s.Locator}
	case len(s.uses) > 0:
		return []Locator{{s.uses[0].Using, s.Value}}
	case s.File.language == robot:
		return nil
	case xpathStart.MatchString(s.Value):
		return []Locator{{ByXPath, s.Value}}
	case cssLike.MatchString(s.Value):
		return []Locator{{ByCSS, s.Value}}
	case idConstant.MatchString(s.Name):
		return []Locator{{ByID, s.Value}}
	}
	return nil
}

var (
	xpathStart = regexp.MustCompile(`^\(*\.?//|^/html`)
	cssLike    = regexp.MustCompile(`^[#.][\pL_-]|^[\w*-]*\[[\w-]+[\]=^$*~|]|^[a-z]\w*(?:[#.][\pL_]| ?> ?[\w.#]| [#.][\pL_]|:[a-z]+-)`)
	idConstant = regexp.MustCompile(`(?:_ID|_id|[a-z]Id)$`)
	optOut     = regexp.MustCompile(`(?i)\bdarn:\s*no-heal\b`)
	// pragma is a comment for a tool, or about the code, and so no description of an element.
	pragma = regexp.MustCompile(`(?i)^(?:noqa|type:|pylint|pragma|fmt:|eslint|@ts-|nosonar|todo|fixme|darn:)`)
	// robotDefault is the XPath into which SeleniumLibrary turns a cell with no prefix.
	robotDefault = regexp.MustCompile(`^//.*?@id=(?:'([^']*)'|"([^"]*)") or @name=`)
)

// FromWire undoes what Robot's SeleniumLibrary does to a locator with no strategy, which it sends as an XPath on id
// and name. It returns any other locator unchanged.
func FromWire(wire Locator) Locator {
	if found := robotDefault.FindStringSubmatch(wire.Value); wire.Using == ByXPath && found != nil {
		return Locator{ByDefault, found[1] + found[2]}
	}
	return wire
}

// CouldBuild reports whether a locator that is built at run time could have given value: all its literal pieces
// occur there, in order.
func (s *Site) CouldBuild(value string) bool {
	known := 0
	if len(s.parts) > 0 && strings.HasPrefix(value, s.parts[0]) && s.parts[0] != "" {
		// A match at the start is better evidence than one anywhere else.
		known++
	}
	for _, part := range s.parts {
		_, rest, found := strings.Cut(value, part)
		if !found {
			return false
		}
		value, known = rest, known+len(part)
	}
	return s.Built && known > 1
}

// comment applies a comment that stands on the site's line, or alone on the line above.
func (s *Site) comment(text string, sameLine bool) {
	s.OptOut = s.OptOut || optOut.MatchString(text)
	if text = strings.Trim(text, "#/* \t"); sameLine && s.Name != "" && s.Description == "" && !pragma.MatchString(text) {
		s.Description = text
	}
}

// Offset is where the locator's value starts in the file's text.
func (s *Site) Offset() int { return s.value.start }
