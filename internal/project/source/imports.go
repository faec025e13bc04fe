package source

import (
	"path"
	"slices"
	"strings"
)

// importLine is one Python import statement.
type importLine struct {
	span
	// from is empty in a plain import.
	from  string
	names []importedName
}

type importedName struct {
	span
	name, as string
}

func (f *File) imports() []importLine {
	var all []importLine
	for i, t := range f.tokens {
		if t.statement != i || t.word != "from" && t.word != "import" {
			continue
		}
		line := importLine{span: t.span}
		listing, fresh, alias := t.word == "import", true, false
		for _, next := range f.tokens[i+1:] {
			if next.statement != i {
				break
			}
			line.end = next.end
			switch {
			case !listing && next.word == "import":
				listing = true
			case !listing:
				line.from += next.word
			case strings.Contains("(),;", next.word):
				fresh, alias = true, false
			case fresh:
				line.names, fresh = append(line.names, importedName{span: next.span, name: next.word}), false
			case next.word == "as":
				alias = true
			case alias:
				line.names[len(line.names)-1].as = next.word
			default:
				line.names[len(line.names)-1].name += next.word
			}
		}
		all = append(all, line)
	}
	return all
}

// imported counts the mentions of a name in import statements.
func (f *File) imported(name string) (count int) {
	if f.mentions[name] == 0 {
		return 0
	}
	for _, line := range f.imports() {
		if slices.ContainsFunc(line.names, func(n importedName) bool { return n.name == name }) {
			count++
		}
	}
	return count
}

// Reachable returns the Python files that running these ones involves: themselves,
// the conftest.py files above them, and all that those import from the project.
func (t *Tree) Reachable(files []*File) []*File {
	var found []*File
	add := func(f *File) {
		if f != nil && !slices.Contains(found, f) {
			found = append(found, f)
		}
	}
	for _, f := range files {
		add(f)
		for dir := f.Path; dir != "."; {
			dir = path.Dir(dir)
			add(t.File(path.Join(dir, "conftest.py")))
		}
	}
	for i := 0; i < len(found); i++ {
		for _, line := range found[i].imports() {
			modules := []string{line.from}
			for _, name := range line.names {
				if strings.Trim(line.from, ".") == "" {
					modules = append(modules, line.from+name.name)
				} else {
					modules = append(modules, line.from+"."+name.name)
				}
			}
			for _, module := range modules {
				add(t.module(found[i], module))
			}
		}
	}
	return found
}

// module finds the file of a module as the importer would: in its own folder or
// one above, or else under any folder that the project may have put on the path.
func (t *Tree) module(importer *File, module string) *File {
	bare := strings.TrimLeft(module, ".")
	name, dots := strings.ReplaceAll(bare, ".", "/"), len(module)-len(bare)
	if module == "" {
		return nil
	}
	for dir, level := importer.Path, 1; dir != "."; level++ {
		dir = path.Dir(dir)
		for _, candidate := range []string{path.Join(dir, name) + ".py", path.Join(dir, name, "__init__.py")} {
			if f := t.File(candidate); f != nil && (dots == 0 || dots == level) {
				return f
			}
		}
	}
	for _, f := range t.Files {
		if dots == 0 && (strings.HasSuffix(f.Path, "/"+name+".py") || strings.HasSuffix(f.Path, "/"+name+"/__init__.py")) {
			return f
		}
	}
	return nil
}
