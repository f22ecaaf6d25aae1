"""An illustration from an OpenAI-compatible image service."""

import base64
import io
from typing import Any

from news_resources.db.spend import Account, Amount, Usage
from news_resources.models.budget import Budget
from news_resources.models.faults import CallFailed, may_pass
from news_resources.models.provider import ATTEMPTS, Provider
from news_resources.retrying import attempts

MEDIA_TYPE = "image/jpeg"
LARGEST = 1280, 1280
TOKENS = 5000  # what an image counts for in the budget, so that one without a price is bounded too
# IPTC's mark of a generated image. It stays with the file when someone copies it out of the page.
LABEL = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    b'<rdf:Description xmlns:Iptc4xmpExt="http://iptc.org/std/Iptc4xmpExt/2008-02-29/" '
    b'Iptc4xmpExt:DigitalSourceType="http://cv.iptc.org/newscodes/digitalsourcetype/trainedAlgorithmicMedia"/>'
    b"</rdf:RDF></x:xmpmeta>"
)


def paint(provider: Provider, budget: Budget, account: Account, prompt: str, price: float | None) -> bytes:
    def generate() -> tuple[Any, Usage]:
        request: dict[str, Any] = {
            "model": provider.name,
            "prompt": prompt,
            "extra_body": provider.settings.options,
        }
        return provider.call(lambda client: client.images.generate(**request)), Usage(
            provider.name, 0, TOKENS, price
        )

    for attempt in attempts(ATTEMPTS, may_pass):
        with attempt, provider.turns.taken():
            answer = budget.spend(account, Amount(TOKENS, price or 0), generate)
    return _labelled(answer, provider)


def _labelled(answer: Any, provider: Provider) -> bytes:
    """Drawn anew, so that what is served is a picture and nothing else."""
    from PIL import Image

    try:
        image = Image.open(
            io.BytesIO(base64.b64decode(answer.data[0].b64_json)), formats=["PNG", "JPEG", "WEBP"]
        )
        image.thumbnail(LARGEST)
        image.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=85, xmp=LABEL)
    except (AttributeError, TypeError, LookupError, ValueError, OSError, Image.DecompressionBombError):
        why = f"{provider.label} sent no image; if it sends addresses, give it the option response_format"
        raise CallFailed(f'{why} = "b64_json"', retry=False) from None
    return file.getvalue()
