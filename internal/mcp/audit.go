package mcp

import (
	"cmp"
	"context"

	"github.com/darn/darn/internal/plan"
)

// mostSurvivors bounds an answer. The HTML report has them all.
const mostSurvivors = 30

type auditOutput struct {
	outcome
	Score      int        `json:"score" jsonschema:"the percentage of sabotages that were caught"`
	Caught     int        `json:"caught"`
	Survived   int        `json:"survived"`
	Unclear    int        `json:"unclear,omitempty" jsonschema:"the scenario failed, and perhaps not because of the sabotage"`
	Survivors  []survivor `json:"survivors,omitempty" jsonschema:"the first 30"`
	NotAudited []string   `json:"not_audited,omitempty"`
}

type survivor struct {
	Spec   string       `json:"spec"`
	Name   string       `json:"name"`
	Line   int          `json:"line"`
	When   string       `json:"still_passes_when"`
	Advice *plan.Advice `json:"advice,omitempty"`
}

func (s *server) auditSpecs(ctx context.Context, c *call, in runInput) (out auditOutput, err error) {
	if err := s.choose(c, in); err != nil {
		return out, err
	}
	result, err := c.Audit(ctx, in.Paths)
	if out.outcome, err = s.conclude(ctx, result, err); result.Audit == nil {
		return out, err
	}
	audit := result.Audit
	out.Score, out.Caught, out.Survived, out.Unclear = audit.Score, audit.Caught, audit.Survived, audit.Unclear
	for _, scenario := range audit.Scenarios {
		if scenario.NotAudited != "" {
			out.NotAudited = append(out.NotAudited, scenario.Name+": "+scenario.NotAudited)
		}
		for _, sabotage := range scenario.Sabotages {
			if sabotage.Status == plan.Survived && len(out.Survivors) < mostSurvivors {
				out.Survivors = append(out.Survivors, survivor{cmp.Or(sabotage.File, scenario.Spec), scenario.Name, sabotage.Line, sabotage.What, sabotage.Advice})
			}
		}
	}
	out.NotAudited = firstFew(out.NotAudited, mostReported)
	return out, err
}
