package english

import (
	"regexp"
	"strings"
	"sync"

	"github.com/darn/darn/internal/plan"
)

// pattern matches a whole run of tokens. Its notation:
//
//	word         that word, in any case, unquoted
//	(a|b c)      one of these
//	[a|b c]      one of these, or nothing
//	{name a|b}   one of these, captured
//	<name>       one or more tokens, as few as will do, captured
//	<.name>      one token
//	<"name>      one quotation
//	$name        a phrase from the phrases table
type pattern struct {
	start func() *node
}

type nodeKind int

const (
	accept nodeKind = iota
	literal
	choice
	anyRun
	anyOne
	oneQuotation
	openCapture
	closeCapture
)

type node struct {
	kind nodeKind
	text string
	next *node
	alts []*node
}

var (
	phraseName   = regexp.MustCompile(`\$[a-zA-Z]+`)
	patternPiece = regexp.MustCompile(`<[."]?\w+>|\{\w+|[()\[\]|}]|[^\s()\[\]|{}]+`)
)

// newPattern compiles on first use, so that a command which reads no step pays nothing.
func newPattern(source string) *pattern {
	return &pattern{start: sync.OnceValue(func() *node {
		c := compiler{pieces: patternPiece.FindAllString(expandPhrases(source), -1)}
		return c.alternatives()(&node{kind: accept})
	})}
}

func expandPhrases(source string) string {
	return phraseName.ReplaceAllStringFunc(source, func(name string) string {
		phrase, ok := phrases[name[1:]]
		if !ok {
			panic("english: no phrase named " + name)
		}
		return "(" + expandPhrases(phrase) + ")"
	})
}

type compiler struct{ pieces []string }

// fragment builds its nodes in front of the node that follows them.
type fragment func(next *node) *node

// alternatives consumes pieces through the bracket that closes them.
func (c *compiler) alternatives() fragment {
	branches := [][]fragment{nil}
	for len(c.pieces) > 0 {
		piece := c.pieces[0]
		c.pieces = c.pieces[1:]
		if strings.Contains(")]}", piece) {
			break
		}
		if piece == "|" {
			branches = append(branches, nil)
			continue
		}
		branches[len(branches)-1] = append(branches[len(branches)-1], c.element(piece))
	}
	return func(next *node) *node {
		fork := &node{kind: choice}
		for _, branch := range branches {
			head := next
			for i := len(branch) - 1; i >= 0; i-- {
				head = branch[i](head)
			}
			fork.alts = append(fork.alts, head)
		}
		if len(fork.alts) == 1 {
			return fork.alts[0]
		}
		return fork
	}
}

func (c *compiler) element(piece string) fragment {
	single := func(kind nodeKind, text string) fragment {
		return func(next *node) *node { return &node{kind: kind, text: text, next: next} }
	}
	switch {
	case piece == "(":
		return c.alternatives()
	case piece == "[":
		inner := c.alternatives()
		return func(next *node) *node { return &node{kind: choice, alts: []*node{inner(next), next}} }
	case piece[0] == '{':
		inner := c.alternatives()
		return func(next *node) *node {
			return single(openCapture, piece[1:])(inner(single(closeCapture, piece[1:])(next)))
		}
	case strings.HasPrefix(piece, "<."):
		return single(anyOne, piece[2:len(piece)-1])
	case strings.HasPrefix(piece, `<"`):
		return single(oneQuotation, piece[2:len(piece)-1])
	case piece[0] == '<':
		return single(anyRun, piece[1:len(piece)-1])
	}
	return single(literal, piece)
}

type capture struct {
	name       string
	start, end int
}

// match is one way in which a pattern fits some tokens. Its methods read the
// captures, and set failed when they cannot.
type match struct {
	*parser
	tokens   words
	captures []capture
	failed   bool
	// final stops the search for a later rule.
	final bool
	// inside is the step that a modifier follows.
	inside clause
	take   func(*match) bool
}

// fit offers take each way that the pattern fits, until take returns true.
func (p *parser) fit(pat *pattern, tokens words, take func(*match) bool) bool {
	m := match{parser: p, tokens: tokens, take: take}
	return m.walk(pat.start(), 0)
}

// is reports whether the pattern fits at all.
func (p *parser) is(pat *pattern, tokens words) bool {
	return p.fit(pat, tokens, func(*match) bool { return true })
}

func (m *match) walk(n *node, at int) bool {
	if m.work++; m.work > maxWork {
		return false
	}
	switch n.kind {
	case accept:
		if at < len(m.tokens) {
			return false
		}
		// Reading the slots costs far more than a node does.
		m.work += 20 * len(m.tokens)
		m.failed = false
		return m.take(m) && !m.failed
	case literal:
		return m.tokens.at(at) == n.text && m.walk(n.next, at+1)
	case choice:
		word := m.tokens.at(at)
		for _, alt := range n.alts {
			if (alt.kind != literal || alt.text == word) && m.walk(alt, at) {
				return true
			}
		}
	case anyRun:
		for end := at + 1; end <= len(m.tokens); end++ {
			if m.capturing(capture{n.text, at, end}, n.next, end) {
				return true
			}
		}
	case anyOne, oneQuotation:
		fits := at < len(m.tokens) && (m.tokens[at].kind == quoted || n.kind == anyOne && m.tokens[at].kind != punctuation)
		return fits && m.capturing(capture{n.text, at, at + 1}, n.next, at+1)
	case openCapture:
		return m.capturing(capture{n.text, at, at}, n.next, at)
	case closeCapture:
		return m.capturing(capture{n.text, m.find(n.text).start, at}, n.next, at)
	}
	return false
}

func (m *match) capturing(c capture, next *node, at int) bool {
	m.captures = append(m.captures, c)
	ok := m.walk(next, at)
	m.captures = m.captures[:len(m.captures)-1]
	return ok
}

func (m *match) find(name string) capture {
	for i := len(m.captures) - 1; i >= 0; i-- {
		if m.captures[i].name == name {
			return m.captures[i]
		}
	}
	return capture{}
}

// get returns the captured tokens, or none.
func (m *match) get(name string) words {
	c := m.find(name)
	return m.tokens[c.start:c.end:c.end]
}

func (m *match) has(name string) bool { return len(m.get(name)) > 0 }

// need fails the match unless ok.
func (m *match) need(ok bool) { m.failed = m.failed || !ok }

// refuse fails the match, with a reason to give if nothing else fits.
func (m *match) refuse(reason string) []plan.Action {
	if !m.failed {
		m.explain(reason)
	}
	m.failed = true
	return nil
}

// first returns the actions of the first rule that takes the tokens.
func (p *parser) first(rules []rule, tokens words) (c clause, ok bool) {
	for i, final := 0, false; i < len(rules) && !final; i++ {
		ok := p.fit(rules[i].pattern, tokens, func(m *match) bool {
			c = clause{actions: rules[i].build(m)}
			c.rule, c.verb, final = m.inside.rule, m.inside.verb, m.final
			if rules[i].repeats {
				c.rule, c.verb = rules[i:i+1], tokens[:m.captures[0].start]
			}
			return len(c.actions) > 0
		})
		if ok {
			return c, true
		}
	}
	return clause{}, false
}
