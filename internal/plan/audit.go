package plan

// Audit is the result of darn audit, which breaks the app under each scenario to see whether the scenario notices.
type Audit struct {
	// Score is the percentage of sabotages that were caught, rounded down. It leaves out the unclear ones.
	Score     int `json:"score"`
	Sabotages int `json:"sabotages"`
	Caught    int `json:"caught"`
	Survived  int `json:"survived"`
	Unclear   int `json:"unclear"`

	Scenarios []AuditedScenario `json:"scenarios"`
}

// AuditedScenario is one scenario's part of an audit.
type AuditedScenario struct {
	Name string `json:"name"`
	Spec string `json:"spec"`
	Line int    `json:"line,omitempty"`
	// NotAudited says why the scenario has no sabotages.
	NotAudited string     `json:"not_audited,omitempty"`
	Sabotages  []Sabotage `json:"sabotages"`
}

// SabotageKind is a way to break an app.
type SabotageKind string

// The kinds of sabotage.
const (
	ActionSwallowed SabotageKind = "action_swallowed"
	RequestRefused  SabotageKind = "request_refused"
	RequestDropped  SabotageKind = "request_dropped"
	ValueAltered    SabotageKind = "value_altered"
	ListEmptied     SabotageKind = "list_emptied"
)

// SabotageStatus says whether a scenario noticed a sabotage.
type SabotageStatus string

// The statuses of a sabotage.
const (
	Caught   SabotageStatus = "caught"
	Survived SabotageStatus = "survived"
	// Unclear means that the scenario failed, and perhaps not because of the sabotage.
	Unclear SabotageStatus = "unclear"
)

// Sabotage is one replay of a scenario against a broken app.
type Sabotage struct {
	Kind SabotageKind `json:"kind"`
	// Step, File and Line are of the step at which the app was broken.
	Step string `json:"step"`
	File string `json:"file,omitempty"`
	Line int    `json:"line"`
	// What completes "The scenario still passes when…".
	What   string         `json:"what"`
	Status SabotageStatus `json:"status"`
	// Failure is how the scenario failed, if it did.
	Failure string `json:"failure,omitempty"`
	// Advice is set when the scenario passed in spite of the sabotage.
	Advice *Advice `json:"advice,omitempty"`
}

// Advice says how a scenario could catch a sabotage.
type Advice struct {
	// Steps are checks to add after the step on line AfterLine.
	Steps     []string `json:"steps,omitempty"`
	AfterLine int      `json:"after_line,omitempty"`
	// Note is given instead of Steps when the page showed nothing to check.
	Note string `json:"note,omitempty"`
}

// Count returns how many of a scenario's sabotages have a status.
func (s AuditedScenario) Count(status SabotageStatus) (n int) {
	for _, sabotage := range s.Sabotages {
		if sabotage.Status == status {
			n++
		}
	}
	return n
}

// NewAudit counts the sabotages.
func NewAudit(scenarios []AuditedScenario) *Audit {
	audit := &Audit{Scenarios: append([]AuditedScenario{}, scenarios...)}
	for _, s := range scenarios {
		audit.Sabotages += len(s.Sabotages)
		audit.Caught += s.Count(Caught)
		audit.Survived += s.Count(Survived)
		audit.Unclear += s.Count(Unclear)
	}
	audit.Score = 100 * audit.Caught / max(audit.Caught+audit.Survived, 1)
	return audit
}
