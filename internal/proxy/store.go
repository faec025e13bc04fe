package proxy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/darn/darn/internal/disk"
	"github.com/darn/darn/internal/plan"
)

const (
	// StoreFile is the name of the history in Config.StoreDir.
	StoreFile = "locators.json"
	// storeVersion is the newest that can be read. A history without lists or counts of misses is written as version 1.
	storeVersion = 2
	// mostElements bounds what is kept of a locator that finds another element each time.
	mostElements = 6
)

// spot is the key of history: a locator in plain form, the page that it is used on, and the element that it searches
// in. A spot with no Page records only that the locator has found several elements somewhere.
type spot struct {
	Page   string `json:"page"`
	Within string `json:"within,omitempty"`
	Locator
	// List is true for a search for all matches. It is false for a loose one, which may be meant for one element.
	List bool `json:"list,omitempty"`
}

func (a spot) compare(b spot) int {
	return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Using, b.Using), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Within, b.Within),
		cmp.Compare(pointsIf(a.List, 1), pointsIf(b.List, 1)))
}

// record is what green runs saw at a spot.
type record struct {
	spot
	// Title is a digest of the page's title, by which it is known if its address changes.
	Title string `json:"title,omitempty"`
	// Found and Absent name the actions after which the locator matched, and did not.
	Found  []string `json:"found_after,omitempty"`
	Absent []string `json:"absent_after,omitempty"`
	// Misses counts the misses of a run after each action. History keeps it for the actions that are in both Found and Absent.
	Misses map[string]int `json:"misses,omitempty"`
	// Wait is the whole seconds for which the suite has had to poll for it.
	Wait     int        `json:"wait,omitempty"`
	Elements []*element `json:"elements,omitempty"`
	Groups   []group    `json:"lists,omitempty"`
}

// use is what a suite does with an element. If it does both, read wins, as the greater string.
type use string

const (
	acted use = "act"
	read  use = "read"
)

// element is one that a locator has found.
type element struct {
	// Sign is a digest of the element's tags, attributes and label, without numbers (see inpage/src/glance.ts). It
	// shows cheaply that an element is already recorded.
	Sign string `json:"sign"`
	Use  use    `json:"use,omitempty"`
	// Container is true for an element that holds others, such as a form or a table.
	Container bool `json:"container,omitempty"`
	// Named is the fingerprint with the element's text. It is not saved if that text is a value with a number in it.
	Named *plan.Fingerprint `json:"fingerprint,omitempty"`
	// WithoutText is the fingerprint without the text, which a test may be checking. It is nil for a control.
	WithoutText *plan.Fingerprint `json:"without_text,omitempty"`
}

func (e *element) traits() plan.Traits { return cmp.Or(e.Named, e.WithoutText).Traits }

// isFixedControl reports whether the element is a control that is always the same, such as Save, and not part of the
// app's data. "The first link in the list" may rightly find another each time, and a test may be checking which.
func (e *element) isFixedControl() bool {
	t := e.traits()
	menu := t.Landmark != "" && t.Landmark != "main" && t.Landmark != "dialog"
	return e.WithoutText == nil && e.Use == acted && t.Name != "" && t.Row == "" && t.Type != "radio" && t.Type != "checkbox" && (t.Tag != "a" || menu)
}

func (r *record) element(sign string) *element {
	if r != nil {
		for _, e := range r.Elements {
			if e.Sign == sign {
				return e
			}
		}
	}
	return nil
}

func (r *record) group(sign string) *group {
	if r != nil {
		if at := slices.IndexFunc(r.Groups, func(g group) bool { return g.Sign == sign }); at >= 0 {
			return &r.Groups[at]
		}
	}
	return nil
}

type storeFile struct {
	Version  int       `json:"version"`
	Locators []*record `json:"locators"`
}

func readStore(path string) (map[spot]*record, error) {
	records := map[spot]*record{}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return records, nil
	}
	var file storeFile
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if file.Version > storeVersion {
		return records, fmt.Errorf("%s is of version %d, so it needs a newer darn", path, file.Version)
	}
	broken := func(e *element) bool { return e == nil || e.Named == nil && e.WithoutText == nil }
	if err == nil && (file.Version < 1 || slices.ContainsFunc(file.Locators, func(r *record) bool { return r == nil || slices.ContainsFunc(r.Elements, broken) })) {
		err = errors.New("it is not a history of locators")
	}
	if err != nil {
		return records, fmt.Errorf("%s cannot be read (%w): mend or delete it", path, err)
	}
	for _, r := range file.Locators {
		r.Locator = r.Plain() // An earlier release knew fewer of the clients' spellings.
		records[r.spot] = r
	}
	return records, nil
}

