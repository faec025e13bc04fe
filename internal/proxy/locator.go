package proxy

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/project/playwright"
	"github.com/darn/darn/internal/project/source"
)

const cssName = `((?:[\w-]|[^\x00-\x7f]|\\[0-9a-fA-F]{1,6} ?|\\.)+)`

var (
	attributeForm = regexp.MustCompile(`^\*?\[(id|name) ?=(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')\]$`)
	idForm        = regexp.MustCompile(`^#` + cssName + `$`)
	classForm     = regexp.MustCompile(`^\.` + cssName + `$`)
	tagForm       = regexp.MustCompile(`^[a-zA-Z][\w-]*$`)
	unsafeInName  = regexp.MustCompile(`^\d|[^\w\x{80}-\x{10ffff}-]`)
	cssEscape     = regexp.MustCompile(`\\(?:[0-9a-fA-F]{1,6} ?|.)`)
)

// Plain undoes the rewriting of ids, names, classes and tags as CSS, which each
// client does in its own way. Two locators that are equal when plain are the same.
func (l Locator) Plain() Locator {
	if l.Using != source.ByCSS {
		return l
	}
	if m := attributeForm.FindStringSubmatch(l.Value); m != nil {
		return Locator{m[1], unescapeCSS(m[2] + m[3])}
	}
	if m := idForm.FindStringSubmatch(l.Value); m != nil {
		return Locator{source.ByID, unescapeCSS(m[1])}
	}
	if m := classForm.FindStringSubmatch(l.Value); m != nil {
		return Locator{source.ByClassName, unescapeCSS(m[1])}
	}
	if tagForm.MatchString(l.Value) {
		return Locator{source.ByTagName, l.Value}
	}
	return l
}

// onWire writes an id, name or class as CSS, since drivers know no such strategies.
func (l Locator) onWire() Locator {
	quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\22 `, "\n", `\a `).Replace(l.Value) + `"`
	switch l.Using {
	case source.ByID, source.ByName:
		return Locator{source.ByCSS, "[" + l.Using + "=" + quoted + "]"}
	case source.ByClassName:
		return Locator{source.ByCSS, "." + unsafeInName.ReplaceAllStringFunc(l.Value, func(char string) string { return fmt.Sprintf(`\%x `, char[0]) })}
	}
	return l
}

func unescapeCSS(text string) string {
	return cssEscape.ReplaceAllStringFunc(text, func(escape string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escape[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
}

var shortNames = map[string]string{
	source.ByID: "id", source.ByName: "name", source.ByClassName: "class", source.ByCSS: "css", source.ByLinkText: "link",
	source.ByPartialLinkText: "partial-link", source.ByTagName: "tag", source.ByXPath: "xpath",
}

// String writes a locator as ParseLocator reads it: id=save, css=.row > a.
func (l Locator) String() string {
	if short, ok := shortNames[l.Using]; ok {
		return short + "=" + l.Value
	}
	return l.Value
}

// ParseLocator reads STRATEGY=VALUE. A text with no strategy stands for that value under any.
func ParseLocator(text string) (Locator, error) {
	locator := Locator{Value: text}
	if strategy, value, ok := strings.Cut(text, "="); ok {
		for using, short := range shortNames {
			if strategy == short || strategy == using {
				locator = Locator{using, value}
			}
		}
	}
	if strings.TrimSpace(locator.Value) == "" {
		return Locator{}, fmt.Errorf("the locator %q has no value: write it as id=save, css=.banner or xpath=//h1", text)
	}
	return locator, nil
}

// covers reports whether an entry of Config.Ignore stands for a locator on the wire.
func (l Locator) covers(wire Locator) bool {
	if like := wire.likeSelenium(); like != wire && !playwright.Parse(wire.Value).Named() && l.covers(like) {
		return true
	}
	if l.Using == "" {
		return l.Value == wire.Value || l.Value == wire.Plain().Value || Locator{source.ByCSS, l.Value}.Plain() == wire.Plain()
	}
	return l.Plain() == wire.Plain()
}
