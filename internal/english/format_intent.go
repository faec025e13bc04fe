package english

import (
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// intentParts adds what an intent's sentence needs to its parts.
func intentParts(a plan.Action, w writer, parts map[string]string) map[string]string {
	aim := a.Aim()
	parts["place"], parts["by"], parts["direction"], parts["way"] = aim.Place, aim.By, string(aim.Direction), aim.Way
	parts["thing"] = pick(parts["target"] == "", "one", parts["target"])
	if state, marks := strings.CutPrefix(aim.Way, "mark as "); marks {
		parts["way"], parts["manner"] = "mark", "as "+state
	}
	switch {
	case a.Verb == plan.LogIn && a.Target == nil && (a.Value == "" || aim.Fit != plan.Fitting):
		parts["data"] = pick(aim.Fit == plan.Fitting, "valid credentials", "a wrong password")
	case a.Verb == plan.FillForm && aim.Fit != plan.Fitting:
		parts["data"] = wordFor("fit", string(aim.Fit)) + " values"
	}
	if aim.Only != "" {
		parts["target"] = "the " + wordFor("field-set", string(aim.Only)) + " fields" + pick(a.Target == nil, "", " in "+parts["target"])
	}
	var except []string
	for _, field := range aim.Except {
		except = append(except, w.target(field))
	}
	parts["except"] = strings.Join(except, " and ")
	return parts
}

// wordFor gives the first phrase of a class that has a meaning.
func wordFor(c class, meaning string) string {
	for _, entry := range sharedLexicon().byClass[c] {
		if entry.meaning == meaning {
			return entry.lemma
		}
	}
	return ""
}

// describedWords writes the value of a Provide: "an invalid email", "81 characters".
func describedWords(aim plan.Intent) string {
	noun := pick(aim.Sort == "", "value", wordFor("sort", aim.Sort))
	many := singular(noun) != ""
	switch {
	case aim.Length > 0 && (many || aim.Sort == ""):
		return strconv.Itoa(aim.Length) + " " + pick(aim.Sort == "", "characters", noun)
	case aim.Length > 0:
		return withArticle(noun) + " of " + strconv.Itoa(aim.Length) + " characters"
	case many:
		return spaced("some", wordFor("fit", string(aim.Fit)), noun)
	case aim.Sort == "":
		noun = "entry"
	}
	return withArticle(pick(aim.Fit == plan.Fitting, "valid", wordFor("fit", string(aim.Fit))) + " " + noun)
}
