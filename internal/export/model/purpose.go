package model

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// purposeOf names an element for a page object. It keeps the plan's name, unless that would mislead: when it comes from
// a number, a whole sentence, a dropdown's value at the time, or one particular row. takesName is true when the element
// has a parameter for the name of a row or record.
func purposeOf(recorded *plan.Element, target *plan.Target, takesName bool) string {
	name, was := snake(recorded.Name, "element"), recorded.Fingerprint.Traits
	said := cmp.Or(target, &plan.Target{})
	switch row := rowNamed(target); {
	case was.Tag == "":
		return name
	case takesName && row == target && row != nil:
		return snake(cmp.Or(said.Noun, string(said.Kind)), "row")
	case takesName && row != nil:
		if own := cmp.Or(said.Name, ifHasLetters(was.Name)); own != "" && !hasPlaceholder(own) && !strings.Contains(own, row.Name) {
			return withRole(firstWords(own, 4), was)
		}
		if coded := markupName(was); coded != "" && was.Role != "checkbox" && !strings.Contains(coded, snake(row.Name, "row")) {
			return withRole(coded, was)
		}
		return withRole(snake(cmp.Or(row.Noun, string(row.Kind)), "item"), was)
	case takesName && was.Role == "option":
		return "option"
	case takesName:
		return withRole(snake(cmp.Or(nounOf(said), "item"), "item"), was)
	}
	if said.Selector == "" && (said.Ordinal != 0 || said.Scope != nil) {
		return placedName(said, was)
	}
	shown := was.Role == "combobox" && said.Name == ""
	sentence := roleSuffixes[was.Role] == "field" && strings.Count(stem(name), "_") > 3
	if coded := markupName(was); coded != "" && (shown || sentence || ifHasLetters(said.Name+was.Name+nounOf(said)) == "") {
		return withRole(coded, was)
	}
	return name
}

// placedName names an element by where the step says that it is: add_to_cart_in_first_product_button.
func placedName(target *plan.Target, was plan.Traits) string {
	words := func(t *plan.Target, unnamed string) string {
		ordinal := map[int]string{0: "", -1: "last", 1: "first", 2: "second", 3: "third"}
		place, known := ordinal[t.Ordinal]
		if !known {
			place = "number " + strconv.Itoa(t.Ordinal)
		}
		return firstWords(place+" "+cmp.Or(ifHasLetters(plan.Expand(t.Name, partName)), unnamed), 5)
	}
	own := cmp.Or(target.Noun, string(target.Kind))
	if target.Ordinal == 0 {
		own = cmp.Or(nounOf(target), ifHasLetters(plainWords(was.Name)), markupName(was), own)
	}
	name := words(target, own)
	if scope := target.Scope; scope != nil {
		name += "_" + string(scope.Relation) + "_" + words(&scope.Target, cmp.Or(scope.Target.Noun, string(scope.Target.Kind)))
	}
	if slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool { return slices.Contains(roleWords, word) }) {
		return name
	}
	return withRole(name, was)
}

// nounOf returns the step's noun for an element, such as "product", or "" for a general one such as "button".
func nounOf(target *plan.Target) string {
	if noun := cmp.Or(target.Noun, string(target.Kind)); !slices.Contains(roleWords, noun) && noun != "element" {
		return noun
	}
	return ""
}

var letter = regexp.MustCompile(`\pL`)

// ifHasLetters returns a text that has a letter in it, and "" for a number or a symbol.
func ifHasLetters(text string) string {
	if letter.MatchString(text) {
		return text
	}
	return ""
}

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// markupName returns a name from an element's test id, id or other attributes, or "" if none is usable.
func markupName(was plan.Traits) string {
	names := slices.Concat([]string{was.TestID, was.ID, was.Field, was.Title, was.Alt, was.Icon, strings.TrimSuffix(path.Base(was.Href), path.Ext(was.Href))}, was.Classes)
	for _, name := range names {
		if ifHasLetters(name) != "" && !digits.MatchString(name) && !hasPlaceholder(name) {
			return stem(strings.TrimPrefix(firstWords(wordStart.ReplaceAllString(name, "$1 $2"), 4), "id_"))
		}
	}
	return ""
}

// roleSuffixes end the name of a control. Other roles get no suffix here, unlike in the names that a plan gives its
// elements.
var roleSuffixes = map[string]string{
	"link": "link", "button": "button", "checkbox": "checkbox", "switch": "checkbox", "radio": "radio",
	"combobox": "dropdown", "textbox": "field", "searchbox": "field", "spinbutton": "field",
}

// withRole ends a name with the word for its sort of control: delete_button.
func withRole(name string, was plan.Traits) string {
	if noun := roleSuffixes[was.Role]; noun != "" && !strings.HasSuffix(name, noun) {
		return name + "_" + noun
	}
	return name
}

// firstWords makes an identifier of the start of a text.
func firstWords(text string, most int) string {
	words := strings.Split(snake(text, "the"), "_")
	return strings.Join(words[:min(len(words), most)], "_")
}

// plainWords returns a template without its variables and secrets.
func plainWords(template string) string {
	return plan.Expand(template, func(plan.Part) string { return "" })
}
