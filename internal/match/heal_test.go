package match

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

// A change is a page before and after. In both, * marks the target, which is
// absent from the second when the heal must be refused. ? marks the elements
// that the step describes.
type change struct{ title, before, after string }

func (c change) question(scoped, reads bool) (q Question, want int) {
	marked := func(page, mark string) (found []int) {
		for i, element := range strings.Split(page, ";") {
			if kind, _, _ := strings.Cut(element, ","); strings.Contains(kind, mark) {
				found = append(found, i)
			}
		}
		return found
	}
	bare := strings.NewReplacer("*?", "", "*", "", "?b", "b", "?c", "c", "?f", "f", "?l", "l")
	q = Question{
		Target:     recordAt(sketch(bare.Replace(c.before)), marked(c.before, "*")[0]),
		Candidates: sketch(bare.Replace(c.after)), Described: marked(c.after, "?"), Scoped: scoped,
	}
	q.Target.Reads = reads
	return q, append(marked(c.after, "*"), -1)[0]
}

func checkChanges(t *testing.T, scoped, reads bool, changes []change) {
	for _, c := range changes {
		t.Run(c.title, func(t *testing.T) {
			q, want := c.question(scoped, reads)
			v := Heal(q)
			if v.Accept != (want >= 0) || v.Accept && v.Best != want {
				t.Errorf("want candidate %d, got %+v", want, v)
			}
			if len(v.Reasons) == 0 || v.Shortlist[0] != v.Best || !(v.Confidence >= 0 && v.Confidence <= 1) {
				t.Errorf("incomplete verdict: %+v", v)
			}
		})
	}
}

