// Package conventions finds out how an existing Python test project is built. It
// reads the project's files, and neither runs nor changes any.
package conventions

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

// The frameworks, by the names of their export targets.
const (
	Pytest   = "pytest"
	BDD      = "bdd"
	Unittest = "unittest"
)

const (
	largestFile = 2 << 20
	mostFiles   = 20_000
)

// Project is how a test project is built. Where it shows no convention, a field
// holds the one that new code will follow. Paths are from its folder, with forward slashes.
type Project struct {
	Dir       string `json:"dir"`
	Framework string `json:"framework"`
	Pages     string `json:"pages_dir"`
	Tests     string `json:"tests_dir"`
	Features  string `json:"features_dir,omitempty"`
	Steps     string `json:"steps_dir,omitempty"`
	// Base is the base class of the page objects, and Case that of the test cases.
	Base    *Class   `json:"base_page,omitempty"`
	Case    *Class   `json:"base_test,omitempty"`
	Fixture *Fixture `json:"driver_fixture,omitempty"`
	// These have {name} for a name in snake case, or {Name} for one in camel case.
	PageFile  string `json:"page_file"`
	TestFile  string `json:"test_file"`
	StepsFile string `json:"steps_file,omitempty"`
	TestClass string `json:"test_class"`
	// These are "absolute" or "relative".
	PageImports string   `json:"page_imports"`
	TestImports string   `json:"test_imports"`
	PageObjects []*Class `json:"page_objects"`
	// Unread are the Python files that could not be read, each with the reason.
	Unread []string `json:"unread,omitempty"`

	modules []*Module
	classes map[string][]*Block
	// config is pytest's settings and every conftest.py.
	config string
}

// Class is one of the project's classes.
type Class struct {
	Name string `json:"name"`
	File string `json:"file"`
	// Module is its absolute import path.
	Module  string   `json:"import_path"`
	Methods []string `json:"methods,omitempty"`
	// Driver is the attribute in which a test case has its browser, which is Shared if it outlives a test.
	Driver string `json:"driver,omitempty"`
	Shared bool   `json:"shared_driver,omitempty"`
	Block  *Block `json:"-"`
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
	pageFolders = strings.Fields("pages page_objects pageobjects page_object pom page_models screens views ui")
	testFolders = strings.Fields("tests test test_suite testing functional e2e integration specs test_cases testcases")
	stepFolders = strings.Fields("step_definitions steps step_defs stepdefs")
	configFiles = strings.Fields("pytest.ini .pytest.ini pytest.toml pyproject.toml setup.cfg tox.ini")
	notSources  = strings.Fields("node_modules site-packages __pycache__ build dist generated_tests")
)

// Scan reads the project in dir, without the files for which skip, which may be nil, is true.
func Scan(dir string, skip func(path string) bool) (*Project, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, &plan.InputError{File: dir, Message: "there is no such project folder", Hint: "Name the top folder of a Python test project. --project none forgets a saved one."}
	}
	p := &Project{Dir: dir, PageObjects: []*Class{}, classes: map[string][]*Block{}}
	folders, features, err := p.read(skip)
	if err != nil {
		return nil, err
	}
	p.findPages(folders)
	p.findDriver()
	p.findTests(folders, features)
	return p, nil
}

func (p *Project) read(skip func(string) bool) (folders, features []string, err error) {
	err = fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case err != nil:
			p.Unread = append(p.Unread, err.Error())
		case entry.IsDir():
			if strings.HasPrefix(entry.Name(), ".") || slices.Contains(notSources, entry.Name()) || p.Has(name+"/pyvenv.cfg") {
				return fs.SkipDir
			}
			folders = append(folders, name)
		case skip != nil && skip(name), !entry.Type().IsRegular():
		case len(p.modules) == mostFiles:
			return &plan.InputError{File: p.Dir, Message: "this folder holds too many Python files to be one test project", Hint: "Name the folder of the browser tests."}
		case path.Ext(name) == ".feature":
			features = append(features, path.Dir(name))
		case path.Ext(name) == ".py" || slices.Contains(configFiles, entry.Name()):
			p.add(name)
		}
		return nil
	})
	return folders, features, err
}

func (p *Project) add(name string) {
	text, err := disk.ReadText(filepath.Join(p.Dir, filepath.FromSlash(name)), largestFile)
	if err != nil {
		p.Unread = append(p.Unread, err.Error())
		return
	}
	if path.Ext(name) != ".py" || path.Base(name) == "conftest.py" {
		p.config += text.String() + "\n"
	}
	if path.Ext(name) != ".py" {
		return
	}
	module := Outline(name, text)
	p.modules = append(p.modules, module)
	for _, block := range module.Blocks {
		if block.Kind == "class" {
			p.classes[block.Name] = append(p.classes[block.Name], block)
		}
	}
}

// Has reports whether a file or folder is there.
func (p *Project) Has(name string) bool {
	_, err := os.Lstat(filepath.Join(p.Dir, filepath.FromSlash(name)))
	return err == nil
}

// Lineage lists a class and those of its ancestors that the project defines, nearest first.
func (p *Project) Lineage(class *Block) []*Block {
	line := []*Block{class}
	for i := 0; i < len(line); i++ {
		for _, base := range line[i].Args {
			name := base[strings.LastIndex(base, ".")+1:]
			for _, imported := range line[i].Module.Imports {
				if imported.As == name {
					name = imported.Name
				}
			}
			for _, parent := range p.classes[name] {
				if !slices.Contains(line, parent) {
					line = append(line, parent)
				}
			}
		}
	}
	return line
}

func (p *Project) describe(block *Block) *Class {
	class := &Class{Name: block.Name, File: block.Module.Path, Module: p.ImportPath(block.Module.Path), Block: block}
	for _, member := range block.Members {
		if member.Kind == "def" && !strings.HasPrefix(member.Name, "_") {
			class.Methods = append(class.Methods, member.Name)
		}
	}
	return class
}

// commonest returns the most frequent text, and of equals the one that got there first.
func commonest(all []string, fallback string) string {
	counts, most := map[string]int{}, 0
	for _, one := range all {
		if counts[one]++; counts[one] > most {
			fallback, most = one, counts[one]
		}
	}
	return fallback
}

// named returns the shallowest folder that has one of the names.
func named(folders, names []string, fallback string) string {
	folders = slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return !slices.Contains(names, strings.ToLower(path.Base(folder))) })
	if len(folders) == 0 {
		return fallback
	}
	return slices.MinFunc(folders, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
}
