"""青屿中学图书馆的流通接口。"""

from datetime import date, timedelta
from random import Random
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="青屿中学图书馆",
    version="3.1",
    description="借期 30 天，可续借一次。逾期每天罚 0.2 元，还书时生成罚款单。",
)
TODAY = date(2025, 11, 20)
T = TypeVar("T")

CATEGORY = "分类：1 文学，2 历史，3 科普，4 教辅，5 艺术，6 外语"
Category = Literal[1, 2, 3, 4, 5, 6]
BOOK_STATUS = "状态：1 流通中，0 已下架"
READER_TYPE = "读者类型：1 学生，2 教师"
READER_STATUS = "借书证状态：1 正常，2 挂失，3 停借"
LOAN_STATUS = "状态：1 在借（含逾期未还），2 已还，3 丢失"
HOLD_STATUS = "状态：1 排队中，2 到书待取，3 已取书，4 已取消"
FINE_TYPE = "罚款类型：1 逾期，2 损坏，3 丢失"
FINE_STATUS = "状态：0 未缴，1 已缴，2 已免除"
PAY_TYPE = "缴费方式：1 现金，2 校园卡，3 微信"


class Rows(BaseModel, Generic[T]):
    count: int = Field(description="总条数")
    rows: list[T]


class Search(BaseModel):
    page_no: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=100, description="每页条数")


class BookAdd(BaseModel):
    title: str = Field(description="书名")
    author: str = Field(description="作者")
    category: Category = Field(description=CATEGORY)
    price: float = Field(gt=0, description="定价（元）")
    copies: int = Field(ge=1, description="馆藏册数")
    shelf: str | None = Field(None, description="书架号，如 A-01")


class Book(BookAdd):
    book_id: int = Field(description="图书编号")
    available: int = Field(0, description="在馆册数")
    status: Literal[0, 1] = Field(1, description=BOOK_STATUS)


class BookSearch(Search):
    keyword: str = Field("", description="书名或作者")
    category: Category | None = Field(None, description=CATEGORY)
    status: Literal[0, 1] | None = Field(None, description=BOOK_STATUS)


class BookUpdate(BaseModel):
    book_id: int = Field(description="图书编号")
    shelf: str | None = Field(None, description="书架号")
    category: Category | None = Field(None, description=CATEGORY)
    price: float | None = Field(None, gt=0, description="定价（元）")
    copies: int | None = Field(None, ge=1, description="馆藏册数")


class BookSetStatus(BaseModel):
    book_id: int = Field(description="图书编号")
    status: Literal[0, 1] = Field(description=BOOK_STATUS)


class ReaderAdd(BaseModel):
    name: str = Field(description="姓名")
    reader_type: Literal[1, 2] = Field(description=READER_TYPE)
    dept: str = Field(description="班级或教研组，如 高一1班、语文组")
    phone: str | None = Field(None, description="联系电话")


class Reader(ReaderAdd):
    reader_id: int = Field(description="借书证号")
    max_loans: int = Field(description="最多可借册数")
    status: Literal[1, 2, 3] = Field(1, description=READER_STATUS)


class ReaderSearch(Search):
    name: str = Field("", description="姓名，模糊匹配")
    dept: str = Field("", description="班级或教研组，模糊匹配，如 高一、高一1班")
    reader_type: Literal[1, 2] | None = Field(None, description=READER_TYPE)
    status: Literal[1, 2, 3] | None = Field(None, description=READER_STATUS)


class ReaderUpdate(BaseModel):
    reader_id: int = Field(description="借书证号")
    dept: str | None = Field(None, description="班级或教研组，如 高一1班")
    phone: str | None = Field(None, description="联系电话")
    max_loans: int | None = Field(None, ge=0, description="最多可借册数")


class ReaderSetStatus(BaseModel):
    reader_id: int = Field(description="借书证号")
    status: Literal[1, 2, 3] = Field(description=READER_STATUS)


class ReaderBook(BaseModel):
    reader_id: int = Field(description="借书证号")
    book_id: int = Field(description="图书编号")


class Named(ReaderBook):
    reader_name: str = Field(description="读者姓名")
    title: str = Field(description="书名")


class LoanId(BaseModel):
    loan_id: int = Field(description="借阅号")


class Loan(Named, LoanId):
    borrow_date: date = Field(description="借出日期")
    due_date: date = Field(description="应还日期")
    return_date: date | None = Field(None, description="归还日期")
    renew_count: int = Field(0, description="已续借次数")
    status: Literal[1, 2, 3] = Field(1, description=LOAN_STATUS)


