"""The forms of Chinese words for states."""

import re

_PENDING = ("待", "未", "没", "没有", "还没", "还未", "尚未", "等", "等着", "等待", "要", "需要", "需")
# 下架 is the opposite of 上架.
_OPPOSITE = {"上": "下", "下": "上", "启": "停", "停": "启", "有": "无"}
_PART = re.compile(r"(?P<pending>[待未])(?P<a>[^待未已]+)|已?(?P<b>[^待未已]+?)(?:中|(?=[待未已])|$)")


def state_forms(state: str) -> list[tuple[str, bool]]:
    """Other ways to say a state, each with whether it says the opposite: 待审核 is 没审 and 要审."""
    forms: list[tuple[str, bool]] = []
    for part in _PART.finditer(state) if re.fullmatch(r"[一-鿿]{2,10}", state) else ():
        core = part["a"] or part["b"]
        verbs = dict.fromkeys([core, core[0]] if len(core) == 2 else [core])
        pending = [f"{lead}{verb}" for lead in _PENDING for verb in verbs]
        done = [form.format(verb) for verb in verbs for form in ("已{}", "已经{}", "{}了", "{}过")]
        if part["pending"]:
            forms += [(form, False) for form in pending] + [(form, True) for form in done]
        else:
            forms += [(form, False) for form in (core, *done) if len(form) > 1]
            forms += [(form, True) for form in pending]
            forms += [(f"在{verb}", False) for verb in verbs if part[0].endswith("中")]
    if len(state) == 2 and state[0] in _OPPOSITE:
        forms.append((_OPPOSITE[state[0]] + state[1], True))
    return forms


def verb_forms(verb: str) -> list[str]:
    """A verb of two characters may have a small word between them: 入下库, 请个假."""
    if not re.fullmatch("[一-鿿]{2}", verb):
        return []
    return [f"{verb}了", *(f"{verb[0]}{small}{verb[1]}" for small in ("下", "个", "一下", "了"))]


def is_past(phrase: str) -> bool:
    """Whether a state is something that has happened: 已通过."""
    return phrase.startswith("已")
