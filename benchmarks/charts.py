"""Bar charts of the two headline tables, as SVG."""

from html import escape

OURS, PEER, OTHER_PEER = "#4f46e5", "#9aa3b2", "#cdd2db"
ROW, LABELS, BARS = 18, 330, 380


def routing_bars(rows):
    for name, fastmcp, semantic_router, top1, *_ in rows:
        for who, cell, colour in (
            ("Agent-Reach", top1, OURS),
            ("semantic-router", semantic_router, PEER),
            ("FastMCP", fastmcp, OTHER_PEER),
        ):
            share = float(str(cell).split()[0])
            yield f"{name}: {who}" if colour == OURS else who, share, f"{share:.0%}", colour


def dispatch_bars(rows):
    for name, measured, *_ in rows:
        if measured.endswith("µs"):
            colour = PEER if name.startswith("FastMCP") else OURS
            yield name.replace("`", ""), float(measured.split()[0].replace(",", "")), measured, colour


CHARTS = {"routing": routing_bars, "dispatch": dispatch_bars}


def chart(name, rows):
    bars = list(CHARTS[name](rows))
    longest = max(value for _, value, _, _ in bars)
    marks = []
    for place, (label, value, shown, colour) in enumerate(bars):
        y, width = 8 + place * ROW, round(BARS * value / longest)
        marks.append(
            f'<text x="{LABELS - 8}" y="{y + 11}" text-anchor="end">{escape(label)}</text>'
            f'<rect x="{LABELS}" y="{y}" width="{width}" height="{ROW - 4}" fill="{colour}"/>'
            f'<text x="{LABELS + width + 6}" y="{y + 11}">{shown}</text>'
        )
    size = f'width="{LABELS + BARS + 70}" height="{len(bars) * ROW + 14}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="#fff"/>', *marks, "</svg>\n"])
