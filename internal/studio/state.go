package studio

import (
	"sync"

	"github.com/darn/darn/internal/app/review"
)

// mode is what the studio is doing.
type mode string

const (
	idle      mode = "idle"
	playing   mode = "playing"
	recording mode = "recording"
	// checking is a whole run or a heal, in contexts of their own.
	checking mode = "checking"
)

// state is what the server pushes to the studio's page. web/protocol.ts has the same types. Its lists are replaced and
// never changed in place, so a copy may be read without the lock.
type state struct {
	Mode  mode   `json:"mode"`
	Doing string `json:"doing"`
	// First is the file to open at the start, and Address the app's, if they are known.
	First   string     `json:"first"`
	Address string     `json:"address"`
	Files   []fileInfo `json:"files"`
	Review  reviewView `json:"review"`
	// Played is incremented whenever the player's progress changes. The page then fetches the progress with the call
	// "read".
	Played    int            `json:"played"`
	Page      *pageView      `json:"page"`
	Recording *recordingView `json:"recording"`
	Question  *question      `json:"question"`
	Notice    notice         `json:"notice"`
}

type reviewView struct {
	// Totals are those of the last run, or empty if there was none.
	Totals   string        `json:"totals"`
	Items    []review.Item `json:"items"`
	Failures []failureView `json:"failures"`
	Error    string        `json:"error"`
}

// failureView is a scenario that failed.
type failureView struct {
	Title   string `json:"title"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type pageView struct {
	URL    string   `json:"url"`
	Window [2]int   `json:"window"`
	Tabs   []string `json:"tabs"`
	Tab    int      `json:"tab"`
}

type recordingView struct {
	Lines    []string `json:"lines"`
	Offers   []string `json:"offers"`
	Pointing bool     `json:"pointing"`
}

// question is a native dialog or a file chooser. Those are not part of the browser's picture, so the studio's page
// draws them.
type question struct {
	ID int `json:"id"`
	// Type is that of a browser.Dialog, or "file" or "files".
	Type    string `json:"type"`
	Message string `json:"message"`
	Default string `json:"default"`
}

type notice struct {
	ID   int    `json:"id"`
	Text string `json:"text"`
	Bad  bool   `json:"bad"`
}

// board holds the latest state and picture, for every connected page. A slow page skips the versions in between, so it
// blocks nothing.
type board struct {
	mu      sync.Mutex
	state   state
	picture []byte
	// versions count the changes of the state and of the picture. changed is closed at the next.
	versions [2]int
	changed  chan struct{}
}

func newBoard() *board {
	return &board{state: state{Mode: idle}, versions: [2]int{1, 0}, changed: make(chan struct{})}
}

func (b *board) now() state {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.state
}

func (b *board) change(edit func(*state)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	edit(&b.state)
	b.announce(0)
}

func (b *board) show(picture []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.picture = picture
	b.announce(1)
}

func (b *board) announce(which int) {
	b.versions[which]++
	close(b.changed)
	b.changed = make(chan struct{})
}

func (b *board) tell(text string, bad bool) {
	b.change(func(state *state) { state.Notice = notice{state.Notice.ID + 1, text, bad} })
}

// since gives what is newer than the versions that a page has, and brings those up to date.
func (b *board) since(seen *[2]int) (newer *state, picture []byte, changed <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if seen[0] != b.versions[0] {
		newer = new(b.state)
	}
	if seen[1] != b.versions[1] {
		picture = b.picture
	}
	*seen = b.versions
	return newer, picture, b.changed
}
