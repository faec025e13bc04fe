package vocabulary

import (
	"slices"
	"strings"

	"github.com/darn/darn/internal/export/model"
)

// HasSecret reports whether any row has a secret in a column.
func HasSecret(examples *model.Examples, column int) bool {
	return slices.ContainsFunc(examples.Rows, func(row model.Example) bool {
		_, constant := row.Values[column].Constant()
		return !constant
	})
}

// Row returns the texts of a row. In a column that has a secret, the secret is written as ${NAME} and a literal $ as
// $$. The test looks it up when the row runs, so a secret that is not set fails only the rows that need it.
func Row(examples *model.Examples, row model.Example) (values []string) {
	for column, value := range row.Values {
		text, _ := value.Constant()
		if HasSecret(examples, column) {
			text = ""
			for _, part := range value {
				if text += strings.ReplaceAll(part.Literal, "$", "$$"); part.Secret != "" {
					text += "${" + part.Secret + "}"
				}
			}
		}
		values = append(values, text)
	}
	return values
}
