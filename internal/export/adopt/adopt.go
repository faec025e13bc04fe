// Package adopt writes tests into a project that someone already has.
//
// Where one of the project's methods does exactly what some steps do, the test calls it. The other steps become new
// members of the project's page objects, whose existing lines are left alone. Those members, and every check, go
// through darn's engine, which is vendored in one folder beside the page objects.
//
// The work has two stages. First each test is fitted to the project (fit.go): its statements are rewritten to name the
// project's classes and members, which together make the "fitted" suite. Then a dialect writes that suite in the
// project's language.
package adopt

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/project/conventions"
	"github.com/darn/darn/internal/project/syntax"
)

// Options say what Render has to know beside the suite.
type Options struct {
	// Features are the ones to write. The files of the suite's others stay as they are.
	Features []*model.Feature
	// Secrets has the values of the suite's secrets, where they are known.
	Secrets map[string]string
	// Ours reports whether an earlier export wrote a file.
	Ours func(path string) bool
}

// Result is generated code, by its paths in the project.
type Result struct {
	// Files are generated whole.
	Files map[string][]byte
	// Amended are files that belong to the user: existing ones with lines added, and new page objects.
	Amended map[string][]byte
	// Reused names the project's methods that the tests call, as Class.method.
	Reused []string
	// Secrets are those of the suite that the project does not hold itself.
	Secrets []string
	// Support is the folder of the vendored code.
	Support string
}

// dialect writes for one language.
type dialect interface {
	// spell turns a name in snake case into that of a method or a variable.
	spell(name string) string
	// importOf is how a file imports a declaration of the project. It is zero if there is no need to.
	importOf(into *file, d *syntax.Decl) syntax.Import
	importLines(into *file, imports []syntax.Import) []string
	// newPage is the source of a page object with no members.
	newPage(into *file, class string, base *syntax.Decl) string
	// declare writes a new locator for a page object.
	declare(pc *pageClass, at spot, name string, element *model.Element) declaration
	// accessor writes the member through which tests reach an element. It returns "" if they can use the locator itself.
	accessor(pc *pageClass, name string, element *model.Element, locator string) string
	// method writes a member that performs actions.
	method(pc *pageClass, name string, page *model.Page, method *model.Method, locators map[string]string) string
	// writeTests writes a feature whose tests are fitted to the project.
	writeTests(feature *model.Feature)
	// writeSupport vendors what the project's code needs of darn's.
	writeSupport()
}

// adoption holds the state of one Render.
type adoption struct {
	Result
	Options
	dialect
	project *conventions.Project
	suite   *model.Suite
	// fitted has a page for each of pageClasses, with the members that the tests use.
	fitted      *model.Suite
	pageClasses []*pageClass
	// placed has the class chosen for each of the suite's pages, by the page's name. It is nil if the project has none.
	placed map[string]*pageClass
	files  map[string]*file
	ledger *ledger
	// held has values that the project's own code keeps, such as a password in its settings. A model.Text refers to one
	// as a secret, under the name that standIn gives it.
	held map[string]*conventions.Held
	// objects has the fields of each entry of held that is an object literal still to be written, such as { user,
	// password }.
	objects map[*conventions.Held]map[string]model.Text
	// definitions are the steps that this export has added to a behave project, and stepNames their functions.
	definitions []definition
	stepNames   []string
	// indent and singleQuotes are the project's style.
	indent       string
	singleQuotes bool
	err          error
}

// fail records an error, unless there is one already. That lets functions that write code return only a string.
func (a *adoption) fail(format string, args ...any) {
	a.err = cmp.Or(a.err, fmt.Errorf(format, args...))
}

// Reserved reports whether a variable cannot have a name, because the tests written for the project use it.
func Reserved(project *conventions.Project, word string) bool {
	taken := []string{"page", "exact", "scenario", "within", "base_url", "context", "driver", "expect", "recorded"}
	return slices.Contains(taken, word) || project.Fixture != nil && project.Fixture.Name == word
}

// Render writes features for a project, and sets the File of each that has none.
func Render(suite *model.Suite, project *conventions.Project, opts Options) (*Result, error) {
	a := &adoption{
		Options: opts, project: project, suite: suite, fitted: &model.Suite{},
		placed: map[string]*pageClass{}, files: map[string]*file{}, held: map[string]*conventions.Held{},
		objects: map[*conventions.Held]map[string]model.Text{},
		Result:  Result{Files: map[string][]byte{}, Amended: map[string][]byte{}, Support: path.Join(project.Pages, conventions.Support(project.Language))},
	}
	// It stays where an earlier export put it.
	a.Support = cmp.Or(project.Vendored, a.Support)
	switch project.Language {
	case syntax.Python:
		a.dialect = pythonDialect{a}
	case syntax.Java:
		a.dialect = javaDialect{a}
	default:
		a.dialect = newScriptDialect(a)
	}
	a.indent, a.singleQuotes = a.unit(), a.prefersSingleQuotes()
	a.readLedger()
	a.readPageClasses()
	for _, feature := range opts.Features {
		if !reflect.DeepEqual(feature.Profile, model.Profile{URL: feature.Profile.URL}) {
			return nil, fmt.Errorf("%s has browser settings, and this project starts its own browser: set them there, or export with --output-dir", path.Base(feature.Spec))
		}
		if feature.HasStatement(model.Statement.UsesWorld) {
			return nil, fmt.Errorf("%s sets up the page's world, and this project starts its own browser: export with --output-dir", path.Base(feature.Spec))
		}
		fitted := a.fit(feature)
		if a.err != nil {
			return nil, a.err
		}
		a.writeTests(fitted)
		feature.File = fitted.File
	}
	for _, name := range slices.Sorted(maps.Keys(a.files)) {
		a.save(a.files[name])
	}
	a.writeSupport()
	slices.Sort(a.Result.Secrets)
	a.Result.Secrets = slices.Compact(a.Result.Secrets)
	return &a.Result, a.err
}

// free returns a name for a new file, and the path that a pattern such as "test_{name}.py" gives it. The name is word,
// with a number added if that path is taken.
func (a *adoption) free(folder, pattern, word string) (name, file string) {
	for n := 1; ; n++ {
		if name = word; n > 1 {
			name += "_" + strconv.Itoa(n)
		}
		file = path.Join(folder, conventions.Fill(pattern, name))
		if a.Files[file] == nil && a.files[file] == nil && !a.project.Has(file) {
			return name, file
		}
	}
}

// place gives a feature a new test file, unless it has one.
func (a *adoption) place(feature *model.Feature, folder, pattern string) {
	if feature.File == "" {
		_, feature.File = a.free(folder, pattern, feature.Name)
	}
}
