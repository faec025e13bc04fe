package english

import "github.com/darn/darn/internal/plan"

// Explain says in plain words what each action does. For an intent, it names the
// evidence that darn will look for.
func Explain(actions []plan.Action) []string {
	all := make([]string, len(actions))
	for i, action := range actions {
		all[i] = Format(action)
	}
	return all
}
