package match

import (
	"reflect"
	"testing"

	"github.com/darn/darn/internal/plan"
)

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
