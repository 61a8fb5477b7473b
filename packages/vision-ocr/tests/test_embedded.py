import random
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from ocr_samples import IMAGES, NOTE, PICTURES, FakeProgram, numbered, printed, truth
from vision_ocr import Options, Vision, ocr_image

ALONE = Vision(Options(engine="embedded"))
GRIDS = [*IMAGES.glob("code-*.png"), *IMAGES.glob("terminal-*.png")]
GRIDS += [text.with_suffix(".png") for text in PICTURES.glob("*.txt")]


def read(image, folder, **arguments):
    image.save(path := folder / "image.png")
    return ocr_image(path, **arguments)


@pytest.mark.parametrize("image", sorted(GRIDS), ids=lambda path: path.stem)
def test_code_and_terminals_come_back_to_the_character(image):
    assert ocr_image(image).text == truth(image)


@pytest.mark.parametrize(
    "name", ["table-main", "columns-article", "zh-settings-2x", "alpha-text", "exif-photo"]
)
def test_rows_and_columns_keep_their_order(name):
    image = next(IMAGES.glob(f"{name}.*g"))
    assert ocr_image(image).text == truth(image)


def test_a_table_whose_figures_fall_on_a_grid_is_not_taken_for_code():
    lines = ocr_image(PICTURES / "figures.png").text.splitlines()
    assert lines[1] == "K-6003  Frames  145  $1,189.54  On hold"
    assert {line.count("  ") for line in lines} == {4}


def test_chinese_has_no_stray_spaces():
    image = IMAGES / "zh-prose.png"
    assert ocr_image(image).text == truth(image)


def test_code_survives_jpeg_and_scaling(tmp_path):
    source = IMAGES / "code-systems-dark-2x.png"
    with Image.open(source) as image:
        image.resize((658, 515)).save(tmp_path / "small.jpg", quality=75)
    assert ocr_image(tmp_path / "small.jpg").text == truth(source)


def test_an_editor_is_read_pane_by_pane_with_its_line_numbers():
    text = ocr_image(PICTURES / "editor.png").text
    assert "package.json\nREADME.md\n" in text
    assert " 6       return null;\n 7     }\n 8\n" in text
    assert "$ npm test\n  3 passing (12ms)\n" in text


def test_a_page_of_prose_code_and_a_table_keeps_each_as_it_is():
    text = ocr_image(PICTURES / "documentation.png").text
    assert '\n\nfor name in sorted(names):\n    if name[0] != "_":\n        print(name)\n\n' in text
    assert "Depth  -5    7    m\nLoad         1    kg\n" in text
    assert "No telemetry\n" in text


def test_a_short_code_block_is_found_among_chinese_prose():
    text = ocr_image(PICTURES / "chinese-page.png").text
    assert '\n\nif ok:\n    run_all(`a`)\nelse:\n    _log("0O | 1l")\n\n' in text


def test_chinese_comments_leave_the_indentation_whole():
    lines = ocr_image(PICTURES / "chinese-comments.png").text.splitlines()
    assert lines[1] == "    # 读取配置文件并返回字典"
    assert [len(line) - len(line.lstrip()) for line in lines] == [0, 4, 4, 8, 4, 8, 4]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_page_is_read_and_its_boxes_lie_on_the_text(tmp_path, degrees):
    lines = ["The meeting starts at nine", "Bring the signed contract"]
    image = printed(*lines, width=700).rotate(degrees, expand=True)
    result = read(image, tmp_path, boxes=True)
    assert result.text.splitlines() == lines
    for x, y, width, height in (line.box for line in result.lines):
        image.paste("white", (x - 2, y - 2, x + width + 2, y + height + 2))
    assert image.convert("L").getextrema()[0] > 200


def test_a_long_screenshot_has_no_line_cut_or_doubled(tmp_path):
    lines = numbered(199)
    assert read(printed(*lines, size=16, lead=301, width=300), tmp_path).text.splitlines() == lines


def test_a_long_listing_keeps_one_grid_from_top_to_bottom(tmp_path):
    source = IMAGES / "code-config-light-2x.png"
    with Image.open(source) as image:
        rows = np.asarray(image.convert("RGB"))
    first, *_, last = (line.box for line in ocr_image(source, boxes=True).lines)
    block = rows[first[1] : last[1] + last[3]]
    text = read(Image.fromarray(np.vstack([block] * 9)), tmp_path).text
    assert text == "\n".join([truth(source)] * 9)


