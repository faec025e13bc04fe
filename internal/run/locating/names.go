package locating

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

var roleNouns = map[string]string{
	"textbox": "field", "searchbox": "field", "spinbutton": "field", "combobox": "dropdown", "listbox": "dropdown",
	"menuitem": "item", "listitem": "item", "img": "image", "paragraph": "", "status": "", "cell": "", "definition": "",
}

// elementName names an element as a page object would: username_field, edit_button_ann_lee.
func (f *Finder) elementName(target plan.Target, traits plan.Traits) string {
	noun, known := roleNouns[traits.Role]
	if !known {
		noun = cmp.Or(traits.Role, target.Noun)
	}
	name := Snake(cmp.Or(target.Name, traits.Name, string(target.Kind), target.Noun, traits.Field, traits.ID), 5)
	if target.Name == "" && (target.Kind == plan.KindUsername || target.Kind == plan.KindPassword || target.Kind == plan.KindSearch) {
		name = string(target.Kind)
	}
	if target.Ordinal != 0 {
		name = cmp.Or(map[int]string{-1: "last", 1: "first", 2: "second", 3: "third"}[target.Ordinal], "nth") + "_" + name
	}
	if !strings.HasSuffix(name, noun) {
		name += "_" + Snake(noun, 2)
	}
	if target.Scope != nil {
		name += "_" + Snake(cmp.Or(target.Scope.Target.Name, string(target.Scope.Target.Kind)), 3)
	}
	return cmp.Or(strings.Trim(name, "_"), traits.Tag)
}

// Snake writes the first words of a text in snake_case.
func Snake(text string, most int) string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(text))
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(words[:min(len(words), most)], "_")
}

var (
	recordID  = regexp.MustCompile(`\d{2}|^\d|[{•]`)
	extension = regexp.MustCompile(`(^index)?\.\w{2,5}$`)
)

// PageName names the current page by the end of its path, without the ids in it.
func (f *Finder) PageName(ctx context.Context) string {
	var where inpage.Where
	// A failure here will come again, and be reported, in the action itself.
	_ = f.Wait.Until(ctx, func() (err error) {
		where, err = f.page().Where(ctx)
		return err
	})
	u, err := url.Parse(where.URL)
	if err != nil {
		return "home"
	}
	var parts []string
	for _, part := range strings.Split(f.Vars.Templater("")(u.Path), "/") {
		if name := Snake(extension.ReplaceAllString(part, ""), 3); name != "" && !recordID.MatchString(part) {
			parts = append(parts, name)
		}
	}
	return cmp.Or(strings.Join(parts[max(len(parts)-2, 0):], "_"), "home")
}
