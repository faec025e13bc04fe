package english

import (
	"slices"

	"github.com/darn/darn/internal/plan"
)

// maxPlaceWords is the most words in a place, such as "in the table", that stands in the middle of a clause.
const maxPlaceWords = 7

// withoutLooseWords retries a clause that could not be read, without the words that may stand anywhere in it: first
// words such as "also", and then a place.
func (p *parser) withoutLooseWords(ts words, read func(words) reading) reading {
	if p.rewordings >= maxRewordings-1 {
		return reading{}
	}
	reason, depth := p.reason, p.depth
	p.rewordings, p.depth = p.rewordings+1, max(0, depth-1)
	defer func() { p.rewordings, p.depth, p.reason = p.rewordings-1, depth, reason }()
	if rest := withoutIdleWords(ts); len(rest) < len(ts) && len(rest) > 0 {
		if r := read(rest); r.ok() {
			return r
		}
	}
	return p.withPlaceApart(ts, read)
}

// withoutIdleWords drops "again", "also" and their like.
func withoutIdleWords(ts words) (rest words) {
	for i := 0; i < len(ts); i++ {
		if idle, ok := ts.tag(i, "idle"); ok && !ts[i].proper() {
			i += idle.size() - 1
		} else {
			rest = append(rest, ts[i])
		}
	}
	return tagged(rest)
}

// withPlaceApart reads a clause with a place at its front or after its verb, as in "There is in the table a Save button".
func (p *parser) withPlaceApart(ts words, read func(words) reading) reading {
	for start := range ts {
		afterVerb := start == 0 || ts[:start].endsIn("copula") || ts[:start].endsIn("predicate") || ts[:start].is("command")
		if relation, _ := relationAt(ts, start); relation != plan.In || !afterVerb || ts[start].proper() || oneOf(ts.at(start), "of", "from") {
			continue
		}
		for end := min(len(ts)-1, start+maxPlaceWords); end > start+1; end-- {
			place := ts[start:end]
			if place.at(1) != "the" && place.unquoted() || hasVerb(place) || place.uses("negation") || place.last().lower() && nounAtEnd(place) == 0 && !isPage(place[1:]) {
				continue
			}
			scope, ok := p.place(place)
			if !ok || scope == nil && !isPage(place[1:]) {
				continue
			}
			r := read(joined(ts[:start], ts[end:].opt(",")))
			if r.ok() && r.doubt < inferred && (scope == nil || placeAll(r.actions, *scope)) {
				return r
			}
		}
	}
	return reading{}
}

func placeAll(actions []plan.Action, place plan.Scope) bool {
	placed := slices.Clone(actions)
	for i := range placed {
		if !placeAction(&placed[i], place) {
			return false
		}
	}
	copy(actions, placed)
	return true
}
