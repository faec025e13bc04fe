package source

import (
	"errors"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
)

// Edits are changes to files.
type Edits map[*File][]disk.Edit

// Add takes in other edits, except those that it has already.
func (e Edits) Add(other Edits) {
	for file, edits := range other {
		for _, edit := range edits {
			e.put(file, span{edit.Start, edit.End}, edit.Text)
		}
	}
}

func (e Edits) put(f *File, at span, text string) {
	edit := disk.Edit{Start: at.start, End: at.end, Text: text}
	if f.Text.String()[at.start:at.end] != text && !slices.Contains(e[f], edit) {
		e[f] = append(e[f], edit)
	}
}

// Rewrite replaces the site's locator with the first of the choices that can be written there. The error says why
// none can.
func (s *Site) Rewrite(choices []Locator) (Edits, Locator, error) {
	readings := s.Readings()
	if len(readings) == 0 {
		return nil, Locator{}, errors.New("it is built at run time")
	}
	return s.rewrite(readings[0], slices.DeleteFunc(slices.Clone(choices), func(l Locator) bool { return hasHole(l.Value) }))
}

func (s *Site) rewrite(old Locator, choices []Locator) (Edits, Locator, error) {
	if s.shared && old.Using != ByCSS && old.Using != ByXPath || slices.ContainsFunc(s.uses, func(use *Site) bool { return use.Using != old.Using }) {
		return nil, Locator{}, errors.New(s.Name + " is used for more than this locator")
	}
	// The sites at which the strategy is written. For a constant that holds only the value, those are its uses.
	spellers := []*Site{s}
	if s.File.language != robot && len(s.uses) > 0 {
		spellers = s.uses
	}
	for _, choice := range choices {
		ok := wireWords[choice.Using] != "" && choice.Value != ""
		if ok && (s.shared || slices.ContainsFunc(spellers, func(site *Site) bool { return site.spelling[choice.Using] == "" })) {
			choice, ok = restateFor(choice, old.Using)
		}
		switch {
		case !ok:
		case s.File.language != robot:
			return s.rewriteValue(old, choice, spellers), choice, nil
		// SeleniumLibrary trims a value, and splits it at arrows.
		case choice.Value == strings.TrimSpace(choice.Value) && !strings.Contains(choice.Value, " >> "):
			return s.rewriteCell(choice), choice, nil
		}
	}
	return nil, Locator{}, errors.New("its strategy is set elsewhere, and the new locator needs another")
}

// restateFor is Restate for a place whose strategy is fixed. SeleniumLibrary takes a bare word for an id or a name.
func restateFor(l Locator, using string) (Locator, bool) {
	if using == ByDefault && (l.Using == ByID || l.Using == ByName) && identifier.MatchString(l.Value) {
		return Locator{using, l.Value}, true
	}
	return Restate(l, using)
}

func (s *Site) rewriteValue(old, to Locator, spellers []*Site) Edits {
	edits := Edits{}
	switch {
	case s.write != nil && hasHole(to.Value):
		edits.put(s.File, s.value, filled(s.write(to), s.template.holes))
	case s.write != nil:
		edits.put(s.File, s.value, s.write(to))
	case hasHole(to.Value):
		edits.put(s.File, s.template.at, s.template.write(to))
	default:
		edits.put(s.File, s.value, s.literal.write(to))
	}
	for _, speller := range spellers {
		if to.Using != old.Using && speller.strategy != (span{}) {
			edits.put(speller.File, speller.strategy, speller.spelling[to.Using])
		}
	}
	return edits
}

func (s *Site) rewriteCell(to Locator) Edits {
	edits, cell := Edits{}, robotCell(to.Value)
	if s.template != nil {
		cell = filled(cell, s.template.holes)
	}
	switch bare := s.strategy.start == s.strategy.end; {
	case bare && to.Using != ByDefault && (to.Using != ByXPath || !strings.HasPrefix(to.Value, "//")):
		cell = robotWords[to.Using] + ":" + cell
	case !bare && to.Using != s.Using:
		edits.put(s.File, s.strategy, robotWords[to.Using])
	}
	edits.put(s.File, s.value, cell)
	return edits
}