class ByReaderBook(Search):
    reader_id: int | None = Field(None, description="借书证号")
    book_id: int | None = Field(None, description="图书编号")


class LoanSearch(ByReaderBook):
    status: Literal[1, 2, 3] | None = Field(None, description=LOAN_STATUS)
    overdue: Literal[0, 1] = Field(0, description="1 只看逾期未还，0 不限")
    borrow_from: date | None = Field(None, description="借出日期起")
    borrow_to: date | None = Field(None, description="借出日期止")


class HoldId(BaseModel):
    hold_id: int = Field(description="预约号")


class Hold(Named, HoldId):
    hold_date: date = Field(description="预约日期")
    status: Literal[1, 2, 3, 4] = Field(1, description=HOLD_STATUS)


class HoldSearch(ByReaderBook):
    status: Literal[1, 2, 3, 4] | None = Field(None, description=HOLD_STATUS)


class FineAdd(BaseModel):
    reader_id: int = Field(description="借书证号")
    fine_type: Literal[1, 2, 3] = Field(description=FINE_TYPE)
    amount: float = Field(gt=0, description="金额（元）")
    remark: str = Field("", description="说明")


class Fine(FineAdd):
    fine_id: int = Field(description="罚款单号")
    reader_name: str = Field(description="读者姓名")
    fine_date: date = Field(description="开单日期")
    status: Literal[0, 1, 2] = Field(0, description=FINE_STATUS)
    pay_type: Literal[1, 2, 3] | None = Field(None, description=PAY_TYPE)
    waive_reason: str | None = Field(None, description="免除理由")


class FineSearch(Search):
    reader_id: int | None = Field(None, description="借书证号")
    fine_type: Literal[1, 2, 3] | None = Field(None, description=FINE_TYPE)
    status: Literal[0, 1, 2] | None = Field(None, description=FINE_STATUS)


class FinePay(BaseModel):
    fine_id: int = Field(description="罚款单号")
    pay_type: Literal[1, 2, 3] = Field(description=PAY_TYPE)


class FineWaive(BaseModel):
    fine_id: int = Field(description="罚款单号")
    reason: str = Field(min_length=1, description="免除理由")


CATALOGUE = """
雾港来信 闻舒 1 39.8 3 A-01
纸鸢与少年 闻舒 1 32 4 A-01
南巷的夏天 闻舒 1 36 2 A-02
星海远航 贺知远 1 58 2 A-03
第七号灯塔 贺知远 1 45 1 A-03
麦田尽头 柳青禾 1 29.5 3 A-04
外婆的渡口 柳青禾 1 28 5 A-04
长夜行舟 祁连川 1 49 2 A-05
唐诗里的四季 温如玉 1 42 6 A-06
大宋市井录 莫怀古 2 68 3 B-01
丝路驿站 莫怀古 2 55 2 B-01
青铜器会说话 金鼎言 2 88 1 B-02
三国人物小传 石砚 2 46 4 B-03
近代铁路史话 石砚 2 52 2 B-03
厨房里的化学 田小满 3 38 4 C-01
黑洞十讲 路天行 3 62 2 C-02
给中学生的量子课 路天行 3 48 3 C-02
昆虫观察笔记 叶知秋 3 56 3 C-03
深海图鉴 海若 3 128 2 C-04
有趣的概率 方圆 3 35 4 C-05
高考数学压轴题精讲 钱守正 4 59 8 D-01
高中物理模型手册 钱守正 4 47 6 D-02
文言文阅读训练 温如玉 4 33 7 D-03
议论文写作指南 章华 4 37 5 D-03
素描入门 米兰青 5 65 3 E-01
中国画欣赏 米兰青 5 98 2 E-01
合唱指挥基础 乐平 5 43 1 E-02
英语短篇精读 艾文 6 41 5 F-01
英语词根故事 艾文 6 34 4 F-01
日语五十音 森林木 6 26 2 F-02
旧版中考化学题库 章华 4 24 9 D-05
电脑操作入门 方圆 3 22 3 C-06
"""
BOOKS: dict[int, Book] = {}
for number, line in enumerate(CATALOGUE.strip().splitlines(), 301):
    title, author, category, price, copies, shelf = line.split()
    BOOKS[number] = Book(
        book_id=number,
        title=title,
        author=author,
        category=int(category),
        price=price,
        copies=copies,
        available=copies,
        shelf=shelf,
        status=int(number < 331),
    )

