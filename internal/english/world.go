package english

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// A wording is one way to write a step about the page's world (its network, clock, storage and device), with the
// function that reads its slots.
type wording struct {
	shape shape
	read  func(*parser, slots) []plan.Action
}

// A topic is a group of wordings. To save time, they are tried only on a clause that has one of the cue words.
type topic struct {
	cues     []string
	wordings []wording
}

func newTopic(cues string, wordings ...wording) topic { return topic{strings.Fields(cues), wordings} }

func newWording(text string, read func(*parser, slots) []plan.Action) wording {
	return wording{newShape(text), read}
}

// fixedAction returns the reader for a wording that has no slots, and so always means the same action.
func fixedAction(verb plan.Verb, value string) func(*parser, slots) []plan.Action {
	return func(*parser, slots) []plan.Action { return actionIf(true, verb, value) }
}

// topics is filled in init, since some wordings in turn read steps.
var topics []topic

func init() {
	topics = slices.Concat(networkTopics(), clockTopics(), stateTopics(), deviceTopics(), peopleTopics(), scriptTopics())
}

// world reads a step about the network, the clock, cookies and storage, the device or a script.
func (p *parser) world(ts words) reading {
	p.refusedOutright = false
	for _, form := range commandForms(ts) {
		for _, topic := range topics {
			if !form.mentions(topic.cues...) {
				continue
			}
			for _, w := range topic.wordings {
				if found, ok := w.shape.fit(form); ok {
					if actions := w.read(p, found); len(actions) > 0 {
						return reading{actions: actions}
					}
				}
			}
		}
	}
	return reading{}
}

// refuseOutright refuses a clause and stops the rest of the grammar from trying it. Otherwise "Set the clock to noon"
// would be read as typing into a field called "clock".
func (p *parser) refuseOutright(reason string) []plan.Action {
	p.refusedOutright = true
	return p.refuse(reason)
}

// commandForms returns the words as they are and, if they have a subject, also as a command: "the user goes offline"
// gives "go offline". It tries each verb ending, so some of the forms are not English.
func commandForms(ts words) []words {
	rest, ok := person(ts)
	if !ok || len(rest) == 0 {
		return []words{ts}
	}
	forms := []words{ts, rest}
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}} {
		if stem, ok := strings.CutSuffix(rest[0].word, ending[0]); ok && stem != "" {
			forms = append(forms, joined(wordsOf(stem+ending[1]), rest[1:]))
		}
	}
	return forms
}

// literalToken returns the text of a single token. It refuses an unquoted word such as "the" or "all", which is not
// meant as a name or value.
func literalToken(ts words) (string, bool) {
	if len(ts) != 1 || ts[0].kind == punctuation || ts[0].kind == selector {
		return "", false
	}
	t := ts[0]
	return t.text, t.kind == quoted || !ts.is("article") && !ts.is("negation") && !oneOf(t.word, "all", "it", "to", "key", "item", "value", "browser")
}

// isVariable reports whether a value is known only when the step runs.
func isVariable(template string) bool {
	return slices.ContainsFunc(plan.Parts(template), func(part plan.Part) bool { return part.Kind != plan.Literal })
}

func scriptTopics() []topic {
	const script = `[the] (script|javascript|js) [file] <file> [(in|on) the (page|browser)]`
	run := func(p *parser, s slots) []plan.Action {
		file, ok := literalToken(s["file"])
		variable := variableIn(s["variable"])
		switch {
		case !ok || variable == "" && s["variable"] != nil:
			return nil
		case !strings.HasSuffix(strings.ToLower(file), ".js") || isVariable(file):
			return p.refuse(`a script is a file beside the spec, named in full, such as "seed.js"`)
		}
		return one(plan.Action{Verb: plan.RunScript, Variable: variable, World: &plan.World{File: file}})
	}
	// If the step does not say "script", only the .js ending shows that the file is one.
	unnamed := func(p *parser, s slots) []plan.Action {
		if !strings.HasSuffix(s["file"].key(), ".js") {
			return nil
		}
		return run(p, s)
	}
	return []topic{newTopic("run execute result",
		newWording(`(run|execute) <file>|(remember|save|store|keep) the result of <file> as <variable…>`, unnamed),
	), newTopic("script javascript js",
		newWording(`(run|execute|evaluate) `+script+` [and (remember|save|store|keep) (the|its) result as <variable…>]`, run),
		newWording(`(remember|save|store|keep) [the] (result|value|output|return value) (of|from|returned by) [running] `+script+` as <variable…>`, run),
	)}
}

var resultShape = newShape(`(remember|save|store|keep) (the|its) result as <variable…>`)

// keepsScriptResult reports whether a cut splits `Run the script "a.js" | and save the result as sum`. Alone, the
// second half would look for an element called "result".
func keepsScriptResult(previous clause, next words) bool {
	if previous.actions[0].Verb != plan.RunScript {
		return false
	}
	_, keeps := resultShape.fit(next)
	return keeps
}
