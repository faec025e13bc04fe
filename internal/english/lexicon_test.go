package english

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A class is named by a string, so a slip in one would otherwise only make the grammar deaf to it.
func TestTheGrammarAndTheLexiconNameTheSameClasses(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	var source strings.Builder
	for _, file := range files {
		if text, err := os.ReadFile(file); err == nil && !strings.HasSuffix(file, "_test.go") {
			source.Write(text)
		}
	}
	source.WriteString(strings.NewReplacer("<", `"`, ">", `"`).Replace(rewordingsFile))
	classes := sharedLexicon().byClass
	for name := range classes {
		if !strings.Contains(source.String(), `"`+string(name)+`"`) {
			t.Errorf("the grammar never uses the class %q", name)
		}
	}
	use := regexp.MustCompile(`(?:\.(?:take|takeEnd|whole|is|endsIn|skip|skipEnd|find|holds|uses|around)\(|\.(?:has|tag|tagsAt)\([^,"]+, |(?:inClass|meaningIn|wordFor)\()"([^"]+)"`)
	for _, m := range use.FindAllStringSubmatch(source.String(), -1) {
		if len(classes[class(m[1])]) == 0 {
			t.Errorf("the lexicon has no class %q", m[1])
		}
	}
}

func TestEveryMeaningOfAVerbHasAFrame(t *testing.T) {
	classes := sharedLexicon().byClass
	for _, verb := range classes["command"] {
		if commandFrames[verb.meaning] == nil {
			t.Errorf("the command %q has no frame", verb.lemma)
		}
	}
	for name, frames := range map[class]map[string]claimFrame{"predicate": predicateFrames, "complement": complementFrames} {
		for _, verb := range classes[name] {
			if frames[verb.meaning] == nil {
				t.Errorf("the %s %q has no frame", name, verb.lemma)
			}
		}
	}
}
