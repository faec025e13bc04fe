package plan

// Change is a difference to a file, such as a repair.
type Change struct {
	Path string `json:"path"`
	// Diff is in the unified format.
	Diff   string `json:"diff"`
	Before string `json:"-"`
	After  string `json:"-"`
}