func TestHealSurvivesHarmlessChanges(t *testing.T) {
	checkChanges(t, false, false, []change{
		{"ids regenerated", "*button,Submit,id=r2,class=css-x8; button,Submit all,id=r3,class=css-x8", "*button,Submit,id=k8,class=css-4t; button,Submit all,id=k9,class=css-4t"},
		{"a stranger at the old path", "*button,Renew", "button,Upgrade; *button,Renew,in=main"},
		{"a stranger with the old id", "*button,Renew,id=cta,class=big", "button,Gift ideas,id=cta,class=big; *button,Renew"},
		{"moved far", "*button,Renew; button,Help", "button,Help; *button,Renew,far"},
		{"input to textarea", "*field,Delivery note,id=note; button,Back", "*area,Delivery note,id=memo; button,Back"},
		{"button to link", "button,Back; *button,Continue", "button,Back; *link,Continue,href=#next"},
		{"checkbox to switch", "*checkbox,Newsletter", "*switch,Newsletter"},
		{"select to custom dropdown", "*select,Country", "*button,Country"},
		{"label reworded", "*field,Username,id=user,name=user; button,Log in", "*field,Your user name,id=user,name=user; button,Sign in"},
		{"label reworded freely", "*field,Street,name=street; field,Town,name=town", "*field,Where do you live,name=street; field,Town,name=town"},
		{"a form laid out as a table", "*field,Login,name=u,row=Login:; field,Site,row=Site:", "*field,Your login name,name=u,row=Your login name:; field,Site,row=Site:"},
		{"button reworded", "*button,Log in,id=login; button,Sign up", "*button,Sign in,id=login; button,Sign up"},
		{"reworded, reordered and bare", "*button,Log in; button,Sign up", "button,Register; *button,Sign in"},
		{"reworded and rebuilt", "*button,Place order,id=place,class=btn", "*link,Place your order,id=cta,class=big,href=#done,in=main"},
		{"a vague object added", "*button,Save; button,Cancel", "button,Cancel; *button,Save changes"},
		{"the heading's object added", "*button,Save,section=Profile", "*button,Save profile,section=Profile"},
		{"an object that stood beside it", "*button,Send,id=send,near=Invoice for Acme", "*button,Send invoice,id=send"},
		{"an object that its id spelled", "*button,Send,id=sendInvoice", "*button,Send invoice,id=sendInvoice"},
		{"the heading's object dropped", "*button,Save profile,section=Profile", "*button,Save,section=Profile"},
		{"a field takes something else too", "*field,Username,name=user", "*field,Username or email,name=user"},
		{"a price shown", "*button,Pay,id=pay", "*button,Pay $30,id=pay"},
		{"a question reworded", "*button,Yes,in=dialog,asks=Delete this user?", "*button,Yes,in=dialog,asks=Are you sure you want to remove the user? This cannot be undone."},
		{"a question became the title", "*button,Yes,in=dialog,asks=Archive this message?", "*button,Yes,in=dialog,dialog=Archive message,asks=You can restore it later."},
		{"any question can be cancelled", "*button,Cancel,in=dialog,asks=Archive this message?", "*button,Cancel,in=dialog,asks=Move it out of the inbox?"},
		{"described beside a stranger in its place", "*button,Delete user,id=del,class=red", "button,Delete Bob,id=del,class=red; *?link,Delete user,far"},
		{"a near synonym in place", "field,Comment; *button,Submit", "field,Comment; *button,Send"},
		{"link renamed", "*link,Blog,href=/blog; link,Shop,href=/shop", "*link,Stories,href=/blog; link,Shop,href=/shop"},
		{"text to a named icon", "*button,Print,class=text; button,Share,class=text", "button,Share,class=icon; *button,Print,class=icon"},
		{"text to a nameless icon", "*button,Delete; button,Edit", "button,icon=fa pencil; *button,icon=fa trash"},
		{"icon to text", "*button,icon=trash; button,icon=pencil", "button,Edit; *button,Delete"},
		{"icons swapped", "*button,icon=trash,id=b1; button,icon=pencil,id=b2", "button,icon=pencil,id=b1; *button,icon=trash,id=b2"},
		{"fields swapped", "*field,First name,id=f1; field,Last name,id=f2", "field,Last name,id=f1; *field,First name,id=f2"},
		{"tabs reordered", "tab,General,id=t0; *tab,Security,id=t1; tab,Billing,id=t2", "*tab,Security,id=t0; tab,Billing,id=t1; tab,General,id=t2"},
		{"rows reordered", "button,Remove,id=rm-0,row=Kettle; *button,Remove,id=rm-1,row=Mug", "*button,Remove,id=rm-0,row=Mug; button,Remove,id=rm-1,row=Kettle"},
		{"every row reworded", "button,Remove,row=Kettle; *button,Remove,row=Mug", "*button,Delete,row=Mug; button,Delete,row=Kettle"},
		{"a row's count changed", "button,Edit,row=Work (2); *button,Edit,row=Travel (1)", "*button,Edit,row=Travel (4); button,Edit,row=Work (2)"},
		{"a row changed state", "button,Edit,row=Ann Lee Active; *button,Edit,row=Bob Ray Active", "*button,Edit,row=Bob Ray Suspended; button,Edit,row=Ann Lee Active"},
		{"nameless checkboxes reordered", "checkbox,row=a.txt; *checkbox,row=b.txt", "*checkbox,row=b.txt; checkbox,row=a.txt"},
		{"sections swapped", "*field,Street,section=Billing; field,Street,section=Shipping", "field,Street,section=Shipping; *field,Street,section=Billing"},
		{"a twin went", "link,Pricing,href=/p,in=header; *link,Pricing,href=/p,in=footer", "*link,Pricing,href=/p,in=footer"},
		{"dialog title reworded", "button,Delete; *button,Delete,dialog=Delete user", "button,Delete; *button,Remove,dialog=Remove this user"},
		{"translated field", "field,Street,name=street; *field,Town,name=town; button,Save address,name=save", "field,Straße,name=street; *field,Ort,name=town; button,Adresse speichern,name=save"},
		{"translated button", "field,Street,name=street; *button,Save address,name=save; button,Cancel,name=cancel", "field,Straße,name=street; *button,Adresse speichern,name=save; button,Abbrechen,name=cancel"},
		{"translated past the lexicon", "field,Street,name=street; *button,Pay,name=pay; button,Cancel,name=cancel", "field,Katu,name=street; *button,Maksa,name=pay; button,Peruuta,name=cancel"},
		{"translated in part past the lexicon", "field,Street,name=street; *button,Send all letters,id=send; button,Cancel,id=cancel", "field,Calle,name=street; *button,Mandar todas las cartas,id=send; button,Cancelar,id=cancel"},
		{"translated to another script", "*button,Save,id=save; button,Delete,id=delete", "*button,保存,id=save; button,删除,id=delete"},
		{"rewritten but described", "*link,Log out,href=/out,in=header,row=Welcome Ann; link,Help", "link,Docs; *?button,Log out,far,in=nav,row=Ann"},
		{"described by kind", "*field,Search issues,id=q1", "*?field,Type to filter,far"},
		{"a form moved into a dialog", "*button,Create,section=New team", "*?button,Create,dialog=New team,far"},
	})
}

