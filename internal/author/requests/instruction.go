package requests

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/darn/darn/internal/api/openapi"
	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

var (
	sentenceEnd  = regexp.MustCompile(`(?:[.;]\s+|\s*\n\s*)(?:[-*]\s+|\d+[.)]\s+)?`)
	sentenceLead = regexp.MustCompile(`(?i)^(?:[-*]\s+|\d+[.)]\s+)?(?:(?:verify|check|test|assert|ensure|confirm|make sure)\s+(?:that\s+)?)?`)
)

type apiSentence struct {
	text string
	openapi.Sentence
}

// readSentences reads a text in which each sentence tests one request.
func readSentences(text string) (all []apiSentence, ok bool) {
	for _, parts := range [][]string{sentenceEnd.Split(strings.TrimSpace(text), -1), {text}} {
		all, ok = nil, true
		for _, part := range parts {
			part = strings.TrimSuffix(sentenceLead.ReplaceAllString(strings.TrimSpace(part), ""), ".")
			sentence, read := openapi.ReadSentence(part)
			all, ok = append(all, apiSentence{part, sentence}), ok && read
		}
		if ok {
			break
		}
	}
	return all, ok
}

// draftAPI writes the scenarios for the instruction: from the description, as the steps that it spells out, or by a model.
func (w *Writer) draftAPI(ctx context.Context) ([]spec.Draft, error) {
	steps, unclear := english.Split(w.Instruction)
	sentences, read := readSentences(w.Instruction)
	if read && slices.ContainsFunc(steps, func(step string) bool { return draft.ActionsOf(step)[0].NeedsPage() }) {
		unclear = errors.New("a condition is not a step")
	}
	// Several requests that are spelled out may depend on one another.
	if unclear == nil && !w.Goal && (!read || len(sentences) > 1) {
		return []spec.Draft{{Name: sentenceLead.ReplaceAllString(steps[0], ""), Steps: steps}}, nil
	}
	if err := w.describe(ctx); err != nil {
		return nil, err
	}
	if unclear == nil && !w.Goal && !w.completes(sentences[0].Sentence) {
		return []spec.Draft{{Name: sentences[0].text, Steps: steps}}, nil
	}
	var drafts []spec.Draft
	problem := w.notReadable(read, unclear)
	for i := 0; problem == nil && i < len(sentences); i++ {
		var scenario openapi.Scenario
		scenario, problem = w.description.Write(sentences[i].Sentence, w.options)
		drafts = append(drafts, spec.Draft{Name: sentences[i].text, Steps: scenario.Steps, Cleanup: scenario.Cleanup})
	}
	// If the sentences were understood and there is a description, its verdict is final. A model would only work around
	// an error.
	if w.Model == nil || read && w.description != nil && !w.Goal {
		return drafts, problem
	}
	return w.propose(ctx)
}

// completes reports whether the description has an operation for a request that is spelled out.
func (w *Writer) completes(s openapi.Sentence) bool {
	if w.description == nil {
		return false
	}
	o, _ := w.description.Locate(s.Request.Method, s.Request.URL)
	// A page of the app may have the same path as an operation has under its prefix.
	return o != nil && (w.Limits.OpenAPI != "" || w.description.Find(o.Method, strings.Split(s.Request.URL, "?")[0]) != nil)
}

func (w *Writer) notReadable(read bool, unclear error) error {
	switch {
	case !read && unclear != nil && !openapi.NamesRequest(w.Instruction):
		return &plan.InputError{
			Message: "the instruction names no request, and there is no model to choose one",
			Hint:    `Write it as "Check that PUT /stock answers 422 if count is negative", or set a provider's API key.`,
		}
	case !read:
		return &plan.InputError{
			Message: "could not understand “" + w.Instruction + "”",
			Hint:    `Without a model, write it as "Check that PUT /stock answers 422 if count is negative", or spell out the steps.`,
		}
	case w.description == nil:
		return &plan.InputError{
			Message: "a valid request cannot be built: " + openapi.ErrNotFound.Error(),
			Hint:    `Name the description with --openapi, set up a model, or spell the request out: PUT /stock with {"count": -1} returns 422`,
		}
	}
	return nil
}

// hideCredentials moves the credentials that the drafts write out to .env.
func (w *Writer) hideCredentials(drafts []spec.Draft) error {
	for i := range drafts {
		for _, lines := range [][]string{drafts[i].Steps, drafts[i].Cleanup} {
			for j := range lines {
				for _, value := range english.Passwords(lines[j]) {
					name, ok := w.Draft.Refer("API_SECRET", value), false
					if lines[j], ok = english.ReplaceValue(lines[j], value, name); !ok {
						return &plan.InputError{Message: fmt.Sprintf("a credential in step %d could not be moved to .env", j+1), Hint: "Write ${NAME}, and set NAME in .env."}
					}
				}
			}
		}
		name, _, _ := strings.Cut(drafts[i].Name, " with {")
		if name != drafts[i].Name {
			name += drafts[i].Name[strings.LastIndex(drafts[i].Name, "}")+1:]
		}
		name = w.Draft.Project.Redactor.Redact(name)
		_, size := utf8.DecodeRuneInString(name)
		drafts[i].Name = strings.ToUpper(name[:size]) + name[size:]
	}
	return nil
}

// FromInstruction writes the spec that the instruction asks for.
func (w *Writer) FromInstruction(ctx context.Context) (Written, error) {
	w.noteSpokenSecrets()
	drafts, err := w.draftAPI(ctx)
	if err == nil {
		err = w.hideCredentials(drafts)
	}
	if err != nil {
		return Written{}, err
	}
	text := string(spec.Render(drafts[0].Name, w.Draft.Settings.URL, drafts))
	s, err := w.Draft.Project.Place(drafts[0].Name, text)
	if err == nil && !slices.ContainsFunc(s.Scenarios[0].Actions(), func(a *plan.Action) bool { return a.Verb == plan.Verify }) {
		err = &plan.InputError{Message: "the instruction checks nothing", Hint: `Say what should come back, as in "…and check that the status is 200".`}
	}
	return Written{s, text}, err
}

// noteSpokenSecrets tells the redactor of the credentials that the instruction spells out. It must run first, since an
// instruction that is not understood is quoted in the error, and may be sent to a model.
func (w *Writer) noteSpokenSecrets() {
	for _, value := range plan.JSONCredentials(w.Instruction) {
		if !strings.Contains(value, "{") {
			w.Draft.Project.Redactor.Add(value)
		}
	}
	for _, m := range spokenSecret.FindAllStringSubmatch(w.Instruction, -1) {
		if value := strings.TrimRight(m[1], ",;."); secret.Distinctive(value) && strings.ContainsAny(value, "0123456789") && !strings.Contains(value, "{") {
			w.Draft.Project.Redactor.Add(value)
		}
	}
}
