package english

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// A wording is one shape of a step about the page's world, and how to read its slots.
type wording struct {
	shape shape
	read  func(*parser, slots) []plan.Action
}

// A topic is the wordings of one part of that world. They are tried only on words that hold one of its cues.
type topic struct {
	cues     []string
	wordings []wording
}

func cued(cues string, wordings ...wording) topic { return topic{strings.Fields(cues), wordings} }

func saying(text string, read func(*parser, slots) []plan.Action) wording {
	return wording{shaped(text), read}
}

// meaning reads a wording that has no slots.
func meaning(verb plan.Verb, value string) func(*parser, slots) []plan.Action {
	return func(*parser, slots) []plan.Action { return when(true, verb, value) }
}

// topics is filled in init, since some wordings in turn read steps.
var topics []topic

func init() {
	topics = slices.Concat(networkTopics(), clockTopics(), stateTopics(), deviceTopics(), peopleTopics(), scriptTopics())
}

// world reads a step about the network, the clock, cookies and storage, the device or a script.
func (p *parser) world(ts words) reading {
	p.misworded = false
	for _, form := range ordersIn(ts) {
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

// insist refuses a clause that no other part of the grammar may read, as it might "Set the clock to…" for typing into a field.
func (p *parser) insist(reason string) []plan.Action {
	p.misworded = true
	return p.refuse(reason)
}

// ordersIn gives the words as they are and, if someone is said to do it, as an order: "the user goes offline".
func ordersIn(ts words) []words {
	rest, ok := person(ts)
	if !ok || len(rest) == 0 {
		return []words{ts}
	}
	forms := []words{ts, rest}
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}} {
		if stem, ok := strings.CutSuffix(rest[0].word, ending[0]); ok && stem != "" {
			forms = append(forms, joined(say(stem+ending[1]), rest[1:]))
		}
	}
	return forms
}

// exact reads one token as it is written. A small word of the grammar is never meant as a name or a value.
func exact(ts words) (string, bool) {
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
		file, ok := exact(s["file"])
		variable := variableIn(s["variable"])
		switch {
		case !ok || variable == "" && s["variable"] != nil:
			return nil
		case !strings.HasSuffix(strings.ToLower(file), ".js") || isVariable(file):
			return p.refuse(`a script is a file beside the spec, named in full, such as "seed.js"`)
		}
		return one(plan.Action{Verb: plan.RunScript, Variable: variable, World: &plan.World{File: file}})
	}
	// With no word for it, only its name shows that a file is a script.
	unnamed := func(p *parser, s slots) []plan.Action {
		if !strings.HasSuffix(s["file"].key(), ".js") {
			return nil
		}
		return run(p, s)
	}
	return []topic{cued("run execute result",
		saying(`(run|execute) <file>|(remember|save|store|keep) the result of <file> as <variable…>`, unnamed),
	), cued("script javascript js",
		saying(`(run|execute|evaluate) `+script+` [and (remember|save|store|keep) (the|its) result as <variable…>]`, run),
		saying(`(remember|save|store|keep) [the] (result|value|output|return value) (of|from|returned by) [running] `+script+` as <variable…>`, run),
	)}
}

var resultShape = shaped(`(remember|save|store|keep) (the|its) result as <variable…>`)

// keepsScriptResult spots the wrong cut in `Run the script "a.js" and save the result as sum`, whose result is no element.
func keepsScriptResult(previous clause, next words) bool {
	if previous.actions[0].Verb != plan.RunScript {
		return false
	}
	_, keeps := resultShape.fit(next)
	return keeps
}
