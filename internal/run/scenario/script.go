package scenario

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/vars"
)

const mostScriptBytes = 4 << 20

// runScript runs a file of the user's in the page. The file is code as it stands: no variable is put into it.
func (a *Action) runScript(ctx context.Context) error {
	source, err := disk.ReadText(a.worldFile(*a.Action), mostScriptBytes)
	if err != nil {
		return fault.New(plan.CauseInput, "cannot read the script: %v", err)
	}
	if err := a.Wait.Lull(ctx); err != nil {
		return err
	}
	a.Restart()
	result, err := a.Input.RunScript(ctx, source.String())
	if err != nil || a.Variable == "" {
		return err
	}
	var text string
	if json.Unmarshal(result, &text) != nil {
		text = string(result)
	}
	if text == "" {
		failure := fault.New(plan.CauseApp, "the script gave nothing, so there is nothing to remember")
		failure.Hint = "End it with an expression, or return a value."
		return failure
	}
	a.Vars.Found[a.Variable] = text
	return nil
}

// missingFile says so if an action names a script, or the answer of a mock, that is not there.
func missingFile(action plan.Action, spec string) (message, hint string) {
	name := action.About().File
	if name == "" || !vars.IsLiteral(name) {
		return "", ""
	}
	path := api.Resolve(filepath.Dir(spec), plan.Expand(name, nil))
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return fmt.Sprintf("there is no file %s", path), "Its path is taken from the spec's folder."
	}
	return "", ""
}
