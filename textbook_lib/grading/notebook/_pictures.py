"""Pictures as data: URIs, small enough for a page that shows a whole class's."""

import base64
import io
import re

_LEFT_ALONE = 250_000  # characters of base64
_LARGEST = 2_000_000  # of a picture that cannot be made smaller
_SIDE = 1600  # pixels, at which a page of handwriting is still easy to read
_MOST_PIXELS = 30_000_000  # in memory at once
_RASTERS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


def data_uri(media_type: str, data: str) -> str:
    """Return the address of a picture in base64, or "" if no page could show it."""
    data = re.sub(r"[^A-Za-z0-9+/=]+", "", data)
    if not data or not re.fullmatch(r"image/(png|jpe?g|gif|webp|avif|bmp|svg\+xml)", media_type):
        return ""
    if len(data) > _LEFT_ALONE and (smaller := _shrunk(data)):
        media_type, data = "image/jpeg", smaller
    return f"data:{media_type};base64,{data}" if len(data) <= _LARGEST else ""


def _shrunk(data: str) -> str:
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(base64.b64decode(data)), formats=_RASTERS) as original:
            original.draft("RGB", (_SIDE, _SIDE))  # a JPEG is then decoded at a smaller scale
            if original.width * original.height > _MOST_PIXELS:
                return ""
            original.thumbnail((_SIDE, _SIDE))
            upright = ImageOps.exif_transpose(original).convert("RGBA")
    except Exception:  # a damaged picture makes Pillow raise errors of many kinds
        return ""
    paper, saved = Image.new("RGB", upright.size, "white"), io.BytesIO()
    paper.paste(upright, mask=upright)
    paper.save(saved, "JPEG", quality=80)
    return base64.b64encode(saved.getvalue()).decode()
