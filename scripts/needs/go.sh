# The Go toolchain, which is the one thing that is never installed for you.
have go || fail "Go is missing. Install version $(sed -n 's/^go //p' go.mod) or later from https://go.dev/dl/."
