package robot_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/darn/darn/internal/spec/robot"
)

func TestValuesInCellsOrWithoutQuotes(t *testing.T) {
	read := func(line string) any {
		t.Helper()
		parsed, err := robot.Parse("a.robot", suite(`I define rule "a"`, `I reload`, `I define rule "b"`, `I reload`, `I define rule "c"`, `I reload`, line))
		if err != nil {
			t.Fatal(err)
		}
		for i := range parsed.Scenarios[0].Steps {
			parsed.Scenarios[0].Steps[i].Text = ""
		}
		return parsed.Scenarios
	}
	for loose, quoted := range map[string]string{
		`And I declare parents    a,    b`:        `And I declare parents "a, b"`,
		`And I declare parents    "a"`:            `And I declare parents "a"`,
		`When I set rule timeout    30    s`:      `And I set rule timeout 30000 ms`,
		`When I evaluate js go("x")`:              `When I evaluate js "go("x")"`,
		`When I evaluate js    "a".length    + 1`: `When I evaluate js ""a".length + 1"`,
	} {
		if got, want := read(loose), read(quoted); !reflect.DeepEqual(got, want) {
			t.Errorf("%s is read as\n%+v\nwant\n%+v", loose, got, want)
		}
	}
}

func TestWhatIsIgnoredIsSaid(t *testing.T) {
	parsed, err := robot.Parse("a.robot", suite(`I explore and author    Buy a mug    pinning=none`)+"\n*** Variables ***\n${ENGINE}    nodriver\n")
	if err != nil {
		t.Fatal(err)
	}
	if notes := strings.Join(parsed.Notes, "\n"); !strings.Contains(notes, "${ENGINE} does not choose") || !strings.Contains(notes, "a.robot:4: pinning= has no effect") {
		t.Errorf("the notes are %q", notes)
	}
}
