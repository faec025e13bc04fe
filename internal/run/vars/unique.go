package vars

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/brianvoe/gofakeit/v7"

	"github.com/darn/darn/internal/plan"
)

// UniqueSort returns "email" for unique.email and unique.email.2, and "" for any other name.
func UniqueSort(name string) string {
	rest, ok := strings.CutPrefix(name, plan.UniquePrefix)
	if sort, _, _ := strings.Cut(rest, "."); ok && slices.Contains(plan.UniqueSorts, sort) {
		return sort
	}
	return ""
}

var notLetters = regexp.MustCompile(`[^A-Za-z]`)

// UniqueValue makes a value that no earlier run has used. Names hold letters
// alone, since forms often refuse digits in them.
func UniqueValue(sort string) string {
	tail := strings.ToLower(gofakeit.LetterN(6))
	first, last := notLetters.ReplaceAllString(gofakeit.FirstName(), ""), notLetters.ReplaceAllString(gofakeit.LastName(), "")
	switch sort {
	case "email":
		return strings.ToLower(first) + "." + tail + "@example.com"
	case "username":
		return strings.ToLower(first) + tail
	case "password":
		return gofakeit.Regex(`[A-Z]{2}[a-z]{5}[2-9]{2}[!@#][a-z]{3}[A-Z][2-9]{2}`)
	case "name":
		return first + " " + last + tail[:4]
	case "first_name":
		return first + tail[:4]
	case "last_name":
		return last + tail[:4]
	case "phone":
		return gofakeit.Numerify("2##555####")
	case "number":
		return strconv.Itoa(gofakeit.Number(100_000_000, 999_999_999))
	}
	return "test" + tail
}
