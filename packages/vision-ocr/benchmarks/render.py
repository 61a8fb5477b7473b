"""Render a fresh set of test images with their exact text: render.py OUT --seed N --mono FONT...

Needs playwright, pygments and Chromium. The seed picks passages, fonts, sizes and themes, so a
new seed gives pictures that nothing was tuned to.
"""

import argparse
import html
import io
import random
import re
import shutil
import sysconfig
import textwrap
from pathlib import Path
from pydoc_data.topics import topics

import pygments
from PIL import Image, ImageFilter
from playwright.sync_api import sync_playwright
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_for_filename

COUNTS = {"code": 24, "terminal": 12, "table": 5, "ui": 5, "columns": 4, "zh": 3, "latin": 2}
COUNTS |= {"tall": 1, "exif": 2}
STYLES = ["default", "monokai", "vs", "dracula", "solarized-light", "one-dark", "github-dark"]
TERMINALS = [("#000", "#ccc"), ("#1e1e1e", "#d4d4d4"), ("#002b36", "#93a1a1"), ("#fff", "#111")]
PAGES = [("#fff", "#111"), ("#202124", "#e8eaed"), ("#f6f1e7", "#333"), ("#0d1117", "#c9d1d9")]
FACES = ["Roboto", "Open Sans", "Lato", "Carlito", "Charis SIL", "FreeSerif", "Noto Sans", "Inter"]
CHINESE = [
    "服务器将在今晚十一点进行维护，预计持续两个小时。",
    "请先备份数据库，再执行 migrate 命令。",
    "订单编号 A20931 已发货，快递单号稍后更新。",
    "会议改到周四上午，地点是三楼的小会议室。",
    "如果安装失败，请确认 Node 版本高于 18。",
    "本月销售额比上月增长了百分之十二。",
    "密码至少需要八位，并且包含数字和字母。",
    "文件上传完成后，系统会自动发送邮件通知。",
    "错误原因：连接超时（代码 504）。",
]
LATIN = [
    "Le garçon a déjà mangé une crème brûlée près du théâtre.",
    "Fünf große Bären überqueren müde die Brücke.",
    "El pingüino comió más rápido que la cigüeña.",
    "As crianças não estão à espera do avião.",
    "Smörgåsbordet är öppet på söndag kväll.",
    "Zażółć gęślą jaźń, powiedział żartem.",
]
PROSE = [
    sentence + "."
    for sentence in " ".join(" ".join(topics.values()).split()).split(". ")
    if re.fullmatch(r"[A-Z][a-z ,()-]{40,160}", sentence)
]
WORDS = sorted({word for line in PROSE for word in re.findall(r"\b[a-z]{3,9}\b", line)})


