// Package similo reads elements in the format of the Similo benchmark and puts
// them to darn's matcher.
package similo

import (
	"net/url"
	"strings"

	"github.com/darn/darn/internal/match"
	"github.com/darn/darn/internal/plan"
)

// Element is an element as the benchmark records it.
type Element struct {
	Tag      string   `json:"tag"`
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Classes  []string `json:"classes"`
	Href     string   `json:"href"`
	Alt      string   `json:"alt"`
	IsButton bool     `json:"is_button"`
	XPath    string   `json:"xpath"`
	IDXPath  string   `json:"id_xpath"`
	X        float64  `json:"x"`
	Y        float64  `json:"y"`
	W        float64  `json:"w"`
	H        float64  `json:"h"`
	Text     string   `json:"text"`
	Near     string   `json:"neighbor_text"`
}

// Query is one question of the benchmark.
type Query struct {
	Target     Element   `json:"target"`
	Old        []Element `json:"old"`
	Candidates []Element `json:"candidates"`
}

// Question records the target as darn would, with its look-alikes among the
// old elements. There is no step, so nothing is described or scoped.
func (q Query) Question() match.Question {
	target := q.Target.traits()
	return match.Question{
		Target:     plan.Fingerprint{Traits: target, LookAlikes: match.LookAlikes(target, traitsOf(q.Old))},
		Candidates: traitsOf(q.Candidates),
	}
}

func traitsOf(elements []Element) []plan.Traits {
	traits := make([]plan.Traits, len(elements))
	for i, e := range elements {
		traits[i] = e.traits()
	}
	return traits
}

func (e Element) traits() plan.Traits {
	t := plan.Traits{
		Tag: strings.ToLower(e.Tag), Name: cut(e.Text), ID: e.ID, Field: e.Name, Classes: e.Classes, Alt: cut(e.Alt),
		Href: address(e.Href), Path: e.XPath, IDPath: e.IDXPath, Near: cut(e.Near), Landmark: landmark(e.XPath),
		Box: [4]int{int(e.X), int(e.Y), int(e.W), int(e.H)},
	}
	if t.Tag == "input" && e.IsButton {
		t.Type = "submit"
	}
	return t
}

// cut keeps as much of a text as a fingerprint does.
func cut(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	return string(runes[:min(len(runes), 80)])
}

// address drops the scheme and "www.", which archived pages change freely. The
// rest of the host stays, since the data does not say which is the page's own.
func address(href string) string {
	u, err := url.Parse(href)
	if err != nil || u.Host == "" {
		return href
	}
	_, rest, _ := strings.Cut(href, "//")
	return strings.TrimPrefix(rest, "www.")
}

// landmark names the outermost landmark on a path. The header or footer of an
// article or section is not the page's.
func landmark(path string) string {
	nested := false
	for step := range strings.SplitSeq(path, "/") {
		switch tag, _, _ := strings.Cut(step, "["); tag {
		case "article", "section":
			nested = true
		case "header", "footer":
			if !nested {
				return tag
			}
		case "nav", "main":
			return tag
		}
	}
	return ""
}
