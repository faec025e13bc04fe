# The linter, as .tools/bin/golangci-lint. It takes minutes to build, so it is kept
# in the user's cache, for each version of Go: it cannot read a newer Go than its own.
need go

linter_version=v2.15.0
linter_dir=${XDG_CACHE_HOME:-$HOME/.cache}/darn-tools/golangci-lint-$linter_version-$(go env GOVERSION)
if ! have "$linter_dir/golangci-lint"; then
	say "Building golangci-lint $linter_version, which takes a few minutes the first time"
	GOBIN=$linter_dir CGO_ENABLED=0 go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$linter_version"
fi
mkdir -p .tools/bin
ln -sf "$linter_dir/golangci-lint" .tools/bin/golangci-lint
