package steps

import "github.com/darn/darn/internal/plan"

// Pair holds the plain form of something and its negation.
type Pair struct{ Plain, Negated string }

// Pick returns the negated form or the plain one.
func (p Pair) Pick(negated bool) string {
	if negated {
		return p.Negated
	}
	return p.Plain
}

// Comparison is the entry for a way of comparing what was read with what is expected.
type Comparison struct {
	Op plan.Op
	// Words go between the subject and the value when darn writes a check, as in `the title contains "Cart"`.
	Words Pair
	// Export names the methods in exported code, in snake case.
	Export Pair
	// Bare is true when it takes no value.
	Bare bool
	// Relative is true when it compares with what the check read before the last action.
	Relative bool
	Help
}

// ComparisonOf looks a comparison up.
func ComparisonOf(op plan.Op) (Comparison, bool) {
	return find(Comparisons, func(entry Comparison) bool { return entry.Op == op })
}

// Comparisons are all the comparisons, in the manual's order.
var Comparisons = []Comparison{
	{
		Op: plan.Equals, Words: Pair{"is", "is not"}, Export: Pair{"equals", "does_not_equal"},
		Help: Help{"The whole text, or the same number.", `Verify that the total is "$30.00"`},
	},
	{
		Op: plan.Contains, Words: Pair{"contains", "does not contain"}, Export: Pair{"contains", "does_not_contain"},
		Help: Help{"Whole words somewhere in the text.", `Verify that the row for "Ann" contains "Admin"`},
	},
	{
		Op: plan.StartsWith, Words: Pair{"starts with", "does not start with"}, Export: Pair{"starts_with", "does_not_start_with"},
		Help: Help{"The start of the text.", `Verify that the heading starts with "Order"`},
	},
	{
		Op: plan.EndsWith, Words: Pair{"ends with", "does not end with"}, Export: Pair{"ends_with", "does_not_end_with"},
		Help: Help{"The end of the text.", `Verify that the heading ends with "42"`},
	},
	{
		Op: plan.Matches, Words: Pair{"matches", "does not match"}, Export: Pair{"matches", "does_not_match"},
		Help: Help{"A regular expression.", `Verify that the order number matches "^A-[0-9]+$"`},
	},
	{
		Op: plan.AtLeast, Words: Pair{"is at least", "is not at least"}, Export: Pair{"is_at_least", "is_less_than"},
		Help: Help{"This number or a greater one.", "Verify that the list has at least 2 items"},
	},
	{
		Op: plan.AtMost, Words: Pair{"is at most", "is not at most"}, Export: Pair{"is_at_most", "is_more_than"},
		Help: Help{"This number or a smaller one.", "Verify that the table has at most 10 rows"},
	},
	{
		Op: plan.MoreThan, Words: Pair{"is greater than", "is not greater than"}, Export: Pair{"is_more_than", "is_at_most"},
		Help: Help{"A greater number, or a later date.", "Verify that the total is greater than 100"},
	},
	{
		Op: plan.LessThan, Words: Pair{"is less than", "is not less than"}, Export: Pair{"is_less_than", "is_at_least"},
		Help: Help{"A smaller number, or an earlier date.", "Verify that the total is less than 100"},
	},
	{
		Op: plan.Ascending, Bare: true,
		Words: Pair{"are in ascending order", "are not in ascending order"}, Export: Pair{"is_ascending", "is_not_ascending"},
		Help: Help{"Two or more values go up, as numbers, dates or words.", "Verify that the prices are in ascending order"},
	},
	{
		Op: plan.Descending, Bare: true,
		Words: Pair{"are in descending order", "are not in descending order"}, Export: Pair{"is_descending", "is_not_descending"},
		Help: Help{"Two or more values go down.", "Verify that the Name column is sorted Z to A"},
	},
	{
		Op: plan.Changes, Bare: true, Relative: true, Words: Pair{"changes", "stays the same"}, Export: Pair{"changed", "did_not_change"},
		Help: Help{"It is not what it was before the last action.", "Verify that the URL changes"},
	},
	{
		Op: plan.Rises, Relative: true, Words: Pair{"goes up by", "does not go up by"}, Export: Pair{"rose_by", "did_not_rise_by"},
		Help: Help{"It is greater than before the last action, by that much if the step says.", "Verify that the number of rows goes up by 1"},
	},
	{
		Op: plan.Falls, Relative: true, Words: Pair{"goes down by", "does not go down by"}, Export: Pair{"fell_by", "did_not_fall_by"},
		Help: Help{"It is smaller than before the last action.", "Verify that the balance goes down by 20"},
	},
	{
		Op: plan.Exists, Bare: true, Words: Pair{"exists", "does not exist"}, Export: Pair{"exists", "does_not_exist"},
		Help: Help{"There is such a thing, whatever it holds.", "Verify that $.id exists"},
	},
	{
		Op: plan.Includes, Words: Pair{"includes", "does not include"}, Export: Pair{"includes", "does_not_include"},
		Help: Help{Does: "Anywhere in the text, even inside a word."},
	},
	{
		Op: plan.HasWord, Words: Pair{"has the word", "does not have the word"}, Export: Pair{"has_word", "does_not_have_word"},
		Help: Help{Does: "One of a list that spaces separate, such as an element's classes."},
	},
}

