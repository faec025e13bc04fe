package world

import (
	"testing"
	"time"

	"github.com/darn/darn/internal/browser"
)

func TestPatterns(t *testing.T) {
	for pattern, addresses := range map[string][2][]string{
		"/api/orders":            {{"http://a.test/api/orders", "https://api.b.test:8/api/orders/?page=2"}, {"http://a.test/api/orders/7", "http://a.test/v2/api/orders", "http://a.test/?to=/api/orders"}},
		"/api/orders?page=2&q=*": {{"http://a.test/api/orders?q=x&page=2&n=1"}, {"http://a.test/api/orders?page=21&q=x", "http://a.test/api/orders?page=2"}},
		"/api/*/items":           {{"http://a.test/api/orders/7/items"}, {"http://a.test/api/items"}},
		"/":                      {{"http://a.test/"}, {"http://a.test/cart"}},
		"/café":                  {{"http://a.test/caf%C3%A9"}, {"http://a.test/cafe"}},
		"*.png":                  {{"http://a.test/img/a.png?v=2"}, {"http://a.test/a.pngx", "http://a.test/apng"}},
		"**/api/orders":          {{"http://a.test/api/orders", "http://a.test/v2/api/orders"}, {"http://a.test/api/orders2"}},
		"ads.test":               {{"https://ads.test/x.js", "http://eu.ads.test:81/"}, {"https://leads.test/x.js", "https://ads.test.shop.test/"}},
		"https://pay.test":       {{"https://pay.test/v1"}, {"http://pay.test/v1", "https://pay.test.shop.test/"}},
	} {
		for i, want := range []bool{true, false} {
			for _, address := range addresses[i] {
				if compile(pattern).matches(address) != want {
					t.Errorf("%s fits %s: want %v", pattern, address, want)
				}
			}
		}
	}
}

func TestTheLatestMockAnswersAfterAnyDelay(t *testing.T) {
	var n Network
	first, second := &browser.Reply{Status: 200}, &browser.Reply{Status: 500}
	n.Add(Rule{URL: "/a", Fate: browser.Fate{Delay: time.Second}})
	n.Add(Rule{Method: "GET", URL: "/a", Fate: browser.Fate{Reply: first}})
	n.Add(Rule{Method: "GET", URL: "/*", Fate: browser.Fate{Reply: second}})
	get := browser.Request{Method: "GET", URL: "http://a.test/a"}
	if fate := n.Decide(get, false); fate != (browser.Fate{Delay: time.Second, Reply: second}) {
		t.Errorf("got %+v", fate)
	}
	if unused, _ := n.Unused(); len(unused) != 1 || unused[0].String() != "GET /a" {
		t.Errorf("the unused rules are %v", unused)
	}
	if fate := n.Decide(browser.Request{Method: "POST", URL: get.URL}, false); fate.Reply != nil {
		t.Error("a mock of GET answered a POST")
	}
	if fate := n.Decide(get, true); !fate.Fail || fate.Reply != nil {
		t.Errorf("offline, got %+v", fate)
	}
	if n.End("", "/*") != 1 || n.Decide(get, false).Reply != first {
		t.Error("the earlier mock did not take over")
	}
}
