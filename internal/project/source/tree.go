package source

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
)

// maxFile is larger than any source that a person wrote.
const maxFile = 1 << 20

var (
	languages = map[string]language{
		".py": python, ".java": java, ".robot": robot, ".resource": robot,
		".js": javascript, ".mjs": javascript, ".cjs": javascript, ".jsx": javascript,
		".ts": javascript, ".mts": javascript, ".cts": javascript, ".tsx": javascript,
		".cs": csharp, ".rb": ruby, ".yaml": data, ".yml": data, ".json": data, ".properties": data,
	}
	vendored = []string{"node_modules", "bower_components", "vendor", "third_party", "site-packages", "dist-packages", "__pycache__"}
	// outputs are skipped only beside a build file, since a package may have such a name too.
	outputs    = []string{"target", "build", "dist", "out", "coverage"}
	buildFiles = []string{"pom.xml", "build.gradle", "build.gradle.kts", "package.json", "pyproject.toml", "setup.py"}
	testFile   = regexp.MustCompile(`^test_|^tests?\.py$|_test\.|_spec\.rb$|(?:Tests?|IT)\.\w+$|\.(?:test|spec)\.`)
	robotTests = regexp.MustCompile(`(?im)^\|? ?\*+ ?(?:test cases?|tasks?)\b`)
	// darnData is a file of darn's own: a report, a plan, or what it has learned.
	darnData = regexp.MustCompile(`"(?:agent": "darn"|fingerprint"|found_after"|absent_after")`)
	// suiteWords show that a file is a suite's, and not the app's, whose own selectors must never be edited.
	suiteWords = regexp.MustCompile(`(?i)selenium|playwright|webdriver|\bdriver\b|locator|page_?object|[a-z]Page\b|_page\b`)
	suitePath  = regexp.MustCompile(`(?i)test|spec|e2e|page|locator|selector|screen|pom|steps`)
)

// File is a source file and the locators in it.
type File struct {
	// Path is relative to the project's folder, with forward slashes.
	Path  string
	Text  disk.Text
	Sites []*Site
	// Calls are the links of Playwright's locators.
	Calls []*Site

	language language
	tokens   []token
	blocks   []block
	mentions map[string]int
}

// Scan finds the locators in a text, in the language that its path implies.
func Scan(name string, text disk.Text) *File {
	f := &File{Path: name, Text: text, language: languages[path.Ext(name)], mentions: map[string]int{}}
	switch {
	case f.language == robot:
		scanRobot(f)
	case f.language == data:
		if (suitePath.MatchString(name) || locatorFile.MatchString(name)) && !darnData.MatchString(text.String()) {
			scanData(f)
		}
		return f
	case f.language != 0:
		scanCode(f)
	}
	if f.language != robot && !suitePath.MatchString(name) && !suiteWords.MatchString(text.String()) {
		f.Sites = slices.DeleteFunc(f.Sites, func(site *Site) bool { return site.Using == "" })
	}
	if f.language != python {
		f.tokens = nil
	}
	return f
}

// IsTest reports whether the file is named as test runners expect, or is a Robot file with tests in it.
func (f *File) IsTest() bool {
	if f.language == robot {
		return robotTests.MatchString(f.Text.String())
	}
	return f.language != data && testFile.MatchString(path.Base(f.Path))
}

// IsData reports whether the file is YAML, JSON or properties, which a suite in any language may read.
func (f *File) IsData() bool { return f.language == data }

// Tree is the source of a project.
type Tree struct {
	Files []*File
	// Unread holds why some files could not be read.
	Unread []error
}

// NewTree joins files, so that a constant in one knows its uses in the others.
func NewTree(files ...*File) *Tree {
	t := &Tree{Files: files}
	t.link()
	return t
}

