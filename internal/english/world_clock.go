package english

import (
	"strconv"
	"strings"
	"time"

	"github.com/darn/darn/internal/plan"
)

func clockTopics() []topic {
	// "The time" and "the date" alone are more often fields.
	const (
		clock   = `[the] ([browser|browser's|system|page|page's] clock|(browser|browser's|system) (time|date|date and time))`
		theTime = `(` + clock + `|[the] time)`
	)
	return []topic{newTopic("clock time date fast-forward forward pass passes ahead",
		newWording(`(set|change|move|mock|fake) `+clock+` to <moment…>|travel in time to <moment…>|pretend [that] the (time|date) is <moment…>`, settingClock(plan.SetClock)),
		newWording(`set the current (time|date|date and time) to <moment…>`, func(_ *parser, s slots) []plan.Action {
			_, err := plan.Moment(s["moment"].String())
			return actionIf(err == nil && s["moment"].unquoted(), plan.SetClock, s["moment"].String())
		}),
		newWording(`(freeze|stop|pause|fix) `+theTime+` (at|to|on) <moment…>`, settingClock(plan.FreezeClock)),
		newWording(`(advance|fast-forward|fast forward|forward) `+theTime+` [by] <span…>|(fast-forward|fast forward|skip ahead|jump ahead) [by] <span…>`+
			`|(move|set|put|turn|wind) `+theTime+` (forward|ahead) [by] <span…>|(move|set|put|turn|wind) `+theTime+` <span…> (forward|ahead)`+
			`|let <span…> pass|<span…> (pass|passes)`, (*parser).advanceClock),
	)}
}

func settingClock(verb plan.Verb) func(*parser, slots) []plan.Action {
	return func(p *parser, s slots) []plan.Action {
		ts := s["moment"]
		text := ts.String()
		if day, ok := dateValue(ts); ok {
			text = day
		}
		_, err := plan.Moment(text)
		if err == nil || isVariable(text) && len(ts) <= 3 && !ts.holds("negation") {
			return actionIf(true, verb, text)
		}
		return p.refuseOutright(err.Error())
	}
}

var spanUnits = map[string]time.Duration{
	"h": time.Hour, "hr": time.Hour, "hrs": time.Hour, "hour": time.Hour, "hours": time.Hour,
	"day": 24 * time.Hour, "days": 24 * time.Hour, "week": 7 * 24 * time.Hour, "weeks": 7 * 24 * time.Hour,
	"year": 365 * 24 * time.Hour, "years": 365 * 24 * time.Hour,
}

const longestSpan = 100 * 365 * 24 * time.Hour

// advanceClock reads a length of time that may be long, and in several units: "1 hour and 30 minutes".
func (p *parser) advanceClock(s slots) []plan.Action {
	if s["span"].key() == "half an hour" {
		return actionIf(true, plan.AdvanceClock, (30 * time.Minute).String())
	}
	var total float64
	for ts := s["span"]; len(ts) > 0; ts = ts.opt("and") {
		amount := pick(oneOf(ts.at(0), "a", "an"), "1", ts.at(0))
		if n, ok := number(amount); ok {
			amount = strconv.Itoa(n)
		}
		parts := amountAndUnit.FindStringSubmatch(amount)
		if ts = ts[1:]; parts == nil && len(ts) > 0 {
			parts, ts = amountAndUnit.FindStringSubmatch(amount+ts.at(0)), ts[1:]
		}
		if parts == nil {
			return nil
		}
		unit, known := spanUnits[parts[2]]
		if !known {
			short, _ := meaningIn("unit", parts[2])
			unit, _ = time.ParseDuration(short) // an unknown unit stays 0
		}
		if unit == 0 {
			return p.refuse("say how long in seconds, minutes, hours, days, weeks or years")
		}
		n, _ := strconv.ParseFloat(parts[1], 64) // the pattern allows only a number
		total += n * float64(unit)
	}
	if total < float64(time.Millisecond) || total > float64(longestSpan) {
		return p.refuse("the clock can advance by a millisecond at least, and by 100 years at most")
	}
	return actionIf(true, plan.AdvanceClock, time.Duration(total).Round(time.Millisecond).String())
}

// spanWords writes a length of time in the largest unit that it is a whole number of.
func spanWords(value string) string {
	length, _ := time.ParseDuration(value) // the grammar wrote it
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{24 * time.Hour, "days"}, {time.Hour, "hours"}, {time.Minute, "minutes"}} {
		if n := length / unit.size; length%unit.size == 0 {
			return strconv.Itoa(int(n)) + " " + pick(n == 1, strings.TrimSuffix(unit.name, "s"), unit.name)
		}
	}
	return durationWords(length)
}
