# Ollama, llama.cpp and a small instruct model, in .tools/models. They come to about
# 10 GB, so they are kept in the user's cache.

models_dir=${XDG_CACHE_HOME:-$HOME/.cache}/darn-tools/models
mkdir -p "$models_dir" .tools
ln -sfn "$models_dir" .tools/models

# Each has a prefix of its own: beside llama.cpp, Ollama loads that package's ggml library and crashes.
for server in ollama:ollama llama.cpp:llama-server; do
	package=${server%:*}
	have "$models_dir/servers/$package/bin/${server#*:}" && continue
	have micromamba || fail "micromamba is missing. Install it (macOS: brew install micromamba), then run this again."
	say "Installing $package from conda-forge"
	micromamba create -q -y -p "$models_dir/servers/$package" --override-channels -c conda-forge "$package=*=cpu*" >&2
done

# The file "name" is written last, so that a broken download is taken up again.
if [ ! -s "$models_dir/name" ]; then
	if ! have "$models_dir/hub/bin/hf"; then
		python3 -m venv "$models_dir/hub"
		"$models_dir/hub/bin/python" -m pip install --quiet --disable-pip-version-check huggingface_hub >&2
	fi
	for model in Qwen/Qwen2.5-Coder-1.5B-Instruct HuggingFaceTB/SmolLM2-1.7B-Instruct HuggingFaceTB/SmolLM2-360M-Instruct; do
		say "Downloading $model"
		if "$models_dir/hub/bin/hf" download "$model" config.json tokenizer.json tokenizer_config.json generation_config.json model.safetensors \
			--local-dir "$models_dir/weights/$model" >&2; then
			printf '%s\n' "$model" >"$models_dir/name"
			break
		fi
	done
	[ -s "$models_dir/name" ] || fail "No model could be downloaded from Hugging Face."
fi
