package plan_test

import (
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestWhoLogsInForThemselves(t *testing.T) {
	typing := func(kind plan.Kind, value string) plan.Action {
		return plan.Action{Verb: plan.Type, Target: &plan.Target{Kind: kind}, Value: value}
	}
	logIn := plan.Action{Verb: plan.LogIn}
	for name, c := range map[string]struct {
		later []plan.Action
		want  bool
	}{
		"by the intent":       {[]plan.Action{{Verb: plan.Open}, logIn}, true},
		"by the form":         {[]plan.Action{typing(plan.KindUsername, "root"), typing(plan.KindPassword, "wrong")}, true},
		"creates a user":      {[]plan.Action{typing(plan.KindUsername, "bob"), typing(plan.KindPassword, "new")}, false},
		"logs out first":      {[]plan.Action{{Verb: plan.LogOut}, logIn}, false},
		"another one logs in": {[]plan.Action{{Verb: plan.ActAs, Value: "bob"}, logIn}, false},
	} {
		cast := plan.Cast{Accounts: plan.Accounts{{Name: "admin", Username: "root", Password: "${ROOT}"}}}
		if cast.Turn("Admin"); cast.LogsInItself(c.later) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

func TestMoments(t *testing.T) {
	for text, want := range map[string]string{
		"2031-05-01": "2031-05-01T00:00:00", "2031-05-01 8:05": "2031-05-01T08:05:00", "2031-05-01T08:00:30+02:00": "2031-05-01T08:00:30+02:00",
		"August 1st, 2031 at 8:30 pm": "2031-08-01T20:30:00", "1 May 2031 08:00 UTC": "2031-05-01T08:00:00Z", "05/01/2031": "", "2031-05-01 25:00": "",
	} {
		if got, _ := plan.Moment(text); got != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		}
	}
}
