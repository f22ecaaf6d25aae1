"""Model files: downloaded once into the user's Hugging Face cache, then opened without the network."""

import sys
from pathlib import Path

from news_resources.errors import ContrasteError, first_line
from news_resources.progress import say

# Repositories hold the same weights in several formats; these are the files we read.
FILES = ["*.json", "*.model", "model.safetensors"]


def model_folder(name: str) -> str:
    """The folder of a model, given its name on the Hugging Face hub or its path."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache, utils

    if Path(name).is_dir():
        return name
    cached = [try_to_load_from_cache(name, file) for file in ("model.safetensors", "tokenizer.json")]
    if all(isinstance(path, str) for path in cached):
        return str(Path(str(cached[0])).parent)
    say(f"Downloading the model {name}, once.")
    if not sys.stderr.isatty():
        utils.disable_progress_bars()
    try:
        # The weights come last, so that having them means having everything.
        snapshot_download(name, allow_patterns=FILES[:-1])
        return snapshot_download(name, allow_patterns=FILES)
    except Exception as error:  # the hub lets its HTTP library's errors through
        raise ContrasteError(
            f"The model {name} could not be downloaded ({first_line(error)}): check the network."
        ) from error