func TestHealRefusesWhatHidesABug(t *testing.T) {
	checkChanges(t, false, false, []change{
		{"the look-alike slides in", "*button,Submit,id=b1,class=btn; button,Submit all,id=b2,class=btn", "button,Submit all,id=b1,class=btn"},
		{"a synonym that was there", "*button,Delete,id=b1; button,Remove,id=b2", "button,Remove,id=b1"},
		{"a look-alike that was reworded", "*button,Save,id=b1; button,Update,id=b2", "button,Update now,id=b1"},
		{"a look-alike that is described", "*button,Next,id=next; button,Continue,id=more", "?button,Continue,id=more"},
		{"widened", "*button,Submit,id=go,name=go,test=go", "button,Submit all,id=go,name=go,test=go"},
		{"opposed", "*button,Save,id=action,class=primary,name=do", "button,Delete,id=action,class=primary,name=do"},
		{"opposed but described", "*button,Enable", "?button,Disable"},
		{"opposed at one address", "*link,Publish,href=/post/1", "link,Unpublish,href=/post/1"},
		{"a checkbox turned round", "*checkbox,Enable tracking,name=t", "?checkbox,Disable tracking,name=t"},
		{"id reused", "button,Preview; *button,Publish,id=main-action", "button,Preview; button,Invite people,id=main-action"},
		{"an unknown word", "*button,Save,id=action,name=action,section=Profile; button,Cancel", "button,Escalate,id=action,name=action,section=Profile; button,Cancel"},
		{"an unknown word alone", "*button,Save,id=action,class=primary", "button,Escalate,id=action,class=primary"},
		{"unknown words all round", "*button,Save,id=main; button,Cancel,id=other", "button,Escalate,id=main; button,Snooze,id=other"},
		{"another object", "*button,Delete user,id=del,class=red", "button,Delete group,id=del,class=red"},
		{"another unknown object", "*button,Export CSV,id=export", "button,Export PDF,id=export"},
		{"a grave action widened", "*button,Delete,id=del,section=Photo", "button,Delete account,id=del,section=Photo"},
		{"an object added under the same id", "*button,Send,id=send", "button,Send invoice,id=send"},
		{"an object from the next button", "*button,Export,id=e,near=Print invoices; button,Print invoices", "button,Export invoices,id=e; button,Print invoices"},
		{"an object dropped", "*button,Archive project,id=archive-project", "button,Archive,id=archive-project"},
		{"someone else's field", "*field,Email,id=mail,name=mail", "field,Manager email,id=mail,name=mail"},
		{"a key for a label", "*button,Checkout,id=go", "?button,checkout_button,id=go"},
		{"a link with no value", "*link,Orders,href=/orders", "link,undefined,href=/orders"},
		{"another question", "*button,Yes,in=dialog,asks=Archive this message?", "?button,Yes,in=dialog,asks=Delete your account?"},
		{"a wider question", "*button,Yes,in=dialog,asks=Delete this file?", "?button,Yes,in=dialog,asks=Delete this file and its backups?"},
		{"another amount asked", "*button,Yes,in=dialog,asks=Pay $30 now?", "?button,Yes,in=dialog,asks=Pay $300 now?"},
		{"a wider title", "*button,OK,dialog=Delete file", "?button,OK,dialog=Delete file history"},
		{"someone else under the same title", "*button,Delete,dialog=Delete user,asks=Ann will lose access.", "?button,Delete,dialog=Delete user,asks=Bob will lose access."},
		{"another way to sign in", "*button,Sign in,id=login", "button,Sign in with Acme,id=login"},
		{"another number", "*link,Order 1001,id=top,href=/latest", "link,Order 1002,id=top,href=/latest"},
		{"another amount", "*button,Pay $30,id=pay", "button,Pay $39,id=pay"},
		{"numbered copies", "*link,Copy (1); link,Copy (2)", "link,Copy (3)"},
		{"another product", "*link,Blue mug,href=/p?id=1", "link,Blue mug XL,href=/p?id=2"},
		{"another field", "*field,Email,id=f1,name=contact", "field,Phone,id=f1,name=contact"},
		{"a field under a numbered name", "*field,Street,name=f1", "field,Allergies,name=f1"},
		{"the next field slides in", "*password,Password,id=p1; password,Confirm password,id=p2", "password,Confirm password,id=p1"},
		{"another radio of the group", "*radio,Express,name=ship,value=e; radio,Standard,name=ship,value=s", "radio,Overnight,name=ship,value=o; radio,Standard,name=ship,value=s"},
		{"only the heading is left", "heading,Log in; *button,Log in", "heading,Log in"},
		{"a button for a field", "*field,Search,name=q", "button,Search"},
		{"row removed", "button,Suspend,row=Ann Lee; *button,Suspend,row=Bob Ray; button,Suspend,row=Rob Day", "button,Suspend,row=Ann Lee; button,Suspend,row=Rob Day"},
		{"a row's link has a namesake in the navigation", "*link,ann,row=Admin,in=main", "?button,ann,far,in=nav"},
		{"the only row replaced", "*button,Delete,row=Order 1001", "?button,Delete,row=Order 1002"},
		{"a longer row", "*button,Remove,row=Blue mug", "?button,Remove,row=Blue mug XL"},
		{"a namesake's row", "*button,Edit,row=Ann Lee ann@a.test", "button,Edit,row=Ann Lee lee@b.test"},
		{"nameless checkbox slides in", "*checkbox,row=a.txt,id=c0; checkbox,row=b.txt,id=c1", "checkbox,row=b.txt,id=c0"},
		{"icon slides in", "*button,icon=pencil,id=b1,class=i; button,icon=trash,id=b2,class=i", "button,icon=trash,id=b1,class=i"},
		{"icon replaced", "*button,icon=pencil,id=act,class=i", "button,icon=trash,id=act,class=i"},
		{"icon replaced by another name", "*button,icon=floppy,id=act", "button,Delete,id=act"},
		{"bare twin slides in", "*button,Add,id=a1,class=x first; button,Add,id=a2,class=x", "?button,Add,id=a1,class=x first"},
		{"footer twin", "*link,Pricing,href=/p,in=header; link,Pricing,href=/p,in=footer", "?link,Pricing,href=/p,in=footer"},
		{"footer twin that was not recorded", "*link,Pricing,href=/p,in=header", "link,Pricing,href=/p,in=footer,far"},
		{"twin in another section", "*button,Save,section=Billing; button,Save,section=Shipping", "?button,Save,section=Shipping"},
		{"twin in a new section", "*button,Buy,section=Basic; button,Buy,section=Plus", "button,Buy,section=Ultra; button,Buy,section=Plus"},
		{"the button behind the dialog", "*button,Delete,dialog=Are you sure", "?button,Delete"},
		{"another dialog", "*button,OK,id=ok,dialog=Delete user", "?button,OK,id=ok,dialog=Delete group"},
		{"translated and opposed", "*button,Save,name=a; button,Cancel,name=b", "button,Löschen,name=a; button,Abbrechen,name=b"},
		{"translated and removed", "*button,Save,name=save; button,Cancel,name=cancel", "button,Peruuta,name=cancel"},
	})
}

