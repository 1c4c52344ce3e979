"""Chinese as API documents write it: the nouns and verbs of summaries and descriptions."""

import re
from collections.abc import Iterable, Iterator

from reach import lang
from reach.text import HAN

MAX_CHARS = 10
_HAN = re.compile(f"[{HAN}]")
_ASIDE = re.compile(r"[（(【\[][^）)】\]]*[）)】\]]?")
_CLAUSE_END = re.compile(r"[，,。；;：:（(【\[\n\s]|(?<![A-Za-z])-?\d")
_SYLLABLE = (
    "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
    "(?:[iu]?ang|i?ong|[ei]ng|[iu]?an|[eiu]n|i?ao|u?ai|ei|ou|i[aeu]|u[aeio]|[aeiouv])"
    "|(?<=n)e|er"
)
_KEY_ENDING = re.compile(r"的?(?i:[a-z_]*ids?)(?:列表|集合|数组)?$")


def _words(name: str) -> tuple[str, ...]:
    return lang.words(f"api.{name}", "zh")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


def is_written_in(text: str) -> bool:
    """Whether a text has Chinese characters."""
    return bool(_HAN.search(text))


def singular(word: str) -> list[str]:
    """Nouns have one form."""
    return [word]


def _opening(summary: str) -> str:
    text = re.split(r"[，,。；;：:\n]", _ASIDE.sub("", summary))[0]
    text = re.split(r"\s*[-—|]\s*", text.strip())[-1]
    return re.sub(rf"^(?:根据|按照?|通过).+?(?={_any_of(_words('summary_verbs'))})", "", text).replace(
        " ", ""
    )


def nouns(summary: str) -> Iterator[str]:
    """What a read's summary says that it gives: 分页查询采购单 and 采购单详情 give 采购单."""
    openings = _any_of((*_words("read_verbs"), *_words("write_verbs"), *_words("determiners")))
    text = re.sub(rf"^(?:{openings})+", "", _opening(summary))
    # In 合同管理-分页列表查询, only the heading names the thing.
    if re.fullmatch(rf"(?:{openings}|{_any_of(_words('noun_fillers'))})*", text):
        text = re.split(r"\s*[-—|]\s*", summary)[0] if re.search("[-—|]", summary) else ""
    text = re.sub(rf"(?<=..)(?:{_any_of((*_words('read_verbs'), *_words('noun_fillers')))})+$", "", text)
    text = text.rpartition("的")[2] or text.rstrip("的")
    if 1 < len(text) <= MAX_CHARS:
        yield text


def titled_nouns(summary: str) -> Iterator[str]:
    """What a read's summary gives, with or without a verb."""
    return nouns(summary)


def made_nouns(summary: str) -> Iterator[str]:
    """What a create's summary calls its row. With no space to show where the verb ends, nothing is sure."""
    return iter(())


def transcribed(description: str, name: tuple[str, ...]) -> Iterator[str]:
    """The heading that a name is the pinyin of: 金额 for `jine` and `je`."""
    spelling = "".join(name)
    # `fine` and `date` are two syllables of pinyin too.
    english = (
        *lang.table("api.glossary", "zh"),
        *lang.table("api.further_glossary", "zh"),
        *lang.words("api.money"),
    )
    if not set(name).isdisjoint(english):
        return
    for head in heading(description):
        is_initials = len(spelling) == len(head) and re.fullmatch(r"[^aeiouv]*[ae]?[^aeiouv]*", spelling)
        if is_initials or re.fullmatch(f"(?:{_SYLLABLE}){{{len(head)}}}", spelling):
            yield head


def short_nouns(noun: str) -> Iterator[str]:
    """Shorter ways to say a resource's name: 缴费记录 is 缴费, and 销售出库单 is 出库单."""
    if len(noun) > 3 and noun.endswith(_words("stock_endings")):
        yield noun[:-2]
    if (kind := re.sub(rf"(?<=..)(?:{_any_of(_words('form_endings'))})$", "", noun)) != noun:
        yield kind
    stem = re.sub(rf"(?<=..)(?:{_any_of(_words('record_endings'))})$", "", noun)
    if stem != noun:
        yield stem
    elif noun in _words("whole_nouns") or (len(noun) > 4 and noun.endswith(("表", "录"))):
        return
    elif len(noun) == 3 and noun.endswith("单") and noun[1] not in "订工":
        yield noun[:2]
    elif len(noun) > 3:
        yield noun[-3:] if len(noun) == 5 and noun.endswith(("单", "人", "员", "师")) else noun[-2:]


def initials(noun: str, prose: tuple[str, ...]) -> Iterator[str]:
    """A name's first letters. A Chinese name has none."""
    return iter(())


def short_headings(heading: str) -> Iterator[str]:
    """Shorter ways to say a field's name: 每期学费 is 学费, and 支付方式 is 方式."""
    stem = re.sub(rf"^(?:{_any_of(_words('heading_openings'))})(?=..)", "", heading)
    yield stem
    if len(stem) == 4:
        yield stem[2:]
    if len(stem) == 3 and stem.endswith("数"):
        yield stem[:2]
    if len(stem) == 3 and stem.startswith("总"):
        yield stem[1:]


