package mcp

import (
	"context"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/darn/darn/internal/app"
)

const mostExplained = 200

type explainInput struct {
	Steps []string `json:"steps,omitempty" jsonschema:"English steps, read as one scenario"`
	Paths []string `json:"paths,omitempty" jsonschema:"specs or folders in the project; specs/ if there are no steps either"`
}

type explainOutput struct {
	Total   int             `json:"total"`
	Refused int             `json:"refused"`
	Steps   []app.Explained `json:"steps,omitempty" jsonschema:"at most 200; of more, the refused come first"`
}

func (s *server) addExplainTool() {
	add(s, &sdk.Tool{Name: "explain_steps", Annotations: reads(), Description: `Say how steps or specs are read, with no browser: ` +
		`each step's actions and checks, or why it is refused. Use it after writing or editing a spec.`}, s.explain)
}

func (s *server) explain(_ context.Context, c *call, in explainInput) (out explainOutput, err error) {
	var ofSteps, ofFiles []app.Explained
	if len(in.Steps) > 0 {
		ofSteps, err = c.ExplainSteps(in.Steps)
	}
	if err == nil && (len(in.Paths) > 0 || len(in.Steps) == 0) {
		if err = s.admit(in.Paths); err == nil {
			ofFiles, err = c.ExplainFiles(in.Paths)
		}
	}
	all := slices.Concat(ofSteps, ofFiles)
	if len(all) > mostExplained {
		slices.SortStableFunc(all, func(a, b app.Explained) int { return min(len(b.Error), 1) - min(len(a.Error), 1) })
	}
	return explainOutput{len(all), app.Refused(all), all[:min(len(all), mostExplained)]}, err
}
