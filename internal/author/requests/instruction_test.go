package requests

import (
	"testing"

	"github.com/darn/darn/internal/author/draft"
	"github.com/darn/darn/internal/secret"
	"github.com/darn/darn/internal/spec"
)

func TestScenarioNamesAreCapitalisedInAnyScript(t *testing.T) {
	w := &Writer{Draft: &draft.Draft{Project: draft.Project{Redactor: &secret.Redactor{}}}}
	for name, want := range map[string]string{"a price of 0": "A price of 0", "échec du paiement": "Échec du paiement", "库存为负": "库存为负"} {
		drafts := []spec.Draft{{Name: name}}
		if err := w.hideCredentials(drafts); err != nil || drafts[0].Name != want {
			t.Errorf("%q became %q (%v), want %q", name, drafts[0].Name, err, want)
		}
	}
}
