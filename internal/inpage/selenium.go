package inpage

import _ "embed"

// Glance is the body of a WebDriver script that assigns a function to the variable
// darnGlance. It is small enough to send with every find.
//
//go:embed dist/glance.js
var Glance string

// Selenium is the part of Script that healing needs, for a page reached through
// WebDriver. It puts one function on the document, under Symbol.for("darn").
//
//go:embed dist/selenium.js
var Selenium string
