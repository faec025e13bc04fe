package inpage

import "github.com/darn/darn/internal/plan"

// Deed is one thing that a person did while darn was recording, such as a click. Its TypeScript twin is in
// src/recording/deeds.ts.
type Deed struct {
	// ID identifies the deed. A later deed with the same ID replaces it, as happens with each key typed into a field.
	ID          int64
	Verb        plan.Verb
	Subject, To *Named
	// Value is plain text, and no template.
	Value string
	Check *plan.Check
	// Doubtful marks a click or key that may have been a stray one. It is sent again without this if the page responds.
	Doubtful bool
	// Replaces lists the earlier deeds that this one makes needless, such as the click that opened a dropdown.
	Replaces []int64
	// Apart is true when the value is a further one, such as a second tag, rather than a correction of the one before.
	Apart  bool
	Secret bool
	// Login is the deed's part in logging in: username, password or submit.
	Login plan.Kind
	Files []File
}

// Traversed is the verb by which a page says that its own script is moving through the history.
const Traversed plan.Verb = "traverse"

// Named is an element, with the targets that matched it and nothing else in its document just before it was used.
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