ROLL = {
    "高一1班": "陈思源 李沐阳 王诗涵 赵一凡 周子墨",
    "高一2班": "吴欣怡 郑博文 孙若曦 张浩 钱多多",
    "高二1班": "林语嫣 黄俊熙 何雨泽 许安琪",
    "高二3班": "高梓萱 梁宇航 宋佳音 张浩 唐嘉树",
    "高三2班": "韩明轩 冯可儿 曾睿 彭心悦",
    "语文组": "苏文清 蒋慧",
    "数学组": "魏国平 陶敏",
    "物理组": "秦振声",
    "英语组": "夏薇",
}
rng = Random(8)
READERS: dict[int, Reader] = {}
for dept, names in ROLL.items():
    for name in names.split():
        number, teacher = 8001 + len(READERS), dept.endswith("组")
        READERS[number] = Reader(
            reader_id=number,
            name=name,
            reader_type=2 if teacher else 1,
            dept=dept,
            phone=f"13{rng.randrange(500000000, 999999999)}",
            max_loans=10 if teacher else 5,
            status={8010: 2, 8017: 2, 8013: 3, 8022: 3}.get(number, 1),
        )

LOANS: dict[int, Loan] = {}
HOLDS: dict[int, Hold] = {}
FINES: dict[int, Fine] = {}


def labels(reader_id, book_id):
    return {
        "reader_id": reader_id,
        "book_id": book_id,
        "reader_name": READERS[reader_id].name,
        "title": BOOKS[book_id].title,
    }


def lend(reader_id, book_id, day):
    loan = Loan(
        loan_id=40001 + len(LOANS),
        **labels(reader_id, book_id),
        borrow_date=day,
        due_date=day + timedelta(30),
    )
    LOANS[loan.loan_id] = loan
    BOOKS[book_id].available -= 1
    return loan


def charge(reader_id, fine_type, amount, remark, day):
    fine = Fine(
        fine_id=901 + len(FINES),
        reader_id=reader_id,
        reader_name=READERS[reader_id].name,
        fine_type=fine_type,
        amount=round(amount, 2),
        remark=remark,
        fine_date=day,
    )
    FINES[fine.fine_id] = fine
    return fine


def take_back(loan, day):
    loan.status, loan.return_date = 2, day
    BOOKS[loan.book_id].available += 1
    if (late := (day - loan.due_date).days) > 0:
        charge(loan.reader_id, 1, late * 0.2, f"《{loan.title}》逾期{late}天", day)
    return loan


def write_off(loan, day):
    loan.status = 3
    BOOKS[loan.book_id].copies -= 1
    charge(loan.reader_id, 3, BOOKS[loan.book_id].price, f"《{loan.title}》丢失", day)
    return loan


def queue(reader_id, book_id, day):
    hold = Hold(hold_id=601 + len(HOLDS), **labels(reader_id, book_id), hold_date=day)
    HOLDS[hold.hold_id] = hold
    return hold


for index in range(36):
    day = date(2025, 9, 1) + timedelta(index)
    loan = lend(8001 + index * 7 % 29, rng.choice([301, 302, 307, 307, 309, 313, 315, 318, 321, 328]), day)
    take_back(loan, day + timedelta(rng.randint(32, 44) if index % 4 == 0 else rng.randint(7, 28)))
write_off(lend(8013, 319, date(2025, 10, 9)), date(2025, 11, 4))
write_off(lend(8007, 306, date(2025, 10, 10)), date(2025, 11, 7))
charge(8016, 2, 15, "《素描入门》内页涂画", date(2025, 11, 11))
charge(8003, 2, 8, "《纸鸢与少年》封面撕破", date(2025, 11, 17))
for number, way in {901: 2, 902: 1, 904: 2, 906: 3, 911: 3}.items():
    FINES[number].status, FINES[number].pay_type = 1, way
