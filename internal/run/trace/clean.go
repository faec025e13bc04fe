package trace

import (
	"strings"

	"github.com/darn/darn/internal/secret"
)

// shareFrom is the length from which a value is held once, however many snapshots have it.
const shareFrom = 400

// pixels is the attribute with a picture that the snapshot drew itself. It holds no text.
const pixels = "rr_dataURL"

// cleaner takes the secrets out of snapshots, and gathers their long values.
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

// value is what stands for an attribute's text: the text without secrets, or a list of its number among the shared.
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

// texts reads the text nodes as one text too, since tags may split a secret.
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
