package vocabulary

import (
	"slices"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// ReadsWorld reports whether a subject, such as a cookie, is read through the runtime's world object and not from the
// page.
func ReadsWorld(of plan.Subject) bool { return of == model.ScriptResult || steps.IsKept(of) }

// WorldArguments writes the arguments of a call of the page's world. Numbers stand as they are.
func WorldArguments(s model.Statement, write func(model.Text) string) (args []string) {
	for i, arg := range s.Args {
		if number, _ := arg.Constant(); slices.Contains(s.Numbers, i) {
			args = append(args, number)
		} else {
			args = append(args, write(arg))
		}
	}
	return args
}

// WorldScripts are the scripts that the page's world needs, by their paths in a folder.
func WorldScripts(suite *model.Suite, folder string) map[string][]byte {
	files := map[string][]byte{folder + "own-code.js": []byte(inpage.OwnCode)}
	installsClock := func(s model.Statement) bool { return s.Kind == model.World && s.Method == "install_clock" }
	if slices.ContainsFunc(suite.Features, func(f *model.Feature) bool { return f.HasStatement(installsClock) }) {
		files[folder+"clock.js"], files[folder+"NOTICES.txt"] = []byte(inpage.Clock), []byte(inpage.Notices)
	}
	return files
}
