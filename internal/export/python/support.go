package python

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/tree"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/inpage"
)

// partOf maps the first word of a module's name in support/ to the optional part that it belongs to. Other modules are
// in every project, and tree.Prune removes their optional statements.
var partOf = map[string]string{
	"api": "api", "mail": "mail", "codes": "codes", "pictures": "pictures", "handover": "handover", "headers": "headers",
	"world": "world", "stage": "world", "network": "world", "devtools": "devtools", "case": Unittest, "story": BDD,
}

// Parts tells which targets a project has, and which parts of the support code it needs.
func Parts(suite *model.Suite) map[string]bool {
	usesWorld := func(f *model.Feature) bool { return f.HasStatement(model.Statement.UsesWorld) }
	handsOver := func(f *model.Feature) bool {
		return (f.Target == Pytest || f.Target == Unittest) && slices.ContainsFunc(f.Tests, func(t *model.Test) bool { return t.HandsOver })
	}
	has := map[string]bool{
		"api": suite.SendsRequests(), "mail": suite.ReadsEmails(), "codes": suite.MakesCodes(), "finish": !suite.Upgraded,
		"pictures": vocabulary.Uses(suite, func(*model.Feature) bool { return suite.TakesPictures() }, "pictures"),
		"world":    vocabulary.Uses(suite, usesWorld, "world", "stage"),
		"handover": vocabulary.Uses(suite, handsOver, "handover", "start_from"),
		"headers":  vocabulary.Uses(suite, vocabulary.SetsHeaders, "headers", "basic_auth"),
	}
	has["devtools"], has["no_pictures"] = has["world"] || has["headers"], !has["pictures"]
	for _, feature := range suite.Features {
		has[feature.Target] = true
	}
	return has
}

// Support returns BasePage and the support code, for a project whose tests another package writes.
func Support(suite *model.Suite) (map[string][]byte, error) {
	view := viewProject(suite, Parts(suite))
	view.Tags = tuple(nil)
	p := support(suite, view)
	return p.files, p.err
}

func support(suite *model.Suite, view projectView) *project {
	p := &project{files: map[string][]byte{"support/engine.js": []byte(inpage.Engine)}}
	p.render("support/catalogue.py", "catalogue.py", viewCatalogue())
	p.render("support/profile.py", "profile.py", view)
	maps.Copy(p.files, suite.EngineFiles("support"))
	if view.Has["world"] {
		maps.Copy(p.files, vocabulary.WorldScripts(suite, "support/"))
	}
	p.err = errors.Join(p.err, fs.WalkDir(runtime, "runtime", func(file string, entry fs.DirEntry, err error) error {
		word, _, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".py"), "_")
		if part := partOf[word]; err != nil || entry.IsDir() || part != "" && !view.Has[part] {
			return err
		}
		source, err := runtime.ReadFile(file)
		p.files[strings.TrimPrefix(file, "runtime/")] = tree.Prune(source, view.Has)
		return err
	}))
	return p
}
