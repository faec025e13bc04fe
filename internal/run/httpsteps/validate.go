package httpsteps

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/darn/darn/internal/api"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/run/fault"
	"github.com/darn/darn/internal/run/vars"
	"github.com/darn/darn/internal/secret"
)

// Order tracks a scenario's actions during validation, to tell whether a step has a response to read.
type Order struct {
	// clicked is true if the page was acted on after the last request.
	sent, clicked bool
	// located is true once a request has used an absolute URL. Later paths go to the same server.
	located bool
}

func isAbsolute(template string) bool {
	return strings.HasPrefix(template, "http://") || strings.HasPrefix(template, "https://") || strings.HasPrefix(strings.TrimPrefix(template, "$"), "{")
}

// NeedsURL reports whether an action cannot be performed without the app's address.
func (o Order) NeedsURL(action plan.Action) bool {
	return action.NeedsPage() || action.Verb == plan.Send && !o.located
}

// Problem describes what is wrong with an HTTP step, and tells the redactor of the credentials that it writes out.
func Problem(action plan.Action, order *Order, file string, redactor *secret.Redactor) (message, hint string) {
	if action.API == nil {
		order.clicked = order.clicked || action.Verb == plan.Click || action.Verb == plan.Submit || action.Verb == plan.Press
		return "", ""
	}
	for _, template := range action.Credentials() {
		if vars.IsLiteral(template) {
			redactor.Add(plan.Expand(template, nil))
		}
	}
	var files []string
	switch {
	case action.Verb == plan.Send:
		*order = Order{sent: true, located: order.located || isAbsolute(action.API.Request.URL)}
		for _, field := range action.API.Request.Files {
			files = append(files, field.Value)
		}
	case !action.ReadsResponse():
	case !order.sent:
		return "there is no response to read: the scenario has sent no request", `Send one first, as in "GET /api/orders".`
	case order.clicked && action.Verb == plan.Verify && !action.API.Poll:
		return "this would check the response to a request step, not the page's own request",
			`Move it up to its request, or write: Verify that the page sent POST /path and got 200`
	case action.Check.Of == plan.OfSchema && action.API.As != plan.AsJSON:
		files = append(files, action.Value)
	}
	if strings.HasPrefix(action.API.Name, "$") && action.ReadsResponse() && vars.IsLiteral(action.API.Name) {
		if _, err := api.ParsePath(plan.Expand(action.API.Name, nil)); err != nil {
			return fault.From(err).Message, fault.From(err).Hint
		}
	}
	for _, template := range files {
		if !vars.IsLiteral(template) {
			continue
		}
		path := api.Resolve(filepath.Dir(file), plan.Expand(template, nil))
		if _, err := os.Stat(path); err != nil {
			return fmt.Sprintf("there is no file %s", path), "Its path is taken from the spec's folder."
		}
	}
	return "", ""
}
