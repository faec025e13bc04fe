package export

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/python"
	"github.com/darn/darn/internal/export/robot"
	"github.com/darn/darn/internal/export/vocabulary"
)

var (
	identifier = regexp.MustCompile(`[\pL\pM\pN_]+`)
	// The extensions of files that use generated code by name, and of those that use it by a step's sentence.
	codeFiles     = strings.Fields(".py .ts .tsx .mts .js .mjs .cjs .java .kt .robot .resource")
	sentenceFiles = strings.Fields(".robot .resource .feature")
	// otherFolders hold libraries and reports.
	otherFolders = strings.Fields("site-packages node_modules playwright-report")
)

// ownCode is what people wrote or edited in an output folder. An export keeps the generated code that it uses.
type ownCode struct {
	words map[string]bool
	// sentences is the text of the Robot and Gherkin files, made bare.
	sentences string
}

func (f *folder) ownCode() ownCode {
	own := ownCode{words: map[string]bool{}}
	if len(f.Suite.Pages)+len(f.Suite.Features) == 0 {
		return own
	}
	// What cannot be read cannot be using a page object either.
	_ = fs.WalkDir(os.DirFS(f.dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch kind := filepath.Ext(path); {
		case err != nil || path == ".":
		case entry.IsDir():
			if name := entry.Name(); strings.HasPrefix(name, ".") || slices.Contains(otherFolders, name) {
				return fs.SkipDir
			}
		case slices.Contains(codeFiles, kind) || slices.Contains(sentenceFiles, kind):
			if data, _, _ := f.read(path); digest(data) != f.Files[path] {
				own.add(kind, string(data))
			}
		}
		return nil
	})
	return own
}

func (c *ownCode) add(extension, text string) {
	if slices.Contains(codeFiles, extension) {
		for _, word := range identifier.FindAllString(text, -1) {
			c.words[bare(word)] = true
		}
	}
	if slices.Contains(sentenceFiles, extension) {
		c.sentences += bare(text) + "\n"
	}
}

var separators = strings.NewReplacer("_", "", " ", "")

// bare is the same for a name in snake case, in camel case and in words.
func bare(name string) string { return strings.ToLower(separators.Replace(name)) }

func (c ownCode) mentions(name string) bool { return c.words[bare(name)] }

// says reports whether some line has a step of this shape, with any values.
func (c ownCode) says(shape string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(bare(shape)), `""`, `["'].*["']`)
	found, _ := regexp.MatchString(pattern, c.sentences) // the rest of the pattern is quoted
	return found
}

// stepKey is equal for statements that share a Robot keyword or a step definition.
type stepKey struct {
	shape, page string
	cleanup     bool
}

// eachStep visits the statements of a target's features, as they are worded in its files.
func eachStep(suite *model.Suite, target string, visit func(stepKey, model.Statement)) {
	for _, feature := range suite.Features {
		if feature.Target != target {
			continue
		}
		for _, test := range feature.Tests {
			test = feature.Flattened(test)
			for i, statement := range slices.Concat(test.Cleanup, vocabulary.Scenario(suite, test)) {
				said := vocabulary.Say(suite, statement)
				visit(stepKey{vocabulary.Shape(said.Pattern), said.Body.Page, i < len(test.Cleanup)}, statement)
			}
		}
	}
}

// stepsToRetain returns the steps of an earlier suite that people use and the new suite lacks, as a retained feature.
// It returns nil if there are none.
func (c ownCode) stepsToRetain(earlier, now *model.Suite, family string) *model.Feature {
	target := python.BDD
	if family == robot.Target {
		target = robot.Target
	}
	if c.sentences == "" || targets[target].family != family {
		return nil
	}
	seen, kept := map[stepKey]bool{}, &model.Test{}
	eachStep(now, target, func(key stepKey, _ model.Statement) { seen[key] = true })
	eachStep(earlier, target, func(key stepKey, statement model.Statement) {
		if !seen[key] && c.says(key.shape) {
			if kept.Requests = kept.Requests || statement.HTTP != nil; key.cleanup {
				kept.Cleanup = append(kept.Cleanup, statement)
			} else {
				kept.Steps = append(kept.Steps, statement)
			}
		}
		seen[key] = true
	})
	if len(kept.Statements()) == 0 {
		return nil
	}
	return &model.Feature{Target: target, Retained: true, Tests: []*model.Test{kept}}
}
