package outline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// DefaultTokens is the budget when none is given. A budget below fewestTokens is raised to that.
	DefaultTokens = 3000
	fewestTokens  = 150
	// bytesPerToken is low enough for numbers, punctuation and scripts without spaces.
	bytesPerToken = 3
	// widestRow is the most parts that share one line.
	widestRow = 16
)

// Options say how much of a page to write.
type Options struct {
	// Tokens is a hard limit, at three bytes a token.
	Tokens int
	// Search, if set, shows only the lines that have all of its words or, if there are none, any of them. It also looks
	// in the rows that would be folded away.
	Search string
}

// detail is a level of shortening: how many similar rows, characters of a text and options of a dropdown are shown.
type detail struct{ repeats, characters, options int }

// details are tried in turn, until the page fits the budget.
var details = []detail{{60, 400, 30}, {25, 200, 15}, {12, 120, 10}, {6, 80, 6}}

// Render writes the page, a line for each part or row. It folds repeats and
// shortens texts until that fits the budget, and says what it left out.
func (p *Page) Render(options Options) string {
	budget := max(cmp.Or(options.Tokens, DefaultTokens), fewestTokens) * bytesPerToken
	head := []string{"URL: " + clip(p.URL, 200), "Title: " + Quote(p.Title)}
	head = append(head, p.Notes...)
	if p.Cut {
		head = append(head, "(the page is too large to be read to its end)")
	}
	if options.Search != "" {
		return fit(append(head, p.search(options.Search)...), budget)
	}
	var lines []string
	for _, d := range details {
		lines = slices.Concat(head, d.lines(p.Parts, ""))
		if len(strings.Join(lines, "\n")) <= budget {
			break
		}
	}
	if len(p.Parts) == 0 {
		lines = append(lines, "(the page shows nothing)")
	}
	return fit(lines, budget)
}

// fit cuts from the middle: a page's last lines often hold its buttons and totals.
func fit(lines []string, budget int) string {
	if text := strings.Join(lines, "\n"); len(text) <= budget {
		return text
	}
	const notice = "… %d lines cut to fit; search the page to see them"
	room := budget - len(notice) - 8
	first, last := 0, len(lines)
	for tail := room / 5; len(lines[last-1]) < tail; last-- {
		tail, room = tail-len(lines[last-1])-1, room-len(lines[last-1])-1
	}
	for ; len(lines[first]) < room; first++ {
		room -= len(lines[first]) + 1
	}
	return strings.Join(slices.Concat(lines[:first], []string{fmt.Sprintf(notice, last-first)}, lines[last:]), "\n")
}

func (p *Page) search(query string) []string {
	words := strings.Fields(strings.ToLower(query))
	all := detail{repeats: 1 << 30, characters: 2000, options: 1 << 30}.lines(p.Parts, "")
	var some, every []string
	for _, line := range all {
		lower := strings.ToLower(line)
		missing := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(lower, word) })
		if line = clip(strings.TrimSpace(line), 1200); len(missing) == 0 {
			every = append(every, line)
		} else if len(missing) < len(words) {
			some = append(some, line)
		}
	}
	if len(every) == 0 {
		every = some
	}
	return append([]string{fmt.Sprintf("%d of %d lines match %s", len(every), len(all), Quote(query))}, every...)
}

func (d detail) lines(parts []*Part, indent string) (lines []string) {
	for len(parts) > 0 {
		run := 1
		for run < len(parts) && repeats(parts[0], parts[run]) {
			run++
		}
		// The last two stay, since what was just added is often at the end.
		for i, part := range parts[:run] {
			if hidden := run - d.repeats; hidden < 2 || i < d.repeats-2 || i >= run-2 {
				lines = append(lines, d.part(part, indent)...)
			} else if i == d.repeats-2 {
				lines = append(lines, fmt.Sprintf("%s… %d more %ss folded; search the page to see them", indent, hidden, part.Role))
			}
		}
		parts = parts[run:]
	}
	return lines
}

// repeats reports whether two neighbours are entries of one series. The fields of a form never are.
func repeats(a, b *Part) bool {
	return a.Role == b.Role && slices.Contains([]string{"row", "item", "link", "text", "option", "image"}, a.Role)
}

func (d detail) part(p *Part, indent string) []string {
	line := indent + d.label(p)
	nested := slices.ContainsFunc(p.Children, func(child *Part) bool { return len(child.Children) > 0 })
	if len(p.Children) == 0 {
		return []string{line}
	}
	if nested || len(p.Children) > widestRow || !p.IsRow() && len(p.Children) > 1 && p.Role != "message" && p.Role != "heading" {
		return append([]string{line + ":"}, d.lines(p.Children, indent+" ")...)
	}
	labels := make([]string, len(p.Children))
	for i, child := range p.Children {
		labels[i] = d.label(child)
	}
	return []string{line + ": " + strings.Join(labels, " | ")}
}

func (d detail) label(p *Part) string {
	words := []string{fmt.Sprintf("[%d]", p.Ref)}
	if p.Role != "text" {
		words = append(words, clip(p.Role, 30))
	}
	if p.Name != "" {
		words = append(words, quote(p.Name, d.characters))
	}
	if p.Value != "" {
		words = append(words, "= "+quote(p.Value, d.characters))
	}
	if len(p.States) > 0 {
		words = append(words, "("+clip(strings.Join(p.States, ", "), 200)+")")
	}
	for i, option := range p.Options {
		if i == 0 {
			words = append(words, "options:")
		} else if i == d.options {
			words = append(words, fmt.Sprintf("… %d more", len(p.Options)-i))
			break
		}
		words = append(words, quote(option, d.characters))
	}
	if p.Href != "" && d.characters > 100 {
		words = append(words, "→ "+clip(p.Href, d.characters/4))
	}
	return strings.Join(words, " ")
}

// Quote writes page text on one line between quotation marks, so that it cannot pass for the outline's own.
func Quote(text string) string { return quote(text, 200) }

func quote(text string, characters int) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(clip(text, characters)) + `"`
}

func clip(text string, characters int) string {
	text = strings.Join(strings.Fields(text), " ")
	if utf8.RuneCountInString(text) <= characters {
		return text
	}
	return string([]rune(text)[:characters]) + "…"
}
