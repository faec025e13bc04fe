package spec

import (
	"regexp"
	"strings"

	"github.com/darn/darn/internal/english"
	"github.com/darn/darn/internal/plan"
)

var (
	gherkin  = regexp.MustCompile(`^(?:\*\*|__|\*|_)?(?i:given|when|then|and|but):?(?:\*\*|__|\*|_)?[:,]?` + space + `+`)
	expected = regexp.MustCompile(`^(?:\*\*)?(?i:expect(?:ed)?(?: results?)?)(?::\*\*|\*\*:|:)` + space + `*`)
	note     = regexp.MustCompile(`^(?:\*\*|_|\*)?(?i:notes?|comment|todo|why|nb)(?:\*\*|_|\*)?:`)
	emphasis = regexp.MustCompile(`^(?:\*\*(.+)\*\*$|\*\*(.+?)\*\*|__(.+?)__|\*(.+?)\*|_(.+?)_|` + "`([^`]+)`$)")

	// command starts most steps. It serves to notice one that has lost its
	// number, so it need not know every verb of the grammar.
	command = regexp.MustCompile(`(?i)^[*_]*(?:I` + space + `+(?:should` + space + `+(?:not` + space + `+)?see\b)?|(?:open|go|visit|navigate|reload|click|double.click|right.click|tap|press|hit|follow|type|enter|fill|set|put|select|choose|pick|tick|untick|uncheck|hover|submit|upload|drag|scroll|wait|search|remember|log.?in|sign.?in|verify|check|assert|expect|ensure|confirm|make.sure|run.the.flow)\b)`)
	// concrete is a quoted text, an address or a placeholder.
	concrete = regexp.MustCompile(`["“„]|\s['‘]\S|\s/\S*(?:\s|$)|https?://|\{\pL`)
	should   = regexp.MustCompile(`(?i)\b(?:should|must)\b`)
)

// plainlyStep reports whether a line reads as a step, understood or not.
func plainlyStep(text string) bool { return command.MatchString(text) && concrete.MatchString(text) }

// grammar parses steps, each text once.
type grammar map[string]parsed

type parsed struct {
	actions []plan.Action
	err     error
}

// parse reads a step as it is written and, failing that, without the words and
// marks in front of it that belong to the document's style.
func (g grammar) parse(text string) parsed {
	if result, ok := g[text]; ok {
		return result
	}
	var result parsed
	plain := text
	for range 4 {
		actions, err := english.Parse(plain)
		if emit := readEmit(plain); emit != nil {
			actions, err = emit, nil
		}
		if err == nil && len(actions) > 0 {
			result = parsed{actions: actions}
			break
		}
		if result.err = err; err == nil {
			result.err = &english.Error{Clause: text, Reason: "it holds nothing to do"}
		}
		before := plain
		if plain = undecorated(plain); plain == before {
			break
		}
	}
	g[text] = result
	return result
}

// undecorated removes one of a keyword, "Expected:" and emphasis from the start of a step.
func undecorated(text string) string {
	if found := gherkin.FindString(text); found != "" {
		return text[len(found):]
	}
	if found := expected.FindString(text); found != "" {
		return "Verify that " + text[len(found):]
	}
	if m := emphasis.FindStringSubmatch(text); m != nil {
		return strings.Join(m[1:], "") + text[len(m[0]):]
	}
	return text
}

func (g grammar) understands(text string) bool {
	return flowCall.MatchString(undecorated(text)) || flowCall.MatchString(text) || g.parse(text).err == nil
}

// probablyStep reports whether a line is an instruction or a demand that the
// grammar understands. Descriptions of a test often are, too.
func (g grammar) probablyStep(text string) bool {
	return (command.MatchString(text) || should.MatchString(text) || concrete.MatchString(text)) && g.understands(text)
}
