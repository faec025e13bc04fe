package robot

import (
	"strings"
	"unicode"

	"github.com/darn/darn/internal/export/model"
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
)

// request writes a statement as a call of the Api library, whose keywords are sentences already.
func request(s model.Statement) []string {
	switch h := s.HTTP; h.Verb {
	case model.Share:
		return []string{"my requests share cookies with the browser"}
	case plan.Wait:
		return []string{"I pause for", s.Value[0].Literal}
	case plan.SetHeader:
		verb, _, _ := strings.Cut(h.Clauses[0].Name, "_")
		return append([]string{"I " + verb + " the header"}, clauses(h.Clauses)[1:]...)
	case plan.Authorize:
		if len(h.Clauses) == 0 {
			return []string{"I forget the credentials"}
		}
		return append([]string{"I authorize with"}, clauses(h.Clauses)...)
	case plan.Send:
		return append([]string{"I send", literal(h.Method), template(h.URL)}, clauses(h.Clauses)...)
	case plan.Remember:
		cells := append([]string{"I read"}, response(h.Claims[0])...)
		if s.Variable != "" {
			cells = append(cells, "into="+s.Variable)
		}
		if h.Secret {
			cells = append(cells, "secret=True")
		}
		return cells
	}
	return claims(s)
}

func clauses(all []model.Clause) (cells []string) {
	for _, clause := range all {
		cells = append(cells, model.Words(clause.Name))
		for _, arg := range clause.Args {
			cells = append(cells, template(arg))
		}
	}
	return cells
}

func response(claim model.Claim) []string {
	reading := vocabulary.Read(claim)
	if reading.Name == vocabulary.Absent {
		return []string{reading.Subject}
	}
	return []string{model.Words(reading.Subject), template(claim.Name)}
}

func claims(s model.Statement) []string {
	cells := []string{"I expect"}
	for i, claim := range s.HTTP.Claims {
		if i > 0 {
			cells = append(cells, "AND")
		}
		reading := vocabulary.Read(claim)
		check := model.Words(reading.Predicate)
		if reading.Value == vocabulary.JSON || reading.Value == vocabulary.Integer && reading.Name == vocabulary.Template {
			check += " json"
		} else if reading.Value == vocabulary.Loose {
			check += " loosely"
		}
		if cells = append(append(cells, response(claim)...), check); reading.Value != vocabulary.Absent {
			cells = append(cells, template(claim.Value))
		}
	}
	if s.HTTP.Poll {
		cells[0] = "I poll until"
	}
	if s.TimeoutMS > 0 {
		cells = append(cells, "timeout="+vocabulary.Seconds(s.TimeoutMS))
	}
	return cells
}

// template writes a cell with {name} for each variable. A literal brace that could be read as the start of one becomes
// {{}.
func template(text model.Text) string {
	var out strings.Builder
	for _, part := range text {
		switch {
		case part.Secret != "":
			out.WriteString("{env:" + part.Secret + "}")
		case part.Variable != "":
			out.WriteString("{" + part.Variable + "}")
		}
		runes := []rune(part.Literal)
		for i, r := range runes {
			if r == '{' && (i == len(runes)-1 || runes[i+1] == '{' || unicode.IsLetter(runes[i+1])) {
				out.WriteString("{{}")
			} else {
				out.WriteRune(r)
			}
		}
	}
	return literal(out.String())
}
