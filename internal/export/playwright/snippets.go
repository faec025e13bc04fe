package playwright

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/playwright/ts"
	"github.com/darn/darn/internal/export/tree"
)

// Snippets writes pieces of code, rather than whole files, for a user's own project.
type Snippets struct{ *module }

// NewSnippets starts writing for a project whose getByTestId reads the attribute testID.
func NewSnippets(suite *model.Suite, testID string) *Snippets {
	p := &project{Tree: tree.New(source, map[string][]byte{}), suite: suite, locators: newLocators(suite), supportModules: supportModules(), imported: map[string]bool{}}
	p.locators.testID = testID
	return &Snippets{p.module("")}
}

// Imports returns the module of each name that the pieces since the last call have used.
func (s *Snippets) Imports() map[string]string {
	all := map[string]string{}
	for origin, names := range s.imports {
		for _, name := range names {
			all[name] = origin
		}
	}
	clear(s.imports)
	return all
}

// Locator writes an element's locator, starting from the expression page. It also returns the locator's parameters, and
// its entry for the fingerprints file if it has one.
func (s *Snippets) Locator(element *model.Element, page string) (code string, params []string, fingerprint []byte) {
	value, params := s.locator(element, ts.Name(page))
	var file struct{ Elements map[string]json.RawMessage }
	_ = json.Unmarshal(s.locators.fingerprints(&model.Suite{Pages: []*model.Page{{Elements: []*model.Element{element}}}}), &file) // It has just been encoded.
	return ts.Line(value), params, slices.Concat(slices.Collect(maps.Values(file.Elements))...)
}

// Action writes one action of a page object's method.
func (s *Snippets) Action(page *model.Page, op model.Op) string {
	return ts.Line(ts.Await(s.action(page, op)))
}

// Text writes a string expression.
func (s *Snippets) Text(text model.Text) string { return ts.Line(s.text(text)) }

// Body writes the body of a test from a suite whose pages are the project's own, and names the fixtures and page
// objects that it needs.
func (s *Snippets) Body(suite *model.Suite, feature *model.Feature, test *model.Test) (code string, needs []string) {
	own, theirs := s.suite, *suite
	// Setting Upgraded makes calls pass positional arguments, which is what the project's methods take.
	theirs.Upgraded, s.suite, s.needs = true, &theirs, nil
	defer func() { s.suite = own }()
	alone := &model.Feature{Profile: feature.Profile, Tests: []*model.Test{test}}
	return string(ts.File(s.body(alone, test, 0))), s.needs
}

// Support returns the files of support/, by their paths in it.
func (s *Snippets) Support() (map[string][]byte, error) {
	plain := *s.suite
	plain.Upgraded, s.suite = false, &plain
	s.Copy(func(path string) string { return path })
	s.support()
	files := map[string][]byte{}
	for path, data := range s.Files {
		if name, inside := strings.CutPrefix(path, "support/"); inside {
			files[name] = data
		}
	}
	return files, s.Err
}
