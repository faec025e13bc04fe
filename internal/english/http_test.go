package english

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func showAPI(p *plan.API) string {
	if p == nil {
		return ""
	}
	text := p.Name + " " + string(p.As) + pick(p.Poll, " POLL", "")
	auth := p.Auth
	if r := p.Request; r != nil {
		text += " " + r.Method + " " + r.URL + " " + r.BodyType + " " + r.Body
		for i, fields := range [][]plan.Field{r.Query, r.Form, r.Files, r.Headers} {
			for _, field := range fields {
				text += fmt.Sprintf(" %s:%s=%s", []string{"query", "form", "file", "header"}[i], field.Name, field.Value)
			}
		}
		text += pick(r.Multipart, " MULTIPART", "") + pick(r.Anonymous, " ANONYMOUS", "") + pick(r.NoRedirects, " STAY", "")
		auth = r.Auth
	}
	if auth != nil {
		text += fmt.Sprintf(" %s(%s,%s)", auth.Kind, auth.Name, auth.Secret)
	}
	return text
}

func TestHTTPStepsReadBack(t *testing.T) {
	seen := 0
	for _, r := range corpus(t) {
		actions, _ := Parse(r.step)
		for _, a := range actions {
			if a.API == nil {
				continue
			}
			seen++
			if again, err := Parse(Format(a)); !reflect.DeepEqual(again, one(a)) {
				t.Errorf("%s\n got %s, %v\nwant %s", Format(a), show(again), err, show(one(a)))
			}
		}
	}
	if seen < 80 {
		t.Errorf("only %d HTTP actions were read", seen)
	}
}
