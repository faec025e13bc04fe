package intents

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

// order is how a step wants a list sorted.
type order struct {
	by        string
	keys      []string
	direction plan.Direction
}

func (w *Worker) order() order {
	o := order{by: cmp.Or(w.Vars.Expand(w.Aim().By), "name"), direction: w.Aim().Direction}
	o.keys = []string{o.by}
	for _, words := range known.Sorting {
		if slices.ContainsFunc(words, func(word string) bool { return sameWords(word, o.by) }) {
			o.keys = append(o.keys, words...)
		}
	}
	if o.direction == "" && !sameWords(o.by, "name") {
		o.direction = directionOf(o.by) // "sort by newest"
	}
	return o
}

// directionOf reads a label's direction from the first word that has one: "high to low" descends.
func directionOf(label string) (direction plan.Direction) {
	words := wordsOf(label)
	earliest := len(words)
	for _, name := range []plan.Direction{plan.Falling, plan.Rising} {
		for _, phrase := range known.Directions[string(name)] {
			// "Alphabetical" only says A to Z where nothing else does.
			from, _ := findPhrase(words, wordsOf(phrase))
			if from >= 0 && phrase == "alphabetical" {
				from = len(words) - 1
			}
			if from >= 0 && from < earliest {
				direction, earliest = name, from
			}
		}
	}
	return direction
}

// score is highest for a label that names the order in full, and 0 for one that names another.
func (o order) score(label string) int {
	named := slices.ContainsFunc(o.keys, func(key string) bool {
		return mentions(label, key) || key == "a z" && mentions(label, "a to z", "z to a")
	})
	said, own := directionOf(label), 0
	if mentions(label, o.by) {
		own = 1
	}
	switch {
	case !named:
		return 0
	case said != "" && (said == o.direction || o.direction == "" && said == plan.Rising):
		return 6 + own
	case said == "":
		return 4 + own
	case o.direction == "":
		return 2 + own
	}
	return 0
}

func (w *Worker) sort(ctx context.Context) error {
	o := w.order()
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	sorts := func(c *control) bool { return mentions(c.called()+" "+c.Group+" "+c.Href, known.Controls["sort"]...) }
	for _, c := range preferring(only(v.Controls, usable, func(c *control) bool { return c.Kind == kindSelect }), sorts) {
		options := top(c.Field.Options, func(option inpage.Option) int { return o.score(option.Text) })
		if len(options) > 0 && (sorts(c) || directionOf(options[0].Text) != "") {
			return w.sortByOption(ctx, v, o, c, options[0].Text)
		}
	}
	heads := only(v.Controls, usable, func(c *control) bool { return c.Kind == plan.KindColumn && c.Field == nil })
	if head := first(labelQuery{phrases: o.keys, about: known.Controls["sort"]}.among(heads)); head != nil {
		return w.sortByToggle(ctx, o, head, plan.Target{Name: w.template(o.columnName(head)), Kind: plan.KindColumn})
	}
	for _, c := range only(v.Controls, usable, sorts) {
		c.Menu = c.Menu || c.Kind == plan.KindDropdown || c.Kind == plan.KindButton && o.score(c.name()) == 0 && labelQuery{phrases: known.Controls["sort"], least: plainly}.score(c) > 0
	}
	c, err := w.reach(ctx, v, func(all []*control) *control {
		return first(top(only(all, o.offeredBy(sorts)), func(c *control) int { return o.score(strings.Join(c.Names, " ")) }))
	}, sorts)
	switch {
	case err != nil:
		return err
	case c == nil:
		return missing("there is no way to sort by %s: darn looked for an option, a button and a column heading that name it", strings.TrimSpace(o.by+" "+string(o.direction)))
	case directionOf(c.name()) == "" && o.direction != "":
		return w.sortByToggle(ctx, o, c, plan.Target{Name: w.template(o.by)})
	}
	return w.press(ctx, c)
}

// offeredBy returns a test for the controls that may sort the list, as opposed to links that happen to contain the
// word.
func (o order) offeredBy(sorts func(*control) bool) func(*control) bool {
	return func(c *control) bool {
		short := len(wordsOf(c.name())) <= 7
		return short && !c.Menu && (pressable(c) || c.Kind == plan.KindRadio) &&
			(sorts(c) || c.Kind == plan.KindOption || directionOf(c.name()) != "" && inContent(c) || c.Href == "" && sameWords(c.name(), o.by))
	}
}

func (o order) columnName(head *control) string {
	if name := strings.Trim(head.name(), " ↑↓▲▼↕⇅"); !mentions(name, known.Controls["sort"]...) {
		return name
	}
	return o.by
}

func (o order) check(values plan.Target) plan.Action {
	inOrder := about(values, check(plan.OfText, plan.Op(o.direction), ""))
	inOrder.Check.Each = true
	return inOrder
}

func (w *Worker) sortByOption(ctx context.Context, v *view, o order, c *control, option string) error {
	if err := w.doTo(ctx, c, plan.Action{Verb: plan.Select, Value: w.template(option)}); err != nil {
		return err
	}
	if directionOf(option) != "" || o.direction == "" {
		return w.apply(ctx, v, c)
	}
	// The direction has a dropdown of its own, or is the page's to choose.
	for _, other := range only(v.Controls, usable, func(other *control) bool { return other.Kind == kindSelect && !other.is(c) }) {
		i := slices.IndexFunc(other.Field.Options, func(option inpage.Option) bool { return directionOf(option.Text) == o.direction })
		if i >= 0 && len(realOptions(other)) == 2 {
			if err := w.doTo(ctx, other, plan.Action{Verb: plan.Select, Value: w.template(other.Field.Options[i].Text)}); err != nil {
				return err
			}
			return w.apply(ctx, v, c)
		}
	}
	if err := w.apply(ctx, v, c); err != nil {
		return err
	}
	return w.do(ctx, o.check(plan.Target{Name: w.template(o.by)}))
}

// sortByToggle clicks a control that does not say which way it sorts, a second time if the first went the other way.
func (w *Worker) sortByToggle(ctx context.Context, o order, c *control, values plan.Target) error {
	if o.direction == "" {
		return w.press(ctx, c)
	}
	target, err := w.targetOf(ctx, c, inpage.ForClick)
	if err != nil {
		return err
	}
	if c.Sorted == string(o.direction) {
		return w.do(ctx, o.check(values))
	}
	if err := w.do(ctx, plan.Action{Verb: plan.Click, Target: target}); err != nil {
		return err
	}
	if kept, err := w.keepFirst(ctx, o.check(values)); kept || err != nil {
		return err
	}
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	same := only(v.Controls, usable, func(other *control) bool { return other.Kind == c.Kind })
	if c = cmp.Or(v.again(c), first(labelQuery{phrases: []string{o.columnName(c)}}.among(same))); c != nil {
		if err := w.press(ctx, c); err != nil {
			return err
		}
	}
	return w.do(ctx, o.check(values))
}

// apply clicks the "Apply" button that goes with a sort or filter control, if there is one and the page has not moved
// on.
func (w *Worker) apply(ctx context.Context, before *view, c *control) error {
	v, err := w.look(ctx)
	if err != nil || v.again(c) == nil || v.Path != before.Path {
		return err
	}
	buttons := only(formWith(v, c).buttons, func(b *control) bool { return b.Href == "" && !b.Menu && b.Kind == plan.KindButton })
	labels := known.Controls["apply"]
	if c.Form == 0 {
		labels = labels[:2]
	}
	if button := first(labelQuery{phrases: labels, least: plainly}.among(buttons)); button != nil {
		return w.press(ctx, button)
	}
	return nil
}
