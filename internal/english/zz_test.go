package english

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/darn/darn/internal/plan"
)

func TestZShow(t *testing.T) {
	data, _ := os.ReadFile(os.Getenv("IN"))
	for l := range strings.Lines(string(data)) {
		if l = strings.TrimSpace(l); l == "" || l[0] == '#' {
			continue
		}
		func() {
			defer func() {
				if r := recover(); r != nil {
					fmt.Println(l, "  PANIC", r)
				}
			}()
			a, err := Parse(l)
			if err != nil {
				fmt.Printf("%s  ⇒  refused%s\n", l, pick(os.Getenv("WHY") != "", " | "+err.(*Error).Reason[:min(25, len(err.(*Error).Reason))]+" | "+err.(*Error).Closest, ""))
			} else {
				fmt.Printf("%s  ⇒  %s\n", l, show(a))
			}
		}()
	}
}

func TestZDiff(t *testing.T) {
	f, _ := os.Open(os.Getenv("IN"))
	s := bufio.NewScanner(f)
	s.Buffer(nil, 1<<22)
	for s.Scan() {
		var o struct {
			Step    string
			Actions []plan.Action
		}
		json.Unmarshal(s.Bytes(), &o)
		func() {
			defer func() {
				if r := recover(); r != nil {
					fmt.Println(o.Step, "  PANIC", r)
				}
			}()
			a, _ := parse(o.Step)
			if len(o.Actions) > 0 && !reflect.DeepEqual(a, o.Actions) {
				x, y := show(o.Actions), show(a)
				if x == y {
					b, _ := json.Marshal(o.Actions)
					c, _ := json.Marshal(a)
					x, y = string(b), string(c)
				}
				fmt.Printf("%s  ||  %s  ||  %s\n", o.Step, x, y)
			}
		}()
	}
}