// State is the entry for a state that an element can be in. Exported code calls it is_NAME and is_not_NAME.
type State struct {
	Name string
	Use  Use
	// Offered is true when a model and MCP may check it.
	Offered bool
	Help
}

// StateOf looks a state up.
func StateOf(name string) (State, bool) {
	return find(States, func(entry State) bool { return entry.Name == name })
}

func stateNames() (names []string) {
	for _, state := range States {
		names = append(names, state.Name)
	}
	return names
}

// States are all the states, in the manual's order.
var States = []State{
	{plan.Visible, ForState, true, Help{"A person can see it. A picture must have loaded.", `Verify that the "Reopen" button is visible`}},
	{plan.Enabled, ForState, true, Help{"It can be used. The opposite is disabled.", `Verify that the "Save" button is enabled`}},
	{plan.Checked, ForTick, true, Help{"A checkbox, switch or radio button is on.", `Verify that "Newsletter" is ticked`}},
	{plan.Selected, ForState, true, Help{"A tab, option or link is the current one.", `Verify that the "Billing" tab is selected`}},
	{plan.Expanded, ForState, true, Help{"A menu or section is open.", `Verify that "Details" is expanded`}},
	{plan.Empty, ForRead, true, Help{"A field or list has nothing in it.", `Verify that the "Email" field is empty`}},
	{plan.Invalid, ForValue, true, Help{"The browser or the app marks a field as wrong.", `Verify that the "Email" field is invalid`}},
	{plan.Required, ForValue, true, Help{"A field must be filled in.", `Verify that the "Email" field is required`}},
	{plan.Focused, ForState, true, Help{"It has the keyboard's focus.", `Verify that the "Email" field is focused`}},
	{plan.Editable, ForState, false, Help{"A field can be typed into. The opposite is read-only.", `Verify that the "Email" field is editable`}},
	{plan.Attached, ForState, false, Help{Does: "It is in the document, seen or not."}},
}

// Option is the entry for words at the end of a check that change how it compares.
// The engine in the page gets its name with the check.
type Option struct {
	Name plan.Option
	// Wordings are the ways to say it. darn writes the first.
	Wordings []string
	Help
}

// OptionOf looks an option up.
func OptionOf(name plan.Option) (Option, bool) {
	return find(Options, func(entry Option) bool { return entry.Name == name })
}

// Options are all the options, in the manual's order.
var Options = []Option{
	{
		Name: "ignoring_case", Wordings: []string{"ignoring case", "ignoring the case", "ignoring letter case", "in any case", "case-insensitively", "case insensitive", "case-insensitive", "regardless of case"},
		Help: Help{"Capital and small letters count as the same.", `Verify that the page shows "order confirmed" ignoring case`},
	},
}
