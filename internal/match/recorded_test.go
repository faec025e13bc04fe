package match

import (
	"reflect"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestSame(t *testing.T) {
	for _, c := range []struct {
		before, live string
		reads, want  bool
	}{
		{before: "*button,Save,id=a1,class=x,near=Ann", live: "link,SAVE,id=b7,class=y,near=Bob,far", want: true},
		{before: "*link,Cart (2)", live: "link,Cart (3)", want: true},
		{before: "*link,Issues 0", live: "link,Issues 1", want: true},
		{before: "*field,Email", live: "area,Email:", want: true},
		{before: "*button,Edit,row=Ann 2 minutes ago; button,Edit,row=Bob now", live: "button,Edit,row=Ann 1 hour ago", want: true},
		{before: "*link,Blue mug,row=$5 in stock", live: "link,Blue mug,row=$6 sold out", want: true},
		{before: "*button,Save,section=Hello Ann", live: "button,Save,section=Hello Bob", want: true},
		{before: "*button,icon=trash,id=a1", live: "button,icon=trash,id=z9", want: true},
		{before: "*checkbox,row=a.txt,value=7; checkbox,row=b.txt,value=8", live: "checkbox,row=a.txt,value=8", want: true},
		{before: "*span,id=sum; span,$30,id=sub", live: "span,$30,id=sum", reads: true, want: true},
		{before: "*span,id=sum,row=2 mugs", live: "span,$39,id=sum,row=3 cups", reads: true, want: true},

		{before: "*button,Log in", live: "button,Sign in"},
		{before: "*link,Order 1001", live: "link,Order 1002"},
		{before: "*link,Copy (1); link,Copy (2)", live: "link,Copy (2)"},
		{before: "*radio,2 bedrooms", live: "radio,3 bedrooms"},
		{before: "*button,Search", live: "field,Search"},
		{before: "*button,Save", live: "heading,Save"},
		{before: "*button,Remove,id=rm-1,row=Mug", live: "button,Remove,id=rm-1,row=Travel Mug"},
		{before: "*button,Open,row=Backup 2024-01-01; button,Open,row=Backup 2024-01-02", live: "button,Open,row=Backup 2024-01-02"},
		{before: "*link,Pricing,in=header; link,Pricing,in=footer", live: "link,Pricing,in=footer"},
		{before: "*field,Street,section=Billing; field,Street,section=Shipping", live: "field,Street,section=Shipping"},
		{before: "*button,OK,dialog=Delete user", live: "button,OK,dialog=Delete group"},
		{before: "*button,Add,near=Mug; button,Add,near=Kettle", live: "button,Add,near=Kettle"},
		{before: "*field,Quantity,row=Mug", live: "field,Quantity,row=Kettle"},
		{before: "*button,Escalate,row=Ann", live: "button,Escalate,row=Bob"},
		{before: "*button,icon=pencil", live: "button,icon=trash"},
		{before: "*checkbox,row=a.txt", live: "checkbox,row=b.txt"},
		{before: "*output,Total", live: "output,Subtotal", reads: true},
		{before: "*span,near=Total; span,$3,near=Tax", live: "span,$3,near=Tax", reads: true},
	} {
		q, _ := change{before: c.before, after: c.live}.question(false, c.reads)
		if got := Same(q.Target, q.Candidates[0]); got != c.want {
			t.Errorf("recorded %q, live %q: Same = %v, want %v", c.before, c.live, got, c.want)
		}
	}
}

func TestLookAlikesAreFewAndCoverEachRisk(t *testing.T) {
	page := longTable(200)
	page = append(page, sketch("button,Delete,in=footer,far; button,Remove,far")...)
	alike := recordAt(page, 103).LookAlikes
	var footerTwin, synonym, nextRow bool
	for _, other := range alike {
		footerTwin = footerTwin || other.Landmark == "footer"
		synonym = synonym || other.Name == "Remove"
		nextRow = nextRow || other.Row == page[107].Row
	}
	if len(alike) > maxLookAlikes || !footerTwin || !synonym || !nextRow {
		t.Errorf("want the footer's twin, the synonym and the next row's twin among at most %d, got %+v", maxLookAlikes, alike)
	}
}

func TestLookAlikesAreTrimmed(t *testing.T) {
	page := sketch("button,Save; button,Cancel,id=b2,name=cancel,class=btn,near=private words,row=Ann; field,Email")
	want := []plan.Traits{{Tag: "button", Role: "button", Name: "Cancel", Field: "cancel"}}
	if got := LookAlikes(page[0], page); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