FINES[903].status, FINES[903].waive_reason = 2, "病假期间逾期"
OUT = """
8022 308 52 0, 8024 309 45 1, 8013 316 41 0, 8004 304 39 0, 8020 321 38 1, 8012 310 36 0,
8026 320 34 0, 8004 315 33 0, 8001 305 29 0, 8006 302 28 0, 8011 326 27 0, 8015 328 24 0,
8024 314 23 0, 8002 317 22 0, 8019 304 21 0, 8021 323 20 0, 8001 318 17 0, 8028 316 16 0,
8008 301 15 0, 8025 312 14 0, 8020 322 13 0, 8009 313 10 0, 8018 321 10 0, 8003 307 9 0,
8024 324 8 0, 8029 329 7 0, 8014 325 6 0, 8006 330 3 0, 8023 321 3 0, 8016 311 2 0,
8011 303 1 0, 8002 322 1 0, 8005 301 1 0, 8027 320 0 0
"""
for entry in OUT.split(","):
    reader_id, book_id, days_ago, renewed = map(int, entry.split())
    loan = lend(reader_id, book_id, TODAY - timedelta(days_ago))
    loan.renew_count = renewed
    loan.due_date += timedelta(30 * renewed)
WAITING = """
8019 304 30 3, 8007 305 26 4, 8025 312 19 3, 8015 319 15 2, 8008 304 13 1, 8012 305 12 1,
8021 316 9 1, 8003 304 8 1, 8029 327 7 2, 8005 312 6 1, 8023 308 4 1, 8014 304 2 1
"""
for entry in WAITING.split(","):
    reader_id, book_id, days_ago, state = map(int, entry.split())
    queue(reader_id, book_id, TODAY - timedelta(days_ago)).status = state


def one(table, key):
    if key not in table:
        raise HTTPException(404, "查无此记录")
    return table[key]


def check(condition, message):
    if not condition:
        raise HTTPException(400, message)


def search(table, query, exact, keep=lambda row: True):
    wanted = query.model_dump(include=set(exact.split()), exclude_none=True)
    rows = [row for row in table.values() if keep(row) and wanted.items() <= row.model_dump().items()]
    start = (query.page_no - 1) * query.page_size
    return {"count": len(rows), "rows": rows[start : start + query.page_size]}


def update(row, body):
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return row


def open_loan(body):
    loan = one(LOANS, body.loan_id)
    check(loan.status == 1, "该借阅已结束")
    return loan


def open_holds(body):
    return [
        row
        for row in HOLDS.values()
        if (row.reader_id, row.book_id) == (body.reader_id, body.book_id) and row.status < 3
    ]


def check_usable(body):
    check(one(READERS, body.reader_id).status == 1, "借书证已挂失或停借")
    check(one(BOOKS, body.book_id).status == 1, "该书已下架")


@app.post("/book/search", operation_id="book_search", summary="检索图书")
def book_search(body: BookSearch) -> Rows[Book]:
    return search(BOOKS, body, "category status", lambda row: body.keyword in f"{row.title} {row.author}")


@app.get("/book/detail", operation_id="book_detail", summary="图书详情")
def book_detail(book_id: Annotated[int, Query(description="图书编号")]) -> Book:
    return one(BOOKS, book_id)


@app.post("/book/add", operation_id="book_add", summary="新书入藏")
def book_add(body: BookAdd) -> Book:
    book = Book(book_id=max(BOOKS) + 1, available=body.copies, **body.model_dump())
    BOOKS[book.book_id] = book
    return book


@app.post("/book/update", operation_id="book_update", summary="修改图书信息")
def book_update(body: BookUpdate) -> Book:
    """只传要改的字段。"""
    book = one(BOOKS, body.book_id)
    available = book.available + (body.copies or book.copies) - book.copies
    check(available >= 0, "馆藏册数不能少于借出册数")
    book.available = available
    return update(book, body)


@app.post("/book/setStatus", operation_id="book_set_status", summary="图书下架或恢复流通")
def book_set_status(body: BookSetStatus) -> Book:
    return update(one(BOOKS, body.book_id), body)


@app.post("/reader/search", operation_id="reader_search", summary="查询读者")
def reader_search(body: ReaderSearch) -> Rows[Reader]:
    return search(
        READERS, body, "reader_type status", lambda row: body.name in row.name and body.dept in row.dept
    )


@app.get("/reader/detail", operation_id="reader_detail", summary="读者详情")
def reader_detail(reader_id: Annotated[int, Query(description="借书证号")]) -> Reader:
    return one(READERS, reader_id)


@app.post("/reader/add", operation_id="reader_add", summary="办借书证")
def reader_add(body: ReaderAdd) -> Reader:
    """学生可借 5 册，教师可借 10 册。"""
    reader = Reader(reader_id=max(READERS) + 1, max_loans=5 * body.reader_type, **body.model_dump())
    READERS[reader.reader_id] = reader
    return reader


