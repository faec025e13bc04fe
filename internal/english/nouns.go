package english

import (
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// nounsByKind lists the testers' words for each kind. Format uses the first.
var nounsByKind = map[plan.Kind]string{
	plan.KindButton: "button, btn, toolbar button, toggle button, icon button",
	plan.KindLink:   "link, hyperlink, anchor, nav link, navigation link, menu link",
	plan.KindField: "field, box, input, textbox, text box, text field, textfield, text input, input field, input box, " +
		"textarea, text area, editor, datepicker, form field, entry field",
	plan.KindCheckbox: "checkbox, check box, check-box, tickbox, tick box, toggle, switch, toggle switch",
	plan.KindRadio:    "radio button, radio, radio option",
	plan.KindDropdown: "dropdown, drop-down, drop down, select, select box, select list, combobox, combo box, combo, listbox, " +
		"list box, selector, dropdown list, drop-down list, dropdown menu, drop-down menu, autocomplete",
	plan.KindOption:  "option, suggestion, choice, menu item, menu option, menu entry",
	plan.KindTab:     "tab",
	plan.KindMenu:    "menu, submenu, context menu",
	plan.KindHeading: "heading, headline, subheading, page heading, main heading, h1, column header, column heading",
	plan.KindImage:   "image, icon, picture, photo, thumbnail",
	plan.KindMessage: "message, alert, toast, notification, notice, banner, snackbar, error, warning, toast message, flash message",
	plan.KindRow:     "row, table row, line",
	plan.KindItem:    "item, list item, card, entry, tile",
	plan.KindCell:    "cell",
	plan.KindColumn:  "column",
	plan.KindList:    "list, listing",
	plan.KindTable:   "table, grid",
	plan.KindForm:    "form",
	plan.KindSection: "section, panel, pane, group, area, region, fieldset, block, accordion",
	plan.KindDialog:  "dialog, dialogue, modal, popup, pop-up, dialog box, modal dialog, modal window, drawer, overlay",
	plan.KindFrame:   "frame, iframe",
	plan.KindHeader:  "header, page header, site header, top bar",
	plan.KindFooter:  "footer, page footer, site footer",
	plan.KindNav: "navigation, nav, navbar, nav bar, navigation bar, navigation menu, nav menu, menu bar, top navigation, " +
		"main navigation, top nav",
	plan.KindSidebar: "sidebar, side bar, side panel, side menu, left sidebar, right sidebar",
	plan.KindMain:    "main content, main area, content area, main content area",
	"": "filter, folder, directory, file, operation, endpoint, badge, label, tag, chip, pill, element, control, widget, " +
		"slider, picker, spinner, loader, indicator, tooltip, toolbar, breadcrumb, category, node, handle, arrow, text",
}

var nouns = func() map[string]plan.Kind {
	all := map[string]plan.Kind{}
	for kind, list := range nounsByKind {
		for noun := range strings.SplitSeq(list, ", ") {
			all[noun] = kind
		}
	}
	return all
}()

// itemNouns are kinds of item only when counted or numbered: "the first result"
// is one of a list, but "the result" is a name.
var itemNouns = newSet("result todo to-do task product record article post comment match")

// buttonVerbs start labels such as "Send message", whose last word is no noun of ours.
var buttonVerbs = newSet(`add send book delete remove new create upload download edit view show hide copy clear save apply
	reset insert choose select attach open close share export import submit rename move dismiss run`)

// purposes are the targets that are found by what they are for.
var purposes = map[string]plan.Kind{
	"username": plan.KindUsername, "user name": plan.KindUsername, "password": plan.KindPassword,
	"search": plan.KindSearch, "submit": plan.KindSubmit,
}

// purposeTarget is what "the password field" and its like are read as.
func purposeTarget(kind plan.Kind) *plan.Target {
	noun := "field"
	if kind == plan.KindSubmit {
		noun = "button"
	}
	return &plan.Target{Kind: kind, Noun: noun, Phrase: string(kind) + " " + noun}
}

func oneOf[T comparable](value T, among ...T) bool {
	for _, other := range among {
		if value == other {
			return true
		}
	}
	return false
}

func isControl(kind plan.Kind) bool {
	return oneOf(kind, plan.KindButton, plan.KindLink, plan.KindField, plan.KindCheckbox, plan.KindRadio,
		plan.KindDropdown, plan.KindOption, plan.KindTab, plan.KindMenu)
}

// namedByContent reports whether "the row for X" gives the thing's own name.
func namedByContent(kind plan.Kind) bool {
	return oneOf(kind, plan.KindRow, plan.KindItem, plan.KindSection, plan.KindDialog)
}

func holdsValue(t plan.Target) bool {
	return oneOf(t.Kind, plan.KindField, plan.KindDropdown, plan.KindUsername, plan.KindPassword, plan.KindSearch)
}

// nounAtEnd gives the length of the longest noun that ends the words.
func nounAtEnd(ts words) int {
	for n := min(3, len(ts)); n > 0; n-- {
		tail := ts[len(ts)-n:]
		if _, ok := nouns[tail.key()]; ok && tail.unquoted() {
			// In "the Main content" or "the Menu link" a capital marks the name.
			if n > 1 && tail[0].proper() && tail.last().lower() && isControl(nouns[tail.last().word]) && n == len(ts) {
				continue
			}
			return n
		}
	}
	return 0
}

// singular gives the singular of a plural word, or "".
func singular(word string) string {
	switch {
	case strings.HasSuffix(word, "ies") && len(word) > 4:
		return word[:len(word)-3] + "y"
	case strings.HasSuffix(word, "xes"), strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "sses"):
		return word[:len(word)-2]
	case strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && len(word) > 2:
		return word[:len(word)-1]
	}
	return ""
}

func plural(noun string) string {
	switch {
	case strings.HasSuffix(noun, "ry"):
		return noun[:len(noun)-1] + "ies"
	case strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "ss"):
		return noun + "es"
	}
	return noun + "s"
}

var (
	cardinalWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	ordinalWords  = strings.Fields("last first second third fourth fifth sixth seventh eighth ninth tenth")
)

func number(word string) (int, bool) {
	for n, name := range cardinalWords {
		if word == name {
			return n, true
		}
	}
	n, err := strconv.ParseUint(word, 10, 30)
	return int(n), err == nil
}

// ordinal gives the position that the word names, -1 for the last, or 0.
func ordinal(word string) int {
	if word == "last" {
		return -1
	}
	for n, name := range ordinalWords {
		if word == name {
			return n
		}
	}
	if end := len(word) - 2; end > 0 && oneOf(word[end:], "st", "nd", "rd", "th") {
		if n, err := strconv.ParseUint(word[:end], 10, 30); err == nil {
			return int(n)
		}
	}
	return 0
}