def test_a_very_wide_line_is_read_whole(tmp_path):
    line = " and ".join(numbered(20))
    assert read(printed(line, width=40_000), tmp_path).text == line


@pytest.mark.parametrize("size", [50, 90])
def test_small_print_is_read_beside_large_type(tmp_path, size):
    lines = ["Our revenue rose once more across our markets"] * 8
    slide = printed(*lines, "", size=size, lead=2 * size, width=24 * size)
    ImageDraw.Draw(slide).text(
        (30, slide.height - 40), "Source: annual report", "gray", font_size=14
    )
    assert read(slide, tmp_path).text.splitlines()[-1] == "Source: annual report"


def test_a_region_gives_only_its_text_with_boxes_on_the_whole_image(tmp_path):
    result = read(printed(*numbered(3)), tmp_path, region=[0, 55, 400, 40], boxes=True)
    (line,) = result.lines
    assert result.text == line.text == "Parcel 1001 was sent"
    assert line.box[:2] == pytest.approx((20, 60), abs=6)
    assert line.confidence > 0.9


@pytest.mark.parametrize("size", [(1, 1), (3, 500), (500, 3), (30, 30), (640, 480)])
def test_a_picture_without_text_gives_none(tmp_path, size):
    noise = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    for image in (noise, noise.filter(ImageFilter.GaussianBlur(4)), Image.new("RGB", size)):
        result = read(image, tmp_path)
        assert (result.ok, result.text, result.unread) == (True, "", ())


def test_a_blurred_line_is_doubtful_or_unread(tmp_path):
    image = printed(NOTE, "qzx 5831 vkw 0946 jhf")
    image.paste(image.crop((0, 55, 420, 100)).filter(ImageFilter.GaussianBlur(3.2)), (0, 55))
    image.save(tmp_path / "blurred.png")
    result = ALONE.ocr_image(tmp_path / "blurred.png")
    assert result.text.startswith(NOTE)
    assert [place.box[1] > 45 for place in (*result.doubtful, *result.unread)] == [True]


@pytest.mark.parametrize("script", ["russian", "korean", "arabic", "thai", "greek", "vietnamese"])
def test_an_unknown_script_is_reported_and_never_passed_off_as_text(script):
    result = ALONE.ocr_image(PICTURES / f"{script}.png")
    sure = set(result.text.splitlines()) - {line.text for line in result.doubtful}
    assert sure - {""} == {"Save failed"}
    assert result.unread
    assert "tesseract" in result.note


def test_an_image_that_is_all_in_an_unknown_script_fails():
    result = ALONE.ocr_image(PICTURES / "korean.png", region=[0, 44, 400, 100])
    assert (result.ok, result.text) == (False, "")
    assert "Install tesseract" in result.error


def test_a_missing_tesseract_leaves_the_rest_of_the_page():
    absent = FakeProgram(code=None, error="ENOENT")
    result = Vision(run_command=absent).ocr_image(PICTURES / "russian-comments.png")
    assert result.ok
    assert "        data = json.load(f)" in result.text.splitlines()
    assert len(result.unread) == 2


def test_ordinary_text_starts_no_program(note):
    program = FakeProgram()
    assert Vision(run_command=program).ocr_image(note, "eng+chi_sim").text == NOTE
    assert not program.calls


@pytest.mark.parametrize("degrees", [0, 180])
def test_a_reading_that_runs_out_of_time_can_be_continued_to_the_end(tmp_path, degrees):
    lines = numbered(150)
    printed(*lines, size=18, lead=30).rotate(degrees).save(path := tmp_path / "long.png")
    hasty = Vision(Options(timeout_ms=1), partial=True)
    results = [hasty.ocr_image(path, region=[0, 0, 300, 9999] if not degrees else None)]
    assert results[0].partial
    for _ in range(2):
        results.append(hasty.ocr_image(path, cursor=results[-1].cursor))
    results.append(ocr_image(path, cursor=results[-1].cursor))
    assert all(result.text for result in results)
    assert not results[-1].partial
    assert re.findall(".+", "\n".join(result.text for result in results)) == lines


def test_a_cancelled_reading_stops_and_can_be_taken_up_again(note):
    stopped = Vision(cancelled=lambda: True).ocr_image(note)
    assert (stopped.partial, stopped.text) == (True, "")
    assert ocr_image(note, cursor=stopped.cursor).text == NOTE
