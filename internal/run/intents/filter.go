package intents

import (
	"context"
	"slices"

	"github.com/darn/darn/internal/inpage"
	"github.com/darn/darn/internal/plan"
)

func (w *Worker) filter(ctx context.Context) error {
	value, by := w.ExpandedValue(), w.Vars.Expand(w.Aim().By)
	label := labelQuery{phrases: []string{value}, about: []string{by, "only", "show", "filter"}, least: plainly}
	filters := func(c *control) bool {
		return mentions(c.called()+" "+c.Group+" "+c.Section, append([]string{by}, known.Controls["filter"]...)...)
	}
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	for _, c := range only(v.Controls, usable) {
		c.Menu = c.Menu || c.Kind == plan.KindDropdown || c.Kind == plan.KindButton && !c.Submits && labelQuery{phrases: append([]string{by}, known.Controls["filter"]...), least: plainly}.score(c) > 0
	}
	var rivals []*control
	c, err := w.reach(ctx, v, func(all []*control) *control {
		rivals = top(only(all, func(c *control) bool { return !isTextField(c) && !c.Disabled && c.Kind != plan.KindColumn }), func(c *control) int {
			return filterScore(c, label, by, filters(c))
		})
		return first(rivals)
	}, filters)
	switch {
	case err != nil:
		return err
	case c == nil:
		return w.filterByTyping(ctx, by)
	case slices.ContainsFunc(rivals, func(other *control) bool {
		return other.Href != rivals[0].Href || other.Field != nil && !other.is(rivals[0])
	}):
		return ambiguous(rivals, "controls filter by %q", value)
	}
	if v, err = w.look(ctx); err != nil {
		return err
	}
	if c.Kind == kindSelect {
		err = w.doTo(ctx, c, plan.Action{Verb: plan.Select, Value: w.template(optionFor(c, label))})
	} else {
		err = w.press(ctx, c)
	}
	if err != nil {
		return err
	}
	return w.apply(ctx, v, c)
}

func optionFor(c *control, label labelQuery) string {
	for _, option := range top(c.Field.Options, func(o inpage.Option) int { return label.score(&control{Names: []string{o.Text}}) }) {
		return option.Text
	}
	return ""
}

// filterScore rates a control as the way to filter by a value, and is 0 if it does not offer the value. For `Filter by
// colour "Red"`, a control under a heading or label with "colour" scores highest.
func filterScore(c *control, label labelQuery, by string, filters bool) int {
	points := 1
	if c.Kind == kindSelect && optionFor(c, label) == "" || c.Kind != kindSelect && label.score(c) == 0 {
		return 0
	}
	if mentions(c.called()+" "+c.Group+" "+c.Section+" "+c.Href, by) {
		points += 8
	}
	if filters {
		points += 4
	}
	if c.Field != nil || c.Kind == plan.KindTab {
		points += 2
	}
	if c.Area != "footer" && c.Area != "header" {
		points++
	}
	return points
}

func (w *Worker) filterByTyping(ctx context.Context, by string) error {
	v, err := w.look(ctx)
	if err != nil {
		return err
	}
	names := slices.Concat([]string{by}, known.Controls["filter"], known.Controls["search"])
	box := first(top(only(v.Controls, usable, isTextField), func(c *control) int {
		i := slices.IndexFunc(names, func(name string) bool { return mentions(c.called()+" "+c.Field.Type, name) })
		// A general search box matches the word anywhere, so it can stand in only for a filter by name, title, keyword
		// or text.
		if i < 0 || i > 0 && by != "" && !mentions(by, "name", "title", "keyword", "text") {
			return 0
		}
		return len(names) - i
	}))
	if box == nil {
		return missing("there is no way to filter by %q: darn looked for an option, a checkbox, a tab and a link of that name, and for a field to type it into", w.ExpandedValue())
	}
	if err := w.doTo(ctx, box, plan.Action{Verb: plan.Type, Value: w.Value}); err != nil {
		return err
	}
	after, err := w.look(ctx)
	if err != nil || !slices.Equal(after.Lines, v.Lines) {
		return err
	}
	return w.send(ctx, first(labelQuery{phrases: known.Controls["apply"], least: plainly}.among(only(formWith(after, box).buttons, inContent))), box)
}
