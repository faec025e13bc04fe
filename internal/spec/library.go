package spec

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

var definesFlow = regexp.MustCompile(`(?im)^\W*flow\W*:`)

// flowSet is the flows that the specs of one folder can use.
type flowSet struct {
	flows []*flow
	// unreadable says why a file could not be searched.
	unreadable []string
}

// searchRoot is a folder to search for flows, and how many levels deep.
type searchRoot struct {
	folder string
	depth  int
}

const (
	anyDepth = -1
	// phraseDepth covers a spec's folder and its direct subfolders. The search for phrases happens on every run, so
	// it must stay shallow: the spec may be in a home folder.
	phraseDepth = 2
)

// flowsFor reads the flows in a spec's folder, and in each flows folder from there up to the working folder.
func (l *Loader) flowsFor(own searchRoot) *flowSet {
	if found := l.flowSets[own]; found != nil {
		return found
	}
	s := &flowSet{}
	l.flowSets[own] = s
	paths, _ := walk(own.folder, own.depth, isMarkdown) // the spec itself is reported if its folder cannot be read
	for _, folder := range flowFolders(own.folder) {
		if _, err := os.Stat(folder); err == nil {
			more, _ := walk(folder, anyDepth, isMarkdown)
			paths = append(paths, more...)
		}
	}
	seen := map[string]bool{}
	for _, path := range paths {
		if id := canonicalPath(path); !seen[id] {
			seen[id] = true
			s.add(l.flowFile(path, id))
		}
	}
	return s
}

func (s *flowSet) add(d *document) {
	// A file's errors are reported only if the spec uses one of its flows. If it yielded no flows, they go in the
	// hint for a flow that is not found.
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
	if here, err := filepath.Rel(canonicalPath("."), canonicalPath(folder)); err == nil && filepath.IsLocal(here) {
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
func (b *builder) shared(depth int) *flowSet {
	if b.flowSets[depth] == nil {
		all := b.loader.flowsFor(searchRoot{filepath.Dir(b.path), depth})
		id := canonicalPath(b.path)
		b.flowSets[depth] = &flowSet{slices.DeleteFunc(slices.Clone(all.flows), func(f *flow) bool { return f.document.id == id }), all.unreadable}
	}
	return b.flowSets[depth]
}

// hint adds the files that were not searched to some advice.
func (s *flowSet) hint(advice string) string {
	for _, problem := range s.unreadable {
		advice += "\n  Not searched: " + problem
	}
	return advice
}
