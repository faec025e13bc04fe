package app

import (
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestAnAuditWorksUnderAFrozenClockAndLeavesMocksAlone(t *testing.T) {
	t.Parallel()
	audit := audited(t, goalWorkspace(t, wishList(t), nil), `## A wish is saved
1. Freeze the clock at 2031-05-01 08:00
2. Mock POST /wishes with status 201
3. Open /
4. Type "A drum" into "Wish"
5. Click "Save"
6. Advance the clock by 1 hour
7. Verify that the page shows "A drum"
`, plan.ExitOK)
	sabotages := audit.Scenarios[0].Sabotages
	caught := func(s plan.Sabotage) bool { return s.What == `"Save" does nothing` && s.Status == plan.Caught }
	if !slices.ContainsFunc(sabotages, caught) || slices.ContainsFunc(sabotages, func(s plan.Sabotage) bool { return strings.Contains(s.What, "POST") }) {
		t.Errorf("the sabotages are %+v", sabotages)
	}
}

func TestAModelsSessionMocksButRunsNoScript(t *testing.T) {
	t.Parallel()
	session, opening, err := goalWorkspace(t, wishList(t), nil).OpenSession(t.Context(), "/", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Live.Close()
	if _, _, err := session.Do(t.Context(), []string{`Run the script "seed.js"`}, false); err == nil || !strings.Contains(err.Error(), "only a spec that the user wrote") {
		t.Errorf("a script was not refused: %v", err)
	}
	steps := []string{
		opening, "Mock POST /wishes with status 500", "Set the clock to 2031-05-01", `Type "A drum" into "Wish"`, `Click "Save"`,
		`Verify that the page does not show "A drum"`,
	}
	if _, failure, err := session.Do(t.Context(), steps, false); err != nil || failure != nil {
		t.Errorf("%v, %+v", err, failure)
	}
}
