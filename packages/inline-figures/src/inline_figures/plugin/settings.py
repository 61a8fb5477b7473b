"""The plugin's settings."""

from typing import Annotated, Literal, NamedTuple

from host_sdk import Setting


class Settings(NamedTuple):
    theme: Annotated[
        Literal["light", "dark"],
        Setting(
            {"en": "Colours of the PNG", "zh": "PNG 的配色"},
            {"en": "The SVG follows the reader's own scheme.", "zh": "SVG 会跟随阅读者的主题。"},
            choices={"light": {"en": "Light", "zh": "浅色"}, "dark": {"en": "Dark", "zh": "深色"}},
        ),
    ] = "light"
    nudge: Annotated[
        bool | None,
        Setting(
            {"en": "Remind the model to draw", "zh": "提醒模型画图"},
            {
                "en": "When it forgets. If not set, this is on wherever images are shown.",
                "zh": "在模型忘记时提醒。未设置时，在能显示图片的界面中开启。",
            },
        ),
    ] = None
    guidance: Annotated[
        bool,
        Setting(
            {"en": "Guide the model", "zh": "引导模型"},
            {
                "en": "Tell it, in the system prompt, when to draw.",
                "zh": "在系统提示中说明何时画图。",
            },
        ),
    ] = True
    keep: Annotated[
        int,
        Setting(
            {"en": "Figures to keep", "zh": "保留的图片数量"},
            {"en": "The newest ones of each conversation.", "zh": "每个对话只保留最新的这些图片。"},
            at_least=1,
            user_only=True,
        ),
    ] = 200
