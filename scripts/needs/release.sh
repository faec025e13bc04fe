# GoReleaser and actionlint, in .tools/bin unless they are on the PATH.
need go

for release_tool in goreleaser actionlint; do
	have "$release_tool" ".tools/bin/$release_tool" && continue
	have micromamba || fail "$release_tool is missing. Install it (macOS: brew install $release_tool) or micromamba, then run this again."
	say "Installing $release_tool from conda-forge"
	release_dir=${XDG_CACHE_HOME:-$HOME/.cache}/darn-tools/$release_tool
	have "$release_dir/bin/$release_tool" || micromamba create -q -y -p "$release_dir" --override-channels -c conda-forge "$release_tool" >&2
	mkdir -p .tools/bin
	ln -sf "$release_dir/bin/$release_tool" ".tools/bin/$release_tool"
done
