package disk

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/darn/darn/internal/system"
)

// lockWait is far longer than any reading and rewriting of a file takes.
const lockWait = time.Minute

// Lock waits until no other process or goroutine holds the lock for a file,
// which need not exist. The lock is not re-entrant, and dies with its process.
//
// The lock file stands beside the file, where every user and container that
// shares the folder sees it, and unlock removes it.
func Lock(path string) (unlock func(), err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	for {
		lock := flock.New(name, flock.SetPermissions(0o644))
		err := system.Current.WhenFree(func() error {
			_, err := lock.TryLockContext(ctx, 5*time.Millisecond)
			return err
		})
		if err != nil {
			if ctx.Err() != nil {
				return nil, fmt.Errorf("%s: another process has kept it locked for %s", path, lockWait)
			}
			return nil, fmt.Errorf("cannot lock %s: %w", path, err)
		}
		// The last holder may have removed the file between our opening and locking it.
		held, heldErr := lock.Stat()
		if current, err := os.Stat(name); err == nil && heldErr == nil && os.SameFile(held, current) {
			return sync.OnceFunc(func() { release(lock) }), nil
		}
		_ = lock.Unlock()
	}
}

func release(lock *flock.Flock) {
	if system.Current == system.Windows {
		// Windows cannot remove an open file. The removal fails while others wait for the lock, and the last of
		// them succeeds.
		_ = lock.Unlock()
		_ = os.Remove(lock.Path())
		return
	}
	_ = os.Remove(lock.Path())
	_ = lock.Unlock()
}
