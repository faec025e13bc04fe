package trace

import (
	"strings"

	"github.com/darn/darn/internal/secret"
)

// shareFrom is the length from which an attribute's value, such as a stylesheet, is stored once for all snapshots.
const shareFrom = 400

// pixels is the attribute in which rrweb-snapshot stores an image as a data URL. It has no text to redact.
const pixels = "rr_dataURL"

// cleaner redacts snapshots, and moves their long attribute values into one shared list.
type cleaner struct {
	redactor *secret.Redactor
	shared   []string
	numbers  map[string]int
}

func newCleaner(redactor *secret.Redactor) *cleaner {
	return &cleaner{redactor: redactor, shared: []string{}, numbers: map[string]int{}}
}

func (c *cleaner) frame(f *frame) {
	f.URL = withoutCredentials(c.redactor.Redact(f.URL))
	var texts []node
	walk(f.Root, func(n node) {
		if _, isText := n["textContent"].(string); isText {
			texts = append(texts, n)
		}
		attributes, _ := n["attributes"].(map[string]any)
		for name, value := range attributes {
			if text, ok := value.(string); ok {
				attributes[name] = c.value(name, text)
			}
		}
	})
	c.texts(texts)
}

func walk(n node, visit func(node)) {
	visit(n)
	children, _ := n["childNodes"].([]any)
	for _, child := range children {
		if child, ok := child.(node); ok {
			walk(child, visit)
		}
	}
}

// value returns what to store for an attribute: its redacted text or, if that is long, [n], where n is its index in the
// shared list.
func (c *cleaner) value(name, text string) any {
	if number, known := c.numbers[text]; known {
		return []int{number}
	}
	cleaned := text
	if name != pixels {
		cleaned = withoutCredentials(c.redactor.Redact(text))
	}
	if len(text) < shareFrom {
		return cleaned
	}
	c.numbers[text], c.shared = len(c.shared), append(c.shared, cleaned)
	return []int{len(c.shared) - 1}
}

// texts redacts text nodes. It also searches them joined together, since a secret may be split across tags.
func (c *cleaner) texts(nodes []node) {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		text, _ := n["textContent"].(string)
		texts[i] = c.redactor.Redact(text)
	}
	hidden := c.secretBytes(strings.Join(texts, ""))
	for i, text := range texts {
		var kept strings.Builder
		for at := range len(text) {
			if !hidden[at] {
				kept.WriteByte(text[at])
			} else if at == 0 || !hidden[at-1] {
				kept.WriteString(secret.Mask)
			}
		}
		nodes[i]["textContent"], hidden = kept.String(), hidden[len(text):]
	}
}

// secretBytes marks the bytes of a text that belong to a secret.
func (c *cleaner) secretBytes(text string) []bool {
	hidden := make([]bool, len(text))
	for _, part := range c.redactor.Found(text) {
		at := 0
		for _, between := range strings.Split(text, part) {
			at += len(between)
			for end := min(at+len(part), len(text)); at < end; at++ {
				hidden[at] = true
			}
		}
	}
	return hidden
}
