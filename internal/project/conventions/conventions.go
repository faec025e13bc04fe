// Package conventions finds out how an existing test project is built. It reads
// the project's files, and neither runs nor changes any.
package conventions

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/meaning"
	"github.com/darn/darn/internal/project/syntax"
)

// The frameworks. BDD is pytest-bdd, and JUnit and TestNG are under Maven.
const (
	Pytest     = "pytest"
	BDD        = "bdd"
	Unittest   = "unittest"
	Behave     = "behave"
	JUnit      = "junit"
	TestNG     = "testng"
	Playwright = "playwright"
)

const (
	largestFile = 2 << 20
	// largestSettings, in bytes, is small enough to leave out lock files and data sets.
	largestSettings = 64 << 10
	mostFiles       = 20_000
)

// Project describes how a test project is built. Where the project shows no convention, a field holds the default
// that new code will follow. Paths are relative to Dir, with forward slashes.
type Project struct {
	Dir       string          `json:"dir"`
	Framework string          `json:"framework"`
	Language  syntax.Language `json:"language"`
	Pages     string          `json:"pages_dir"`
	Tests     string          `json:"tests_dir"`
	Features  string          `json:"features_dir,omitempty"`
	Steps     string          `json:"steps_dir,omitempty"`
	// Base is the base class of the page objects, and Case that of the test cases.
	Base    *Class   `json:"base_page,omitempty"`
	Case    *Class   `json:"base_test,omitempty"`
	Fixture *Fixture `json:"driver_fixture,omitempty"`
	// Driver is the expression by which a behave step or a Java test gets its browser.
	Driver *Held `json:"driver,omitempty"`
	// BaseURL is the expression by which its tests get the app's address.
	BaseURL *Held `json:"base_url,omitempty"`
	// These are naming patterns for Fill, such as "{name}_page.py".
	PageFile  string `json:"page_file"`
	TestFile  string `json:"test_file"`
	StepsFile string `json:"steps_file,omitempty"`
	TestClass string `json:"test_class"`
	// These are "absolute" or "relative".
	PageImports string   `json:"page_imports"`
	TestImports string   `json:"test_imports"`
	PageObjects []*Class `json:"page_objects"`
	// Command runs its tests.
	Command []string `json:"command"`
	// Unread are the source files that could not be read, each with the reason.
	Unread []string `json:"unread,omitempty"`

	// Program holds the source files in the project's language. Examples are the files of its browser tests, which
	// new tests imitate.
	Program  *meaning.Program `json:"-"`
	Examples []*syntax.File   `json:"-"`
	// Paths lists all its files. Vendored is the folder of support code that darn has already put there, if any.
	Paths    []string `json:"-"`
	Vendored string   `json:"-"`

	folders []string
	held    []*Held
}

// Class is one of the project's classes.
type Class struct {
	Name string `json:"name"`
	File string `json:"file"`
	// Module is its absolute import path in Python, and its package in Java.
	Module  string   `json:"import_path"`
	Methods []string `json:"methods,omitempty"`
	// Understood lists the page object's own methods whose browser actions darn has worked out in full.
	Understood []string `json:"understood,omitempty"`
	// Driver is the attribute in which a Python test case keeps its browser. Shared is true if one browser serves
	// the whole class.
	Driver string       `json:"driver,omitempty"`
	Shared bool         `json:"shared_driver,omitempty"`
	Decl   *syntax.Decl `json:"-"`
}

// Fixture is the pytest fixture that starts the browser.
type Fixture struct {
	Name  string `json:"name"`
	Scope string `json:"scope"`
	File  string `json:"file"`
	// Attribute is set if the fixture puts the browser on the test's class, and returns nothing.
	Attribute string `json:"attribute,omitempty"`
}

var (
	pageFolders = strings.Fields("pages page_objects pageobjects page-objects page_object pom page_models screens views ui")
	testFolders = strings.Fields("tests test test_suite testing functional e2e integration specs test_cases testcases")
	stepFolders = strings.Fields("step_definitions steps step_defs stepdefs")
	notSources  = strings.Fields("node_modules site-packages __pycache__ build dist target generated_tests test-results playwright-report")
)

// Support names the folder in which darn keeps its own code, among a project's page objects.
func Support(language syntax.Language) string {
	return map[syntax.Language]string{syntax.Python: "browser_support", syntax.Java: "browsersupport", syntax.JavaScript: "browser-support"}[language]
}

func isSupport(name string) bool {
	return strings.Contains(strings.NewReplacer("_", "", "-", "").Replace(name), "browsersupport")
}

// Scan reads the project in dir. If darn cannot write tests into that kind of project, the error is a
// *plan.InputError that names the kind.
func Scan(dir string) (*Project, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, &plan.InputError{File: dir, Message: "there is no such project folder", Hint: "Name the top folder of a test project. --project none forgets a saved one."}
	}
	p := &Project{Dir: dir, PageObjects: []*Class{}, Program: &meaning.Program{Env: os.LookupEnv}}
	files, err := p.read()
	if err != nil {
		return nil, err
	}
	if err := p.recognise(files); err != nil {
		return nil, err
	}
	for _, file := range files {
		if file.Language == p.Language {
			p.Program.Add(file)
		}
	}
	p.findPages()
	switch p.Language {
	case syntax.Python:
		p.findPython()
	case syntax.Java:
		p.findJava()
	default:
		p.findPlaywright()
	}
	p.findHeld()
	return p, nil
}

