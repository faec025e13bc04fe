package spec

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/plan"
)

var (
	filling = regexp.MustCompile(subject + `(?i:enter|type|input|provide|set|fill|complete|populate)(?:s|e?d)?\b`)
	// withTail is how a step such as "I register with these details" takes its data.
	withTail   = regexp.MustCompile(`(?i)\s+(?:with|using)(?:\s+[\pL-]+)*$`)
	pairHeader = regexp.MustCompile(`(?i)^(?:field(?: ?name)?|label|name|key|property|attribute|parameter|header|input)\|(?:expected )?(?:value|content|data|text)$`)
	aboutForm  = regexp.MustCompile(`(?i)\b(?:form|fields)\b`)
	// strictWords ask for more than the presence of each cell, such as an order or that there is nothing else.
	strictWords = regexp.MustCompile(`(?i)\b(?:order|ordered|sorted|sequence|only|exactly|exists?)\b`)
	// fieldName holds the words of everyday forms.
	fieldName = regexp.MustCompile(`(?i)^[\pL ]*(?:name|e-?mail|password|phone|mobile|address|street|city|town|state|country|code|zip|number|date|age|title|subject|message|description|comment|company|quantity|amount|price|role|status|type|category)$`)
)

func withoutPairHeader(table [][]string) [][]string {
	if pairHeader.MatchString(strings.Join(table[0], "|")) {
		return table[1:]
	}
	return table
}

// withTable returns the steps for a step with a data table.
func (g grammar) withTable(lead string, table [][]string) ([]string, *refusal) {
	unclear := &refusal{"it is not clear what the step does with the table under it", dataHint}
	if len(withoutPairHeader(table)) == 0 {
		return nil, &refusal{message: "the table has names and no values"}
	}
	if start, part, sends := g.request(lead); sends {
		return withParameters(start, part, table)
	}
	sample := g.parse(inPlace(lead, `"x"`)).actions
	bare := g.parse(withTail.ReplaceAllString(lead, "")).actions
	switch {
	case len(table[0]) == 1 && strictWords.MatchString(lead) && g.checksWholeList(lead, table) != "":
		return []string{g.checksWholeList(lead, table)}, nil
	case onlyChecks(sample) && strictWords.MatchString(lead):
		return nil, unclear
	case len(table[0]) == 1:
		return g.forEach(lead, transposed(table)[0])
	case filling.MatchString(lead) && !strings.Contains(lead, " exist"):
		return forPairs(table, func(name, value string) string { return "Set " + quote(name) + " to " + quote(unwrap(value)) })
	case onlyChecks(sample) && sample[0].Check != nil && !sample[0].Check.Not:
		return g.checks(lead, table, sample[0])
	case len(bare) > 0 && !onlyChecks(bare) && (withTail.MatchString(lead) || len(withoutPairHeader(table)) < len(table)):
		texts, refused := g.withTable("Fill in", table)
		return append(texts, withTail.ReplaceAllString(lead, "")), refused
	}
	return nil, unclear
}

// checksWholeList writes a step that says which entries a list has, or in what order. It gives "" for any other step.
func (g grammar) checksWholeList(lead string, table [][]string) string {
	var names []string
	for _, row := range table {
		names = append(names, quote(row[0]))
	}
	list := strings.Join(names, " and ")
	ofWholeList := func(a plan.Action) bool {
		return a.Check != nil && (a.Check.Of == plan.OfOnly || a.Check.Of == plan.OfPosition)
	}
	for _, text := range []string{inPlace(lead, list), lead + " " + list} {
		if slices.ContainsFunc(g.parse(text).actions, ofWholeList) {
			return text
		}
	}
	return ""
}

// forEach repeats a step for each value.
func (g grammar) forEach(lead string, values []string) (texts []string, refused *refusal) {
	for _, value := range values {
		if value == "" {
			continue
		}
		text, refused := g.firstWithValue(value, "the table under it", inPlace(lead, quote(value)))
		if refused != nil {
			return nil, refused
		}
		texts = append(texts, text...)
	}
	if len(texts) == 0 {
		return nil, &refusal{message: "the table is empty"}
	}
	return texts, nil
}

