package adopt

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/antchfx/htmlquery"
	"golang.org/x/net/html"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/project/meaning"
	"github.com/darn/darn/internal/project/source"
)

// certainty says how sure it is, from a recording alone, that a locator finds an element.
type certainty int

const (
	not certainty = iota
	// likely is for a locator that also asks for classes or ids around the element, which are not recorded.
	likely
	sure
)

// finds says whether a locator, with this text for its value, finds a recorded element and none of its look-alikes.
func finds(at *meaning.Locator, value string, element *model.Element) certainty {
	by, selector := asSelector(at.Using, value)
	switch {
	case element.Named != nil || len(element.Via) > 0:
		return not
	case by == element.By && at.Within == nil && element.Text == "" && len(element.Params) == 0 && alikeSelectors(selector, element.Value):
		return sure
	case element.Identity == nil:
		return not
	}
	was := element.Identity.Is
	found := fits(at, value, was.Traits)
	if slices.ContainsFunc(was.LookAlikes, func(other plan.Traits) bool { return fits(at, value, other) != not }) {
		return not
	}
	// Distrust a locator that would match any element with this tag. A page has too many links, cells and divs for the
	// few recorded look-alikes to prove it unique.
	bare := plan.Traits{Tag: was.Tag, Role: was.Role, Path: was.Path}
	if !slices.Contains(strings.Fields("input button select textarea h1"), was.Tag) && fits(at, value, bare) != not {
		return not
	}
	return found
}

var unquoted = strings.NewReplacer(`"`, "", `'`, "")

func alikeSelectors(a, b string) bool { return unquoted.Replace(a) == unquoted.Replace(b) }

// asSelector writes one of Selenium's locators as CSS or XPath. For any other, by is empty.
func asSelector(using, value string) (by, selector string) {
	switch using {
	case source.ByCSS, source.ByTagName:
		return "css", value
	case source.ByXPath:
		return "xpath", value
	case source.ByClassName:
		return "css", "." + value
	case source.ByID:
		if plainID.MatchString("#" + value) {
			return "css", "#" + value
		}
		fallthrough
	case source.ByName:
		return "css", "[" + using + "=" + plan.CSSLiteral(value) + "]"
	}
	return "", ""
}

var (
	plainID = regexp.MustCompile(`^#[A-Za-z][\w-]*$`)
	// unknowable matches what depends on an element's neighbours or on what it lacks, which a recording does not show.
	unknowable = regexp.MustCompile(`:not\(|-child|last|only-|:empty|[+~][^=]|\bnot\(|!=|following|preceding|position\(|^\(|\[\d+\]|count\(|\||,\s*[^'"\s]`)
	literals   = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	hasText    = regexp.MustCompile(`:has-text\(`)
)

// fits says whether a locator would find an element with these traits.
func fits(at *meaning.Locator, value string, traits plan.Traits) certainty {
	found := not
	if by, selector := asSelector(at.Using, value); by != "" {
		found = selects(by, selector, traits)
	} else if describes(at, value, traits) {
		found = sure
	}
	for outer := at.Within; outer != nil; outer = outer.Within {
		text, constant := outer.Value.Constant()
		by, selector := asSelector(outer.Using, text)
		if !constant || by == "" {
			return not
		}
		found = min(found, selects(by, selector+map[string]string{"css": " *", "xpath": "//*"}[by], traits))
	}
	return found
}

// describes reports whether a locator that goes by words fits some traits.
func describes(at *meaning.Locator, value string, traits plan.Traits) bool {
	says := func(text string) bool {
		switch end := strings.LastIndex(at.Pattern, "/"); {
		case at.Pattern != "":
			flags := map[bool]string{true: "(?i)"}[strings.Contains(at.Pattern[end:], "i")]
			pattern, err := regexp.Compile(flags + at.Pattern[1:end])
			return err == nil && pattern.MatchString(text)
		case at.Exact:
			return text == value
		}
		return strings.Contains(strings.ToLower(text), strings.ToLower(value)) && (text != "" || at.Using == meaning.ByRole)
	}
	shown := cmp.Or(traits.Text, traits.Name)
	isField := slices.Contains([]string{"input", "select", "textarea"}, traits.Tag) && traits.Role != "button"
	switch at.Using {
	case source.ByLinkText:
		return traits.Tag == "a" && strings.EqualFold(shown, value)
	case source.ByPartialLinkText:
		return traits.Tag == "a" && says(shown)
	case meaning.ByRole:
		return traits.Role == at.Role && says(traits.Name)
	case meaning.ByLabel:
		// A name is recorded without the colon that ends its label.
		return isField && (says(traits.Name) || says(traits.Name+":"))
	case meaning.ByText:
		return !isField && says(shown)
	case meaning.ByPlaceholder:
		return says(traits.Placeholder)
	case meaning.ByTitle:
		return says(traits.Title)
	case meaning.ByAlt:
		return says(traits.Alt)
	}
	return at.Using == meaning.ByTestID && traits.TestID == value && value != ""
}

