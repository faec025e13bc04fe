package inpage

// The types of this file are for picture checks, which src/protocol.ts explains.

// What darn asks while it takes a picture.
const (
	AskPose  Ask = "pose"
	AskRelax Ask = "relax"
)

// Camera is set on the question of a picture check, to say that the caller will take the screenshots.
type Camera struct {
	// Secrets are the texts to cover.
	Secrets []string `json:"secrets,omitempty"`
}

// Comparison is the reply of "comparePicture", and the twin of the type in src/pictures/scene.ts.
type Comparison struct {
	Same, Steady        bool
	Changes, Unfound    []string
	Picture, Difference []byte
}
