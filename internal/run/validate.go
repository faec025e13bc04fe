package run

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// validate finds what would stop a scenario before it could show anything about
// the app, and tells the redactor of the secrets that are known by now.
func (r *runner) validate(jobs []*job) error {
	var problems []error
	said := map[string]bool{}
	known := map[*job]map[string]bool{}
	for _, j := range jobs {
		known[j] = map[string]bool{}
		maps.Copy(known[j], known[j.parent])
		if j.scenario.Skip != "" {
			continue
		}
		for _, problem := range r.problemsOf(j, known[j]) {
			if !said[problem.Message] {
				said[problem.Message] = true
				problems = append(problems, problem)
			}
		}
	}
	return errors.Join(problems...)
}

func (r *runner) problemsOf(j *job, remembered map[string]bool) []*plan.InputError {
	var problems []*plan.InputError
	at := plan.Step{Line: j.scenario.Line}
	report := func(message, hint string) {
		if message != "" {
			problems = append(problems, &plan.InputError{File: cmp.Or(at.File, j.spec.Path), Line: at.Line, Message: message, Hint: hint})
		}
	}
	if j.url != "" && !isWebURL(j.url) {
		report(fmt.Sprintf("%q is not a URL", j.url), "Write it with its scheme, as in http://localhost:8000.")
	}
	profile := r.profileOf(j.spec)
	for _, template := range slices.Concat(slices.Collect(maps.Values(profile.Headers)), slices.Collect(maps.Values(j.scenario.Vars)), []string{profile.BasicAuth}) {
		report(r.undefined(j, template, remembered))
	}
	var order httpOrder
	opened := j.url != "" || j.parent != nil
	for _, step := range slices.Concat(j.scenario.Steps, j.scenario.Cleanup) {
		at = step
		for _, action := range step.Actions {
			for _, template := range action.Templates() {
				report(r.undefined(j, template, remembered))
			}
			opened = opened || action.Verb == plan.Open && (isWebURL(action.Value) || strings.HasPrefix(strings.TrimPrefix(action.Value, "$"), "{"))
			report(r.httpProblem(action, &order, cmp.Or(step.File, j.spec.Path)))
			if !opened && order.needsURL(action) {
				report("there is no URL to run against", "Give one with --url, or with a line \"URL: http://…\" under the spec's title.")
			}
			if action.Verb == plan.Remember {
				remembered[action.Variable] = true
			}
			if typesPassword(action) && isLiteral(action.Value) {
				r.Redactor.Add(plan.Expand(action.Value, nil))
			}
			report(r.unguided(action))
			report(r.forbiddenShell(action))
			report(badValue(action, cmp.Or(step.File, j.spec.Path)))
		}
	}
	return problems
}

// undefined describes the first secret or variable in a template that has no value.
func (r *runner) undefined(j *job, template string, remembered map[string]bool) (message, hint string) {
	for _, part := range plan.Parts(template) {
		_, given := r.Vars[part.Text]
		if !given && part.Kind == plan.Variable {
			_, given = r.builtIn(j)[part.Text]
		}
		_, inRow := j.scenario.Vars[part.Text]
		switch {
		case part.Kind == plan.Secret:
			value, ok := r.envOf(j)(part.Text)
			if !ok {
				return fmt.Sprintf("${%s} is not set", part.Text), fmt.Sprintf("Set %s in the environment or in .env.", part.Text)
			}
			r.Redactor.Add(value)
		case part.Kind == plan.Literal || given || inRow || remembered[part.Text] || uniqueSort(part.Text) != "":
		case part.Text == plan.BaseURL || part.Text == plan.APIBaseURL:
			return "there is no URL to run against", "Give one with --url, or define ${BASE_URL} in a Robot suite."
		case strings.HasPrefix(part.Text, plan.UniquePrefix):
			return fmt.Sprintf("{%s} is not a value that darn can make", part.Text), "After \"unique.\" write one of: " + strings.Join(plan.UniqueSorts, ", ") + "."
		default:
			return fmt.Sprintf("{%s} has no value", part.Text),
				fmt.Sprintf("Remember it in an earlier step, pass --var %[1]s=…, or write {{%[1]s}} for the text itself.", part.Text)
		}
	}
	return "", ""
}

func badValue(action plan.Action, file string) (message, hint string) {
	if !isLiteral(action.Value) || action.API != nil {
		return "", ""
	}
	value := plan.Expand(action.Value, nil)
	if action.Check != nil && action.Check.Op == plan.Matches {
		if _, err := regexp.Compile(value); err != nil {
			return err.Error(), ""
		}
	}
	if action.Verb == plan.Upload {
		for _, path := range uploadPaths(value, file) {
			if _, err := os.Stat(path); err != nil {
				return fmt.Sprintf("there is no file %s to upload", path), "Its path is taken from the spec's folder."
			}
		}
	}
	return "", ""
}

var passwordName = regexp.MustCompile(`(?i)pass(word|code|phrase)`)

func typesPassword(action plan.Action) bool {
	if action.Verb != plan.Type && action.Verb != plan.Append {
		return false
	}
	return action.Password || action.Target != nil && (action.Target.Kind == plan.KindPassword || passwordName.MatchString(action.Target.Name))
}

func isLiteral(template string) bool {
	return !slices.ContainsFunc(plan.Parts(template), func(part plan.Part) bool { return part.Kind != plan.Literal })
}

func isWebURL(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// profileOf lays the run's profile over a spec's.
func (r *runner) profileOf(spec *plan.Spec) plan.Profile {
	run, own := r.Profile, spec.Settings.Browser
	headers := map[string]string{}
	maps.Copy(headers, own.Headers)
	maps.Copy(headers, run.Headers)
	return plan.Profile{
		Width: cmp.Or(run.Width, own.Width), Height: cmp.Or(run.Height, own.Height),
		Locale: cmp.Or(run.Locale, own.Locale), TimeZone: cmp.Or(run.TimeZone, own.TimeZone),
		UserAgent: cmp.Or(run.UserAgent, own.UserAgent), BasicAuth: cmp.Or(run.BasicAuth, own.BasicAuth),
		Proxy: cmp.Or(run.Proxy, own.Proxy), Insecure: run.Insecure || own.Insecure, Headers: headers,
	}
}
