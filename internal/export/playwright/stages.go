package playwright

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// acts reports whether a statement is an action. Reading an earlier value just before an action counts as part of it.
func acts(s model.Statement) bool {
	if s.HTTP != nil {
		return s.HTTP.Verb != plan.Verify && s.HTTP.Verb != plan.Remember
	}
	return s.Kind != model.Assert && (s.Kind != model.Let || s.Past) && s.Verb != model.Finish
}

// stagesOf splits steps into stages, each of which becomes a test.step: some actions, and the checks that follow them.
func stagesOf(steps []model.Statement) (stages [][]model.Statement) {
	checked := false
	for i, s := range steps {
		if i == 0 || checked && acts(s) && (s.If == nil || !s.If.Again) {
			stages, checked = append(stages, nil), false
		}
		stages[len(stages)-1], checked = append(stages[len(stages)-1], s), checked || isCheck(s)
	}
	return stages
}

const (
	longestTitle  = 75
	longestPhrase = 40
)

// titleOf names a stage after what it does. A long title leaves out the values, and then the middle.
func titleOf(stage []model.Statement) string {
	isLong := func(phrases []string) bool { return len(strings.Join(phrases, ", ")) > longestTitle }
	phrases := phrasesOf(stage, true)
	if isLong(phrases) {
		phrases = phrasesOf(stage, false)
	}
	if last := len(phrases) - 1; last > 2 && isLong(phrases) {
		phrases = []string{phrases[0] + " and " + strconv.Itoa(last-1) + " more actions", phrases[last]}
	}
	title := "check the page"
	if last := len(phrases) - 1; last > 0 {
		title = strings.Join(phrases[:last], ", ") + ", then " + phrases[last]
	} else if last == 0 {
		title = phrases[0]
	}
	runes := []rune(title)
	return string(unicode.ToUpper(runes[0])) + string(runes[1:])
}

func phrasesOf(stage []model.Statement, withValues bool) (phrases []string) {
	for _, s := range stage {
		if !withValues {
			s.Args = nil
		}
		if phrase := phraseOf(s); phrase != "" && !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

func phraseOf(s model.Statement) string {
	switch {
	case s.HTTP != nil && s.HTTP.Verb == plan.Send:
		return withValue(s.HTTP.Method, s.HTTP.URL, "")
	case s.HTTP != nil || !acts(s) || s.Kind == model.Let || s.Verb == model.WatchEmails:
		return ""
	case s.Verb == plan.Open && len(s.Value) == 0:
		return "open the app"
	case s.Verb == plan.Open || s.Verb == plan.Press:
		return withValue(string(s.Verb), s.Value, "")
	case s.Kind == model.Do:
		name, _ := vocabulary.General(s)
		return model.Words(name)
	case s.Kind == model.Call && len(s.Args) == 1:
		return withValue(model.Words(s.Method), s.Args[0], `"`)
	}
	return model.Words(s.Method)
}

// withValue adds a value to some words, if it is short and holds no secret.
func withValue(words string, value model.Text, mark string) string {
	var text strings.Builder
	for _, part := range value {
		if part.Secret != "" || part.Variable != "" && mark != "" {
			return words
		}
		if text.WriteString(part.Literal); part.Variable != "" {
			text.WriteString("{" + part.Variable + "}")
		}
	}
	if said := strings.Join(strings.Fields(text.String()), " "); said != "" && len(said) <= longestPhrase {
		return words + " " + mark + said + mark
	}
	return words
}