// updateStore changes the file as it is now, since other runs may have written it meanwhile.
func updateStore(path string, change func(map[spot]*record)) error {
	unlock, err := disk.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	records, err := readStore(path)
	if err != nil {
		return err
	}
	change(records)
	file := storeFile{1, slices.SortedFunc(maps.Values(records), func(a, b *record) int { return a.compare(b.spot) })}
	if slices.ContainsFunc(file.Locators, func(r *record) bool { return r.List || len(r.Groups)+len(r.Misses) > 0 }) {
		file.Version = storeVersion
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(file); err != nil {
		return err
	}
	if old, _ := os.ReadFile(path); bytes.Equal(old, out.Bytes()) {
		return nil
	}
	return disk.Write(path, out.Bytes(), 0o644)
}

// merge adds what a run saw to a record. knew is the record as that run first read it. If the run saw new elements,
// they replace those in knew that it did not see. Elements that a parallel run has added since are kept.
func (r *record) merge(seen, knew *record) {
	r.Title, r.Wait = cmp.Or(r.Title, seen.Title), max(r.Wait, seen.Wait)
	r.Found, r.Absent = union(r.Found, seen.Found...), union(r.Absent, seen.Absent...)
	if slices.ContainsFunc(seen.Elements, func(e *element) bool { return r.element(e.Sign) == nil }) {
		r.Title = seen.Title
		r.Elements = slices.DeleteFunc(r.Elements, func(e *element) bool { return seen.element(e.Sign) == nil && knew.element(e.Sign) != nil })
	}
	for _, e := range seen.Elements {
		if old := r.element(e.Sign); old != nil {
			old.Use = max(old.Use, e.Use)
		} else if len(r.Elements) < mostElements {
			kept := *e
			r.Elements = append(r.Elements, &kept)
		}
	}
	slices.SortFunc(r.Elements, func(a, b *element) int { return cmp.Compare(a.Sign, b.Sign) })
	r.mergeGroups(seen)
	for after, count := range seen.Misses {
		if slices.Contains(r.Found, after) {
			r.miss(after, max(count-r.Misses[after], 0))
		}
	}
}

// mergeGroups takes in the lists that a run saw. Those of earlier runs stay as far as there is room.
func (r *record) mergeGroups(seen *record) {
	all := append(slices.Clone(seen.Groups), slices.DeleteFunc(slices.Clone(r.Groups), func(g group) bool { return seen.group(g.Sign) != nil })...)
	r.Groups = all[:min(len(all), mostElements)]
	slices.SortFunc(r.Groups, func(a, b group) int { return cmp.Compare(a.Sign, b.Sign) })
}

func (r *record) miss(after string, times int) {
	if r.Misses == nil {
		r.Misses = map[string]int{}
	}
	r.Misses[after] += times
}

func union(set []string, more ...string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(set, more))))
}

// portable returns a copy that is safe to save, without secrets or values that change. It returns nil if the spot
// itself holds a secret.
func (r *record) portable(hide func(string) string) *record {
	if where := r.Page + "\n" + r.Within + "\n" + r.Value; hide(where) != where {
		return nil
	}
	clean := &record{spot: r.spot, Title: r.Title, Wait: r.Wait}
	for _, action := range r.Found {
		clean.Found = append(clean.Found, hide(action))
	}
	for _, action := range r.Absent {
		clean.Absent = append(clean.Absent, hide(action))
	}
	for action, count := range r.Misses {
		clean.miss(hide(action), count)
	}
	for _, g := range r.Groups {
		clean.Groups = append(clean.Groups, g.mapped(hide))
	}
	hidden := func(f *plan.Fingerprint) *plan.Fingerprint {
		if f == nil {
			return nil
		}
		return new(f.Map(hide))
	}
	for _, e := range r.Elements {
		kept := *e
		kept.Named, kept.WithoutText = hidden(e.Named), hidden(e.WithoutText)
		if e.WithoutText != nil && e.Use != acted && (e.Use == read || e.Container) && strings.ContainsAny(e.traits().Name, "0123456789") {
			kept.Named = nil
		}
		clean.Elements = append(clean.Elements, &kept)
	}
	return clean
}
