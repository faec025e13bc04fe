package plan

// Diagnosis is a model's opinion of a failure. It has no bearing on the verdict.
type Diagnosis struct {
	// Blame is "app", "test" or "unclear".
	Blame  string `json:"blame"`
	Why    string `json:"why"`
	Advice string `json:"advice"`
	// ProposedStep is a step that the app may now need before the failed one. It is shown and never applied.
	ProposedStep string `json:"proposed_step,omitempty"`
}

// ModelUse is what a command spent on its model.
type ModelUse struct {
	Model  string `json:"model,omitempty"`
	Tokens int    `json:"tokens"`
	// TokensEstimated is true if the model's server did not count them.
	TokensEstimated bool  `json:"tokens_estimated,omitempty"`
	ModelMS         int64 `json:"model_ms,omitempty"`
}