func (p *Project) read() (files []*syntax.File, err error) {
	err = fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case err != nil:
			p.Unread = append(p.Unread, err.Error())
		case entry.IsDir() && isSupport(entry.Name()):
			if !strings.Contains(name, "/resources/") {
				p.Vendored = name
			}
			return fs.SkipDir
		case entry.IsDir():
			if strings.HasPrefix(entry.Name(), ".") || slices.Contains(notSources, entry.Name()) || p.Has(name+"/pyvenv.cfg") {
				return fs.SkipDir
			}
			p.folders = append(p.folders, name)
		case len(files) == mostFiles:
			return &plan.InputError{File: p.Dir, Message: "this folder holds too many source files to be one test project", Hint: "Name the folder of the browser tests."}
		case entry.Type().IsRegular():
			p.Paths, files = append(p.Paths, name), append(files, p.add(name)...)
		}
		return nil
	})
	return files, err
}

func (p *Project) add(name string) []*syntax.File {
	if meaning.HoldsSettings(name) && !strings.HasPrefix(path.Base(name), ".darn") {
		if text, err := disk.ReadText(p.path(name), largestSettings); err == nil {
			p.Program.Store(name, text.String())
		}
	}
	if syntax.LanguageOf(name) == "" {
		return nil
	}
	text, err := disk.ReadText(p.path(name), largestFile)
	if err != nil {
		p.Unread = append(p.Unread, err.Error())
		return nil
	}
	return []*syntax.File{syntax.Parse(name, text)}
}

func (p *Project) path(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

// Has reports whether a file or folder is there.
func (p *Project) Has(name string) bool {
	_, err := os.Lstat(p.path(name))
	return err == nil
}

// Text returns a file of the project. It is empty if that cannot be read.
func (p *Project) Text(name string) disk.Text {
	text, _ := disk.ReadText(p.path(name), largestFile)
	return text
}

// texts joins the files whose names, without their folders, match one of some patterns.
func (p *Project) texts(patterns ...string) string {
	var all strings.Builder
	for _, name := range matching(p.Paths, patterns...) {
		all.WriteString(p.Text(name).String() + "\n")
	}
	return all.String()
}

func matching(paths []string, patterns ...string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool {
			fits, _ := path.Match(pattern, path.Base(name)) // The patterns are well formed.
			return fits
		})
	})
}

// Names reports whether the project's code or its build files mention an environment variable.
func (p *Project) Names(variable string) bool {
	mention := regexp.MustCompile(`["'.{$]` + regexp.QuoteMeta(variable) + `\b`)
	return len(variable) > 1 && (mention.MatchString(p.Text("pom.xml").String()+p.Text("package.json").String()) ||
		slices.ContainsFunc(p.Program.Files, func(file *syntax.File) bool { return mention.MatchString(file.Text.String()) }))
}

// Target is the export target for the project's framework.
func (p *Project) Target() string {
	switch {
	case p.Language == syntax.Java:
		return "java"
	case p.Framework == Behave:
		return BDD
	}
	return p.Framework
}

// Takes reports whether the project can hold the tests of an export target. A Python project other than behave takes
// pytest, bdd and unittest, since pytest runs all three.
func (p *Project) Takes(target string) bool {
	return target == p.Target() || p.Language == syntax.Python && p.Framework != Behave && slices.Contains([]string{Pytest, BDD, Unittest}, target)
}

func (p *Project) describe(d *syntax.Decl) *Class {
	class := &Class{Name: d.Name, File: d.File.Path, Module: d.File.Package, Decl: d}
	if p.Language == syntax.Python {
		class.Module = p.importedFrom(d)
	}
	for _, member := range d.Members {
		if member.Sort == syntax.Func && !strings.HasPrefix(member.Name, "_") && !member.IsConstructor() && !member.Is("private") {
			class.Methods = append(class.Methods, member.Name)
		}
	}
	return class
}

// Commonest returns the most frequent value, or fallback if there are none. In a tie, the first to reach that count
// wins.
func Commonest[T comparable](all []T, fallback T) T {
	counts, most := map[T]int{}, 0
	for _, one := range all {
		if counts[one]++; counts[one] > most {
			fallback, most = one, counts[one]
		}
	}
	return fallback
}

// named returns the shallowest folder that has one of the names.
func (p *Project) named(names []string, fallback string) string {
	folders := slices.DeleteFunc(slices.Clone(p.folders), func(folder string) bool { return !slices.Contains(names, strings.ToLower(path.Base(folder))) })
	if len(folders) == 0 {
		return fallback
	}
	return slices.MinFunc(folders, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
}
