"""Pictures as notebooks hold them."""

import base64
import io

import numpy as np
from PIL import Image


def picture(width=40, height=30, kind="PNG", **options):
    """Return noise, which no format can make small, in base64."""
    pixels = np.random.default_rng(width).integers(0, 256, (height, width, 3), dtype=np.uint8)
    saved = io.BytesIO()
    Image.fromarray(pixels).save(saved, kind, **options)
    return base64.b64encode(saved.getvalue()).decode()
