"""A portrait as a black-and-white printer needs it."""

from base64 import b64encode

import pyvips

from characters.portraits.pictures import Picture
from characters.portraits.shrinking import cropped_to_shape

WIDTH, HEIGHT = 240, 300  # On the sheet this is about 300 dots to the inch.
# Toner spreads, so the middle tones are lightened.
GAMMA = 1.15
# A dim photo is brightened, but only a little, or a dark face would be bleached.
MOST_GAIN = 1.3
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}">'
    '<image width="{0}" height="{1}" href="data:image/jpeg;base64,{2}"/></svg>'
)


def portrait_svg(picture: Picture) -> str:
    """typst is given only text, so the JPEG goes inside an SVG."""
    whole = pyvips.Image.new_from_buffer(picture.large, "")
    part = cropped_to_shape(whole, WIDTH / HEIGHT)
    grey = part.thumbnail_image(WIDTH, height=HEIGHT, size="force").colourspace("b-w").copy_memory()
    gain = min(MOST_GAIN, 255 / max(1, grey.percent(99)))
    lightened = (grey * gain).cast("uchar").gamma(exponent=GAMMA)
    return SVG.format(WIDTH, HEIGHT, b64encode(lightened.jpegsave_buffer(keep="none")).decode())