@app.post("/reader/update", operation_id="reader_update", summary="修改读者信息")
def reader_update(body: ReaderUpdate) -> Reader:
    """只传要改的字段。"""
    return update(one(READERS, body.reader_id), body)


@app.post("/reader/setStatus", operation_id="reader_set_status", summary="借书证挂失、停借或恢复")
def reader_set_status(body: ReaderSetStatus) -> Reader:
    return update(one(READERS, body.reader_id), body)


@app.post("/loan/search", operation_id="loan_search", summary="查询借阅记录")
def loan_search(body: LoanSearch) -> Rows[Loan]:
    def keep(row):
        in_range = (body.borrow_from or date.min) <= row.borrow_date <= (body.borrow_to or date.max)
        return in_range and (not body.overdue or (row.status == 1 and row.due_date < TODAY))

    return search(LOANS, body, "reader_id book_id status", keep)


@app.post("/loan/borrow", operation_id="loan_borrow", summary="借书")
def loan_borrow(body: ReaderBook) -> Loan:
    """该读者对此书的预约会自动变为已取书。"""
    check_usable(body)
    check(BOOKS[body.book_id].available > 0, "该书已全部借出")
    out = sum(row.reader_id == body.reader_id and row.status == 1 for row in LOANS.values())
    check(out < READERS[body.reader_id].max_loans, "已达可借上限")
    for hold in open_holds(body):
        hold.status = 3
    return lend(body.reader_id, body.book_id, TODAY)


@app.post("/loan/return", operation_id="loan_return", summary="还书")
def loan_return(body: LoanId) -> Loan:
    """逾期的自动生成罚款单。"""
    return take_back(open_loan(body), TODAY)


@app.post("/loan/renew", operation_id="loan_renew", summary="续借")
def loan_renew(body: LoanId) -> Loan:
    """应还日期顺延 30 天。限一次，逾期不能续借。"""
    loan = open_loan(body)
    check(loan.renew_count == 0, "已续借过一次")
    check(loan.due_date >= TODAY, "已逾期，不能续借")
    loan.renew_count, loan.due_date = 1, loan.due_date + timedelta(30)
    return loan


@app.post("/loan/reportLost", operation_id="loan_report_lost", summary="登记图书丢失")
def loan_report_lost(body: LoanId) -> Loan:
    """按定价自动生成罚款单。"""
    return write_off(open_loan(body), TODAY)


@app.post("/hold/search", operation_id="hold_search", summary="查询预约")
def hold_search(body: HoldSearch) -> Rows[Hold]:
    """按预约先后排列。"""
    return search(HOLDS, body, "reader_id book_id status")


@app.post("/hold/add", operation_id="hold_add", summary="预约图书")
def hold_add(body: ReaderBook) -> Hold:
    check_usable(body)
    check(not open_holds(body), "已预约过此书")
    return queue(body.reader_id, body.book_id, TODAY)


@app.post("/hold/markReady", operation_id="hold_mark_ready", summary="标记到书待取")
def hold_mark_ready(body: HoldId) -> Hold:
    hold = one(HOLDS, body.hold_id)
    check(hold.status == 1, "该预约不在排队中")
    hold.status = 2
    return hold


@app.post("/hold/cancel", operation_id="hold_cancel", summary="取消预约")
def hold_cancel(body: HoldId) -> Hold:
    hold = one(HOLDS, body.hold_id)
    check(hold.status < 3, "该预约已结束")
    hold.status = 4
    return hold


@app.post("/fine/search", operation_id="fine_search", summary="查询罚款")
def fine_search(body: FineSearch) -> Rows[Fine]:
    return search(FINES, body, "reader_id fine_type status")


@app.post("/fine/add", operation_id="fine_add", summary="手工开罚款单")
def fine_add(body: FineAdd) -> Fine:
    one(READERS, body.reader_id)
    return charge(body.reader_id, body.fine_type, body.amount, body.remark, TODAY)


@app.post("/fine/pay", operation_id="fine_pay", summary="缴纳罚款")
def fine_pay(body: FinePay) -> Fine:
    fine = one(FINES, body.fine_id)
    check(fine.status == 0, "该罚款已处理")
    fine.status, fine.pay_type = 1, body.pay_type
    return fine


@app.post("/fine/waive", operation_id="fine_waive", summary="免除罚款")
def fine_waive(body: FineWaive) -> Fine:
    fine = one(FINES, body.fine_id)
    check(fine.status == 0, "该罚款已处理")
    fine.status, fine.waive_reason = 2, body.reason
    return fine
