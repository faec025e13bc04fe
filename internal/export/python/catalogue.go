package python

import (
	"github.com/darn/darn/internal/export/vocabulary"
	"github.com/darn/darn/internal/plan"
	"github.com/darn/darn/internal/steps"
)

// catalogueView is what support/catalogue.py makes its methods from.
type catalogueView struct {
	MostRounds        int
	Judges            []vocabulary.Judge
	Options           []steps.Option
	OfPage, OfElement []steps.Reader
	States            []steps.State
}

func viewCatalogue() catalogueView {
	view := catalogueView{MostRounds: plan.MaxRounds, Judges: vocabulary.Judges(), Options: steps.Options, States: steps.States}
	for _, reader := range steps.Readers {
		if reader.Export == "" || vocabulary.ReadsWorld(reader.Of) {
			continue
		}
		if reader.Target != steps.Required {
			view.OfPage = append(view.OfPage, reader)
		}
		if reader.Target != steps.Never && reader.Of != plan.OfState {
			view.OfElement = append(view.OfElement, reader)
		}
	}
	return view
}
