package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// nameSlot is a placeholder variable for the name of a row or record, used while its element is being built. giveName
// later replaces it with the real name. No spec can define a variable of this name.
const nameSlot = "darn.name"

// forAnyName generalises a recorded element so that one page member serves every row or record. For `Click Edit in the
// "Ann" row` it returns the element and target with nameSlot in place of "Ann", and then "Ann". An element that cannot
// be generalised comes back unchanged, with an empty name.
func (t *testBuilder) forAnyName(recorded *plan.Element, target *plan.Target) (*plan.Element, *plan.Target, string) {
	locator, was := recorded.Locators[0], recorded.Fingerprint
	if t.Suite.Upgraded || len(locator.Args) > 0 || was.Tag == "" || strings.Contains(locator.Value+locator.Text, "$") {
		return recorded, target, ""
	}
	name, row := was.Name, rowNamed(target)
	if row != nil {
		name = rowText(locator, row.Name)
	} else if was.Reads || !t.isData(was, target) {
		return recorded, target, ""
	}
	if locator, found := withSlot(locator, name); found {
		element := *recorded
		element.Locators, element.Fingerprint = []plan.Locator{locator}, slotted(was, name, row != nil)
		return &element, slottedTarget(target, row != nil), name
	}
	return recorded, target, ""
}

// rowNamed returns the part of a target that names a row, card or list entry by its text, or nil.
func rowNamed(target *plan.Target) *plan.Target {
	isRow := func(t *plan.Target) bool { return t.Kind == plan.KindRow || t.Kind == plan.KindItem }
	switch {
	case target == nil || target.Ordinal != 0:
	case isRow(target) && target.Name != "":
		return target
	case target.Scope != nil && target.Scope.Target.Name != "" && target.Scope.Target.Ordinal == 0:
		place := &target.Scope.Target
		if isRow(place) || place.Kind == "" && (target.Scope.Relation == plan.In || target.Scope.Relation == plan.Near) {
			return place
		}
	}
	return nil
}

var xpathText = regexp.MustCompile(`normalize-space\(\)=(?:'([^']*)'|"([^"]*)")`)

// rowText returns the full text by which a locator finds a row. The step may give only part of it: "Ann" for "Ann Lee".
func rowText(locator plan.Locator, said string) string {
	if found := xpathText.FindStringSubmatch(locator.Value); found != nil && strings.Contains(strings.ToLower(found[1]+found[2]), strings.ToLower(said)) {
		return found[1] + found[2]
	}
	return said
}

var digits = regexp.MustCompile(`\d+`)

// isData reports whether an element's name is data, such as a product's name, rather than a fixed label. That is so for
// an option of a dropdown, for a name that the test itself supplied, and for a link with look-alikes that differ by a
// number, as /items/1 and /items/2 do.
func (t *testBuilder) isData(was plan.Fingerprint, target *plan.Target) bool {
	if target != nil && (target.Ordinal != 0 || target.Selector != "") || was.Row != "" && was.Name == "" {
		return false
	}
	if was.Role == "option" || slices.Contains(t.given, was.Name) {
		return true
	}
	numbered := func(a, b string) bool {
		return a != b && digits.ReplaceAllString(a, "0") == digits.ReplaceAllString(b, "0")
	}
	return was.Role == "link" && slices.ContainsFunc(was.LookAlikes, func(other plan.Traits) bool {
		return other.Name != was.Name && (numbered(other.Href, was.Href) || numbered(other.ID, was.ID))
	})
}

// withSlot replaces a name in a locator with nameSlot. It reports false unless the locator has the name as a whole
// value.
func withSlot(locator plan.Locator, name string) (plan.Locator, bool) {
	literal := plan.CSSLiteral(name)
	if locator.By == "xpath" {
		literal = plan.XPathLiteral(name)
	}
	switch {
	case name == "" || strings.ContainsAny(name, "{}"):
		return locator, false
	case locator.Text == name:
		locator.Text = "{" + nameSlot + "}"
	case strings.Count(locator.Value, "="+literal) == 1:
		locator.Value, locator.Args = strings.Replace(locator.Value, "="+literal, "=$1", 1), []string{"{" + nameSlot + "}"}
	default:
		return locator, false
	}
	return locator, true
}

// slotted returns a fingerprint with nameSlot in place of a name. For a row it drops the look-alikes, because the
// engine confirms the row by the step's words. Otherwise it keeps only the look-alikes of the same name.
func slotted(was plan.Fingerprint, name string, inRow bool) plan.Fingerprint {
	was.LookAlikes = slices.DeleteFunc(slices.Clone(was.LookAlikes), func(other plan.Traits) bool { return inRow || other.Name != name })
	own := was.Name
	was = was.Map(func(text string) string { return strings.Join(aroundWords(text, name), "{"+nameSlot+"}") })
	if inRow {
		was.Row, was.Section = "{"+nameSlot+"}", ""
		// A button keeps its label, such as "Edit", even if the row happens to be called "Edit" too.
		if own == name && isButton(&plan.Element{Fingerprint: was}) {
			was.Name = own
		}
	} else if len(was.LookAlikes) == 0 {
		was.Row = ""
	}
	return was
}

// slottedTarget returns a copy of a target with nameSlot in place of the row's name or, without inRow, the element's.
func slottedTarget(target *plan.Target, inRow bool) *plan.Target {
	if target == nil {
		return nil
	}
	own := new(target.Map(func(text string) string { return text }))
	named := own
	if inRow {
		named = rowNamed(own)
	}
	own.Phrase, named.Phrase, named.Name, named.Quoted = "", "", "{"+nameSlot+"}", true
	return own
}

// aroundWords splits a text at each whole-word occurrence of words. "Ann" splits "Hi Ann!" but not "Annual".
func aroundWords(text, words string) (pieces []string) {
	start := 0
	for from := 0; words != ""; {
		at := strings.Index(text[from:], words)
		if at < 0 {
			break
		}
		at += from
		if from = at + len(words); !endsInWord.MatchString(text[:at]) && !startsInWord.MatchString(text[from:]) {
			pieces, start = append(pieces, text[start:at]), from
		}
	}
	return append(pieces, text[start:])
}

var (
	endsInWord   = regexp.MustCompile(`([\pL\pN]|\{[^{}]*)$`)
	startsInWord = regexp.MustCompile(`^[\pL\pN]`)
)

// giveName replaces nameSlot in the arguments with the real name.
func (t *testBuilder) giveName(args []Text, name string) {
	for i, arg := range args {
		var text Text
		for _, part := range arg {
			if part.Variable == nameSlot {
				text = append(text, t.text(plan.Escape(name))...)
			} else {
				text = append(text, part)
			}
		}
		args[i] = text
	}
}
