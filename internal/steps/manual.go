package steps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/darn/darn/internal/plan"
)

// Manual is the step reference, docs/step-reference.md. A test keeps that file up to date.
func Manual() string {
	return `# Step reference

Everything that a step can do and check, with one way to say each. [Steps](steps.md) shows other wordings, and how to
name an element. This page is generated from the catalogue in ` + "`internal/steps`" + `.
` + Tables()
}

// Tables gives an example and the meaning of each entry, in Markdown. It leaves out the verbs that it is given.
func Tables(without ...plan.Verb) string {
	var page strings.Builder
	section(&page, "Actions", "", slices.DeleteFunc(slices.Clone(Verbs), func(v Verb) bool { return slices.Contains(without, v.Verb) }))
	section(&page, "Goals", "darn works a goal out on the live page once. The plan keeps the clicks that it came to.", Goals)
	section(&page, "What a check reads", `A check reads the page, one element, or each element of a sort (`+"`Every row shows \"Paid\"`"+`). "Every" needs at least one.`, Readers)
	section(&page, "Values that darn works out", "", MadeValues)
	section(&page, "States", "", States)
	section(&page, "Comparisons", "Each can be negated.", Comparisons)
	section(&page, "Options", "An option stands at the end of a check.", Options)
	section(&page, "What a check reads of an HTTP response", "See [API tests](api.md).", ResponseReaders)
	return page.String()
}

func (h Help) help() Help { return h }

func section[E interface{ help() Help }](page *strings.Builder, title, intro string, entries []E) {
	if len(entries) == 0 {
		return
	}
	fmt.Fprintf(page, "\n## %s\n\n", title)
	if intro != "" {
		page.WriteString(intro + "\n\n")
	}
	page.WriteString("| Example | Meaning |\n|---|---|\n")
	for _, entry := range entries {
		if help := entry.help(); help.Example != "" {
			fmt.Fprintf(page, "| `%s` | %s |\n", help.Example, help.Does)
		}
	}
}
