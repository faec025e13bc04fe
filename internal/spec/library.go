package spec

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

var definesFlow = regexp.MustCompile(`(?im)^\W*flow\W*:`)

// shelf is the flows that the specs of one folder can use.
type shelf struct {
	flows []*flow
	// unreadable says why a file could not be searched.
	unreadable []string
}

// A place is a folder to search, and how many levels of it.
type place struct {
	folder string
	depth  int
}

const (
	anyDepth = -1
	// phraseDepth is a spec's folder and those directly in it. Phrases are looked for
	// on every run, and the spec may lie in a home folder.
	phraseDepth = 2
)

// shelfOf reads the flows in a spec's folder, and in each flows folder from there up to the working folder.
func (l *Loader) shelfOf(own place) *shelf {
	if found := l.shelves[own]; found != nil {
		return found
	}
	s := &shelf{}
	l.shelves[own] = s
	paths, _ := walk(own.folder, own.depth, isMarkdown) // the spec itself is reported if its folder cannot be read
	for _, folder := range flowFolders(own.folder) {
		if _, err := os.Stat(folder); err == nil {
			more, _ := walk(folder, anyDepth, isMarkdown)
			paths = append(paths, more...)
		}
	}
	seen := map[string]bool{}
	for _, path := range paths {
		if id := identify(path); !seen[id] {
			seen[id] = true
			s.add(l.flowFile(path, id))
		}
	}
	return s
}

func (s *shelf) add(d *document) {
	// A file's faults are a spec's only once it uses a flow from there.
	if err := d.faults.err(); err != nil && len(d.flows) == 0 {
		s.unreadable = append(s.unreadable, err.Error())
	}
	s.flows = append(s.flows, d.flows...)
}

func (l *Loader) flowFile(path, id string) *document {
	if d := l.flowFiles[path]; d != nil {
		return d
	}
	d := &document{path: path, faults: &faults{}}
	if text, err := read(path); err != nil {
		d.faults.add(*inputError(path, err))
	} else if definesFlow.MatchString(text.String()) {
		d = readDocument(path, text.String(), l.grammar)
	}
	d.id, l.flowFiles[path] = id, d
	return d
}

func flowFolders(folder string) []string {
	folders := []string{filepath.Join(folder, "flows"), filepath.Join(folder, "..", "flows")}
	if here, err := filepath.Rel(identify("."), identify(folder)); err == nil && filepath.IsLocal(here) {
		if here == "." {
			return folders[:1]
		}
		for here != "." {
			here = filepath.Dir(here)
			folders = append(folders, filepath.Join(here, "flows"))
		}
	}
	return folders
}

// shared returns the flows of other files than the spec.
func (b *builder) shared(depth int) *shelf {
	if b.shelves[depth] == nil {
		all := b.loader.shelfOf(place{filepath.Dir(b.path), depth})
		id := identify(b.path)
		b.shelves[depth] = &shelf{slices.DeleteFunc(slices.Clone(all.flows), func(f *flow) bool { return f.document.id == id }), all.unreadable}
	}
	return b.shelves[depth]
}

// hint adds the files that were not searched to some advice.
func (s *shelf) hint(advice string) string {
	for _, problem := range s.unreadable {
		advice += "\n  Not searched: " + problem
	}
	return advice
}
