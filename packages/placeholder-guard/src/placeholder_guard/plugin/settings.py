"""The guard's settings."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from host_sdk import BadSetting, Setting
from placeholder_guard import MIN_LINES_FOR_SHRINK, SHRINK_RATIO


def _check_pattern(pattern: str, _earlier: object) -> None:
    import regex

    try:
        matches_everything = regex.search(pattern, "", timeout=1)
    except (regex.error, TimeoutError, OverflowError, RecursionError) as error:
        raise BadSetting(
            {"en": f"not a regular expression: {error}", "zh": f"不是有效的正则表达式：{error}"}
        ) from None
    if matches_everything:
        raise BadSetting(
            {
                "en": "matches empty text, so it would refuse every edit; narrow it",
                "zh": "能匹配空文本，会拒绝所有改动；请写得更具体",
            }
        )


def _check_glob(pattern: str, _earlier: object) -> None:
    from placeholder_guard.plugin.ignore import spec_of

    try:
        spec_of([pattern])
    except ValueError:
        raise BadSetting(
            {"en": "not a .gitignore pattern", "zh": "不是有效的 .gitignore 模式"}
        ) from None


class Settings(NamedTuple):
    mode: Annotated[
        Literal["deny", "ask"],
        Setting(
            {"en": "When a change is flagged", "zh": "发现可疑改动时"},
            {"en": "Refuse it, or ask you to approve it.", "zh": "直接拒绝，或请你批准。"},
            choices={
                "deny": {"en": "Refuse it", "zh": "拒绝"},
                "ask": {"en": "Ask me", "zh": "询问我"},
            },
            user_only=True,
        ),
    ] = "deny"
    shrink_ratio: Annotated[
        float,
        Setting(
            {"en": "Least share of a file to keep", "zh": "文件至少保留的比例"},
            {
                "en": "Flag a whole-file write that keeps less than this. 0 turns the rule off.",
                "zh": "整文件写入保留的内容低于此比例时视为可疑。0 表示关闭此规则。",
            },
            at_least=0,
            at_most=1,
        ),
    ] = SHRINK_RATIO
    min_lines_for_shrink: Annotated[
        int,
        Setting(
            {"en": "Shortest file to protect, in lines", "zh": "受保护文件的最少行数"},
            {"en": "Shorter files may shrink freely.", "zh": "更短的文件可以随意缩减。"},
            at_least=0,
        ),
    ] = MIN_LINES_FOR_SHRINK
    allow_identical_retry: Annotated[
        bool,
        Setting(
            {"en": "Let the agent confirm a change", "zh": "允许智能体确认改动"},
            {
                "en": "Sending the same call again confirms it, unless it is a plain placeholder.",
                "zh": "再次发送完全相同的调用即可通过；明显的占位符除外。",
            },
            user_only=True,
        ),
    ] = True
    extra_patterns: Annotated[
        Sequence[str],
        Setting(
            {"en": "Your own patterns", "zh": "自定义匹配规则"},
            {
                "en": "Regular expressions. An added line that matches one is flagged.",
                "zh": "正则表达式。新增的行只要匹配其中一条，即视为可疑。",
            },
            check=_check_pattern,
        ),
    ] = ()
    ignore: Annotated[
        Sequence[str],
        Setting(
            {"en": "Files to skip", "zh": "跳过的文件"},
            {
                "en": "As in a .gitignore, such as `docs/**`. They are still backed up.",
                "zh": "写法同 .gitignore，例如 `docs/**`。这些文件仍会备份。",
            },
            check=_check_glob,
        ),
    ] = ()
