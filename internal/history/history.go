// Package history keeps past runs in a SQLite file: how each went, each scenario's
// latest verdicts and duration, and the heals. The file is bounded, and several
// processes may use it at once.
package history

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/darn/darn/internal/disk"
)

// File is the history's name in a project's state folder.
const File = "history.db"

// The bounds of the file.
const (
	KeptRuns     = 500
	keptVerdicts = 20
	keptTests    = 20_000
	keptHeals    = 5_000
	// longestText is the most characters of a name or locator.
	longestText = 300
)

// upgrades are the SQL scripts that take a file from each format to the next. The format is the number of scripts
// applied, and is stored as SQLite's user_version.
var upgrades = [...]string{
	firstSchema,
	"ALTER TABLE tests ADD COLUMN edition TEXT NOT NULL DEFAULT '';",
	"ALTER TABLE runs ADD COLUMN specs TEXT NOT NULL DEFAULT ''; ALTER TABLE runs ADD COLUMN specs_key TEXT NOT NULL DEFAULT '';",
}

const version = len(upgrades)

const firstSchema = `
CREATE TABLE runs (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, ms INTEGER NOT NULL,
	passed INTEGER NOT NULL, failed INTEGER NOT NULL, healed INTEGER NOT NULL, skipped INTEGER NOT NULL, interrupted INTEGER NOT NULL);
CREATE TABLE tests (key TEXT PRIMARY KEY, spec TEXT NOT NULL, name TEXT NOT NULL,
	verdicts TEXT NOT NULL, ms INTEGER NOT NULL, run INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE heals (id INTEGER PRIMARY KEY, run INTEGER NOT NULL, spec TEXT NOT NULL, element TEXT NOT NULL, locator TEXT NOT NULL);`

// ErrDamaged marks a file that is not a readable history.
var ErrDamaged = errors.New("the history is damaged")

// Store is the history at Path. Each call opens and closes the file.
type Store struct{ Path string }

// transact runs work in one transaction. With write, it first creates or upgrades the file. Without, work is not
// called if there is no history yet.
func (s Store) transact(ctx context.Context, write bool, work func(*sql.Tx) error) (err error) {
	defer func() { err = s.describe(err) }()
	if _, err := os.Stat(s.Path); !write && errors.Is(err, os.ErrNotExist) {
		return nil
	}
	path, err := filepath.Abs(s.Path)
	if err != nil {
		return err
	}
	// Writes are not synced, for speed. A history that a power cut damages is simply begun again.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_pragma=busy_timeout(10000)&_pragma=synchronous(0)"}
	if write {
		address.RawQuery += "&_txlock=immediate"
	}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	var found int
	switch err := tx.QueryRowContext(ctx, "PRAGMA user_version").Scan(&found); {
	case err != nil:
		return err
	case found > version:
		return fmt.Errorf("it has format %d and this darn knows only %d: update darn, or delete the file", found, version)
	case found <= 0 && !write:
		return nil
	case found < version && write:
		if _, err := tx.ExecContext(ctx, fmt.Sprintf("%s PRAGMA user_version = %d", strings.Join(upgrades[max(found, 0):], " "), version)); err != nil {
			return err
		}
	}
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// describe adds the file's path to an error, and marks it ErrDamaged if the content is at fault and not, say, a
// full disk.
func (s Store) describe(err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*sqlite.Error](err); ok {
		// The statements are fixed, so a plain error means that the tables are not ours.
		if code := fault.Code() & 0xff; code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB || code == codes.SQLITE_ERROR {
			err = fmt.Errorf("%w: %w", ErrDamaged, err)
		}
	}
	return fmt.Errorf("%s: %w", s.Path, err)
}

// change runs work in a write transaction. If the file is damaged, it moves it aside and tries again with a new
// one. The lock stops a second run from moving the new file aside too.
func (s Store) change(ctx context.Context, work func(*sql.Tx) error) (setAside string, err error) {
	unlock, err := disk.Lock(s.Path)
	if err != nil {
		return "", err
	}
	defer unlock()
	if err := s.transact(ctx, true, work); !errors.Is(err, ErrDamaged) {
		return "", err
	}
	setAside = s.Path + ".damaged"
	if err := os.Rename(s.Path, setAside); err != nil {
		return "", err
	}
	_ = os.Remove(s.Path + "-journal")
	return setAside, s.transact(ctx, true, work)
}
