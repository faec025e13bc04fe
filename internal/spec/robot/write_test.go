package robot_test

import (
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/spec"
	"github.com/darn/darn/internal/spec/robot"
)

func TestWriteRefusesAComparisonWithEarlier(t *testing.T) {
	for _, step := range []string{"Verify that the URL changes", "Verify that the number of rows goes up by 1"} {
		read, err := spec.Parse("shop.md", "## Buy\n1. Open /\n2. "+step+"\n")
		if err != nil {
			t.Fatal(err)
		}
		read.Scenarios[0].Steps[1].Actions[0].Element = &plan.Element{Locators: []plan.Locator{{By: "css", Value: "tr"}}}
		text, err := robot.Write(read, "http://localhost:8000", "shop.robot")
		if err == nil || !strings.Contains(err.Error(), "no such check") {
			t.Errorf("%s: got the error %v and the suite:\n%s", step, err, text)
		}
	}
}
