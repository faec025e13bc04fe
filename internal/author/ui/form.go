package ui

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run"
	"github.com/darn/darn/internal/run/outline"
)

var (
	formGoal = regexp.MustCompile(`(?i)(?:^|[,;.]\s+|\s(?:and|then)\s+)(?:please\s+)?(?:test|check|verify|validate|try|make sure|ensure)(?: that)?(?: the| our| my| this)?\s+` +
		`((?:[\pL-]+\s+){0,3}?form|(?:(?:log|sign)[ -]?(?:in|up)|registration)(?: page| screen)?)(?: works| validation)?(?:\s+(?:on|at|as|with|using)\s.*|[.!]?\s*)$`)
	complaint = regexp.MustCompile(`(?i)error|invalid|incorrect|wrong|fail|required|must|please|denied|unknown|already|missing|\b(not|no|cannot)\b|n['’]t`)
	userNamed = regexp.MustCompile(`(?i)\b(?:as|user(?:name)?)\s+(?:user(?:name)?\s+)?"?([^\s",/]+)`)
	varying   = regexp.MustCompile(`\d|•`)
)

// FormName returns the form that a goal is about, or "" if it is about anything more.
func FormName(goal string) string {
	m := formGoal.FindStringSubmatchIndex(goal)
	if m == nil {
		return ""
	}
	// The only thing allowed before it is a step that opens a page.
	if lead := goal[:m[0]]; lead != "" {
		if actions, _ := english.Parse(lead); len(actions) != 1 || actions[0].Verb != plan.Open {
			return ""
		}
	}
	return goal[m[2]:m[3]]
}

// ShowsForm reports whether a page has a form that goes by this name.
func ShowsForm(name string, page *run.Snapshot) bool {
	return FormPage(name, []*run.Snapshot{{}, page}) == page || len(stems(name)) == 0 && FormPage(name, []*run.Snapshot{page}) == page
}

// FormPage picks the page whose form best fits a name, or nil if none has a field.
func FormPage(name string, pages []*run.Snapshot) (best *run.Snapshot) {
	most := -1.0
	for _, page := range pages {
		fields, words := 0, page.Title+" "+Path(page)
		for part := range page.All() {
			if strings.HasSuffix(part.Role, "field") {
				fields++
			} else if part.Role == "heading" || part.Role == "button" || part.Role == "form" {
				words += " " + part.Name
			}
		}
		// The first page was the user's choice, so any form on it may be meant.
		if score := relevance(name, words); fields > 0 && score > most && (score > 0 || page == pages[0]) {
			best, most = page, score
		}
	}
	return best
}

// FormScenarios derives scenarios from a form's own structure, with no model.
func FormScenarios(name, goal string, blanks []inpage.Blank) Breakdown {
	b := Breakdown{Title: "The " + name}
	add := func(name string, script func(context.Context, *attempt, []inpage.Blank) error) {
		b.Scenarios = append(b.Scenarios, Scenario{Name: name, script: func(ctx context.Context, t *attempt) error {
			blanks, err := t.live.Blanks(ctx)
			if blanks = slices.DeleteFunc(blanks, func(b inpage.Blank) bool { return t.shown.Find(b.Ref) == nil }); err != nil || len(blanks) == 0 {
				return stuck("there is no form on the page")
			}
			return script(ctx, t, blanks)
		}})
	}
	add("The form shows its fields", showsFields)
	add("An empty form is refused", refusesEmpty)
	for i, blank := range blanks {
		if good, bad, fault := limitOf(blank); bad != "" && len(b.Scenarios) < 8 {
			add(blank.Name+" refuses "+fault, func(ctx context.Context, t *attempt, now []inpage.Blank) error {
				ref := now[min(i, len(now)-1)].Ref
				return t.all(ctx, action{Do: "type", Ref: ref, Value: good}, action{Do: "check_state", Ref: ref, Value: "not invalid", Unchanged: true},
					action{Do: "type", Ref: ref, Value: bad}, action{Do: "check_state", Ref: ref, Value: "invalid", Unchanged: true})
			})
		}
	}
	passwords := slices.DeleteFunc(slices.Clone(blanks), func(b inpage.Blank) bool { return b.Type != "password" })
	typed := slices.DeleteFunc(slices.Clone(blanks), func(b inpage.Blank) bool { return b.Type == "checkbox" })
	if len(passwords) != 1 || len(typed) > 2 || slices.Contains(stems(name), "regis") || strings.Contains(passwords[0].Hints, "new-password") {
		add("A filled-in form is accepted", acceptsFilled)
		return b
	}
	add("Unknown credentials are refused", refusesUnknownUser)
	if secrets, user := Secrets(goal), userNamed.FindStringSubmatch(goal); len(secrets) > 0 && (user != nil || len(typed) == 1) {
		add("The right credentials are accepted", func(ctx context.Context, t *attempt, blanks []inpage.Blank) error {
			if user == nil {
				user = make([]string, 2)
			}
			if err := t.logIn(ctx, blanks, user[1], "${"+secrets[len(secrets)-1]+"}"); err != nil {
				return err
			}
			return t.performText(ctx, "Verify that the password field is not visible")
		})
	}
	return b
}

