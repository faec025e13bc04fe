package inpage

import "github.com/darn/darn/internal/plan"

// Deed is something that a person did in a page. Its twin is in src/recording/deeds.ts.
type Deed struct {
	// ID is the same when a deed is told again, in place of its earlier self.
	ID          int64
	Verb        plan.Verb
	Subject, To *Named
	// Value is plain text, and no template.
	Value string
	Check *plan.Check
	// Doubtful is true until the page has answered what may have been a stray click or key.
	Doubtful bool
	// Replaces are the earlier deeds that were only the way to this one.
	Replaces []int64
	// Apart is true of a value that adds to the one before it, and does not correct that.
	Apart  bool
	Secret bool
	// Login is the deed's part in logging in: username, password or submit.
	Login plan.Kind
	Files []File
}

// Traversed is the verb by which a page says that its own script is moving through the history.
const Traversed plan.Verb = "traverse"

// Named is an element, with the targets that found it alone in its document just before it was used.
type Named struct {
	Ref     int
	Targets []plan.Target
	// Path is a CSS selector, for when no words tell it from the others.
	Path string
}

// File is one that was uploaded. Data is nil until it has been read, and for a very large one.
type File struct {
	Name string
	Data []byte
}
