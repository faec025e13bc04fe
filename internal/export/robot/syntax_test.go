package robot

import (
	"testing"

	"github.com/darn/darn/internal/export/model"
)

func TestTextStaysText(t *testing.T) {
	x := model.Part{Variable: "x"}
	for want, text := range map[string]model.Text{
		`${EMPTY}`:                  nil,
		`\x20a \x20b\x20`:           model.Literal(" a  b "),
		`\# a\=b \${c} \%{d} \\n\n`: model.Literal("# a=b ${c} %{d} \\n\n"),
		`\...`:                      model.Literal("..."),
		`a ${x} b ${x}\[0]`:         {{Literal: "a "}, x, {Literal: " b "}, x, {Literal: "[0]"}},
		`\${x} \x20${x}`:            {{Literal: "$"}, {Literal: "{x} "}, {Literal: " "}, x},
	} {
		if got := cell(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