def field_hints(description: str) -> Iterator[str]:
    """A description's heading already says what a field is."""
    return iter(())


def verb_hints(description: str) -> Iterator[str]:
    """A summary already says what a write does."""
    return iter(())


def holding(state: str) -> Iterator[str]:
    """How it is said that a yes-or-no field is yes."""
    yield from (state, f"已{state.removeprefix('已')}")


def not_holding(state: str) -> Iterator[str]:
    """How it is said that a yes-or-no field is no."""
    yield from (f"{sign}{state.removeprefix('已')}" for sign in "未非不")


def in_range(gloss: str, number: tuple[str]) -> Iterator[str]:
    """The words for one value, where 小学一至六年级 explains several."""
    numerals = _words("numerals")
    digit = f"[{''.join(numerals)}\\d]+"
    if (found := re.fullmatch(rf"(.*?){digit}[至到~～-]{digit}(.*)", gloss)) and int(number[0]) < len(
        numerals
    ):
        numeral = numerals[int(number[0])]
        yield f"{found[1]}{numeral}{found[2]}"
        yield from (f"{one}{found[2]}" for one in (numeral, number[0]) if found[2])


def address_verbs(action: str) -> Iterator[str]:
    """The end of an address that is written in Chinese is its verb."""
    yield action.replace(" ", "")


def negative_verbs(description: str, verbs: tuple[str, ...]) -> Iterator[str]:
    """Those of the verbs that a negative amount means: 正数增加，负数扣减."""
    if found := re.search(r"负[数值]?([^，,；;。正]*)", description):
        yield from (verb for verb in verbs if verb in found[1])


def verbs(summary: str, own: tuple[str, ...], others: tuple[str, ...]) -> Iterator[str]:
    """How a write's summary asks for it. `own` are the words for its resource."""
    nouns = _any_of(word for word in (*own, *others) if _HAN.search(word))
    fillers = _any_of((*_words("determiners"), *_words("verb_fillers")))
    cuts = rf"(?:{nouns})[间的]?|{fillers}|一[张个条笔份次]|[或和并及、/]"
    # 发一张券 is also said with nothing between its verb and its noun.
    if counted := re.search(r"(.)一[张个条笔份次](.)$", _opening(summary)):
        yield from (counted[1] + counted[2], counted[0])
    for phrase in re.split(cuts, _opening(summary)):
        if 1 < len(phrase) <= MAX_CHARS and phrase not in _words("noun_fillers"):
            yield phrase
            if denied := re.search(r"[不未]..$", phrase):
                yield denied[0]
            elif len(phrase) > 2:
                halves = (phrase[:2], phrase[2:]) if len(phrase) == 4 else (phrase[-2:],)
                # What ends the resource's own name is the verb's object.
                not_verbs = (
                    *_words("light_verbs"),
                    *_words("noun_fillers"),
                    *(noun[-2:] for noun in own[:1]),
                )
                # The end of 调整到期日 or of 删除未核销的 is no word.
                if len(phrase) != 4 and phrase.endswith(_words("not_verb_endings")):
                    halves = (phrase[:2],)
                yield from (half for half in halves if half not in not_verbs)
    # 删除住户(迁出) gives the business's own word in its aside.
    aside = re.match(rf"[{HAN}]+[（(]([{HAN}]{{2}})[）)]", summary)
    if aside and not re.search(cuts, aside[1]) and aside[1] not in _words("not_verbs"):
        yield aside[1]


def state_verbs(state: str) -> Iterator[str]:
    """The verbs that bring a state about: 已驳回 gives 驳回. One that is no deed, such as 空闲, has none."""
    if state in (table := lang.table("api.state_verbs", "zh")):
        yield from table[state]
        return
    verb = state.removeprefix("已")
    is_a_deed = verb != state or verb[-2:] in _words("acting_states") or verb[0] in "停退撤"
    if is_a_deed and len(verb) > 1 and not re.search("^[未不]|中$|待", state):
        yield verb
        if len(verb) == 4 and verb[:2] in _words("review_verbs"):
            yield verb[2:]


def opposite_verbs(state: str) -> Iterator[str]:
    """The verbs that end a state: 启用 gives 停用."""
    yield from lang.table("api.opposites", "zh").get(state, ())


def heading(description: str) -> Iterator[str]:
    """The noun that a description opens with: 任课老师ID gives 任课老师."""
    # The number in 近30天销量 is no code.
    opening = re.match(rf"[{HAN}]*\d+(?:[天日周月年]|小时)[{HAN}]{{2,}}(?=$|[，,。（(])", description)
    first = _CLAUSE_END.split(re.sub(r"(?i) (?=ids?\b)", "", description.strip()))[0]
    head, is_a_key = _KEY_ENDING.subn("", opening[0] if opening else first)
    if head.startswith(_words("not_heading_openings")):
        return
    if 1 < len(head) <= MAX_CHARS and _HAN.search(head) and head not in _words("not_headings"):
        # 维修工的员工ID is the 维修工.
        role, _, thing = head.rpartition("的")
        if is_a_key and len(role) > 1:
            head = role if role.endswith(_words("role_endings")) else thing
        yield head.removeprefix("是否") if len(head) > 3 else head
        yield head
        if len(stem := re.sub(rf"(?:{_any_of(_words('heading_endings'))})$", "", head)) > 1:
            yield stem
        yield from (part for part in head.split("或") if len(part) > 1)


