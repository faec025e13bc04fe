package cases

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Datum is a value from the column of test data. Its Name may be empty.
type Datum struct{ Name, Value string }

var (
	// A counted repeat of \pL takes milliseconds to compile, so these two wait for their first use.
	named = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\**(\pL[\pL\pN _-]{0,30}?)\**\s*(?::\**\s+|\s*=\s*)(.*)$`)
	})
	nextName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\s*(?:[,;]| /)\s+(\pL[\pL\pN _-]{0,30}(?::\s|\s?=))`)
	})
	enters  = regexp.MustCompile(`(?i)\b(?:enter|type|fill|input|provide|set|select|choose|complete|search|log ?in|sign ?in|upload)s?\b`)
	opens   = regexp.MustCompile(`(?i)^(?:open|go|navigate|visit|launch|browse)\b`)
	address = regexp.MustCompile(`^(?:https?://|/)\S*$`)
	wrapped = regexp.MustCompile("^(?:\"([^\"]*)\"|“([^”]*)”|'([^']*)'|`([^`]*)`)$")
)

// withData gives each test datum to the step that it is for.
func withData(steps []Step, cells []Cell) []Step {
	for _, cell := range cells {
		for _, item := range split(cell) {
			for _, datum := range dataIn(item.Text) {
				if !assignDatum(steps, datum, item.number) {
					steps = append(steps, Step{
						Cell: Cell{"test data", item.Line}, Problem: "it is not clear which step this row's test data is for",
						Hint: `Write the value in its step, or as "name: value" with <name> in the step. Start a remark with "Note:".`,
					})
				}
			}
		}
	}
	// An item such as "2. N/A" was only there to keep the numbering aligned.
	return slices.DeleteFunc(steps, func(s Step) bool { return isNothing(s.Text) })
}

func dataIn(text string) (data []Datum) {
	if isNothing(text) {
		return nil
	}
	if !named().MatchString(text) {
		return []Datum{{Value: unquoted(text)}}
	}
	for pair := range strings.SplitSeq(nextName().ReplaceAllString(text, "\n$1"), "\n") {
		if m := named().FindStringSubmatch(pair); m != nil {
			data = append(data, Datum{strings.TrimSpace(m[1]), unquoted(m[2])})
		} else {
			data = append(data, Datum{Value: pair})
		}
	}
	return data
}

func unquoted(text string) string {
	if m := wrapped.FindStringSubmatch(text); m != nil {
		return strings.Join(m[1:], "")
	}
	return text
}

func mentions(text, words string) bool {
	return words != "" && regexp.MustCompile(`(?i)(?:^|[^\pL\pN])`+regexp.QuoteMeta(words)+`(?:$|[^\pL\pN])`).MatchString(text)
}

// assignDatum attaches a datum to the step that it is for, and reports whether it found one. A
// step that has its placeholder, or already has its value, comes first. After that it tries
// ever looser tests, until one picks exactly one step.
func assignDatum(steps []Step, datum Datum, number int) bool {
	takes := func(s Step) bool {
		return !s.Expected && (enters.MatchString(s.Text) || opens.MatchString(s.Text) && address.MatchString(datum.Value))
	}
	slotted := false
	for i, s := range steps {
		if mentions(s.Text, "<"+datum.Name+">") || mentions(s.Text, "{"+datum.Name+"}") {
			steps[i].Data, slotted = append(s.Data, datum), true
		}
	}
	spelled := func(s Step) bool {
		return !s.Expected && strings.Contains(s.Text, datum.Value) && mentions(s.Text, datum.Value) && !strings.EqualFold(datum.Name, datum.Value)
	}
	if slotted || slices.ContainsFunc(steps, spelled) {
		return true
	}
	for _, fits := range []func(Step) bool{
		func(s Step) bool { return !s.Expected && number > 0 && s.number == number && datum.Name == "" },
		func(s Step) bool { return takes(s) && mentions(s.Text, datum.Name) },
		func(s Step) bool { return takes(s) && opens.MatchString(s.Text) },
		takes,
	} {
		if at := slices.IndexFunc(steps, fits); at >= 0 && !slices.ContainsFunc(steps[at+1:], fits) {
			steps[at].Data = append(steps[at].Data, datum)
			return true
		}
	}
	return false
}
