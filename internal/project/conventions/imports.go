package conventions

import (
	"path"
	"slices"
	"strings"
)

// The styles of import.
const (
	Absolute = "absolute"
	Relative = "relative"
)

func dotted(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(file, ".py"), "/__init__"), "/", ".")
}

// Root returns the folder from which the project imports the modules of a folder.
func (p *Project) Root(folder string) string {
	var names, roots []string
	for _, module := range p.modules {
		if path.Dir(module.Path) == folder {
			names = append(names, "."+dotted(module.Path))
		}
	}
	for _, module := range p.modules {
		for _, imported := range module.Imports {
			for _, name := range names {
				for _, used := range []string{imported.From, strings.TrimPrefix(imported.From+"."+imported.Name, ".")} {
					if head, ok := strings.CutSuffix(name, "."+used); ok && !strings.HasPrefix(imported.From, ".") {
						roots = append(roots, path.Clean("."+strings.ReplaceAll(head, ".", "/")))
					}
				}
			}
		}
	}
	// With no import to go by, a package starts where its __init__.py files do.
	root := folder
	for root != "." && p.Has(root+"/__init__.py") {
		root = path.Dir(root)
	}
	if root == folder {
		root = "."
	}
	return commonest(roots, root)
}

// ImportPath returns the absolute name of the module in a file, which need not exist yet.
func (p *Project) ImportPath(file string) string {
	return dotted(strings.TrimPrefix(file, p.Root(path.Dir(file))+"/"))
}

// RelativePath returns the name by which one file imports another in the relative style.
func RelativePath(from, to string) string {
	dots, folder := ".", path.Dir(from)
	for folder != "." && !strings.HasPrefix(to, folder+"/") {
		dots, folder = dots+".", path.Dir(folder)
	}
	return dots + dotted(strings.TrimPrefix(to, folder+"/"))
}

// importStyle tells how some modules import the classes given.
func importStyle(modules []*Module, classes []*Class) string {
	var styles []string
	for _, module := range modules {
		for _, imported := range module.Imports {
			if !slices.ContainsFunc(classes, func(class *Class) bool { return class != nil && class.Name == imported.Name }) {
				continue
			}
			if strings.HasPrefix(imported.From, ".") {
				styles = append(styles, Relative)
			} else {
				styles = append(styles, Absolute)
			}
		}
	}
	return commonest(styles, Absolute)
}

// importedFrom returns the absolute path by which a class is most often imported, which may be its package's.
func (p *Project) importedFrom(class *Class) string {
	var paths []string
	for _, module := range p.modules {
		for _, imported := range module.Imports {
			if imported.Name == class.Name && imported.From != "" && imported.From[0] != '.' && strings.Contains(dotted(class.File), imported.From) {
				paths = append(paths, imported.From)
			}
		}
	}
	return commonest(paths, class.Module)
}