def field_names(name: str) -> Iterator[str]:
    """A field that is named in Chinese is said so."""
    yield name


def listed_values(description: str) -> Iterator[str]:
    """The values that a description lists after a colon: 状态：在职、离职."""
    found = re.search(r"[：:（(]\s*([\w]{1,12}(?:\s*[、/|，,]\s*\w{1,12})+)\s*[）)。]?$", description)
    if (
        found
        and not re.search(r"如|例|等|格式|默认", description)
        and re.search(r"[、/|]|[A-Za-z]", found[1])
    ):
        yield from re.findall(r"\w+", found[1])


def listed_meanings(description: str) -> Iterator[str]:
    """The meanings that a description lists with no value beside each: 缴费方式：微信、支付宝、现金."""
    if found := re.search(
        rf"[：:（(]\s*([{HAN}]{{1,8}}(?:\s*[、/|，,]\s*[{HAN}]{{1,8}})+)\s*(?:[）)。；]|$)", description
    ):
        yield from re.findall(r"\w+", found[1])


def key_owners(description: str) -> Iterator[str]:
    """What a key is of, at the end of the phrase: 员工 in 维修人(员工ID)."""
    yield from re.findall(rf"([{HAN}]+?)的?表?\s*(?:(?i:ids?)|主键|编号)", description)


def flag_hints(description: str) -> Iterator[str]:
    """What a yes-or-no field says of a row: 在岗 in 今日是否在岗."""
    if found := re.match(rf"[{HAN}]*?是否[为是有]?([{HAN}]{{2,6}})", description):
        yield found[1]


def subset_words(description: str, nouns: tuple[str, ...]) -> Iterator[str]:
    """What some of a resource's rows are called: 低于安全库存 in 只看低于安全库存的, 逾期 in 逾期账单列表."""
    openings = _any_of((*_words("subset_openings"), *_words("read_verbs")))
    endings = _any_of((*nouns, *_words("noun_fillers"), *_words("read_verbs"), "的"))
    phrase = re.sub(rf"^(?:{openings})+", "", _opening(description))
    # 低于安全库存的 ends in a word for the resource, which is a part of the phrase.
    phrase = phrase.rpartition("的")[0] or re.sub(rf"(?<=..)(?:{endings})+$", "", phrase)
    if 1 < len(phrase) <= MAX_CHARS:
        yield phrase


def making_verbs(noun: str) -> Iterator[str]:
    """The verbs that make a thing: 报销单 is made by 报销, and 会议室预约 by 预约 or 订."""
    for word, others in lang.table("api.making_verbs", "zh").items():
        if re.search(rf"{word}(?:单|申请|工单|{_any_of(_words('record_endings'))})?$", noun):
            yield from others


def purposes(description: str, state: tuple[str, ...]) -> Iterator[str]:
    """What a state is set for: 派单, in 派单时将状态置为处理中."""
    setting = (
        rf"(?:置为|设为|改为|变为|改成|状态\s*[传填为=]|status\s*[传填为=])\s*(?:{_any_of(state)})(?!\d)"
    )
    yield from re.findall(rf"(?:^|[。；;.])\s*([{HAN}]{{2,4}}?)[时即：:][^。；;]*?{setting}", description)


def _instructed(description: str, purpose: tuple[str, ...], verbs: str) -> Iterator[str]:
    for names in re.findall(
        rf"(?:{_any_of(purpose)})[时即：:][^。；;]*?(?:{verbs})([^。；;，,]+)", description
    ):
        listed = re.split(r"并|且|同时", names)[0]
        yield from (name for name in re.split(r"[、和及与\s]+", listed) if len(name) > 1)


def fields_filled(description: str, purpose: tuple[str, ...]) -> Iterator[str]:
    """The fields that a description says to give for a purpose: 派单时填写 workerId."""
    return _instructed(description, purpose, "填写|传入|指定|必填|需填")


def fields_cleared(description: str, purpose: tuple[str, ...]) -> Iterator[str]:
    """The fields that a description says to clear for a purpose: 退租时清空使用人和车牌."""
    return _instructed(description, purpose, "清空|清除")


def switch_verbs(description: str, value: tuple[str]) -> Iterator[str]:
    """What one way of a switch does: true 回复客户，false 内部备注."""
    yield from re.findall(rf"(?i:{value[0]})\s*(?:表示|为|[-=：:])?\s*([{HAN}]{{2,6}})", description)


def undoing_verbs(verb: str) -> Iterator[str]:
    """The verbs that undo one: 启用 undoes 停用."""
    yield from opposite_verbs(verb)
