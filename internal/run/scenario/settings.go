package scenario

import (
	"cmp"
	"maps"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/vars"
)

func (r *Runner) newVars(j *Job) *vars.Store {
	given := r.builtIn(j)
	maps.Copy(given, r.Vars)
	store := vars.New(given, r.envOf(j), r.Redactor)
	if zone := r.profileOf(j).TimeZone; zone != "" {
		// The browser says what is wrong with a zone that it does not know.
		if location, err := time.LoadLocation(zone); err == nil {
			store.Today = store.Today.In(location)
		}
	}
	if j.Parent != nil {
		store.Inherit(j.Parent.state.values)
	}
	store.Load(j.Scenario)
	return store
}

// builtIn returns the variables that every scenario has.
func (r *Runner) builtIn(j *Job) map[string]string {
	all := map[string]string{plan.APIAuthorization: ""}
	if token, _ := r.Env("AITESTER_API_TOKEN"); token != "" {
		r.Redactor.Add(token)
		all[plan.APIAuthorization] = "Bearer " + token
	}
	if j.URL != "" {
		all[plan.BaseURL] = strings.TrimSuffix(j.URL, "/")
	}
	if api, _ := r.Env("AITESTER_API_BASE_URL"); api != "" || j.URL != "" {
		all[plan.APIBaseURL] = strings.TrimSuffix(cmp.Or(api, j.URL), "/")
	}
	return all
}

// envOf looks up a ${NAME}, and then the spec's default for it.
func (r *Runner) envOf(j *Job) func(string) (string, bool) {
	return func(name string) (string, bool) {
		if value, ok := r.Env(name); ok {
			return value, true
		}
		value, ok := j.Spec.Settings.Defaults[name]
		return value, ok
	}
}

// profileOf returns a scenario's browser settings. The scenario's own win over the run's, which win over the spec's.
func (r *Runner) profileOf(j *Job) plan.Profile {
	return j.Scenario.Browser.Over(r.Profile.Over(j.Spec.Settings.Browser))
}
