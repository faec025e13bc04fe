package steps

import "github.com/darn/darn/internal/plan"

// Goal is the entry for a common task, such as sorting a list, that the verb Achieve performs.
type Goal struct {
	Goal plan.Goal
	// Sentence is the step as darn writes it: see Fill.
	Sentence string
	Help
}

// GoalOf looks a goal up.
func GoalOf(goal plan.Goal) (Goal, bool) {
	return find(Goals, func(entry Goal) bool { return entry.Goal == goal })
}

// Goals are all the goals, in the manual's order.
var Goals = []Goal{
	{plan.Add, "add {thing}[ to the {place}]", Help{"Adds an item to a cart or list, with the control in its row or card.", `Add "Mug" to the cart`}},
	{plan.Remove, "remove {thing}[ from the {place}]", Help{"Clicks the remove or delete control in an item's row or card.", `Remove "Mug" from the cart`}},
	{plan.Sort, "sort[ by {by}][ in {direction} order]", Help{"Chooses a sort option, or clicks a column's heading.", "Sort by price in ascending order"}},
	{plan.Filter, "filter by[ {by}] {value}", Help{"Chooses a filter.", `Filter by status "Paid"`}},
	{plan.Register, "register a new account", Help{"Fills in the sign-up form with made-up values, and submits it.", "Register a new account"}},
	{plan.CheckOut, "check out[ as a {way}]", Help{"Goes from the cart through each page of the checkout.", "Check out as a guest"}},
	{plan.FindEmpty, "find the {place} empty", Help{"Opens the cart if need be, and checks that it is empty.", `The "Checkout" button is disabled when the cart is empty`}},
	{plan.Use, "{way}[ {target}][ {manner}]", Help{"Clicks the control whose label is the step's verb.", `Approve "Order 7"`}},
}
