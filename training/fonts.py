"""The fonts of the practice pages, as `make train` installs them from Debian. Only their shapes are learnt from."""

from pathlib import Path

PRINT_FONTS = [
    "Liberation*.ttf",
    "LiberationSans-Regular.ttf",
    "DejaVuS*f.ttf",
    "DejaVuSans.ttf",
    "DejaVuSans-Bold.ttf",
    "Nimbus*-Regular.otf",
    "Nimbus*-Bold.otf",
    "URW*.otf",
    "C059-*.otf",
    "P052-Roman.otf",
    "Lato-[RBL]*[rdt].ttf",
    "Carlito-*.ttf",
]
HAND_FONTS = [
    "BecauseWe*.otf",
    "ComicNeue-Light*.otf",
    "DancingScript-Regular.otf",
    "Breip.ttf",
    "Ecolier-court.ttf",
    "dkg.ttf",
    "dkgIt.ttf",
    "Humor-Sans.ttf",
    "kiloji.ttf",
    "KleeOne-Regular.ttf",
    "Kristi.ttf",
    "Rufscript*.ttf",
    "setofont.ttf",
    "Delphine.ttf",
    "SteveHand.ttf",
    "YuseiMagic*.ttf",
]


def installed(patterns: list[str]) -> list[Path]:
    return [font for pattern in patterns for font in sorted(Path("/usr/share/fonts").rglob(pattern))]