// checks returns the steps that verify each cell of a table. The header and first column are looked for where the
// step says, and each other cell in its own row. Tables about a form or a response are pairs of names and values.
func (g grammar) checks(lead string, table [][]string, sample plan.Action) ([]string, *refusal) {
	switch {
	case sample.API != nil:
		return forPairs(table, func(name, value string) string {
			if !strings.HasPrefix(name, "$") {
				name = "$." + name
			}
			if !jsonLiteral.MatchString(value) {
				value = quote(value)
			}
			return "Verify that " + name + " is " + value
		})
	case len(table[0]) == 2 && sample.Check.Op == plan.Equals && sample.Check.Of == plan.OfText && !aboutForm.MatchString(lead):
		return forPairs(table, func(name, value string) string { return "Verify that " + quote(name) + " shows " + quote(value) })
	case aboutForm.MatchString(lead):
		return forPairs(table, func(name, value string) string {
			return "Verify that the " + quote(name) + " field has the value " + quote(value)
		})
	}
	rows := withoutPairHeader(table)
	values := transposed(rows)[0]
	if len(rows) == len(table) {
		values, rows = slices.Concat(table[0], values[1:]), table[1:]
	}
	texts, refused := g.forEach(lead, values)
	for _, row := range rows {
		row = slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })
		for _, cell := range row[min(1, len(row)):] {
			texts = append(texts, "Verify that the row for "+quote(row[0])+" contains "+quote(cell))
		}
	}
	return texts, refused
}

var jsonLiteral = regexp.MustCompile(`^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?|true|false|null|"[^"]*"|\{\w+\}|<[\w ]+>)$`)

// withParameters sends a table as a request's form, query, headers or JSON.
func withParameters(start, part string, table [][]string) ([]string, *refusal) {
	open, between, end := "{", ": ", "}"
	switch {
	case strings.Contains(part, "form"):
		open, between, end = "the form ", "=", ""
	case strings.Contains(part, "header"):
		open, between, end = "the headers ", "=", ""
	case strings.Contains(part, "query") || strings.Contains(part, "param"):
		open, between, end = "the query ", "=", ""
	case part == "":
		return nil, &refusal{"it is not clear which part of the request the table is", `End the step with "with the JSON:", "with the form:", "with the query:" or "with the headers:".`}
	}
	pairs, refused := forPairs(table, func(name, value string) string {
		switch {
		case end == "":
			return name + between + quote(value)
		case jsonLiteral.MatchString(value) && !strings.ContainsAny(value, "{<"):
			return jsonString(name) + between + value
		}
		return jsonString(name) + between + jsonString(value)
	})
	return []string{start + open + strings.Join(pairs, ", ") + end}, refused
}

var jsonEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)

// jsonString leaves <name> as it is, which encoding/json would escape.
func jsonString(text string) string { return `"` + jsonEscapes.Replace(text) + `"` }

// forPairs writes a text for each name and value. The names run down the first column or along the first row.
func forPairs(table [][]string, write func(name, value string) string) (texts []string, refused *refusal) {
	pairs := withoutPairHeader(table)
	switch {
	case len(pairs) < len(table) || len(table[0]) == 2 && len(table) != 2:
	case len(table) != 2:
		return nil, &refusal{"the step takes one value for each name, and the table has another number of rows", `For one run of the scenario for each row, put the table under "Examples:".`}
	case len(table[0]) != 2:
		pairs = transposed(table)
	default:
		across, down := nameScore(table[0][1], table[0][0]), nameScore(table[1][0], table[0][0])
		if across == down {
			return nil, &refusal{"it is not clear whether the table's first row or its first column holds the names", "Write the names down the first column, under a row | field | value |."}
		}
		if across > down {
			pairs = transposed(table)
		}
	}
	for _, pair := range pairs {
		if pair[0] == "" {
			return nil, &refusal{message: "a value in the table has no name"}
		}
		texts = append(texts, write(pair[0], pair[1]))
	}
	return texts, nil
}

// nameScore rates how much a cell looks like a field's name. name is a cell that is known to be one.
func nameScore(cell, name string) (score int) {
	if cell == "" || strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" _-", r) }) {
		return 0
	}
	if fieldName.MatchString(cell) {
		score += 2
	}
	if startsLower(cell) == startsLower(name) {
		score++
	}
	return score + 1
}
