package english

import (
	"strings"

	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// checkParts holds what the catalogue's phrase or claim for a check may need.
func (w writer) checkParts(a plan.Action) map[string]string {
	parts := map[string]string{"attribute": quote(a.Check.Attribute), "value": pick(a.Value == "" && a.Check.Op == plan.Exists, "", quote(a.Value))}
	parts["name"] = quote(a.About().Name)
	if a.Target != nil {
		parts["target"], parts["targets"] = w.target(*a.Target), w.targets(*a.Target)
		if a.Check.Each {
			parts["target"] = "every " + w.bareNoun(*a.Target)
		}
	}
	if a.To != nil {
		parts["to"] = pick(a.Check.Of == plan.OfPart, withArticle(w.bareNoun(*a.To)), w.target(*a.To))
	}
	switch a.Check.Of {
	case plan.OfState, plan.OfContent, plan.OfCount, plan.OfNumber, plan.OfPageStatus, plan.OfTimes:
		parts["value"] = strings.ReplaceAll(a.Value, ",", pick(a.Check.Of == plan.OfPageStatus, " or ", ","))
	case plan.OfOnly:
		var names []string
		for name := range strings.SplitSeq(a.Value, "\n") {
			names = append(names, quote(name))
		}
		parts["value"] = strings.Join(names, " and ")
	case plan.OfPosition:
		parts["value"] = relationWords[plan.Relation(a.Value)]
	case plan.OfOutcome:
		parts["value"] = pick(a.Value == plan.Rejected, "is rejected", "succeeds")
	}
	looksParts(a, parts)
	return parts
}

// bareNoun writes a target with no article, and quotes its name only if the tester did.
func (w writer) bareNoun(t plan.Target) string {
	w.ownWords = true
	return w.described(t, nounOf(t), false)
}

// reading names what a check or a Remember reads.
func (w writer) reading(a plan.Action) string {
	reader, _ := steps.ReaderOf(a.Check.Of)
	switch {
	case a.Target == nil && reader.Target != steps.Never:
		return pick(a.Check.Op == plan.Changes, "the page text", "the page")
	case a.Target != nil && a.Target.Kind == plan.KindValue:
		return a.Target.Name
	}
	return steps.Fill(reader.Phrase, false, w.checkParts(a))
}

func (w writer) claim(a plan.Action) string {
	text := w.claimAlone(a) + w.leftOut(a)
	for _, name := range a.Check.Options {
		option, _ := steps.OptionOf(name)
		text += ", " + option.Wordings[0]
	}
	return text
}

func (w writer) claimAlone(a plan.Action) string {
	check, parts := *a.Check, w.checkParts(a)
	reader, _ := steps.ReaderOf(check.Of)
	if check.Op == "" {
		check.Op = plan.Equals
	}
	comparison, _ := steps.ComparisonOf(check.Op)
	compares := comparison.Words.Pick(check.Not)
	switch t := a.Target; {
	case check.Of == plan.OfState && t != nil && a.Value == plan.Visible && t.Scope == nil && t.Selector == "" && t.Ordinal == 0 && nounOf(*t) == "" && !t.Earlier && t.Hint == "":
		// A name alone would be read as text to look for anywhere.
		return "the " + pick(w.ownWords && !t.Quoted, t.Name, quote(t.Name)) + " " + compares + " " + a.Value
	case check.Of == plan.OfDownload && check.Op == plan.Equals:
		return pick(a.Value == "", "a file", parts["value"]) + " " + compares + " downloaded"
	case check.Of == plan.OfText && check.Op == plan.Contains:
		text := pick(t == nil, "the page", parts["target"]) + pick(check.Not, " does not show ", " shows ") + parts["value"]
		// "The alert shows" would be about the browser's own alert.
		if again, _ := parse(text); len(again) == 1 && again[0].Check != nil && again[0].Check.Of == plan.OfText {
			return text
		}
	case check.Of == plan.OfText && check.Op == plan.Matches && t == nil:
		return "the page" + pick(check.Not, " does not show", " shows") + " text matching " + parts["value"]
	case oneOf(check.Op, plan.Ascending, plan.Descending) && t != nil:
		return w.ordered(*t) + " " + compares
	case check.Of == plan.OfAttribute && check.Op == plan.Exists:
		return parts["target"] + pick(check.Not, " does not have ", " has ") + "the attribute " + parts["attribute"]
	case emailClaim(a) != "":
		return emailClaim(a)
	case check.Of == plan.OfPicture && isSample(a.Value):
		return parts["target"] + " matches the screenshot " + parts["value"]
	case check.Of == plan.OfLayout && t == nil:
		return "no text is " + a.Value
	case reader.Claim != "":
		return steps.Fill(reader.Claim, check.Not, parts)
	case comparison.Bare || comparison.Relative && a.Value == "":
		return w.reading(a) + " " + strings.TrimSuffix(compares, " by")
	}
	return w.reading(a) + " " + compares + " " + parts["value"]
}

// ordered names the values whose order is checked.
func (w writer) ordered(t plan.Target) string {
	if t.Kind == plan.KindItem || t.Kind == plan.KindRow {
		return "the " + w.targets(t)
	}
	return "the values of " + w.target(t)
}
