package app

import (
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestFilter(t *testing.T) {
	s := &plan.Spec{Path: "specs/checkout.md", Title: "Shop"}
	scenario := &plan.Scenario{Name: "A guest buys a backpack", Tags: []string{"smoke"}}
	for expression, want := range map[string]bool{
		"GUEST": true, "checkout": true, "smoke": true, "specs": false,
		"guest buys": true, "buys guest": false, "guest_buys": true,
		"not guest": false, "not not guest": true, "guest and member": false,
		"guest or member and admin": true, "(guest or member) and admin": false, "not member and guest": true,
	} {
		if chosen, err := Filter(expression, nil); err != nil || chosen(s, scenario) != want {
			t.Errorf("%q: want %v (%v)", expression, want, err)
		}
	}
	for _, expression := range []string{"a and", "(a", "a)", "not", "or a", "()"} {
		if _, err := Filter(expression, nil); err == nil {
			t.Errorf("%q was accepted", expression)
		}
	}
	for tag, want := range map[string]bool{"@Smoke": true, "smo": false} {
		if chosen, _ := Filter("", []string{"slow", tag}); chosen(s, scenario) != want {
			t.Errorf("tag %q: want %v", tag, want)
		}
	}
}