func TestHealInScope(t *testing.T) {
	checkChanges(t, true, false, []change{
		{"the row's text changed", "button,Remove,row=Kettle; *button,Remove,row=Mug $5", "*?button,Remove,row=2 × Mug $10,far"},
		{"an ordinal meets another row", "*button,Remove,row=Kettle; button,Remove,row=Mug", "*?button,Remove,row=Mug"},
		{"a checkbox gained a name", "checkbox,row=a.txt; *checkbox,row=b.txt", "*?checkbox,Select file b.txt,far"},
		{"reworded", "*button,Remove,row=Mug; button,Edit,row=Mug", "button,Edit,row=Mug; *button,Delete,row=Mug"},
		{"only its neighbour is left", "link,Docs,href=#docs,in=header; *link,Pricing,href=#pricing,in=header", "link,Docs,href=#docs,in=header"},
		{"only the other icon is left", "*button,icon=eye,row=Mug; button,icon=rocket,row=Mug", "?button,icon=rocket,row=Mug"},
		{"toggled", "*button,Suspend,row=Bob", "button,Restore,row=Bob"},
	})
}

func TestHealElementThatIsRead(t *testing.T) {
	checkChanges(t, false, true, []change{
		{"label kept", "output,Subtotal,id=o1; *output,Total,id=o2", "*output,Total,id=o1; output,Subtotal,id=o2"},
		{"only the subtotal is left", "*output,Total,id=o1; output,Subtotal,id=o2", "output,Subtotal,id=o1"},
		{"id kept", "span,$30,id=sub; *span,id=sum", "span,$30,id=sub; *heading,$39,id=sum,far"},
		{"words around it kept", "span,$30,id=a1,near=Subtotal; *span,id=a2,near=Total", "*span,$39,id=x1,near=Total; span,$30,id=x2,near=Subtotal"},
		{"its text is now a neighbour's old text", "span,$30,id=sub; *span,id=sum", "span,$20,id=sub; *span,$30,id=sum"},
		{"a neighbour slides in", "*span,id=a1,class=v,near=Total; span,$30,id=a2,class=v,near=Tax", "span,$30,id=a1,class=v,near=Tax"},
	})
}

