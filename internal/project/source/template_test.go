package source

import "testing"

func TestTemplatesKeepTheirHoles(t *testing.T) {
	mug := Instance{Locator{ByID, "add-mug"}, []Locator{{ByCSS, "p:nth-child(1) mug"}, {ByID, "btn-add-mug-x"}}}
	for _, c := range []struct {
		ext, source, want string
		instances         []Instance
	}{
		{"py", `f(By.ID, f"add-{item['a']}")`, `f(By.ID, f"btn-add-{item['a']}-x")`, nil},
		{"py", `f(By.ID, "add-%s" % item)`, `f(By.ID, "btn-add-%s-x" % item)`, nil},
		{"py", `ADD = "add-{}"`, `ADD = "btn-add-{}-x"`, nil},
		{"py", `f(By.ID, 'add-' + slug(a + b))`, `f(By.ID, 'btn-add-' + slug(a + b) + '-x')`, nil},
		{"java", `By.id(String.format("add-%s", item))`, `By.id(String.format("btn-add-%s-x", item))`, nil},
		{"js", "By.id(`add-${item}`)", "By.id(`btn-add-${item}-x`)", nil},
		{"cs", `By.Id($"add-{item}")`, `By.Id($"btn-add-{item}-x")`, nil},
		{"rb", `d.find_element(id: "add-#{item}")`, `d.find_element(id: "btn-add-#{item}-x")`, nil},
		{"robot", "*** Keywords ***\nA\n  Click Element  id:add-${item}\n", "*** Keywords ***\nA\n  Click Element  id:btn-add-${item}-x\n", nil},
		{"properties", "add=id:add-%s\n", "add=id:btn-add-%s-x\n", nil},
		{"py", `f(By.ID, f"add-{item}")`, `f(By.CSS_SELECTOR, f"[data-test='{item}']")`, []Instance{
			{mug.Old, []Locator{{ByID, "mug-1"}, {ByCSS, `[data-test="mug"]`}}}, {Locator{ByID, "add-cap"}, []Locator{{ByID, "cap-2"}, {ByCSS, `[data-test="cap"]`}}},
		}},
		{"py", `f(By.ID, f"add-{item}")`, "", []Instance{mug, {Locator{ByID, "add-cap"}, []Locator{{ByID, "buy-cap"}}}}},
		{"py", `f(By.ID, f"add-{item}")`, "", []Instance{{mug.Old, []Locator{{ByID, "smuggle"}}}}},
		{"js", `By.id(a ? "add-" + b : c)`, "", nil},
	} {
		if c.instances == nil {
			c.instances = []Instance{mug}
		}
		f, got := scanText(t, "page."+c.ext, c.source), ""
		for _, site := range f.Sites {
			if _, known := site.Builds(mug.Old); known == 0 {
				continue
			}
			if edits, _, err := site.RewriteTemplate(c.instances); err == nil {
				got = applied(t, f, edits)
			}
		}
		if got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.source, got, c.want)
		}
	}
}

func TestRewritePrefersTheOldStrategy(t *testing.T) {
	choices := []Locator{toCSS, {ByXPath, "(//p)[2]"}, toID, {ByClassName, "c"}}
	for using, want := range map[string]Locator{ByID: toID, ByClassName: {ByClassName, "c"}, ByXPath: {ByXPath, `.//*[@data-test="new"]`}, ByLinkText: toCSS} {
		if got := Preferring(using, choices)[0]; got != want {
			t.Errorf("%s became %v, want %v", using, got, want)
		}
	}
}
