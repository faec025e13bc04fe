package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/darn/darn/bench/similo"
	"github.com/darn/darn/internal/match"
)

// sample is one labelled element. The matcher is asked about it twice: with it on the page, and with it deleted.
type sample struct {
	id            string
	site          int
	present, gone match.Question
	right         []int
	// letters is the right answer's text, reduced to letters and digits. Another element with the same is counted as a
	// twin.
	letters string
	// withIt and withoutIt are the candidates' features in the two questions.
	withIt, withoutIt []match.Vector
}

type siteFile struct {
	Candidates []similo.Element `json:"candidates"`
	Cases      []struct {
		ID     string         `json:"id"`
		Target similo.Element `json:"target"`
		Answer int            `json:"answer"`
		Accept []int          `json:"accept"`
		Remove []int          `json:"remove"`
	} `json:"cases"`
}

// load reads every site in a folder, and returns the samples and the number of sites.
func load(dir string) ([]sample, int, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.json.gz"))
	if err != nil || len(paths) == 0 {
		return nil, 0, fmt.Errorf("no .json.gz files in %s", dir)
	}
	var samples []sample
	for n, path := range paths {
		site, err := readSite(path)
		if err != nil {
			return nil, 0, fmt.Errorf("read %s: %w", path, err)
		}
		for i, c := range site.Cases {
			outside := func(index int) bool { return index < 0 || index >= len(site.Candidates) }
			if len(c.Remove) == 0 || outside(c.Answer) || slices.ContainsFunc(slices.Concat(c.Accept, c.Remove), outside) {
				return nil, 0, fmt.Errorf("read %s: case %s does not point at candidates", path, c.ID)
			}
			query := similo.Query{Target: c.Target, Candidates: site.Candidates}
			for j, other := range site.Cases {
				if j != i {
					query.Old = append(query.Old, other.Target)
				}
			}
			s := sample{id: c.ID, site: n, present: query.Question(), right: c.Accept, letters: letters(site.Candidates[c.Answer].Text)}
			query.Candidates = without(site.Candidates, c.Remove)
			s.gone = query.Question()
			s.withIt, s.withoutIt = match.Evidence(s.present), match.Evidence(s.gone)
			samples = append(samples, s)
		}
	}
	return samples, len(paths), nil
}

func readSite(path string) (siteFile, error) {
	var site siteFile
	file, err := os.Open(path)
	if err != nil {
		return site, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return site, err
	}
	err = json.NewDecoder(unzipped).Decode(&site)
	return site, err
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// without returns the page after a deletion: later siblings take the freed path and position.
func without(page []similo.Element, removed []int) []similo.Element {
	top := page[removed[0]]
	var rest []similo.Element
	for i, e := range page {
		if !slices.Contains(removed, i) {
			rest = append(rest, e)
		} else if len(e.XPath) < len(top.XPath) {
			top = e
		}
	}
	stem := top.XPath[:strings.LastIndexByte(top.XPath, '[')+1]
	place, _ := placeAfter(stem, top.XPath)
	at := slices.IndexFunc(rest, func(e similo.Element) bool { return e.XPath == stem+strconv.Itoa(place+1)+"]" })
	if at < 0 {
		return rest
	}
	dx, dy := top.X-rest[at].X, top.Y-rest[at].Y
	for i := range rest {
		e := &rest[i]
		n, tail := placeAfter(stem, e.XPath)
		if n < place {
			continue
		}
		was, is := fmt.Sprintf("[%d]%s", n, tail), fmt.Sprintf("[%d]%s", n-1, tail)
		if head, ok := strings.CutSuffix(e.IDXPath, was); ok {
			e.IDXPath = head + is
		}
		e.XPath, e.X, e.Y = stem+is[1:], e.X+dx, e.Y+dy
	}
	return rest
}

// placeAfter reads the index that follows stem in a path, or 0, and what follows that.
func placeAfter(stem, path string) (int, string) {
	rest, ok := strings.CutPrefix(path, stem)
	if !ok {
		return 0, ""
	}
	digits, tail, _ := strings.Cut(rest, "]")
	n, _ := strconv.Atoi(digits)
	return n, tail
}
