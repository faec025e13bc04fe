package html

import (
	"bytes"
	_ "embed"
	"html/template"
	"time"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/report"
)

//go:embed audit.html.tmpl
var auditMarkup string

// AuditPage is what the report of an audit shows. Its text must already be redacted.
type AuditPage struct {
	plan.Audit
	URL        string
	DurationMS int64
	FinishedAt time.Time
}

// RenderAudit returns the page, which has no script.
func RenderAudit(page AuditPage) ([]byte, error) {
	looks := map[plan.SabotageStatus]plan.Status{plan.Caught: plan.Passed, plan.Survived: plan.Failed, plan.Unclear: plan.Flaky}
	parsed, err := template.New("audit").Funcs(template.FuncMap{
		"duration": report.Duration, "text": report.Lines, "totals": report.AuditTotals, "tally": report.AuditTally, "status": report.AuditStatus,
		"look": func(status plan.SabotageStatus) plan.Status { return looks[status] },
	}).Parse(auditMarkup)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	// The cast is of darn's own embedded file.
	err = parsed.Execute(&out, struct {
		AuditPage
		Policy string
		Style  template.CSS
	}{page, "default-src 'none'; img-src data:; style-src " + digest(style) + "; base-uri 'none'; form-action 'none'", template.CSS(style)})
	return out.Bytes(), err
}
