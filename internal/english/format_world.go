package english

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// worldCommand writes an action that sets up the page's world or runs a script, and gives "" for any other.
func worldCommand(a plan.Action) string {
	if a.If = nil; !a.SetsScene() && a.Verb != plan.RunScript {
		return ""
	}
	about := a.About()
	parts := map[string]string{"value": worldValue(a), "variable": a.Variable, "file": quote(about.File), "answer": answerWords(a)}
	if about.Name != "" {
		parts["name"] = quote(about.Name)
	}
	if about.URL != "" {
		parts["requests"] = pick(about.Method == "", "requests to", about.Method) + " " + pick(plainAddress.MatchString(about.URL), about.URL, quote(about.URL))
	}
	verb, _ := steps.VerbOf(a.Verb)
	return steps.Fill(verb.Sentence, about.Name != "" || a.Variable != "", parts)
}

func worldValue(a plan.Action) string {
	switch a.Verb {
	case plan.Delay, plan.AdvanceClock:
		return spanWords(a.Value)
	case plan.SetViewport, plan.EmulateMedia, plan.EmulateLocation:
		return a.Value
	case plan.Allow, plan.Deny:
		for _, permission := range permissions {
			if words, _, _ := strings.Cut(permission[1], "|"); permission[0] == a.Value {
				return words
			}
		}
	}
	return quote(a.Value)
}

// answerWords writes what a mock answers with.
func answerWords(a plan.Action) string {
	about := a.About()
	status, body := "status "+strconv.Itoa(about.Status), "the text "+quote(a.Value)
	switch {
	case about.File != "":
		body = "the file " + quote(about.File)
	case a.Value == "":
		return status
	case dataAt(a.Value) == len(a.Value) && validJSON(a.Value):
		body = a.Value
	}
	return pick(about.Status == http.StatusOK, body, status+" and "+body)
}
