package spec

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec/cases"
)

// docString is a block of text under a step.
type docString struct{ text, mediaType string }

func (s *source) hasData() bool { return s.doc != nil || len(s.table)+len(s.data) > 0 }

// expandData turns a step with a table, doc string or test data into ordinary one-line steps. Later stages then need
// not know about such data.
func (b *builder) expandData(src *source, in frame) ([]plan.Step, *refusal) {
	in = in.within(src)
	plain := *src
	plain.table, plain.doc, plain.data = nil, nil, nil
	if rows := namedDataRows(src); len(rows) > 0 {
		var steps []plan.Step
		for _, args := range rows {
			plain.text, plain.data = strings.TrimSuffix(src.text, ":"), slices.DeleteFunc(slices.Clone(src.data), func(d cases.Datum) bool { return uses(src.text, d.Name) })
			steps = append(steps, b.expand([]*source{&plain}, in.with(args))...)
		}
		return steps, nil
	}
	texts, refused := b.grammar.sentences(src, in.angled)
	if refused != nil {
		return nil, refused
	}
	sources := make([]*source, len(texts))
	for i, text := range texts {
		sources[i] = &source{text: text, lines: src.lines, check: src.check}
	}
	return b.expand(sources, in), nil
}

func uses(text, name string) bool {
	return name != "" && strings.Contains(withBraces(text, []string{variableName(name)}), "{"+variableName(name)+"}")
}

// namedDataRows handles a step that refers to its data by name, as in "I type <value> into <field>". It returns the
// values for each run of the step, or nil for any other step.
func namedDataRows(src *source) (rows []map[string]string) {
	table := src.table
	if named := slices.DeleteFunc(slices.Clone(src.data), func(d cases.Datum) bool { return !uses(src.text, d.Name) }); len(named) > 0 {
		table = transposed(dataTable(named))
	}
	if len(table) < 2 || slices.ContainsFunc(table[0], func(name string) bool { return !uses(src.text, name) }) {
		return nil
	}
	for _, row := range table[1:] {
		args := map[string]string{}
		for i, name := range table[0] {
			args[variableName(name)] = row[i]
		}
		rows = append(rows, args)
	}
	return rows
}

func dataTable(data []cases.Datum) (table [][]string) {
	for _, datum := range data {
		table = append(table, []string{cmp.Or(datum.Name, docParameter), datum.Value})
	}
	return table
}

func transposed(table [][]string) (turned [][]string) {
	for _, row := range table {
		for i, cell := range row {
			if i == len(turned) {
				turned = append(turned, nil)
			}
			turned[i] = append(turned[i], cell)
		}
	}
	return turned
}

const subject = `^(?i:(?:given|when|then|and|but)\s+)?(?i:I\s+|(?:the\s+)?user\s+|we\s+|he\s+|she\s+|they\s+)?`

var (
	// dataReference matches the words by which a step refers to its data, as in "the following items".
	dataReference = regexp.MustCompile(`(?i)\b(?:(?:all (?:of )?)?(?:the following|these)|the below|this|following|below|as follows)\b`)
	afterNoun     = regexp.MustCompile(`(?i)^(?:in|into|on|to|as|for|at|under|is|are|should|must|exists?|appears?|and|then|not|only|exactly|order\w*|sorted)\b`)
	requestTail   = regexp.MustCompile(`(?i)(?:,?\s+(with|using|and))?(?:\s+(?:the|an?|this|these|following))*((?:\s+(?:json|xml|request|body|payload|data|form|fields|query|parameters|params|headers?|text))*)$`)
	typing        = regexp.MustCompile(subject + `(?i:(?:enter|type|input|provide|set|fill(?: in| out)?|(select|choose))s?)\s+(?:(?:an?|the)\s+)?(?:(?:in)?valid\s+)?(.+?)(?:\s+(?:in|into|from)\s+(.+?))?\.?$`)
	opening       = regexp.MustCompile(subject + `(?i:open|go|navigate|visit|launch|browse)`)
	searching     = regexp.MustCompile(subject + `(?i:search)`)
	nextClause    = regexp.MustCompile(`(?i)(?:[,.;]|\s+and|\s+then)+\s+((?:I\s+)?(?:click|press|hit|tap|submit|save|verify|check|confirm|wait|open|go|log ?in|sign ?in|should|see|select|choose|tick)(?:e?s)?\b.*)$`)
)

const dataHint = `Write the values in the step, name the table's columns in it as <name>, or define it under "## Flow:".`

