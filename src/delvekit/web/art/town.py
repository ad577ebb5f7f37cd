"""The city at dusk, and the title picture."""

from collections.abc import Iterator
from functools import cache
from random import Random

from delvekit.web.art.paint import arc, halo, mix, polygons, shade, svg

WIDTH, HEIGHT = 900, 520

#: The middle of each building's doorstep.
DOORSTEPS = {
    "inn": (132, 418),
    "market": (330, 474),
    "temple": (352, 318),
    "covenant": (530, 296),
    "training": (770, 440),
    "camp": (560, 474),
    "gate": (735, 250),
}

_LAMP, _TIMBER, _NIGHT = "#ffcf6e", "#2a1a14", "#120e1c"


def _rect(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<path d="M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}z" fill="{fill}"/>'


def _fill(data: str, fill: str) -> str:
    return f'<path d="{data}" fill="{fill}"/>'


def _stroke(data: str, colour: str, width: float) -> str:
    return f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _light(x: float, y: float, reach: float, name: str = "lamp") -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{reach:g}" fill="url(#{name})"/>'


def _arch(x: float, foot: float, half: float, height: float, fill: str) -> str:
    top = f"a{half:g} {half:g} 0 0 1 {2 * half:g} 0"
    return _fill(f"M{x - half:g} {foot:g}v{half - height:g}{top}V{foot:g}z", fill)


def _window(x: float, y: float, half: float = 7, height: float = 20) -> str:
    bars = _stroke(f"M{x} {y}v{-height}M{x - half} {y - height / 2}h{2 * half}", _TIMBER, 1.5)
    pane = _arch(x, y + 2, half + 2, height + 4, _TIMBER) + _arch(x, y, half, height, _LAMP)
    return pane + bars + _light(x, y - height / 2, height * 1.5)


def _masonry(x: int, y: int, width: int, height: int, stone: str) -> str:
    rng = Random(x * y)
    stones = (
        _rect(left, top, min(15, x + width - left), 7, shade(stone, rng.uniform(-0.2, 0.12)))
        for row, top in enumerate(range(y + 1, y + height - 6, 9))
        for left in range(x + row % 2 * 8, x + width, 17)
    )
    base = _rect(x, y, width, height, shade(stone, -0.3))
    return base + "".join(stones) + _rect(x, y, width, height, "url(#shaded)")


def _roof(x: float, eaves: float, half: float, ridge: float, height: int, tile: str) -> str:
    outline = f"M{x - half} {eaves}L{x - ridge} {eaves - height}h{2 * ridge}L{x + half} {eaves}z"
    rows = ((rise, half + (ridge - half) * rise / height) for rise in range(0, height, 7))
    courses = "".join(f"M{x - w:.0f} {eaves - rise}h{2 * w:.0f}" for rise, w in rows)
    return _fill(outline, tile) + _stroke(courses, "#0005", 1.5) + _fill(outline, "url(#shaded)")


def _fire(x: float, y: float, size: float) -> str:
    flame = "M0 0C-9 0-9-9-4-15C-4-10-1-12 0-24C9-14 11 0 0 0"
    core = _fill("M0 0C-5 0-4-7 0-12C4-7 5 0 0 0", "#fff2b0")
    body = _light(0, -8, 60) + _fill(flame, "#ff8a2a") + core
    return f'<g transform="translate({x} {y})scale({size})">{body}</g>'


def _inn() -> Iterator[str]:
    yield _masonry(38, -196, 20, 60, "#6a5a58")
    for puff in range(4):
        yield _light(50 + puff * 9, -208 - puff * 17, 16 + puff * 6, "smoke")
    yield _masonry(-78, -56, 156, 56, "#7a6a60")
    yield _rect(-88, -118, 176, 62, "#b89a72") + _rect(-88, -118, 176, 62, "url(#shaded)")
    beams = "M-88-57h176M-87-57v-61M87-57v-61M-30-57v-61M30-57v-61M-88-72h176"
    yield _stroke(beams + "M-87-57l28-15 29 15 30-15 30 15 29-15 28 15", _TIMBER, 4)
    yield _roof(0, -116, 102, 62, 56, "#8c3a2c")
    yield _fill("M-28-116L0-160 28-116z", "#b89a72") + _stroke("M-32-114L0-162 32-114", _TIMBER, 5)
    yield from (_window(x, -80, 9, 26) for x in (-58, 0, 58))
    yield _window(0, -122, 5, 15) + _window(-48, -16, 11, 26) + _window(48, -16, 11, 26)
    yield _arch(0, 0, 17, 46, _TIMBER) + _arch(0, 0, 13, 42, "#f0a848") + _light(0, -8, 70)
    yield _stroke("M86-64h36M98-64v8M116-64v8", _TIMBER, 3) + _rect(93, -57, 28, 26, "#3a2418")
    yield _rect(100, -51, 11, 15, _LAMP) + _stroke("M111-48h5v8h-5", _LAMP, 2)


def _market() -> Iterator[str]:
    for x, y, stripe in ((-52, -10, "#b8392c"), (46, 0, "#2f6a78")):
        yield _rect(x - 42, y - 62, 84, 62, "#1c1216") + _light(x, y - 42, 62)
        yield _stroke(f"M{x - 42} {y}v-64M{x + 42} {y}v-64", "#5a3a22", 4)
        yield _rect(x - 45, y - 22, 90, 22, "#6a4428") + _rect(x - 47, y - 25, 94, 5, "#96663a")
        for i in range(8):
            cloth = f"M{x - 40 + i * 10} {y - 86}h10L{x - 39 + i * 13} {y - 62}a6.5 7 0 0 1-13 0z"
            yield _fill(cloth, "#d8c8a0" if i % 2 else stripe)
    for i, glass in enumerate(("#e05a48", "#68b8e8", "#8fd06a", "#e05a48", "#e8b85c")):
        yield _arch(-82 + i * 15, -35, 5, 10, glass) + _rect(-83.5 + i * 15, -50, 3, 6, "#e8dcc0")
    yield _stroke("M18-26v-26M34-26v-26", "#c8d0d8", 3) + _stroke("M13-32h10M29-32h10", _LAMP, 2)
    yield _fill("M52-50h26v12q0 9-13 13q-13-4-13-13z", "#a03038")
    yield _stroke("M65-50v25M52-41h26", _LAMP, 2)


def _temple() -> Iterator[str]:
    stone = "#a89c98"
    for x in (-68, 40):
        yield _masonry(x, -128, 28, 128, stone) + _roof(x + 14, -128, 19, 0, 56, "#3a5878")
        yield _window(x + 14, -96, 4, 20) + _window(x + 14, -44, 4, 20)
    yield _fill("M-36-118a36 44 0 0 1 72 0z", "#d8a838")
    yield _fill("M-36-118a36 44 0 0 1 72 0z", "url(#shaded)")
    yield _stroke("M0-160v-14", _LAMP, 2) + _light(0, -179, 24) + _arch(0, -174, 5, 10, _LAMP)
    yield _masonry(-40, -118, 80, 118, shade(stone, 0.15)) + _rect(-44, -122, 88, 6, "#c8bcb0")
    yield polygons(_TIMBER, [arc(0, -84, 21, 21, steps=20)])
    for i, glass in enumerate(("#e05a48", _LAMP, "#68a8e8", _LAMP) * 2):
        yield polygons(glass, [[(0, -84), *arc(0, -84, 18, 18, i * 45 + 4, i * 45 + 41, 2)]])
    yield _light(0, -84, 44) + _arch(0, 0, 19, 52, "#5a5058") + _arch(0, 0, 14, 46, "#ffe2a0")
    yield from (
        _rect(-30 - i * 8, i * 5, 60 + i * 16, 4, shade(stone, -0.15 * i)) for i in range(3)
    )
    yield _light(0, -10, 60)


def _covenant() -> Iterator[str]:
    yield _masonry(-24, -150, 48, 150, "#645c84") + _masonry(-32, -184, 64, 37, "#746a98")
    yield _fill("M-42-183Q-12-206 6-256Q12-210 42-183z", "#46307c")
    yield _fill("M-42-183Q-12-206 6-256Q12-210 42-183z", "url(#shaded)")
    for x, y in ((-16, -156), (0, -156), (16, -156), (-6, -108), (7, -66)):
        yield _arch(x, y, 4.5, 18, "#a8f0ff") + _light(x, y - 9, 26, "magic")
    yield _arch(0, 0, 13, 36, _NIGHT) + _arch(0, 0, 9, 32, "#78c8e8") + _light(0, -12, 50, "magic")


def _training() -> Iterator[str]:
    yield _masonry(-10, -104, 104, 104, "#80746a")
    yield from (_rect(-10 + i * 22, -116, 16, 13, "#6a6058") for i in range(5))
    yield _stroke("M80-116v-44", _TIMBER, 2) + _fill("M80-160l-36 5 12 6-10 8 34-1z", "#b8392c")
    yield _arch(42, 0, 20, 52, _TIMBER) + _arch(42, 0, 16, 48, "#e89848") + _light(42, -14, 64)
    yield _stroke("M32 0v-44M42 0v-48M52 0v-44M26-30h32M26-15h32", _TIMBER, 2)
    yield _stroke("M26-94l32 32M58-94L26-62", "#d0d8e0", 3.5) + _stroke(
        "M25-72l11 11M59-72L48-61", _LAMP, 3
    )
    for i in range(9):
        yield _fill(f"M{-100 + i * 10} 0v-50l4.5-9 4.5 9V0z", shade("#6a4428", -0.2 * (i % 2)))
    yield _stroke("M-88 12l10-34 10 34M-36 12v-48M-52-20h32", "#96663a", 4)
    for radius, paint in ((17, "#e8dcc0"), (12, "#b8392c"), (7, "#e8dcc0"), (3, "#b8392c")):
        yield polygons(paint, [arc(-78, -20, radius, radius, steps=16)])
    yield _arch(-36, 0, 9, 28, "#c8a458") + _arch(-36, -28, 6, 14, "#9aa4b0")


def _camp() -> Iterator[str]:
    yield _fill("M-66-4L-28-70 22-62 50-14z", "#6a5c44") + _fill("M-70 0L-28-70 10 0z", "#b09c70")
    yield _fill("M-44 0L-28-50-14 0z", "#1c1216") + _stroke("M-32-78l7 14M-24-78l-7 14", _TIMBER, 3)
    yield _stroke("M26 4l32-8M26-4l32 8", "#5a3a22", 5) + _fire(42, -1, 1.4)


def _gate() -> Iterator[str]:
    yield _arch(0, 0, 56, 112, "#1a1626")
    outer, inner = arc(0, -54, 52, 52, 180, 360, 36), arc(0, -54, 36, 36, 180, 360, 36)
    for i in range(0, 36, 4):
        stone = shade("#7a7488", -0.2 * (i % 8 / 4) - i / 200)
        yield polygons(stone, [outer[i : i + 5] + inner[i : i + 5][::-1]])
    yield _masonry(-52, -54, 16, 54, "#7a7488") + _masonry(36, -54, 16, 54, "#6a6478")
    for i in range(6):
        yield _arch(0, 0, 35 - i * 5, 89 - i * 13, mix("#0a0610", "#ff7a3a", (i / 5) ** 2))
    yield "".join(
        _stroke(f"M{x} {-88 + abs(x) // 2}V-58", "#05030a", 3) for x in range(-24, 25, 12)
    )
    yield _stroke("M-32-66h64", "#05030a", 3) + _light(0, -12, 56)
    yield _fill("M-6-88v-6q-6-3-5-12a11 10 0 0 1 22 0q1 9-5 12v6z", "#b8b0a4")
    yield _fill("M-9-105l7 2q-1 5-6 3zM9-105l-7 2q1 5 6 3zM0-100l2 4h-4z", _NIGHT)
    yield _stroke("M-3-93v5M0-93v5M3-93v5", _NIGHT, 0.8)
    for x in (-68, 68):
        yield _fill(f"M{x - 10}-34h20l-7 9V0h-6v-25z", "#0c0a12") + _fire(x, -34, 0.8)


def _definitions() -> str:
    def linear(name: str, towards: str, *colours: str) -> str:
        last = len(colours) - 1
        stops = (f'<stop offset="{i / last}" stop-color="{c}"/>' for i, c in enumerate(colours))
        return f'<linearGradient id="{name}" {towards}>{"".join(stops)}</linearGradient>'

    down = 'x2="0" y2="1"'
    parts = (
        linear("sky", down, "#0a0c24", "#1e1c48", "#56345c", "#c8684c", "#f0a860"),
        linear("hill", down, "#3a3454", "#1c1a2c", "#14121c"),
        linear("earth", down, "#2a2430", "#16120f"),
        linear("shaded", "", "#100a2000", "#100a2030", "#100a2099"),
        halo("lamp", "#ffb04a", 0.6),
        halo("magic", "#7fe8ff", 0.55),
        halo("smoke", "#c8c0d8", 0.4),
    )
    return f"<defs>{''.join(parts)}</defs>"


def _sky(moon_x: int) -> Iterator[str]:
    rng = Random(1)
    yield _rect(0, 0, WIDTH, 340, "url(#sky)")
    for _ in range(110):
        x, y, size = rng.randrange(WIDTH), rng.randrange(190), rng.uniform(0.4, 1.2)
        yield f'<circle cx="{x}" cy="{y}" r="{size:.1f}" fill="#fff" opacity="{1 - y / 200:.2f}"/>'
    yield _light(moon_x, 72, 110, "smoke")
    yield _fill(f"M{moon_x} 46a27 27 0 1 0 24 40a24 24 0 0 1-24-40", "#f8f0d8")
    for base, tint in ((262, "#58385a"), (292, "#382a48")):
        ridge = [(x, base - rng.randrange(46)) for x in range(0, WIDTH + 1, 45)]
        yield polygons(tint, [[*ridge, (WIDTH, 360), (0, 360)]])


def _pines(rng: Random, left: int, right: int, foot: int, height: int) -> Iterator[str]:
    for x in range(left, right, height // 3):
        tall, y = height * rng.uniform(0.7, 1.2), foot + rng.randrange(10)
        for tier in range(4):
            half, low = tall * (0.24 - tier * 0.045), y - tall * tier * 0.2
            yield polygons("#0c1018", [[(x - half, low), (x, low - tall * 0.4), (x + half, low)]])


def _place(parts: Iterator[str], x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x} {y})scale({scale})">{"".join(parts)}</g>'


@cache
def _town() -> str:
    rng = Random(2)
    parts = [_definitions(), *_sky(170)]
    crag = "M520 340L590 230 622 196 650 120 690 92 728 44 770 78 806 70 850 128 900 150V400z"
    parts.append(_fill(crag, "url(#hill)"))
    parts.append(_fill("M728 44l-14 62-42 44-8 70-42-24 28-76 40-28zM806 70l8 70-30-20z", "#fff1"))
    for x in range(-10, 620, 36):
        top, tint = 286 - rng.randrange(30), shade("#2a2238", rng.uniform(-0.3, 0.04))
        parts.append(_fill(f"M{x} 340V{top}l19-{rng.randrange(14, 30)}L{x + 38} {top}V340z", tint))
        parts.append(_rect(x + rng.randrange(8, 24), top + 8, 5, 7, "#e8a858"))
    parts.append(_fill("M0 322Q300 300 520 296T900 320V520H0z", "url(#earth)"))
    road = "M0 440Q200 420 320 330h64Q420 380 510 298h40Q560 350 640 320T708 250h54Q760 320 660 360"
    parts.append(_fill(road + "Q640 420 900 450V520H0z", "#453a3c"))
    for _ in range(420):
        y = rng.uniform(385, 520)
        across, size = rng.uniform(620 - (y - 330) * 6, 620 + (y - 385) * 4), (y - 280) / 28
        tint = rng.choice(("#0003", "#0002", "#ffd8a014"))
        parts.append(polygons(tint, [arc(across, y, size, size / 2.6, steps=6)]))
    parts += [*_pines(rng, 590, 660, 296, 56), *_pines(rng, 820, 920, 300, 76)]
    builders = (_gate, _covenant, _temple, _inn, _training, _market, _camp)
    parts += (_place(build(), *DOORSTEPS[build.__name__[1:]]) for build in builders)
    return "".join(parts)


def town() -> str:
    return svg(f"0 0 {WIDTH} {HEIGHT}", _town(), fill=True)


@cache
def title_picture() -> str:
    """Four travellers before the gate in the hill. The left half is left clear for words."""
    rng = Random(3)
    parts = [_definitions(), *_sky(440), _rect(0, 338, WIDTH, 182, "url(#earth)")]
    crag = "M330 440L430 290 480 240 520 130 590 84 650 14 716 70 770 58 840 150 900 190V440z"
    parts.append(_fill(crag, "url(#hill)"))
    parts.append(
        _fill("M650 14l-22 90-70 56-20 110-58-30 40-110 70-46zM770 58l14 110-48-50z", "#fff1")
    )
    parts += _pines(rng, 0, 450, 384, 84)
    parts.append(_fill("M0 400Q400 380 560 408H900V520H0z", "url(#earth)"))
    parts.append(_place(_gate(), 660, 410, 2.1))
    for step in range(9):
        half, tint = 96 + step * 17, mix("#b8683a", "#1c1618", (step / 8) ** 0.6)
        parts.append(_rect(660 - half - step * 6, 410 + step * 12, 2 * half, 10, tint))
    cloak = "M-17 0Q-13-30-12-48Q-11-56-5-58A8 9 0 1 1 5-58Q11-56 12-48Q13-30 19 0z"
    gear = (
        _stroke("M-22 0V-84", "#07050a", 2.5) + _fill("M-14-68L3-94 14-68z", "#07050a"),
        _stroke("M10-46L27-58 30-74", "#07050a", 4) + _fire(30, -74, 0.7),
        _stroke("M14-34L38-72M15-46l13 8", "#07050a", 3) + _arch(-14, -18, 12, 30, "#07050a"),
        _stroke("M18-72Q36-42 18-12z", "#07050a", 2),
    )
    stands = ((540, 506, 1.15), (618, 470, 1), (700, 486, 1.1), (764, 512, 1.05))
    for held, stand in zip(gear, stands, strict=True):
        parts.append(_place(iter([held, _fill(cloak, "#07050a")]), *stand))
    parts += _pines(rng, 860, 940, 520, 190)
    return svg(f"0 0 {WIDTH} {HEIGHT}", "".join(parts), fill=True)
