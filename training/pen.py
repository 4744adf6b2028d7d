"""A writer: sets glyphs into numbers with his own slant, spacing and signs, and strikes, circles and scribbles."""

from collections.abc import Mapping, Sequence

import numpy as np

from pipeline.reading.pixels import Array
from training.letterforms import Glyph, curve, own_glyphs


def bounds(strokes: Glyph) -> tuple[Array, Array]:
    points = np.concatenate(strokes)
    return points.min(0), points.max(0)


def middle(strokes: Glyph) -> Array:
    low, high = bounds(strokes)
    return np.asarray((low + high) / 2)


class Writer:
    """All lengths are in digit heights. `wildness` 1 is a tidy hand, 2 a hurried one, 3 worse than any real one."""

    def __init__(
        self,
        rng: np.random.Generator,
        glyphs: Mapping[str, Sequence[Glyph]] | None = None,
        wildness: float = 1,
        roomy: bool = False,
    ) -> None:
        self.rng, self.wildness = rng, wildness
        self.glyphs = glyphs if glyphs and "a" in glyphs else {**own_glyphs(rng), **(glyphs or {})}
        self.slant = rng.normal(0.05, 0.07 * wildness)
        self.width = np.exp(rng.normal(-0.03, 0.09 * wildness))
        self.gap = rng.uniform(0.18 - 0.07 * wildness, 0.24 + 0.06 * wildness)
        self.sign_gap = rng.uniform(0.16 - 0.08 * wildness, 0.2 + 0.14 * wildness)
        self.sign_size = 0.52 * np.exp(rng.normal(0, 0.13 * wildness))
        if rng.random() < 0.2 * wildness * roomy:  # some spread a number over the whole cell
            self.gap += rng.uniform(0, 0.7)
            self.sign_gap += rng.uniform(0, 0.7)
            self.sign_size *= rng.uniform(1, 1.6)
        self.sign_level = rng.normal(0.52, 0.045 * wildness) - 0.35 * (rng.random() < 0.03 * wildness)
        self.ring_size = 1.0
        self.quirks: dict[str, tuple[Array, Array, Array]] = {}

    def shake(self, spread: float) -> float:
        return self.rng.normal(0, spread * self.wildness)

    def line(self, start: Sequence[float], end: Sequence[float], bend: float = 0.02) -> Array:
        halfway = (np.array(start) + end) / 2 + self.rng.normal(0, bend * self.wildness, 2)
        return curve(np.array([start, halfway, end]))

    def sign(self, sign: str) -> Glyph:
        size, level = max(0.24, self.sign_size * np.exp(self.shake(0.09))), self.sign_level + self.shake(0.035)
        rise = size * (0.04 + self.shake(0.045))
        if sign == ",":
            return [self.line((0.14, 0.88), (0, 1.1 + abs(self.shake(0.08))))]
        if sign == ".":
            return [self.line((0, 0.97), (0.04, 1), 0.004)]
        if sign == "/":
            return [self.line((0, 0.95), (self.rng.uniform(1, 1.7), 0.05))]
        if sign == "-":
            return [self.line((0, level + rise), (size, level - rise), 0.012)]
        size = min(max(size, 0.4), 1.0)
        if (forms := self.glyphs.get("+")) and self.rng.random() < 0.35:
            shape = size * np.array([[np.exp(self.shake(0.1)), self.shake(0.05)], [self.shake(0.05), 1]])
            return [(stroke - 0.5) @ shape + (0, level) for stroke in forms[int(self.rng.integers(len(forms)))]]
        crossing, tall, lean = (
            size * (0.5 + np.clip(self.shake(0.09), -0.38, 0.38)),
            min(size * np.exp(self.shake(0.14)) / 2, 0.55),
            self.shake(0.025),
        )
        bar = self.line((0, level + rise), (size, level - rise), 0.01)
        level += np.clip(self.shake(0.1), -0.5, 0.5) * tall
        stem = self.line((crossing + lean, level - tall), (crossing - lean, level + tall), 0.01)
        return [np.vstack([stem, bar])] if self.rng.random() < 0.015 * self.wildness else [bar, stem]

    def distortion(self) -> tuple[Array, Array, Array]:
        """A shear; a large head on a small foot, or the reverse; and a wave."""
        turn = self.shake(0.025)
        shear = np.array([[self.shake(0.05), turn], [self.shake(0.03) - turn, 0]])
        return shear, self.rng.normal(0, 0.028 * self.wildness, 2), self.rng.normal(0, 3.5, (3, 2))

    def glyph(self, sign: str) -> Glyph:
        forms = self.glyphs.get(sign) or self.glyphs["n"]
        strokes = forms[int(self.rng.integers(len(forms)))]
        size = np.exp(self.shake(0.05))
        if sign == "0" and self.rng.random() < 0.1 * self.wildness:
            size *= self.rng.uniform(0.6, 0.85)
        elif self.rng.random() < 0.02 * self.wildness:
            size *= self.rng.uniform(0.7, 1.3)
        if sign not in self.quirks:
            self.quirks[sign] = self.distortion()
        points = np.concatenate(strokes)
        for shear, waist, wave in (self.quirks[sign], self.distortion()):  # as he always does, and this once
            ripple = 0.012 * self.wildness * np.sin(points @ wave[:2] + wave[2])
            points = points + points @ shear + waist * np.sin(np.pi * points[:, 1:]) + ripple
        points = points * (size * self.width, size) + (0, (1 - size) * self.rng.random() + self.shake(0.03))
        strokes = np.split(points, np.cumsum([len(stroke) for stroke in strokes[:-1]], dtype=int))
        if self.rng.random() < 0.025 * self.wildness:  # the pen lands early or leaves late
            end = strokes[0][self.rng.integers(-1, 1)]
            strokes.append(self.line(tuple(end), tuple(end + self.rng.normal(0, 0.13, 2))))
        return strokes

    def write(self, text: str) -> Glyph:
        return [stroke for glyph in self.write_signs(text) for stroke in glyph]

    def write_signs(self, text: str) -> list[Glyph]:
        glyphs, x = [], 0.0
        for sign in text:
            if sign == " ":
                x += 0.4
                continue
            glyph = self.sign(sign) if sign in "+-,./" else self.glyph(sign)
            low, high = bounds(glyph)
            glyphs.append([stroke + np.array([x - low[0], 0]) for stroke in glyph])
            x += high[0] - low[0] + (self.sign_gap if sign in "+-" else self.gap) + self.shake(0.03)
            x += 0.1 * (high[0] - low[0] < 0.25)
        lean = np.array([[1, self.shake(0.025) / max(1, x / 2)], [-self.slant, 1]])
        return [[stroke @ lean for stroke in glyph] for glyph in glyphs]

    def overwrite(self, old: str, new: str) -> tuple[Glyph, Glyph]:
        """The old number, and the strokes that make the new one of it: over the signs that differ, or over all."""
        under = self.write_signs(old)
        first = [stroke for glyph in under for stroke in glyph]
        if len(old) == len(new) and self.rng.random() < 0.7:
            changes = [(self.write(now), glyph) for was, now, glyph in zip(old, new, under, strict=True) if was != now]
        else:
            changes = [(self.write(new), first)]
        over = []
        for strokes, covered in changes:
            shift = middle(covered) - middle(strokes) + self.rng.normal(0, 0.05, 2)
            over += [stroke + shift for stroke in strokes]
        passes = self.rng.choice([1, 2, 2, 3, 3, 4])
        return first, [stroke + self.rng.normal(0, 0.035, 2) for stroke in over * passes]

    def strike(self, width: float, style: float) -> Glyph:
        """Strokes through a number that is centred on 0. `style` runs from a rising slash (0) to a cross (1)."""
        reach, rise = width / 2 + self.rng.uniform(-0.05, 0.3), self.rng.uniform(0.15, 0.6)
        if 0.62 < style < 0.82:
            rise = self.rng.uniform(-0.05, 0.15)
        elif 0.82 < style < 0.9:
            rise = -rise
        x, y = self.shake(0.04), self.shake(0.04)
        strokes = [self.line((x - reach, y + rise), (x + reach, y - rise))]
        if style > 0.95:
            strokes.append(self.line((-reach, -rise), (reach, rise)))
        elif style > 0.9:
            strokes.append(strokes[0] + (self.shake(0.05), 0.2))
        return strokes

    def cancel(self, width: float) -> Glyph:
        """What takes a number back and leaves it legible: up to three lines, often long, or a loose zigzag."""
        reach, rise = (
            width / 2 + self.rng.uniform(0, 0.55),
            self.rng.choice([0.04, 0.15, 0.4]) * self.rng.normal(0.6, 1),
        )
        if self.rng.random() < 0.15:
            turns = self.rng.integers(4, 8)
            points = np.c_[np.linspace(-reach, reach, turns), np.resize([0.35, -0.35], turns)]
            return [points + self.rng.normal(0, 0.05, points.shape)]
        count = self.rng.integers(1, 4)
        levels = (np.arange(count) - (count - 1) / 2) * self.rng.uniform(0.12, 0.3) + self.shake(0.04)
        return [self.line((-reach, y + rise), (reach + self.shake(0.05), y - rise)) for y in levels]

    def symbol(self) -> Glyph:
        """A cross or a tick, centred on 0."""
        if self.rng.random() < 0.5:
            x, y = self.rng.uniform(0.25, 0.6), self.rng.uniform(0.25, 0.55)
            corners = np.array([(-x, -y), (x, y), (x, -y), (-x, y)]) + self.rng.normal(0, 0.05, (4, 2))
            return [self.line(*corners[:2]), self.line(*corners[2:])]
        start, foot = (
            (-self.rng.uniform(0.3, 0.5), self.rng.uniform(-0.25, 0.2)),
            (self.rng.uniform(-0.25, -0.05), 0.45),
        )
        end = (self.rng.uniform(0.3, 0.8), -self.rng.uniform(0.35, 0.65))
        return [np.vstack([self.line(start, foot), self.line(foot, end, 0.03)])]

    def circle(self, width: float) -> Glyph:
        angles = self.rng.uniform(0, 6.3) + np.linspace(0, self.rng.uniform(5.8, 7.2), 10)
        radius = self.ring_size * np.array([self.rng.uniform(0.15, 0.55), self.rng.uniform(0.6, 0.95)]) + (width / 2, 0)
        return [curve(np.c_[np.cos(angles), np.sin(angles)] * radius + self.rng.normal(0, 0.04, (10, 2)))]

    def scribble(self, width: float) -> Glyph:
        turns = self.rng.integers(7, 20)
        points = np.c_[np.resize([-0.5, 0.5], turns), np.linspace(-0.5, 0.5, turns)] + self.rng.normal(
            0, 0.06, (turns, 2)
        )
        points = (points if self.rng.random() < 0.6 else points[:, ::-1]) * (width + 0.1, 1)
        return [points if self.rng.random() < 0.6 else curve(points)]