// sentences returns the steps that a step with data stands for.
func (g grammar) sentences(src *source, angled []string) ([]string, *refusal) {
	lead := strings.TrimRight(withBraces(src.text, angled), ":. ")
	var tail []string
	if m := nextClause.FindStringSubmatchIndex(lead); m != nil && !inQuotes(lead[:m[0]]) && !g.isCheck(lead) {
		lead, tail = lead[:m[0]], []string{lead[m[2]:]}
	}
	var texts []string
	var refused *refusal
	switch {
	case src.doc != nil:
		texts, refused = g.withText(lead, docString{withBraces(src.doc.text, angled), src.doc.mediaType})
	case len(src.data) == 1 && (src.data[0].Name == "" || opening.MatchString(lead) || searching.MatchString(lead)):
		texts, refused = g.withValue(lead, src.data[0].Value)
	case slices.ContainsFunc(src.data, func(d cases.Datum) bool { return d.Name == "" }):
		refused = &refusal{"the step has several test data, and it is not clear which goes where", `Write each as "field: value".`}
	case len(src.data) > 0:
		texts, refused = g.withTable(lead, slices.Insert(dataTable(src.data), 0, []string{"field", "value"}))
	default:
		texts, refused = g.withTable(lead, src.table)
	}
	return append(texts, tail...), refused
}

func quote(value string) string {
	if value == "" {
		return `""`
	}
	return english.FormatTarget(plan.Target{Name: value, Quoted: true})
}

// inPlace puts a value in place of words such as "the following items", or else at the end of the step.
func inPlace(lead, value string) string {
	for _, m := range dataReference.FindAllStringIndex(lead, -1) {
		if inQuotes(lead[:m[0]]) {
			continue
		}
		rest := strings.Fields(lead[m[1]:])
		nouns := 0
		for nouns < min(len(rest), 3) && startsLower(rest[nouns]) && !afterNoun.MatchString(rest[nouns]) {
			nouns++
		}
		return strings.TrimSpace(lead[:m[0]] + value + " " + strings.Join(rest[nouns:], " "))
	}
	return lead + " " + value
}

// request reports whether a step sends an HTTP request. start is the step, ready for the data to be appended. part is
// the step's own words for that data, such as "json body" or "headers".
func (g grammar) request(lead string) (start, part string, ok bool) {
	m := requestTail.FindStringSubmatch(lead)
	start = strings.TrimSuffix(lead, m[0])
	actions := g.parse(start).actions
	if len(actions) == 0 || actions[len(actions)-1].Verb != plan.Send {
		return "", "", false
	}
	if strings.Contains(start, " with ") {
		return start + " and ", strings.ToLower(m[2]), true
	}
	return start + " with ", strings.ToLower(m[2]), true
}

var lineBreaks = regexp.MustCompile(`\s*\n\s*`)

func (g grammar) withText(lead string, doc docString) ([]string, *refusal) {
	// JSON has no line break inside a string, so it means the same on one line.
	flat := lineBreaks.ReplaceAllString(trim(doc.text), " ")
	isJSON := strings.IndexAny(flat, "{[") == 0 && (doc.mediaType == "json" || json.Valid([]byte(plan.Expand(flat, func(plan.Part) string { return "1" }))))
	start, part, sends := g.request(lead)
	switch {
	case sends && (isJSON || doc.mediaType == "" && strings.IndexAny(flat, "{[") == 0):
		return []string{start + flat}, nil
	case sends:
		mediaType := cmp.Or(doc.mediaType, "text/plain")
		if mediaType == "xml" || doc.mediaType == "" && strings.Contains(part, "xml") {
			mediaType = "application/xml"
		} else if !strings.Contains(mediaType, "/") {
			mediaType = "text/" + strings.Replace(mediaType, "text", "plain", 1)
		}
		return []string{start + "the text " + quote(doc.text) + " as " + quote(mediaType)}, nil
	case isJSON && slices.ContainsFunc(g.parse(inPlace(lead, flat)).actions, func(a plan.Action) bool { return a.API != nil }):
		return []string{inPlace(lead, flat)}, nil
	}
	return g.firstWithValue(doc.text, "the text under it", inPlace(lead, quote(doc.text)), lead+" with "+quote(doc.text))
}

// withValue gives a step such as "Enter the username" its one test datum.
func (g grammar) withValue(lead, value string) ([]string, *refusal) {
	text := inPlace(lead, quote(value))
	switch m := typing.FindStringSubmatch(lead); {
	case opening.MatchString(lead):
		text = "Open " + value
	case searching.MatchString(lead) && !concrete.MatchString(lead):
		text = "Search for " + quote(value)
	case m == nil || strings.ContainsAny(m[2], `"“`):
	case m[1] != "":
		text = "Select " + quote(value) + " from " + cmp.Or(m[3], m[2])
	default:
		text = "Type " + quote(value) + " into " + cmp.Or(m[3], m[2])
	}
	return g.firstWithValue(value, "its test data", text)
}

// firstWithValue returns the first wording that parses to an action with the whole value in it. This proves that the
// value was not lost or read as words of the step. what names the value in the refusal.
func (g grammar) firstWithValue(value, what string, wordings ...string) ([]string, *refusal) {
	for _, text := range wordings {
		for _, action := range g.parse(text).actions {
			if slices.Contains(action.Templates(), value) {
				return []string{text}, nil
			}
		}
	}
	return nil, &refusal{"it is not clear what the step does with " + what, dataHint}
}
