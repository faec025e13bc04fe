package page

import (
	"context"
	"time"
)

type slowWork struct{}

const slowWorkTime = time.Minute

// ForSlowWork gives each call into the page more time before the page counts as hung. It is for
// darn's own heavy work there, such as comparing pictures, which is no fault of the app's.
func ForSlowWork(ctx context.Context) context.Context {
	return context.WithValue(ctx, slowWork{}, true)
}