// limitOf gives a value that a field's own attributes allow, and one that they forbid.
func limitOf(blank inpage.Blank) (good, bad, fault string) {
	least, noLeast := strconv.Atoi(blank.Min)
	most, noMost := strconv.Atoi(blank.Max)
	switch {
	case blank.Pattern != "" || blank.Name == "":
	case blank.Type == "email":
		return "{unique.email}", "not-an-address", "a malformed address"
	case blank.Type == "url":
		return "https://example.com/", "not-an-address", "a malformed address"
	case blank.Type == "number" && noLeast == nil:
		return blank.Min, strconv.Itoa(least - 1), "a number below " + blank.Min
	case blank.Type == "number" && noMost == nil:
		return blank.Max, strconv.Itoa(most + 1), "a number above " + blank.Max
	case blank.MinLength > 1 && blank.MinLength < 100 && blank.Type != "password":
		return strings.Repeat("a", blank.MinLength), strings.Repeat("a", blank.MinLength-1), "a value that is too short"
	}
	return "", "", ""
}

func (t *attempt) all(ctx context.Context, actions ...action) error {
	for _, a := range actions {
		if err := t.perform(ctx, a, nil); err != nil {
			return asFailure(err)
		}
	}
	return nil
}

// performText performs a step that names no element of the outline.
func (t *attempt) performText(ctx context.Context, text string) error {
	actions, err := english.Parse(text)
	if err != nil {
		return err
	}
	if failure := t.do(ctx, plan.Step{Text: text, Actions: actions}); failure != nil {
		return failure
	}
	return nil
}

func showsFields(ctx context.Context, t *attempt, blanks []inpage.Blank) error {
	for _, blank := range blanks[:min(len(blanks), 20)] {
		// A field that no words can name is left out.
		_ = t.all(ctx, action{Do: "check_state", Ref: blank.Ref, Value: plan.Visible})
	}
	if !t.proof.checked {
		return stuck("no field of the form has a name")
	}
	return nil
}

// submit sends the form, and returns the best new text that does, or does not, sound like a complaint.
func (t *attempt) submit(ctx context.Context, complains bool) (text string, err error) {
	before, err := t.live.Snapshot(ctx)
	if err != nil {
		return "", err
	}
	if err := t.performText(ctx, "Submit the form"); err != nil {
		return "", err
	}
	if t.shown, err = t.live.Snapshot(ctx); err != nil {
		return "", err
	}
	gained, _ := before.Changes(&t.shown.Page)
	for _, role := range []string{"message", "heading", "text"} {
		for part := range t.shown.All() {
			fits := part.Role == role && slices.Contains(gained, part.Name) && len(part.Name) < 200 && !varying.MatchString(part.Name)
			if fits && complaint.MatchString(part.Name) == complains {
				return part.Name, nil
			}
		}
	}
	return "", nil
}

func (t *attempt) find(test func(*outline.Part) bool) *outline.Part {
	for part := range t.shown.All() {
		if test(part) {
			return part
		}
	}
	return nil
}

func isInvalid(part *outline.Part) bool { return part.Is(plan.Invalid) }

func refusesEmpty(ctx context.Context, t *attempt, blanks []inpage.Blank) error {
	if t.find(func(part *outline.Part) bool { return part.Is(plan.Required) || part.Role == "password field" }) == nil {
		return stuck("no field is marked as required")
	}
	message, err := t.submit(ctx, true)
	if err != nil {
		return err
	}
	if message != "" {
		return t.all(ctx, action{Do: "check_text", Value: message, Unchanged: true})
	}
	field := t.find(isInvalid)
	if field == nil {
		return stuck("the page gave no sign of refusing the empty form")
	}
	checks := []action{{Do: "check_state", Ref: field.Ref, Value: plan.Invalid, Unchanged: true}}
	if field.Is(plan.Focused) && field.Ref != blanks[0].Ref {
		checks = append(checks, action{Do: "check_state", Ref: field.Ref, Value: plan.Focused, Unchanged: true})
	}
	return t.all(ctx, checks...)
}

func (t *attempt) fillLogin(ctx context.Context, blanks []inpage.Blank, user, password string) error {
	for _, blank := range blanks {
		value := user
		switch {
		case blank.Type == "checkbox":
			continue
		case blank.Type == "password":
			value = password
		case user == "" && (blank.Type == "email" || strings.Contains(strings.ToLower(blank.Name), "mail")):
			value = "{unique.email}"
		case user == "":
			value = "{unique.username}"
		}
		if err := t.all(ctx, action{Do: "type", Ref: blank.Ref, Value: value}); err != nil {
			return err
		}
	}
	return nil
}

func (t *attempt) logIn(ctx context.Context, blanks []inpage.Blank, user, password string) error {
	if err := t.fillLogin(ctx, blanks, user, password); err != nil {
		return err
	}
	return t.performText(ctx, "Submit the form")
}

func refusesUnknownUser(ctx context.Context, t *attempt, blanks []inpage.Blank) error {
	if err := t.fillLogin(ctx, blanks, "", "{unique.password}"); err != nil {
		return err
	}
	message, err := t.submit(ctx, true)
	if err == nil && message != "" {
		err = t.all(ctx, action{Do: "check_text", Value: message, Unchanged: true})
	}
	if err != nil {
		return err
	}
	return t.performText(ctx, "Verify that the password field is visible")
}

func acceptsFilled(ctx context.Context, t *attempt, _ []inpage.Blank) error {
	if err := t.performText(ctx, "Fill in the form"); err != nil {
		return err
	}
	before := t.shown
	message, err := t.submit(ctx, false)
	if err != nil {
		return err
	}
	gained, _ := before.Changes(&t.shown.Page)
	if t.find(isInvalid) != nil || slices.ContainsFunc(gained, complaint.MatchString) && before.URL == t.shown.URL {
		return stuck("the form did not accept made-up values")
	}
	if message == "" {
		return stuck("the page gave no sign of accepting the form")
	}
	return t.all(ctx, action{Do: "check_text", Value: message, Unchanged: true})
}