class Pages:
    """Each public method gives one page as (HTML, its text)."""

    def __init__(self, seed, sources):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.sources = sources

    def _words(self, count):
        return " ".join(self.random.sample(WORDS, count))

    def _hex(self, digits):
        return f"{self.random.getrandbits(4 * digits):0{digits}x}"

    def _page(self, body, face=None):
        back, ink = self.pick(PAGES)
        font = f"{self.pick([13, 14, 15, 16, 18])}px/{self.pick([1.3, 1.5, 1.7])}"
        style = f"background:{back};color:{ink};font:{font} '{face or self.pick(FACES)}'"
        return f'<div style="{style};padding:20px;white-space:pre">{body}</div>'

    def _pre(self, body, back, ink):
        font = f"{self.pick([12, 13, 14, 15, 16])}px/{self.pick([1.2, 1.3, 1.4, 1.5, 1.6])} mono"
        style = f"background:{back};color:{ink};font:{font};padding:{self.pick([4, 12, 20])}px"
        return f'<pre style="{style};margin:0;font-variant-ligatures:none">{body}</pre>'

    def code(self):
        while True:
            path = self.pick(self.sources)
            lines = path.read_text("utf-8", "replace").expandtabs(4).splitlines()
            start = self.random.randrange(len(lines) + 1)
            lines = [line.rstrip() for line in lines[start : start + self.pick([12, 18, 26])]]
            text = textwrap.dedent("\n".join(lines)).strip("\n")
            if text.isascii() and len(text) > 250 and max(map(len, lines)) < 110:
                break
        formatter = HtmlFormatter(style=self.pick(STYLES), noclasses=True, nowrap=True)
        back = formatter.style.background_color
        ink = "#222" if int(back[1:3], 16) > 128 else "#ddd"
        body = pygments.highlight(text, get_lexer_for_filename(path.name), formatter)
        return self._pre(re.sub(r"border: [^\"]*", "", body), back, ink), text

    def terminal(self):
        def word():
            return self.pick(WORDS)

        def number(top):
            return self.random.randrange(top)

        makers = [
            lambda: f"$ cat {word()}_{word()}.log | grep -v '^#' | sort -u > /tmp/{word()}.txt",
            lambda: f"{self._hex(7)} {self._words(4).capitalize()} (#{number(2000)})",
            lambda: f"-rw-r--r--  1 root root {number(99999):>7} Oct {number(28):>2} .{word()}rc",
            lambda: f"error[E0{number(999)}]: cannot find `{word()}_{word()}` in this scope",
            lambda: f"   |\n{number(89) + 10} |     let {word()} = &mut x;\n   |         ^^^^ ~~",
            lambda: f"tests/test_{word()}.py::test_{word()} PASSED      [{number(100):>3}%]",
            lambda: f"{self._hex(12)}   {word()}:1.{number(20)}   0.0.0.0:{number(9999)}->80/tcp",
            lambda: f'export {word().upper()}_{word().upper()}="${{HOME}}/.{word()}" && echo OK',
            lambda: f"    at Object.<anonymous> (/app/{word()}/index.js:{number(200)}:11)",
            lambda: f"{'=' * 12} {number(9)} failed, {number(99)} passed in 0.41s {'=' * 12}",
            lambda: f"@@ -{number(99)},7 +{number(99)},8 @@\n-  a = {word()};\n+  a = !b || c;",
            lambda: f"PS C:\\Users\\{word()}> Get-Item *.dll; $LASTEXITCODE\n{number(2)}",
        ]
        text = "\n".join(self.pick(makers)() for _ in range(self.pick([8, 12, 20])))
        body = re.sub(r"error|PASSED", r'<b style="color:#d55">\g<0></b>', html.escape(text))
        return self._pre(body, *self.pick(TERMINALS)), text

    def table(self):
        rows = [["Code", "Name", "Qty", "Price", "Status"]] + [
            [
                f"{self.pick('ABKMT')}-{self.random.randrange(9999)}",
                self._words(self.pick([1, 2, 4])).capitalize(),
                str(self.random.randrange(self.pick([10, 200]))),
                f"${self.random.uniform(0, 2000):,.2f}",
                self.pick(["Open", "Paid", "On hold"]),
            ]
            for _ in range(self.pick([4, 7, 10]))
        ]
        rule = self.pick(["border:1px solid #888", "border-bottom:1px solid #888", ""])
        cell = f'<td style="{rule};padding:{self.pick([3, 8])}px {self.pick([9, 16])}px">'
        body = "".join("<tr>" + "".join(cell + text for text in row) for row in rows)
        table = f'<table style="border-collapse:collapse;font:inherit;color:inherit">{body}</table>'
        return self._page(table), "\n".join("  ".join(row) for row in rows)

    def ui(self):
        title = self._words(2).title()
        values = ["On", "Off", "30 s", "8", "admin@example.test", "/var/lib/app", "v2.10.1"]
        rows = [
            (self._words(self.pick([1, 2, 3])).capitalize(), self.pick(values)) for _ in "12345"
        ]
        box = "border:1px solid #888;border-radius:5px;padding:3px 10px;margin-left:10px"
        body = f"<h3>{title}</h3>" + "".join(
            f'<p style="display:flex;justify-content:space-between;align-items:center;width:460px">'
            f'{label}<span style="{box};opacity:.7">{value}</span></p>'
            for label, value in rows
        )
        body += f'<p align=right><span style="{box}">Cancel</span>'
        body += f'<span style="{box};background:#1a73e8;color:#fff">OK</span></p>'
        return self._page(body), "\n".join([title, *map("  ".join, rows), "Cancel  OK"])

    def columns(self):
        title, count = self._words(5).title(), self.pick([2, 3])
        columns = [
            textwrap.fill(" ".join(self.random.sample(PROSE, 4)), 90 // count) for _ in range(count)
        ]
        body = "".join(f"<div>{column}</div>" for column in columns)
        body = f'<h2>{title}</h2><div style="display:flex;gap:{self.pick([24, 40])}px">{body}</div>'
        return self._page(body), "\n\n".join([title, *columns])

    def zh(self):
        text = "\n".join(self.random.sample(CHINESE, 5))
        face = self.pick(["Noto Serif CJK SC", "Noto Sans CJK SC", "WenQuanYi Micro Hei"])
        return self._page(text, face), text

    def latin(self):
        text = "\n".join(self.random.sample(LATIN, 4))
        return self._page(text), text

    def tall(self):
        text = "\n".join(textwrap.fill(line, 70) for line in self.random.sample(PROSE, 110))
        return self._page(text.replace("\n", "\n\n")), text

    def exif(self):
        text = textwrap.fill(" ".join(self.random.sample(PROSE, 2)), 40)
        return self._page(text), text


def photograph(shot, angle):
    """A tilted, soft 12 MP picture, stored on its side as a phone stores it."""
    shot = shot.resize((2400, 2400 * shot.height // shot.width), Image.Resampling.BICUBIC)
    photo = Image.new("RGB", (4032, 3024), "#6b5238")
    photo.paste(shot, (800, 600))
    photo = photo.rotate(angle, Image.Resampling.BILINEAR).filter(ImageFilter.GaussianBlur(3))
    return photo.transpose(Image.Transpose.ROTATE_90)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--mono", type=Path, nargs="+", required=True, help="monospace font files")
    parser.add_argument("--code", type=Path, nargs="*", default=[], help="more source files")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    pages = Pages(args.seed, sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")) + args.code)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tabs = [browser.new_page(device_scale_factor=scale) for scale in (1, 1, 1.25, 1.5, 2)]
        for kind, count in COUNTS.items():
            for number in range(count):
                body, text = getattr(pages, kind)()
                font = args.mono[number % len(args.mono)].resolve().as_uri()
                source = args.out / "page.html"
                source.write_text(
                    f"<meta charset=utf-8><style>@font-face{{font-family:mono;src:url({font})}}"
                    f'</style><main style="width:max-content">{body}</main>',
                    "utf-8",
                )
                tab = pages.pick(tabs)
                tab.goto(source.resolve().as_uri())
                tab.evaluate("document.fonts.ready")
                shot = Image.open(io.BytesIO(tab.locator("main").screenshot()))
                source.unlink()
                name = args.out / f"{kind}-{number}"
                if kind == "exif":
                    exif = Image.Exif()
                    exif[0x112] = 6
                    photograph(shot, pages.random.uniform(-7, 7)).save(f"{name}.jpg", exif=exif)
                else:
                    shot.save(f"{name}.png")
                name.with_suffix(".txt").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
