package proxy

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/project/playwright"
)

// playwrightPage gives access to a page through a hook, for one link of a locator. Only Playwright evaluates
// locators. Elements are passed as WebDriver references, so that the rest of the proxy treats both alike.
type playwrightPage struct {
	hook *hookConn
	// scope holds the links before this one. frame counts those at its start that lead to the link's frame.
	scope playwright.Chain
	frame int
	old   playwright.Call
	// several is true where the link may find more elements of the same name.
	several bool
	// selectorsOnly is true in a call such as page.click(selector), where a heal must be a selector too.
	selectorsOnly bool
}

func (p *playwrightPage) chain(call playwright.Call) playwright.Chain {
	return append(slices.Clip(p.scope), call)
}

// relayed wraps a script so that it takes and returns elements as references.
func relayed(script string) string {
	return "var darnRelay;\n" + inpage.Relay + "return darnRelay(elements, arg, function () {\n" + script + "\n});"
}

func (p *playwrightPage) evaluate(script string, args []any, chains ...playwright.Chain) ([]string, error) {
	arg, err := json.Marshal(args)
	if err != nil {
		return nil, err
	}
	answers, err := p.hook.give(order{Do: "evaluate", Chains: chains, Script: relayed(script), Arg: string(arg)})
	results := make([]string, len(answers))
	for i := 0; i < len(answers) && err == nil; i++ {
		err = json.Unmarshal(answers[i], &results[i])
	}
	return results, err
}

func (p *playwrightPage) execute(_ context.Context, script string, result any, args ...any) error {
	root := append(slices.Clone(p.scope[:p.frame]), playwright.New(playwright.Locator, "xpath=/*"))
	results, err := p.evaluate("if (this.elements.length === 0) throw new Error('darn: no such frame');\n"+script, args, root)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(results[0]), result)
}

// sighting is what a chain finds.
type sighting struct {
	Elements []reference
	// Around is the one element, or else the innermost that holds them all.
	Around reference
	View   view
}

var sightScript = "var darnGlance;\n" + inpage.Glance + "return {...this, view: darnGlance(null, [], this.elements[0] ?? null)};"

func (p *playwrightPage) sight(chains ...playwright.Chain) ([]sighting, error) {
	results, err := p.evaluate(sightScript, []any{}, chains...)
	seen := make([]sighting, len(results))
	for i := 0; i < len(results) && err == nil; i++ {
		err = json.Unmarshal([]byte(results[i]), &seen[i])
	}
	return seen, err
}

func (p *playwrightPage) sightEach(locators []Locator) ([]sighting, error) {
	if len(locators) == 0 {
		return nil, nil
	}
	chains := make([]playwright.Chain, len(locators))
	for i, l := range locators {
		chains[i] = p.chain(playwright.Parse(l.Value))
	}
	return p.sight(chains...)
}

func (p *playwrightPage) selectors(locators ...Locator) ([]selector, error) {
	seen, err := p.sightEach(locators)
	all := make([]selector, len(seen))
	for i, each := range seen {
		all[i] = selector{locators[i], each.Elements}
	}
	return all, err
}