var (
	classWord = regexp.MustCompile(`\.([A-Za-z_][\w-]*)|@class\s*[,=]\s*['"]([^'"]*)`)
	idWord    = regexp.MustCompile(`#([\w-]+)|@id\s*=\s*['"]([^'"]*)`)
)

// selects evaluates a selector on a small document rebuilt from an element's recorded traits. If it matches only after
// the ancestors are given the classes and id that it asks for, the answer is likely.
func selects(by, selector string, traits plan.Traits) certainty {
	if unknowable.MatchString(literals.ReplaceAllString(selector, "''")) {
		return not
	}
	line := rebuild(traits)
	root, element := line[0], line[len(line)-1]
	holds := func() bool {
		if by == "css" {
			compiled, err := cascadia.Parse(hasText.ReplaceAllString(selector, ":contains("))
			return err == nil && compiled.Match(element)
		}
		all, err := htmlquery.QueryAll(root, selector)
		return err == nil && slices.Contains(all, element)
	}
	if holds() {
		return sure
	}
	var classes []string
	for _, found := range classWord.FindAllStringSubmatch(selector, -1) {
		classes = append(classes, found[1]+found[2])
	}
	// Only an ancestor above the nearest one with an id can have another.
	nearest := len(line) - 1
	if at := slices.IndexFunc(line, func(node *html.Node) bool { return htmlquery.SelectAttr(node, "id") != "" }); at >= 0 {
		nearest = at
	} else if traits.Path != "" {
		nearest = 0
	}
	for _, node := range line[1 : len(line)-1] {
		setAttribute(node, "class", strings.Join(classes, " "))
	}
	id := idWord.FindStringSubmatch(selector)
	for i := 1; id != nil && i < nearest && !holds(); i++ {
		if setAttribute(line[i], "id", id[1]+id[2]); !holds() {
			line[i].Attr = line[i].Attr[:len(line[i].Attr)-1]
		}
	}
	if holds() {
		return likely
	}
	return not
}

var (
	pathStep = regexp.MustCompile(`/([\w:-]+)\[(\d+)\]`)
	idAnchor = regexp.MustCompile(`^//\*\[@id=(?:'([^']*)'|"([^"]*)")\](.*)`)
	testIDs  = strings.Fields("data-testid data-test-id data-test data-qa data-cy")
)

func setAttribute(node *html.Node, name, value string) {
	if value != "" && !htmlquery.ExistsAttr(node, name) {
		node.Attr = append(node.Attr, html.Attribute{Key: name, Val: value})
	}
}

// rebuild makes a document of an element and its ancestors, and lists them from the top.
func rebuild(t plan.Traits) []*html.Node {
	line := []*html.Node{{Type: html.DocumentNode}}
	steps := pathStep.FindAllStringSubmatch(t.Path, -1)
	if len(steps) == 0 {
		steps = [][]string{{"", "html", "1"}, {"", t.Tag, "1"}}
	}
	for _, step := range steps {
		parent := line[len(line)-1]
		place, _ := strconv.Atoi(step[2]) // It is digits.
		for range min(max(place, 1), 1000) {
			parent.AppendChild(&html.Node{Type: html.ElementNode, Data: step[1]})
		}
		line = append(line, parent.LastChild)
	}
	element := line[len(line)-1]
	isButton := t.Tag == "input" && slices.Contains([]string{"submit", "button", "reset"}, t.Type)
	for name, value := range map[string]string{
		"id": t.ID, "name": t.Field, "type": t.Type, "placeholder": t.Placeholder, "title": t.Title, "alt": t.Alt, "href": t.Href,
		"class": strings.Join(t.Classes, " "), "value": cmp.Or(t.Value, map[bool]string{true: t.Name}[isButton]),
	} {
		setAttribute(element, name, value)
	}
	for _, name := range testIDs {
		setAttribute(element, name, t.TestID)
	}
	if !slices.Contains([]string{"input", "select", "textarea"}, t.Tag) {
		element.AppendChild(&html.Node{Type: html.TextNode, Data: cmp.Or(t.Text, t.Name)})
	}
	if found := idAnchor.FindStringSubmatch(t.IDPath); found != nil {
		setAttribute(line[max(len(line)-1-len(pathStep.FindAllString(found[3], -1)), 1)], "id", found[1]+found[2])
	}
	for _, node := range line[:len(line)-1] {
		if node.Data == "form" {
			setAttribute(node, map[bool]string{false: "id", true: "action"}[strings.HasPrefix(t.Form, "/")], t.Form)
		}
	}
	return line
}
