package model

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// baselines copies all of the spec's baselines into the project, since the right one depends on the machine that runs
// the test. It returns their folder under pictures/.
func (t *testBuilder) baselines() string {
	folder := plan.PicturesFor(t.spec.Path)
	entries, _ := os.ReadDir(folder) // With none, the test fails and says how to make one.
	for _, entry := range entries {
		target := path.Join("pictures", t.feature.Name, entry.Name())
		if path.Ext(target) != ".png" || slices.Contains(t.feature.Uploads, target) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			t.fail("%v", err)
		}
		t.Uploads[target], t.feature.Uploads = data, append(t.feature.Uploads, target)
	}
	return t.feature.Name
}

// EngineFiles returns, by their paths under a folder, the add-ons that the suite's checks need and their licences.
func (s *Suite) EngineFiles(folder string) map[string][]byte {
	files := map[string][]byte{}
	for _, name := range s.addOns() {
		source, _ := inpage.AddOn(name) // The catalogue names only those that exist.
		files[folder+"/"+name+".js"], files[folder+"/NOTICES.txt"] = []byte(source), []byte(inpage.Notices)
	}
	return files
}

// TakesPictures reports whether any test compares a picture.
func (s *Suite) TakesPictures() bool { return slices.Contains(s.addOns(), "pictures") }

func (s *Suite) addOns() (names []string) {
	var all []Statement
	for _, feature := range s.Features {
		for _, test := range feature.Tests {
			for _, statement := range test.Statements() {
				all = append(all, statement.Parts()...)
			}
		}
	}
	for _, statement := range all {
		if statement.Check == nil {
			continue
		}
		if reader, _ := steps.ReaderOf(statement.Check.Of); reader.AddOn != "" && !slices.Contains(names, reader.AddOn) {
			names = append(names, reader.AddOn)
		}
	}
	return names
}
