package plan

import "slices"

// HasTranslation reports whether a spec's plan already holds a model's translation of a clause,
// and can replay it with no model.
func HasTranslation(specPath, clause string) bool {
	f, err := readFile(PathFor(specPath))
	if err != nil {
		return false // Attach says what is wrong with the plan
	}
	clause = origin.ReplaceAllLiteralString(clause, originMark)
	return slices.ContainsFunc(f.actions(), func(a *storedAction) bool {
		judged := slices.ContainsFunc(a.StoredFields, func(field storedAction) bool { return field.NeedsModel() })
		return a.Verb == Translate && a.Value == clause && len(a.StoredFields) > 0 && !judged
	})
}