// Read scans the sources under root. It follows no link, and enters no hidden,
// vendored or generated folder and no virtual environment.
func Read(ctx context.Context, root string) (*Tree, error) {
	var files []*File
	var unread []error
	tree := os.DirFS(root)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && name != ".":
			unread = append(unread, err)
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isSkipped(tree, name):
			return fs.SkipDir
		case entry.Type().IsRegular() && languages[path.Ext(name)] != 0 && !strings.HasSuffix(name, ".min.js"):
			if f, err := readFile(root, name); err != nil {
				unread = append(unread, err)
			} else if f != nil {
				files = append(files, f)
			}
		}
		return ctx.Err()
	})
	t := NewTree(files...)
	t.Unread = unread
	return t, err
}

// readFile returns nil for a data file that holds no locator.
func readFile(root, name string) (*File, error) {
	text, err := disk.ReadText(filepath.Join(root, name), maxFile)
	isData := languages[path.Ext(name)] == data
	if err != nil && !isData {
		return nil, err
	}
	if f := Scan(name, text); !isData || len(f.Sites) > 0 {
		return f, nil
	}
	return nil, nil
}

func isSkipped(tree fs.FS, dir string) bool {
	exists := func(name string) bool { _, err := fs.Stat(tree, name); return err == nil }
	name := path.Base(dir)
	if name == "bin" || name == "obj" {
		if projects, _ := fs.Glob(tree, path.Join(path.Dir(dir), "*.csproj")); len(projects) > 0 {
			return true
		}
	}
	return strings.HasPrefix(name, ".") || slices.Contains(vendored, name) || exists(dir+"/pyvenv.cfg") || exists(dir+"/conda-meta") ||
		slices.Contains(outputs, name) && slices.ContainsFunc(buildFiles, func(file string) bool { return exists(path.Join(path.Dir(dir), file)) })
}

// File returns the file at a path, or nil.
func (t *Tree) File(name string) *File {
	if at := slices.IndexFunc(t.Files, func(f *File) bool { return f.Path == name }); at >= 0 {
		return t.Files[at]
	}
	return nil
}

// link ties each plain constant to the places that give it a strategy.
func (t *Tree) link() {
	declared, refs := map[string][]*Site{}, map[string][]*Site{}
	for _, f := range t.Files {
		for _, site := range f.Sites {
			site.uses, site.shared = nil, false
			switch {
			case site.ref != "" && site.Using != "":
				refs[site.ref] = append(refs[site.ref], site)
			case site.Using != "" || site.Built || site.ref != "" || f.language == data:
			case f.language == robot:
				declared[robotName(site.Name)] = append(declared[robotName(site.Name)], site)
			default:
				declared[site.Name+site.Variable] = append(declared[site.Name+site.Variable], site)
			}
		}
	}
	for name, uses := range refs {
		for _, site := range declared[name] {
			t.linkConstant(site, name, declared[name], uses)
		}
	}
}

// Language is "python", "java", "javascript" (TypeScript too), "robot", "csharp", "ruby" or "data".
func (f *File) Language() string {
	return [...]string{"", "python", "java", "javascript", "robot", "csharp", "ruby", "data"}[f.language]
}

// linkConstant ties one of the declarations of a name to its uses, and notes whether anything else mentions it.
func (t *Tree) linkConstant(site *Site, name string, declarations, uses []*Site) {
	// A name that is declared several times is followed only within its own file and class.
	files := t.Files
	site.uses = uses
	if len(declarations) > 1 || site.Variable != "" {
		files = []*File{site.File}
		site.uses = slices.DeleteFunc(slices.Clone(uses), func(use *Site) bool {
			return use.File != site.File || site.Class != "" && use.Class != site.Class || site.Variable != "" && use.Function != site.Function
		})
	}
	others := 0
	for _, f := range files {
		others += f.mentions[name] - f.imported(name)
	}
	for _, known := range slices.Concat(uses, declarations) {
		if slices.Contains(files, known.File) {
			others--
		}
	}
	site.shared = others > 0 && len(site.uses) > 0
	site.OptOut = site.OptOut || slices.ContainsFunc(site.uses, func(use *Site) bool { return use.OptOut })
}