func TestHealReportsATie(t *testing.T) {
	for _, c := range []change{
		{"a twin appeared", "*button,Save", "?button,Save; ?button,Save"},
		{"one became two", "*button,Save", "button,Save changes; button,Save draft"},
		{"two rewordings", "*button,Delete,far", "button,Remove; button,Erase"},
	} {
		q, _ := c.question(false, false)
		if v := Heal(q); v.Accept || !v.Ambiguous || len(v.Shortlist) != 2 {
			t.Errorf("%s: want a tie of two, got %+v", c.title, v)
		}
	}
}

func TestHealExplains(t *testing.T) {
	for after, want := range map[string]string{
		"button,Sign in,id=go":    `"Sign in" is a rewording of "Log in"`,
		"button,Log in,id=new":    "same name",
		"button,LOGIN,id=go":      "its name differs only in spacing, letter case or punctuation",
		"button,Log in (2),id=go": "its name differs only in a count",
		"button,Log out,id=go":    `button "Log out" does not mean the same as "Log in"`,
		"":                        "there is no element to consider",
	} {
		q, _ := change{before: "*button,Log in,id=go", after: after}.question(false, false)
		q.Described = []int{-1, 7}
		if v := Heal(q); v.Reasons[0] != want || (v.Best < 0) != (after == "") {
			t.Errorf("after %q: want the reason %q, got %+v", after, want, v)
		}
	}
}

// longTable has a link, a checkbox and two buttons in each row.
func longTable(size int) []plan.Traits {
	var page []plan.Traits
	for i := range size {
		t := sketch(fmt.Sprintf("link,Invoice %d for Acme Ltd,href=/invoices/%[1]d; checkbox; button,Edit; button,Delete", i/4))[i%4]
		t.ID, t.Classes = fmt.Sprint("cell-", i), []string{"btn", "btn-small", "css-1x2y3z"}
		t.Row, t.Section = fmt.Sprintf("Invoice %d for Acme Ltd 2 days ago", i/4), "Invoices"
		t.Near, t.Box[1] = t.Row+" Overdue", 30*(i/4)
		t.Path = fmt.Sprintf("/html[1]/body[1]/main[1]/table[1]/tbody[1]/tr[%d]/td[%d]/%s[1]", i/4+1, i%4+1, t.Tag)
		page = append(page, t)
	}
	return page
}

func TestHealInALongTable(t *testing.T) {
	page := longTable(2000)
	for at := 1000; at < 1004; at++ {
		target := recordAt(page, at)
		if v := Heal(Question{Target: target, Candidates: page}); !v.Accept || v.Best != at {
			t.Errorf("%s: want %d, got %+v", target.Describe(), at, v)
		}
		if v := Heal(Question{Target: target, Candidates: slices.Delete(slices.Clone(page), 1000, 1004)}); v.Accept {
			t.Errorf("%s: healed after its row was deleted: %+v", target.Describe(), v)
		}
	}
}

func TestHealFindsTheDescribedAmongManyStrangers(t *testing.T) {
	page := append(longTable(400), sketch("field,Type to filter,far")...)
	target := recordAt(sketch("field,Search invoices,class=btn"), 0)
	if v := Heal(Question{Target: target, Candidates: page, Described: []int{400}}); !v.Accept || v.Best != 400 {
		t.Errorf("want the described field, got %+v", v)
	}
}

func BenchmarkHeal2000(b *testing.B) {
	page := longTable(2000)
	q := Question{Target: recordAt(page, 1003), Candidates: page}
	for b.Loop() {
		Heal(q)
	}
}
