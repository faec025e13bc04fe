package cases

import (
	"regexp"
	"slices"
	"strings"
)

// role is what a column holds.
type role int

const (
	unknownRole role = iota
	remarkRole
	idRole
	titleRole
	aboutRole
	numberRole
	tagsRole
	givenRole
	stepRole
	dataRole
	resultRole
	singleStepRole
	singleResultRole
	afterRole
	cleanupRole
	// outcomeRole is a column called "Result". It holds expected results only if no other column does.
	outcomeRole
)

// headings are tried in order on a heading's lower-case letters.
var headings = []struct {
	role    role
	pattern *regexp.Regexp
}{
	{singleStepRole, whole(`stepsstep`)},
	{singleResultRole, whole(`stepsexpected(?:results?)?`)},
	{remarkRole, whole(`expected(?:time|duration|date)|actual.*|status|pass(?:ed)?(?:or)?fail(?:ed)?|notes?|remarks?|comments?|priority|severity|owner|author|type|testtype|section|folder|module|components?`)},
	{resultRole, whole(`.*expect.*|.*should.*|(?:pass|success)criteria|stepresults?|verifications?|checks?|assertions?|acceptancecriteria|then`)},
	{outcomeRole, whole(`results?|outcomes?`)},
	{numberRole, whole(`(?:test)?step(?:no|nr|num|number|id|name|index|#)|#|no|nr|s[lr]?no|number`)},
	{stepRole, whole(`(?:manual)?(?:test|testcase|user|execution)?(?:steps?|actions?|procedure|instructions?)(?:actions?|descriptions?|details?|to[a-z]+)?|testscript(?:stepbystepstep|plaintext|bdd)?|gherkin(?:definition)?|when`)},
	{dataRole, whole(`(?:testscriptstepbystep|steps?)?(?:test|input)?(?:data|inputs?|values?)`)},
	{givenRole, whole(`pre(?:conditions?|requisites?)|setup|given`)},
	{afterRole, whole(`postconditions?`)},
	{cleanupRole, whole(`cleanup|teardown`)},
	{idRole, whole(`(?:test|tc|issue)?(?:case|scenario)?(?:id|key|identifier)|tc#?|(?:tc|test|case|testcase)(?:no|number|#)`)},
	{titleRole, whole(`(?:test|tc)?(?:case|scenario)?(?:title|name|summary)|(?:test)?(?:case|scenario)|test`)},
	{aboutRole, whole(`(?:test)?(?:case|scenario)?(?:description|objective)`)},
	{tagsRole, whole(`tags?|labels?`)},
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) }

var (
	notLetter   = regexp.MustCompile(`[^a-z#]`)
	onlyNumber  = regexp.MustCompile(`(?i)^\W*(?:step\s*)?\d+(?:\.\d+)?[a-z]?\W*$`)
	firstNumber = regexp.MustCompile(`(?i)^\W*(?:step\s*)?0*1(?:\.0)?\W*$`)
	verdict     = regexp.MustCompile(`(?i)^\W*(?:pass(?:ed)?|fail(?:ed)?|ok|blocked|skipped|pending|untested|not run|)\W*$`)
)

func roleOf(heading string) role {
	name := strings.TrimPrefix(notLetter.ReplaceAllString(strings.ToLower(heading), ""), "customfield")
	for _, h := range headings {
		if len(name) < 60 && h.pattern.MatchString(name) {
			return h.role
		}
	}
	return unknownRole
}

// rolesOf goes by the headings, and by the cells where a heading has two meanings.
func rolesOf(table []Row) []role {
	roles := make([]role, len(table[0]))
	for i, heading := range table[0] {
		roles[i] = roleOf(heading.Text)
	}
	replace := func(old, fresh role) {
		if at := slices.Index(roles, old); at >= 0 {
			roles[at] = fresh
		}
	}
	for i, r := range roles {
		switch cells := column(table, i); {
		case r == stepRole && len(cells) > 0 && every(cells, onlyNumber):
			roles[i] = numberRole
		case r == idRole && !slices.Contains(roles, titleRole) && !slices.Contains(roles, aboutRole) && countsRows(table, cells):
			roles[i] = numberRole
		case r == outcomeRole && (slices.Contains(roles, resultRole) || every(cells, verdict)):
			roles[i] = remarkRole
		case r == outcomeRole:
			roles[i] = resultRole
		}
	}
	if !slices.Contains(roles, stepRole) && !slices.Contains(roles, singleStepRole) && slices.Contains(roles, numberRole) {
		replace(aboutRole, stepRole) // Step 1 | Description | Expected
	}
	if !slices.Contains(roles, titleRole) && !slices.Contains(roles, idRole) && !slices.Contains(roles, numberRole) {
		replace(aboutRole, titleRole)
	}
	// Of several title columns, such as "Scenario" and "Test case", the last is the most specific.
	for first := slices.Index(roles, titleRole); first >= 0 && slices.Contains(roles[first+1:], titleRole); first = slices.Index(roles, titleRole) {
		roles[first] = remarkRole
	}
	return roles
}

// column returns the filled cells below a heading.
func column(table []Row, at int) (texts []string) {
	for _, row := range table[1:] {
		if at < len(row) && !isNothing(row[at].Text) && row[at].Text != table[0][at].Text {
			texts = append(texts, row[at].Text)
		}
	}
	return texts
}

func every(texts []string, pattern *regexp.Regexp) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !pattern.MatchString(text) })
}

// countsRows reports whether each row has a number of its own.
func countsRows(table []Row, cells []string) bool {
	return len(cells) == len(table)-1 && every(cells, onlyNumber) && len(slices.Compact(slices.Clone(cells))) == len(cells)
}

// Columns reports whether a table, whose first row is its header, has a column of
// steps and one of expected results.
func Columns(table []Row) (steps, results bool) {
	roles := rolesOf(table)
	return slices.Contains(roles, stepRole) || slices.Contains(roles, singleStepRole),
		slices.Contains(roles, resultRole) || slices.Contains(roles, singleResultRole)
}
