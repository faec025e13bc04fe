package source

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/disk"
)

func scanText(t testing.TB, name, content string) *File {
	t.Helper()
	text, err := disk.Decode(name, []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return Scan(name, text)
}

func applied(t testing.TB, f *File, edits Edits) string {
	t.Helper()
	data, err := f.Text.Apply(edits[f]...)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func find(f *File, value string) *Site {
	at := slices.IndexFunc(f.Sites, func(s *Site) bool { return len(s.Readings()) > 0 && strings.Contains(s.Value, value) })
	if at < 0 {
		return nil
	}
	return f.Sites[at]
}

var (
	toCSS = Locator{ByCSS, `[data-test="new"]`}
	toID  = Locator{ByID, "new"}
)

// rewrites each hold one locator with "old" in it. An empty want means that it must not be edited.
var rewrites = []struct {
	ext, source string
	to          Locator
	want, name  string
}{
	{"py", `SAVE = (By.ID, "old")  # the button`, toCSS, `SAVE = (By.CSS_SELECTOR, "[data-test='new']")  # the button`, "SAVE"},
	{"py", "SAVE: tuple[str, str] = (\r\n\tBy.XPATH,\r\n\t'//old'\r\n\t'/b',\r\n)\r\n", toID, "SAVE: tuple[str, str] = (\r\n\tBy.ID,\r\n\t'new',\r\n)\r\n", "SAVE"},
	{"py", "A = By.NAME, 'old'\nB = 1", toID, "A = By.ID, 'new'\nB = 1", "A"},
	{"py", "def f(self):\n  self.save = [By.NAME, u'old']", toID, "def f(self):\n  self.save = [By.ID, u'new']", "save"},
	{"py", `L = {"save": (By.NAME, "old")}`, toID, `L = {"save": (By.ID, "new")}`, "save"},
	{"py", `d.find_element(by=By.NAME, value="old")`, toID, `d.find_element(by=By.ID, value="new")`, ""},
	{"py", `d.find_element(value="old", by=By.NAME)`, toID, `d.find_element(value="new", by=By.ID)`, ""},
	{"py", `d.find_element("xpath", r'//old')`, toCSS, `d.find_element("css selector", r'[data-test="new"]')`, ""},
	{"py", `x = d.find_element_by_id("""old""")`, toCSS, `x = d.find_element_by_css_selector("""[data-test='new']""")`, ""},
	{"py", `A = (By.ID, r"old")`, Locator{ByLinkText, `say "hi"`}, `A = (By.LINK_TEXT, "say \"hi\"")`, "A"},
	{"py", "A = 'old'\nd.find_element(By.ID, A)\nw((By.ID, self.A))", toCSS, "A = '[data-test=\"new\"]'\nd.find_element(By.CSS_SELECTOR, A)\nw((By.CSS_SELECTOR, self.A))", "A"},
	{"py", "A = '#old'\npage.click(A)", toID, "A = '#new'\npage.click(A)", "A"},
	{"py", `page.click("//old")`, toCSS, `page.click(".//*[@data-test='new']")`, ""},
	{"py", "\xef\xbb\xbfA = (By.ID, '\\x6fld\\u00e9')", toID, "\xef\xbb\xbfA = (By.ID, 'new')", "A"},
	{"py", "# caf\xe9\nA = (By.ID, 'old')", Locator{ByID, "né"}, "# caf\xe9\nA = (By.ID, 'n\xe9')", "A"},
	{"py", "A = 'old'\nassert d.find_element(By.LINK_TEXT, A).text == A", toID, "", ""},
	{"py", "USER = 'old'\nassert x == '#old'\nself.assertEqual('#old', x)\nget('name', 'old')", toID, "", ""},
	{"py", "# (By.ID, 'old')\n'''\n(By.ID, 'old')\n'''\ns = \"(By.ID, 'old')\"", toID, "", ""},
	{"py", `a = (By.ID, f"old{n['x']}"); b = (By.ID, "old" + n); c = (By.ID, "old%s" % n); d = (By.ID, "old{}".format(n))`, toID, "", ""},
	{"java", `class A { private final By save = By.id("old"); }`, toCSS, `class A { private final By save = By.cssSelector("[data-test='new']"); }`, "save"},
	{"java", "char q = '\"'; d.findElement(By.xpath(\"//old[@a=\\\"b\\\"]\" +\n \"/c\"));", toID, `char q = '"'; d.findElement(By.id("new"));`, ""},
	{"java", `@FindBy(id = "old") @CacheLookup private WebElement save;`, toCSS, `@FindBy(css = "[data-test='new']") @CacheLookup private WebElement save;`, "save"},
	{"java", `@FindBy(using = "old", how = How.ID) WebElement save;`, toCSS, `@FindBy(using = "[data-test='new']", how = How.CSS) WebElement save;`, "save"},
	{"java", `static final String A = "old"; By a = By.name(A);`, toID, `static final String A = "new"; By a = By.id(A);`, "A"},
	{"java", `import static org.openqa.selenium.By.cssSelector; By a = cssSelector("old");`, toID, `import static org.openqa.selenium.By.cssSelector; By a = cssSelector("#new");`, "a"},
	{"java", "/* By.id(\"old\") */ // By.id(\"old\")\nString s = \"\"\"\nBy.id(\"old\")\"\"\"; By.id(String.format(\"old%d\", n));", toID, "", ""},
	{"js", "const q = /['`]/g\nconst save = webdriver.By.id('old')\n", toCSS, "const q = /['`]/g\nconst save = webdriver.By.css('[data-test=\"new\"]')\n", "save"},
	{"ts", "class A { readonly save: By = By.css(`old`) }", Locator{ByID, "a${b}`"}, "class A { readonly save: By = By.id(`a\\${b}\\``) }", "save"},
	{"js", `await d.findElement({ css: "old" })`, toID, `await d.findElement({ id: "new" })`, ""},
	{"js", `export default { save: By.name('old'), b: 1 }`, toID, `export default { save: By.id('new'), b: 1 }`, "save"},
	{"js", "const A = 'old'\nd.findElement(By.name(A))", toID, "const A = 'new'\nd.findElement(By.id(A))", "A"},
	{"js", "post({name: 'old'}); By.id(`old${`a${b}`}`); x = `By.id('old')`; u = {id: 'old', n: 1}", toID, "", ""},
	{"cs", `class A { private By Save => By.Id("old"); }`, toCSS, `class A { private By Save => By.CssSelector("[data-test='new']"); }`, "Save"},
	{"cs", `var q = '"'; readonly By save = By.XPath(@"//old[@a=""b\""]");`, toID, `var q = '"'; readonly By save = By.Id(@"new");`, "save"},
	{"cs", `[FindsBy(How = How.Name, Using = "old")] public IWebElement Save { get; set; }`, toID, `[FindsBy(How = How.Id, Using = "new")] public IWebElement Save { get; set; }`, "Save"},
	{"cs", `By.Id($"old{n}"); // By.Id("old")`, toID, "", ""},
	{"rb", "SAVE = { id: 'old' }.freeze # it's the button\n", toCSS, "SAVE = { css: '[data-test=\"new\"]' }.freeze # it's the button\n", "SAVE"},
	{"rb", `@d.find_element(:class, "old").click`, Locator{ByID, "a#{b}"}, `@d.find_element(:id, "a\#{b}").click`, ""},
	{"rb", "d.find_element :name => 'old'\nputs 1", toID, "d.find_element :id => 'new'\nputs 1", ""},
	{"rb", "User.create(name: 'old')\nd.find_element(id: \"old#{n}\") # find_element(id: 'old')", toID, "", ""},
	{"yaml", "é: [é, 1]\nlogin:\n  save: '#old' # the button\n", toID, "é: [é, 1]\nlogin:\n  save: '#new' # the button\n", "save"},
	{"yaml", "save: {é: é, by: id, value: old}\nb: [css, p]", toCSS, "save: {é: é, by: css, value: \"[data-test=\\\"new\\\"]\"}\nb: [css, p]", "save"},
	{"yaml", "save:\n  css: div.old\n", toID, "save:\n  css: \"#new\"\n", "save"},
	{"yaml", "save: old\n", Locator{ByID, "no"}, "save: \"no\"\n", "save"},
	{"yaml", "save: old\n", toCSS, "", ""},
	{"json", "{\n\t\"save\": [\"id\", \"old\"]\n}", toID, "{\n\t\"save\": [\"id\", \"new\"]\n}", "save"},
	{"json", `{"agent": "darn", "save": "#old"}`, toID, "", ""},
	{"properties", "# id:old\r\nlogin.save = id:old\r\nb=css:p\r\n", toCSS, "# id:old\r\nlogin.save = css:[data-test=\"new\"]\r\nb=css:p\r\n", "login.save"},
	{"properties", "save=//old[@a\\='b']\n", Locator{ByID, "né"}, "save=.//*[@id='n\\u00e9']\n", "save"},
	{"robot", "*** Variables ***\n${SAVE}    id:old    # button\n", toCSS, "*** Variables ***\n${SAVE}    css:[data-test=\"new\"]    # button\n", "SAVE"},
	{"robot", "*** Test Cases ***\nA\n\tClick Element\tcss=\\#old\n", toID, "*** Test Cases ***\nA\n\tClick Element\tid=new\n", ""},
	{"robot", "*** Keywords ***\n| A | Press | //old |\n", Locator{ByLinkText, "a  ${b}"}, "*** Keywords ***\n| A | Press | link:a \\ \\${b} |\n", ""},
	{"robot", "*** Keywords ***\nA\n  Input Text  locator=old  old\n", toID, "*** Keywords ***\nA\n  Input Text  locator=id:new  old\n", ""},
	{"robot", "*** Variables ***\n${MY SAVE}  old\n*** Keywords ***\nA\n  Click Button  ${my_save}\n", toID, "*** Variables ***\n${MY SAVE}  id:new\n*** Keywords ***\nA\n  Click Button  ${my_save}\n", "MY SAVE"},
	{"robot", "*** Variables ***\n${U}  old\n*** Keywords ***\nA\n  [Documentation]  id:old\n  ...  id:old\n  Click Element  id:old${n}  # id:old\n  Create User  name=old\n", toID, "", ""},
}

func TestRewrite(t *testing.T) {
	for _, c := range rewrites {
		f := scanText(t, "page."+c.ext, c.source)
		NewTree(f)
		got, name := "", ""
		if site := find(f, "old"); site != nil {
			if edits, _, err := site.Rewrite([]Locator{c.to}); err == nil {
				got, name = applied(t, f, edits), site.Name
			}
		}
		if got != c.want || name != c.name {
			t.Errorf("%q\n got %q, named %q\nwant %q, named %q", c.source, got, name, c.want, c.name)
		}
	}
}

func TestSitesKnowTheirSurroundings(t *testing.T) {
	f := scanText(t, "page.py", `class Page:
    A = (By.ID, "a")  # Save button
    # darn: no-heal
    B = (By.ID, "b")
    C = (By.ID, "c")  # darn: no-heal
    D = (By.ID, "d")

    def rows(self, n):
        cells = self.driver.find_elements(By.CLASS_NAME, "e")
        return self.driver.find_element(By.XPATH, f"//tr[{n}]/td")
`)
	var optedOut string
	for _, site := range f.Sites {
		if site.OptOut {
			optedOut += site.Name
		}
	}
	if optedOut != "BC" || find(f, "a").Description != "Save button" {
		t.Errorf("opted out %q, described %q", optedOut, find(f, "a").Description)
	}
	if e := find(f, "e"); !e.Plural || e.Variable != "cells" || e.Class != "Page" || e.Function != "rows" || e.Line != 9 {
		t.Errorf("got %+v", e)
	}
	if built := f.Sites[len(f.Sites)-1]; !built.CouldBuild("//tr[3]/td") || built.CouldBuild("//li[3]") {
		t.Errorf("its pieces are %q", built.parts)
	}
	if got := find(scanText(t, "A.java", `clickWithHealing(By.id("x"), "Save button");`), "x").Description; got != "Save button" {
		t.Errorf("described %q", got)
	}
	if got := FromWire(Locator{ByXPath, "//*[(@id='save' or @name='save')]"}); got != (Locator{ByDefault, "save"}) {
		t.Errorf("got %v", got)
	}
}

func TestMoveToPageObject(t *testing.T) {
	const page = "\"\"\"Doc.\"\"\"\nfrom base import Base\n\n\nclass LoginPage(Base):\n    NEW = 1  # taken\n\n    def open(self): ...\n"
	const wantPage = "\"\"\"Doc.\"\"\"\nfrom base import Base\n" + byImport + "\n\n\nclass LoginPage(Base):\n    NEW = 1  # taken\n    NEW_2 = (By.ID, \"new\")\n\n    def open(self): ...\n"
	for before, want := range map[string]string{
		byImport + "\nfrom pages.login import LoginPage\ndef test_a(d):\n  LoginPage(d).click((By.ID, \"old\"))\n": "from pages.login import LoginPage\ndef test_a(d):\n  LoginPage(d).click(LoginPage.NEW_2)\n",
		"from x import By, K\ndef test_a(login_page):\n  login_page.d.find_element(By.ID, \"old\")\n":              "from x import K\ndef test_a(login_page):\n  login_page.d.find_element(*login_page.NEW_2)\n",
		byImport + "\ndef test_a(d):\n  d.find_element(By.ID, \"old\")\n  d.find_element(By.ID, \"b\")\n":          byImport + "\nfrom pages.login import LoginPage\ndef test_a(d):\n  d.find_element(*LoginPage.NEW_2)\n  d.find_element(By.ID, \"b\")\n",
	} {
		test, home := scanText(t, "tests/test_a.py", before), scanText(t, "pages/login.py", page)
		mover := NewMover(NewTree(test, home))
		edits, _ := mover.Move(find(test, "old"), toID)
		edits.Add(mover.Finish())
		if got := applied(t, test, edits); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		if got := applied(t, home, edits); got != wantPage {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestReadStaysInsideTheProject(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	files := map[string]string{
		"tests/test_a.py": "from pages import login\nfrom .helpers import x", "tests/helpers.py": "", "conftest.py": "import lib.driver", "src/lib/driver.py": "",
		"pages/login.py": "from ..base import B", "base.py": "", "pages/other.py": "", "pom.xml": "", "binary.py": "\x00\x01\xff",
		"target/A.java": "", "node_modules/a/a.js": "", "env/pyvenv.cfg": "", "env/a.py": "", ".tox/a.py": "", "vendor/a.py": "",
	}
	for name, content := range files {
		if err := disk.Write(filepath.Join(root, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := disk.Write(filepath.Join(outside, "a.py"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	for name, target := range map[string]string{"linked": outside, "linked.py": filepath.Join(outside, "a.py")} {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Fatal(err)
		}
	}
	tree, err := Read(context.Background(), root)
	if err != nil || len(tree.Unread) != 1 {
		t.Fatal(err, tree.Unread)
	}
	paths := func(files []*File) (all []string) {
		for _, f := range files {
			all = append(all, f.Path)
		}
		slices.Sort(all)
		return all
	}
	want := []string{"base.py", "conftest.py", "pages/login.py", "pages/other.py", "src/lib/driver.py", "tests/helpers.py", "tests/test_a.py"}
	if got := paths(tree.Files); !slices.Equal(got, want) {
		t.Errorf("read %q", got)
	}
	if got := paths(tree.Reachable([]*File{tree.File("tests/test_a.py")})); !slices.Equal(got, slices.Delete(want, 3, 4)) {
		t.Errorf("reached %q", got)
	}
}
