package vocabulary

import (
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
)

// mostInSentence is how many values a sentence lists. More go in a table.
const mostInSentence = 3

// needsTable reports whether values would read badly in a sentence: there are many, or one is a yes or no, or has a long label.
func needsTable(values []given) bool {
	awkward := func(one given) bool { return one.flag || strings.Count(one.name, "_") > 1 }
	return len(values) > mostInSentence || len(values) > 1 && slices.ContainsFunc(values, awkward)
}

// given is a parameter with the argument that one statement has for it.
type given struct {
	name  string
	flag  bool
	value *model.Text
}

func givenTo(params []model.Param, s *model.Statement) (all []given) {
	s.Args = slices.Clone(s.Args)
	for i, param := range params {
		all = append(all, given{param.Name, param.Flag, &s.Args[i]})
	}
	return all
}

func (w *wording) slot(one given) string { return w.take(one.name, one.value) }

var (
	// takesObject is a name whose object belongs after its verb: add "Mug" to the cart.
	takesObject = regexp.MustCompile(`^(\pL+) (to|from|into) (?:the )?(.+)$`)
	awaitsValue = regexp.MustCompile(` (as|by|for|from|of|to|with)$`)
	verbAndNoun = regexp.MustCompile(`^((?:double |right )?\pL+(?: (?:in|on|out|over|to|up))?) (.+)$`)
	needsNoThe  = regexp.MustCompile(`^(a|all|an|and|as|at|back|by|for|from|in|into|it|me|my|now|off|on|out|over|the|to|up|with|click|logged)\b`)
	hasSubject  = regexp.MustCompile(`^(i|the|a|an|there|my) `)
	loggingIn   = regexp.MustCompile(`^(log|sign|am logged) in$`)
	loggingOut  = regexp.MustCompile(`^(log|sign)_?out$`)

	twoWordVerbs = map[string]string{"login": "log in", "logout": "log out", "checkout": "check out", "signup": "sign up"}
)

// call words the call of a page's method.
func (w *wording) call(s *model.Statement) string {
	method := w.suite.Page(s.Page).Method(s.Method)
	name, values := model.Words(method.Name), givenTo(method.Params, s)
	if w.suite.Upgraded {
		if len(values) == 1 && strings.HasSuffix(method.Name, "_"+values[0].name) {
			return "I " + name + " " + w.slot(values[0])
		}
		return "I " + name + w.listed(values)
	}
	var rows []given
	values = slices.DeleteFunc(values, func(one given) bool {
		if picksRow(method, one.name) {
			rows = append(rows, one)
		}
		return picksRow(method, one.name)
	})
	pattern := w.onElement(s.Page, method, values)
	if pattern == "" && len(rows) == 1 && len(values) == 0 {
		return "I " + w.onRow(name, rows[0])
	} else if pattern == "" {
		pattern = w.phrase(name, values)
	}
	for _, row := range rows {
		pattern += " for " + w.slot(row)
	}
	return "I " + pattern
}

// picksRow reports whether a parameter says which element a method acts on.
func picksRow(method *model.Method, param string) bool {
	return slices.ContainsFunc(method.Uses(), func(use *model.Use) bool {
		return slices.ContainsFunc(use.Args, func(arg model.Text) bool { return slices.Contains(arg, model.Part{Variable: param}) })
	})
}

// onElement words a method of one simple action by its element, as in `click the "Save" button`. It returns "" for any
// other method.
func (w *wording) onElement(page string, method *model.Method, values []given) string {
	if len(method.Ops) != 1 || method.Ops[0].Element == nil {
		return ""
	}
	op := method.Ops[0]
	verb, _, _ := strings.Cut(method.Name, "_")
	element := w.called(page, op.Element.Name)
	switch {
	case len(values) == 0 && slices.Contains([]string{"click", "tick", "untick", "expand", "collapse"}, verb):
		return verb + " " + element
	case len(method.Params) == 0 && op.Verb == plan.Click && !loggingOut.MatchString(method.Name):
		return "click " + element
	case len(values) == 1 && (op.Verb == plan.Type && verb == "enter" || op.Verb == plan.Select && verb == "select"):
		return verb + " " + w.slot(values[0]) + " in " + element
	}
	return ""
}

func (w *wording) onRow(name string, row given) string {
	if found := takesObject.FindStringSubmatch(name); found != nil && found[1] != "go" && found[1] != "scroll" {
		return found[1] + " " + w.slot(row) + " " + found[2] + " the " + found[3]
	}
	if strings.Count(withArticle(name), " the ") == 1 && !strings.Contains(name, " in ") || !strings.Contains(name, " ") || awaitsValue.MatchString(name) {
		return withArticle(name) + " " + w.slot(row)
	}
	return withArticle(name) + " for " + w.slot(row)
}

// withArticle puts "the" between a verb and its object: place the order, fill in the form.
func withArticle(name string) string {
	found := verbAndNoun.FindStringSubmatch(name)
	if found == nil || needsNoThe.MatchString(found[2]) || hasSubject.MatchString(name) || strings.Contains(name, `"`) {
		return name
	}
	return found[1] + " the " + found[2]
}

// phrase words a name that begins with a verb, with its values.
func (w *wording) phrase(name string, values []given) string {
	if verb, rest, _ := strings.Cut(name, " "); twoWordVerbs[verb] != "" {
		name = strings.TrimSpace(twoWordVerbs[verb] + " " + rest)
	}
	if loggingIn.MatchString(name) {
		name, values = w.lead(name, values, "path", "at")
		name, values = w.lead(name, values, "username", "as")
	}
	if len(values) == 1 {
		switch param := model.Words(values[0].name); {
		case name == "search":
			return "search for " + w.slot(values[0])
		case name == param, strings.HasSuffix(name, " "+param), awaitsValue.MatchString(name), hasSubject.MatchString(name):
			return withArticle(name) + " " + w.slot(values[0])
		case takesObject.MatchString(name):
			return w.onRow(name, values[0])
		}
	}
	name = withArticle(name)
	if !needsTable(values) {
		return name + w.listed(values)
	}
	for _, one := range values {
		w.Fields = append(w.Fields, Field{one.name, *one.value})
		*one.value = model.Text{{Variable: one.name}}
	}
	return name + " with these details"
}

// lead moves the value of a parameter to the end of a phrase, after a preposition. It returns the other values.
func (w *wording) lead(phrase string, values []given, param, preposition string) (string, []given) {
	at := slices.IndexFunc(values, func(one given) bool { return one.name == param })
	if at < 0 {
		return phrase, values
	}
	phrase += " " + preposition + " " + w.slot(values[at])
	return phrase, slices.Delete(values, at, at+1)
}

func (w *wording) listed(values []given) (pattern string) {
	for i, one := range values {
		switch i {
		case 0:
			pattern += " with "
		case len(values) - 1:
			pattern += " and "
		default:
			pattern += ", "
		}
		pattern += model.Words(one.name) + " " + w.slot(one)
	}
	return pattern
}

// run words the call of a flow.
func (w *wording) run(s *model.Statement) string {
	flow := w.suite.Flow(s.Method)
	name, values := model.Words(flow.Name), givenTo(flow.Params, s)
	if rest, logsIn := strings.CutPrefix(name+" ", "log in "); logsIn && flow.LogsIn {
		name = strings.TrimSpace("am logged in " + rest)
	}
	if subject := hasSubject.FindString(name); subject != "" && subject != "i " {
		return w.phrase(name, values)
	}
	return "I " + w.phrase(strings.TrimPrefix(name, "i "), values)
}
