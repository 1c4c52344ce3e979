"""青禾科技行政管理系统。"""

from datetime import date
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Path, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(title="青禾科技行政管理系统", version="3.8.7")

NOW = "2026-09-15 09:40:00"
ME = 101
TIME = r"^\d{4}-\d{2}-\d{2} \d{2}:\d{2}:\d{2}$"
ROOM_STATUS = "状态（0正常 1停用）"
BOOKING_STATUS = "状态（0已预订 1已结束 2已取消）"
VISITOR_STATUS = "状态（0待来访 1在访 2已离开）"
CATEGORY = "类别（1文具 2纸品 3耗材 4日用）"
REQUISITION_STATUS = "状态（0待审批 1待发放 2已驳回 3已发放）"
CAR_TYPE = "车型（1轿车 2商务车 3中巴）"
CAR_STATUS = "状态（0待审批 1已通过 2已驳回 3已完成）"

T = TypeVar("T")
Row = dict[str, Any]
Table = dict[int, Row]


class AjaxResult(BaseModel):
    code: int = Field(200, description="状态码")
    msg: str = Field("操作成功", description="消息")


class Detail(AjaxResult, Generic[T]):
    data: T


class TableDataInfo(AjaxResult, Generic[T]):
    total: int = Field(description="总记录数")
    rows: list[T]


class User(BaseModel):
    userId: int = Field(description="用户ID")
    nickName: str = Field(description="姓名")
    deptName: str = Field(description="部门")
    postName: str = Field(description="岗位")
    phonenumber: str = Field(description="手机号码")


class Owned(BaseModel):
    nickName: str = Field(description="员工姓名")
    deptName: str = Field(description="员工所在部门")


class Room(BaseModel):
    roomId: int = Field(description="会议室ID")
    roomName: str = Field(description="会议室名称")
    floor: int = Field(description="楼层")
    capacity: int = Field(gt=0, description="容纳人数")
    equipment: str = Field(description="设备")
    status: Literal["0", "1"] = Field(description=ROOM_STATUS)
    remark: str | None = Field(None, description="备注")


class BookingAdd(BaseModel):
    roomId: int = Field(description="会议室ID")
    subject: str = Field(description="会议主题")
    startTime: str = Field(pattern=TIME, description="开始时间 yyyy-MM-dd HH:mm:ss")
    endTime: str = Field(pattern=TIME, description="结束时间 yyyy-MM-dd HH:mm:ss")
    userId: int | None = Field(None, description="预订人ID，默认当前用户")
    attendees: int | None = Field(None, gt=0, description="参会人数")


class BookingEdit(BookingAdd):
    bookingId: int = Field(description="预订ID")
    userId: int = Field(description="预订人ID")


class Booking(Owned, BookingEdit):
    roomName: str = Field(description="会议室名称")
    status: str = Field(description=BOOKING_STATUS)


class VisitorAdd(BaseModel):
    visitorName: str = Field(description="访客姓名")
    userId: int = Field(description="被访人ID")
    visitTime: str = Field(pattern=TIME, description="预约来访时间 yyyy-MM-dd HH:mm:ss")
    company: str | None = Field(None, description="来访单位")
    phone: str | None = Field(None, description="访客电话")
    purpose: str | None = Field(None, description="来访事由")
    plateNo: str | None = Field(None, description="车牌号")


class VisitorEdit(VisitorAdd):
    visitorId: int = Field(description="访客记录ID")


class Visitor(Owned, VisitorEdit):
    nickName: str = Field(description="被访人")
    status: str = Field(description=VISITOR_STATUS)


class Supply(BaseModel):
    supplyId: int = Field(description="用品ID")
    supplyName: str = Field(description="用品名称")
    category: Literal["1", "2", "3", "4"] = Field(description=CATEGORY)
    unit: str = Field(description="单位")
    price: float = Field(ge=0, description="单价（元）")
    stock: int = Field(ge=0, description="库存")
    safeStock: int = Field(ge=0, description="安全库存")
    location: str | None = Field(None, description="存放位置")


class RequisitionAdd(BaseModel):
    supplyId: int = Field(description="用品ID")
    quantity: int = Field(gt=0, description="数量")
    userId: int | None = Field(None, description="领用人ID，默认当前用户")
    purpose: str | None = Field(None, description="用途")


class Requisition(Owned, RequisitionAdd):
    requisitionId: int = Field(description="领用单号")
    supplyName: str = Field(description="用品名称")
    amount: float = Field(description="金额（元）")
    applyDate: date = Field(description="申请日期")
    status: str = Field(description=REQUISITION_STATUS)
    rejectReason: str | None = Field(None, description="驳回原因")


class CarAdd(BaseModel):
    destination: str = Field(description="目的地")
    startTime: str = Field(pattern=TIME, description="出发时间 yyyy-MM-dd HH:mm:ss")
    endTime: str = Field(pattern=TIME, description="返回时间 yyyy-MM-dd HH:mm:ss")
    userId: int | None = Field(None, description="用车人ID，默认当前用户")
    passengers: int = Field(1, gt=0, description="乘车人数")
    carType: Literal["1", "2", "3"] = Field("1", description=CAR_TYPE)
    purpose: str | None = Field(None, description="用车事由")


class CarEdit(CarAdd):
    applyId: int = Field(description="用车单号")
    userId: int = Field(description="用车人ID")
    driverId: int | None = Field(None, description="司机的用户ID")


class CarApply(Owned, CarEdit):
    driverName: str | None = Field(None, description="司机")
    mileage: int | None = Field(None, description="行驶里程（公里）")
    status: str = Field(description=CAR_STATUS)
    rejectReason: str | None = Field(None, description="驳回原因")


class Dispatch(BaseModel):
    driverId: int | None = Field(None, description="司机的用户ID，可稍后再派")


class Rejection(BaseModel):
    rejectReason: str = Field(min_length=1, description="驳回原因")


def load(id_name: str, first: int, columns: str, text: str) -> Table:
    table = {}
    for key, line in enumerate(text.strip().splitlines(), first):
        row: Row = {id_name: key}
        for column, cell in zip(columns.split(), line.split("|"), strict=True):
            name, _, kind = column.partition(":")
            parse = {"i": int, "f": float, "t": "2026-{}:00".format, "": str}[kind]
            row[name] = parse(cell) if cell else None
        table[key] = row
    return table


USERS = load(
    "userId",
    101,
    "nickName deptName postName phonenumber",
    """
周婷|行政部|行政专员|13912760458
沈国良|行政部|司机|13862041937
钱卫东|行政部|司机|13771895026
陆建平|行政部|司机|15950163784
顾明远|总经办|总经理|13806214590
苏晴|总经办|总经理助理|18662307145
蒋一帆|销售部|销售总监|13584872613
王磊|销售部|客户经理|15862439071
田甜|销售部|客户经理|18913054826
贺云飞|研发部|研发总监|13915588302
李娜|研发部|测试工程师|17751126947
潘子豪|研发部|后端工程师|18551673209
王蕾|市场部|市场经理|13646208751
叶知秋|市场部|活动策划|15151492368
方慧|人事部|人事经理|13402517684
丁小川|人事部|招聘专员|18206249513
秦岚|财务部|财务经理|13962135870
李娜|财务部|会计|15006281439
任嘉树|产品部|产品经理|18762950316
夏雨荷|产品部|交互设计师|13338674052
""",
)
ROOMS = load(
    "roomId",
    1,
    "roomName floor:i capacity:i equipment status remark",
    """
泰山厅|3|24|投影仪、视频会议、白板|0|
华山厅|3|12|投影仪、白板|0|
黄山厅|5|16|电视、视频会议|0|
庐山厅|5|8|电视、白板|0|
峨眉厅|5|6|白板|0|面试优先
昆仑厅|8|18|投影仪、视频会议、音响|0|钥匙在总经办
武夷厅|8|10|电视|1|空调维修
报告厅|1|120|投影仪、音响、无线话筒|0|
""",
)
BOOKINGS = load(
    "bookingId",
    6001,
    "roomId:i subject startTime:t endTime:t userId:i attendees:i status",
    """
1|八月经营分析|09-01 09:30|09-01 11:30|106|20|1
2|需求澄清|09-02 14:00|09-02 15:00|119|9|1
3|华南客户连线|09-03 10:00|09-03 11:00|108|6|1
1|技术分享|09-04 15:00|09-04 17:00|110|22|1
4|报销制度讨论|09-04 10:00|09-04 11:00|117|5|2
1|销售月度复盘|09-07 09:00|09-07 11:00|107|18|1
5|实习生面谈|09-08 14:00|09-08 15:00|116|3|1
2|官网改版讨论|09-08 10:00|09-08 11:30|113|8|1
6|股东沟通会|09-09 14:00|09-09 17:00|106|14|1
1|安全合规宣讲|09-10 10:00|09-10 11:00|101|23|1
3|回款专题|09-10 15:00|09-10 16:00|107|10|1
2|故障复盘|09-11 16:00|09-11 17:00|112|11|1
4|团建筹备|09-11 11:00|09-11 12:00|115|4|2
1|管理层周会|09-14 09:00|09-14 10:30|106|16|1
3|报价评审|09-14 14:00|09-14 15:00|109|7|1
2|研发站会|09-15 09:00|09-15 09:30|110|12|1
1|大客户方案汇报|09-15 10:00|09-15 12:00|107|15|0
5|前端岗面试|09-15 10:30|09-15 11:30|116|3|0
3|版本评审|09-15 14:00|09-15 15:30|119|13|0
2|展会筹备|09-15 14:00|09-15 15:00|114|7|0
1|预算启动会|09-15 15:00|09-15 17:00|117|19|0
4|可用性测试|09-15 16:00|09-15 17:00|120|4|2
6|投资人交流|09-16 09:30|09-16 11:30|106|9|0
2|测试用例评审|09-16 10:00|09-16 11:00|111|8|0
4|物业协调会|09-16 14:00|09-16 15:00|101|5|0
3|渠道政策讨论|09-16 15:00|09-16 16:30|108|11|0
5|运营岗面试|09-16 15:00|09-16 16:00|116|3|0
8|新员工培训|09-17 09:00|09-17 12:00|115|45|0
1|架构评审|09-17 14:00|09-17 16:00|110|14|0
2|品牌升级提案|09-17 10:00|09-17 11:30|113|10|0
4|审计沟通|09-17 15:00|09-17 17:00|117|6|0
2|中秋活动筹备|09-18 10:00|09-18 11:00|101|9|0
3|合同条款会商|09-18 14:00|09-18 15:00|109|5|0
8|季度全员大会|09-18 16:00|09-18 17:30|106|110|0
1|四季度目标对齐|09-21 09:30|09-21 11:30|107|21|0
4|原型走查|09-22 14:00|09-22 15:00|120|6|0
2|绩效校准|09-23 10:00|09-23 12:00|115|10|0
3|供应商比价|09-23 15:00|09-23 16:00|101|4|0
""",
)
VISITORS = load(
    "visitorId",
    3001,
    "visitorName userId:i visitTime:t company phone purpose plateNo status",
    """
柳承志|107|09-02 10:00|远航物流|13701648259|商务洽谈|沪B6K218|2
毛晓琳|117|09-03 14:00|正衡会计师事务所|13816402773|审计预沟通||2
石磊|101|09-07 09:30|绿意园艺|15262718840|绿植养护|苏E2M905|2
范文轩|116|09-08 14:00||18851207364|面试||2
邱振华|105|09-09 14:00|启元资本|13601937425|股东会议|沪A8P663|2
姚倩|113|09-10 10:30|墨点设计|15921846097|设计提案||2
崔永康|110|09-11 15:00|云杉网络|13524079168|技术交流|苏E7T341|2
龚丽萍|109|09-14 14:00|华盛商贸|13962874501|看样||2
熊大鹏|101|09-14 16:00|冷泉机电|13812695337|空调检修|苏E5D772|1
孟凡|101|09-15 08:30|清泉水业|15995420618|送水|苏E9C104|2
白露|115|09-15 09:00|安康体检|18015536429|体检方案沟通||1
尹志刚|110|09-15 09:15|磐石安全|13776083915|等保测评|苏E3H586|1
金海波|107|09-15 10:00|东岳集团|13905317482|听取方案|鲁A1F907|0
常悦|107|09-15 10:00|东岳集团|18653109276|听取方案||0
侯俊|116|09-15 10:30||17312648805|面试||0
万芳|114|09-15 14:00|博览展务|13918270564|展台方案|沪C4R219|0
江涛|117|09-15 15:30|汇通银行|13606139758|授信回访||0
邱振华|105|09-16 09:30|启元资本|13601937425|投资交流|沪A8P663|0
段雪|105|09-16 09:30|启元资本|15821763940|投资交流||0
雷鸣|101|09-16 14:00|金桥物业|13451682097|物业协调||0
钟灵|116|09-16 15:00||19851473026|面试||0
黎明辉|113|09-17 10:00|墨点设计|13764951283|品牌提案|沪D2N458|0
汤敏|117|09-17 15:00|正衡会计师事务所|13917305846|年审进场||0
武建军|109|09-18 14:00|华盛商贸|13862509174|签合同|苏B6W830|0
康宁|119|09-22 10:00|数澜咨询|18621094735|用户调研||0
""",
)
SUPPLIES = load(
    "supplyId",
    401,
    "supplyName category unit price:f stock:i safeStock:i location",
    """
黑色中性笔|1|支|1.8|236|100|A柜1层
红色中性笔|1|支|1.8|42|30|A柜1层
白板笔|1|支|3.5|17|40|A柜2层
订书机|1|个|16|13|5|A柜3层
文件夹|1|个|4.2|158|50|A柜4层
固体胶|1|支|2.5|64|20|A柜2层
A4打印纸|2|包|24.5|37|60|库房1号架
A3打印纸|2|包|52|19|10|库房1号架
便利贴|2|本|3|125|40|B柜1层
会议记录本|2|本|9.6|73|30|B柜2层
硒鼓|3|个|268|3|4|库房2号架
5号电池|3|节|2.2|88|40|B柜3层
无线鼠标|3|个|59|14|6|B柜4层
U盘|3|个|45|9|8|B柜4层
抽纸|4|盒|4.8|146|80|库房3号架
一次性纸杯|4|袋|8.5|11|25|库房3号架
洗手液|4|瓶|13.9|27|12|库房4号架
""",
)
REQUISITIONS = load(
    "requisitionId",
    5001,
    "supplyId:i quantity:i userId:i purpose applyDate status rejectReason",
    """
407|8|117|凭证打印|2026-08-24|3|
401|20|116|校招笔试|2026-08-26|3|
413|1|108|出差使用|2026-08-28|3|
407|5|109|标书打印|2026-09-01|3|
403|12|110|白板讨论|2026-09-01|3|
411|1|118|打印机换鼓|2026-09-02|3|
414|6|114|活动抽奖|2026-09-03|2|礼品请走市场费用
405|25|115|员工档案整理|2026-09-03|3|
409|10|120|用户访谈|2026-09-04|3|
407|6|118|月结报表|2026-09-07|3|
410|8|107|客户拜访|2026-09-08|3|
413|2|112|备用|2026-09-08|2|每人限领一个
416|4|106|来宾接待|2026-09-09|3|
407|3|113|宣传稿校对|2026-09-10|3|
414|2|109|投标文件拷贝|2026-09-10|3|
404|1|119|工位使用|2026-09-11|1|
412|8|111|测试设备|2026-09-11|1|
415|6|106|接待室补充|2026-09-14|1|
401|45|115|新员工培训|2026-09-14|0|
410|45|115|新员工培训|2026-09-14|0|
411|2|117|预算材料打印|2026-09-14|0|
413|1|112|旧鼠标损坏|2026-09-14|0|
408|4|114|展会海报打样|2026-09-15|0|
407|10|108|投标文件|2026-09-15|0|
403|6|120|设计工作坊|2026-09-15|0|
414|5|109|客户资料|2026-09-15|0|
""",
)
CARS = load(
    "applyId",
    7001,
    "userId:i destination startTime:t endTime:t passengers:i carType purpose "
    "driverId:i mileage:i status rejectReason",
    """
105|虹桥机场|08-27 07:00|08-27 11:00|2|1|出差送机|102|172|3|
107|无锡新区|09-01 08:30|09-01 17:00|3|1|拜访客户|103|96|3|
117|园区税务局|09-02 09:00|09-02 11:30|2|1|税务变更|102|23|3|
114|国际博览中心|09-03 13:00|09-03 17:00|5|2|场地勘察|104|38|3|
112|苏州北站|09-04 17:00|09-04 18:30|1|1|赶高铁|||2|私事不派车
106|浦东机场|09-09 08:00|09-09 13:00|4|2|接股东|102|264|3|
108|常州武进|09-10 08:00|09-10 18:00|2|1|项目验收|103|187|3|
116|独墅湖高教区|09-11 12:30|09-11 18:00|12|3|校园宣讲|104|31|3|
109|昆山花桥|09-14 09:00|09-14 12:00|2|1|送样|102|109|3|
118|工商银行|09-15 13:30|09-15 15:00|1|1|办理回单|103||1|
107|苏州北站|09-15 16:00|09-15 17:30|4|2|送客户|102||1|
106|虹桥火车站|09-16 06:30|09-16 09:30|3|2|接投资人|102||1|
110|张江机房|09-16 09:00|09-16 18:00|3|1|设备巡检|103||1|
108|南通开发区|09-17 08:00|09-17 18:00|2|1|投标|||0|
113|印刷厂|09-16 14:00|09-16 16:30|2|1|看打样|||0|
115|阳澄湖基地|09-18 08:30|09-18 15:00|17|3|新员工拓展|||0|
119|杭州滨江|09-21 07:30|09-21 19:00|4|2|客户调研|||0|
114|国际博览中心|09-22 08:00|09-22 18:00|6|2|布展|||0|
114|会展物料仓|09-23 09:00|09-23 12:00|2|1|取物料|||0|
105|南京河西|09-24 07:30|09-24 20:00|2|1|行业峰会|||1|
""",
)


@app.exception_handler(HTTPException)
def refused(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "msg": error.detail}, error.status_code)


@app.exception_handler(RequestValidationError)
def invalid(_request: Request, error: RequestValidationError) -> JSONResponse:
    fields = "、".join(str(each["loc"][-1]) for each in error.errors())
    return JSONResponse({"code": 422, "msg": f"参数错误：{fields}"}, 422)


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(400, message)


def find(table: Table, key: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"记录{key}不存在")
    return table[key]


def view(row: Row) -> Row:
    row = dict(row)
    if "userId" in row:
        user = find(USERS, row["userId"])
        row.update(nickName=user["nickName"], deptName=user["deptName"])
    if "bookingId" in row:
        row["roomName"] = find(ROOMS, row["roomId"])["roomName"]
    if "requisitionId" in row:
        supply = find(SUPPLIES, row["supplyId"])
        row.update(supplyName=supply["supplyName"], amount=round(supply["price"] * row["quantity"], 2))
    if row.get("driverId"):
        row["driverName"] = find(USERS, row["driverId"])["nickName"]
    return row


def select(table: Table, like: dict[str, str | None], **equal: object) -> list[Row]:
    return [
        row
        for row in map(view, table.values())
        if all(not text or text in (row[name] or "") for name, text in like.items())
        and all(value is None or row.get(name) == value for name, value in equal.items())
    ]


def insert(table: Table, id_name: str, body: BaseModel, **more: object) -> Row:
    key = max(table) + 1
    row = {id_name: key, **body.model_dump(), "status": "0", **more}
    row["userId"] = row["userId"] or ME
    data = view(row)
    table[key] = row
    return {"data": data}


def replace(row: Row, body: BaseModel) -> Row:
    view(row | body.model_dump())
    row.update(body.model_dump())
    return {}


def move(table: Table, key: int, before: str, after: str, **more: object) -> Row:
    row = find(table, key)
    require(row["status"] == before, "当前状态不允许此操作")
    row.update(status=after, **more)
    return {}


def check_booking(body: BookingAdd, own: int | None = None) -> None:
    room = find(ROOMS, body.roomId)
    require(room["status"] == "0", "会议室已停用")
    require(NOW <= body.startTime < body.endTime, "会议时间不正确")
    require((body.attendees or 0) <= room["capacity"], "参会人数超过会议室容量")
    for other in select(BOOKINGS, {}, roomId=body.roomId, status="0"):
        clear = other["endTime"] <= body.startTime or body.endTime <= other["startTime"]
        require(clear or other["bookingId"] == own, "该时段已被预订")


def check_driver(driver_id: int | None) -> None:
    require(driver_id is None or find(USERS, driver_id)["postName"] == "司机", "该员工不是司机")


class Pager:
    def __init__(
        self,
        pageNum: Annotated[int, Query(ge=1, description="页码")] = 1,
        pageSize: Annotated[int, Query(ge=1, le=200, description="每页条数")] = 10,
    ) -> None:
        self.window = slice((pageNum - 1) * pageSize, pageNum * pageSize)

    def of(self, rows: list[Row]) -> Row:
        return {"msg": "查询成功", "total": len(rows), "rows": rows[self.window]}


class Dates:
    def __init__(
        self,
        begin: Annotated[date | None, Query(alias="params[beginTime]", description="开始日期（含）")] = None,
        end: Annotated[date | None, Query(alias="params[endTime]", description="结束日期（含）")] = None,
    ) -> None:
        self.begin, self.end = str(begin or date.min), str(end or date.max)

    def of(self, rows: list[Row], name: str) -> list[Row]:
        return sorted(
            (row for row in rows if self.begin <= row[name][:10] <= self.end), key=lambda row: row[name]
        )


Paging = Annotated[Pager, Depends()]
Period = Annotated[Dates, Depends()]
UserId = Annotated[int | None, Query(description="员工的用户ID")]
DeptName = Annotated[str | None, Query(description="部门")]


@app.get(
    "/system/user/list", operation_id="listUser", summary="查询员工列表", response_model=TableDataInfo[User]
)
def list_user(
    page: Paging,
    nickName: Annotated[str | None, Query(description="姓名")] = None,
    deptName: DeptName = None,
    postName: Annotated[str | None, Query(description="岗位")] = None,
) -> Row:
    return page.of(select(USERS, {"nickName": nickName, "deptName": deptName, "postName": postName}))


@app.get(
    "/oa/room/list", operation_id="listRoom", summary="查询会议室列表", response_model=TableDataInfo[Room]
)
def list_room(
    page: Paging,
    roomName: Annotated[str | None, Query(description="会议室名称")] = None,
    floor: Annotated[int | None, Query(description="楼层")] = None,
    status: Annotated[str | None, Query(description=ROOM_STATUS)] = None,
) -> Row:
    return page.of(select(ROOMS, {"roomName": roomName}, floor=floor, status=status))


@app.get(
    "/oa/room/{roomId}", operation_id="getRoom", summary="获取会议室详细信息", response_model=Detail[Room]
)
def get_room(roomId: int) -> Row:
    return {"data": find(ROOMS, roomId)}


@app.put("/oa/room", operation_id="editRoom", summary="修改会议室", response_model=AjaxResult)
def edit_room(body: Room) -> Row:
    """提交完整记录。"""
    return replace(find(ROOMS, body.roomId), body)


@app.get(
    "/oa/booking/list",
    operation_id="listBooking",
    summary="查询会议室预订列表",
    response_model=TableDataInfo[Booking],
)
def list_booking(
    page: Paging,
    period: Period,
    subject: Annotated[str | None, Query(description="会议主题")] = None,
    roomId: Annotated[int | None, Query(description="会议室ID")] = None,
    userId: UserId = None,
    status: Annotated[str | None, Query(description=BOOKING_STATUS)] = None,
) -> Row:
    return page.of(
        period.of(
            select(BOOKINGS, {"subject": subject}, roomId=roomId, userId=userId, status=status), "startTime"
        )
    )


@app.get(
    "/oa/booking/{bookingId}",
    operation_id="getBooking",
    summary="获取预订详细信息",
    response_model=Detail[Booking],
)
def get_booking(bookingId: int) -> Row:
    return {"data": view(find(BOOKINGS, bookingId))}


@app.post("/oa/booking", operation_id="addBooking", summary="新增会议室预订", response_model=Detail[Booking])
def add_booking(body: BookingAdd) -> Row:
    check_booking(body)
    return insert(BOOKINGS, "bookingId", body)


@app.put("/oa/booking", operation_id="editBooking", summary="修改会议室预订", response_model=AjaxResult)
def edit_booking(body: BookingEdit) -> Row:
    """提交完整记录，未传的字段会被清空。"""
    booking = find(BOOKINGS, body.bookingId)
    require(booking["status"] == "0", "已结束或已取消的预订不能修改")
    check_booking(body, body.bookingId)
    return replace(booking, body)


@app.put(
    "/oa/booking/cancel/{bookingId}",
    operation_id="cancelBooking",
    summary="取消预订",
    response_model=AjaxResult,
)
def cancel_booking(bookingId: int) -> Row:
    return move(BOOKINGS, bookingId, "0", "2")


@app.get(
    "/oa/visitor/list",
    operation_id="listVisitor",
    summary="查询访客列表",
    response_model=TableDataInfo[Visitor],
)
def list_visitor(
    page: Paging,
    period: Period,
    visitorName: Annotated[str | None, Query(description="访客姓名")] = None,
    company: Annotated[str | None, Query(description="来访单位")] = None,
    userId: Annotated[int | None, Query(description="被访人ID")] = None,
    status: Annotated[str | None, Query(description=VISITOR_STATUS)] = None,
) -> Row:
    rows = select(VISITORS, {"visitorName": visitorName, "company": company}, userId=userId, status=status)
    return page.of(period.of(rows, "visitTime"))


@app.get(
    "/oa/visitor/{visitorId}",
    operation_id="getVisitor",
    summary="获取访客详细信息",
    response_model=Detail[Visitor],
)
def get_visitor(visitorId: int) -> Row:
    return {"data": view(find(VISITORS, visitorId))}


@app.post("/oa/visitor", operation_id="addVisitor", summary="新增访客预约", response_model=Detail[Visitor])
def add_visitor(body: VisitorAdd) -> Row:
    return insert(VISITORS, "visitorId", body)


@app.put("/oa/visitor", operation_id="editVisitor", summary="修改访客预约", response_model=AjaxResult)
def edit_visitor(body: VisitorEdit) -> Row:
    """提交完整记录，未传的字段会被清空。"""
    return replace(find(VISITORS, body.visitorId), body)


@app.delete(
    "/oa/visitor/{visitorId}", operation_id="removeVisitor", summary="删除访客预约", response_model=AjaxResult
)
def remove_visitor(visitorId: Annotated[int, Path(description="访客记录ID")]) -> Row:
    """仅待来访的记录可删除。"""
    require(find(VISITORS, visitorId)["status"] == "0", "已来访的记录不能删除")
    del VISITORS[visitorId]
    return {}


@app.put(
    "/oa/visitor/signIn/{visitorId}",
    operation_id="signInVisitor",
    summary="访客签到",
    response_model=AjaxResult,
)
def sign_in_visitor(visitorId: int) -> Row:
    return move(VISITORS, visitorId, "0", "1")


@app.put(
    "/oa/visitor/signOut/{visitorId}",
    operation_id="signOutVisitor",
    summary="访客签离",
    response_model=AjaxResult,
)
def sign_out_visitor(visitorId: int) -> Row:
    return move(VISITORS, visitorId, "1", "2")


@app.get(
    "/oa/supply/list",
    operation_id="listSupply",
    summary="查询办公用品列表",
    response_model=TableDataInfo[Supply],
)
def list_supply(
    page: Paging,
    supplyName: Annotated[str | None, Query(description="用品名称")] = None,
    category: Annotated[str | None, Query(description=CATEGORY)] = None,
) -> Row:
    return page.of(select(SUPPLIES, {"supplyName": supplyName}, category=category))


@app.get(
    "/oa/supply/{supplyId}",
    operation_id="getSupply",
    summary="获取办公用品详细信息",
    response_model=Detail[Supply],
)
def get_supply(supplyId: int) -> Row:
    return {"data": find(SUPPLIES, supplyId)}


@app.put("/oa/supply", operation_id="editSupply", summary="修改办公用品", response_model=AjaxResult)
def edit_supply(body: Supply) -> Row:
    """提交完整记录。入库、盘点也在此修改库存。"""
    return replace(find(SUPPLIES, body.supplyId), body)


@app.get(
    "/oa/requisition/list",
    operation_id="listRequisition",
    summary="查询领用申请列表",
    response_model=TableDataInfo[Requisition],
)
def list_requisition(
    page: Paging,
    period: Period,
    supplyId: Annotated[int | None, Query(description="用品ID")] = None,
    userId: UserId = None,
    deptName: DeptName = None,
    status: Annotated[str | None, Query(description=REQUISITION_STATUS)] = None,
) -> Row:
    rows = select(REQUISITIONS, {"deptName": deptName}, supplyId=supplyId, userId=userId, status=status)
    return page.of(period.of(rows, "applyDate"))


@app.post(
    "/oa/requisition",
    operation_id="addRequisition",
    summary="新增领用申请",
    response_model=Detail[Requisition],
)
def add_requisition(body: RequisitionAdd) -> Row:
    return insert(REQUISITIONS, "requisitionId", body, applyDate=NOW[:10])


@app.put(
    "/oa/requisition/approve/{requisitionId}",
    operation_id="approveRequisition",
    summary="领用申请审批通过",
    response_model=AjaxResult,
)
def approve_requisition(requisitionId: int) -> Row:
    return move(REQUISITIONS, requisitionId, "0", "1")


@app.put(
    "/oa/requisition/reject/{requisitionId}",
    operation_id="rejectRequisition",
    summary="驳回领用申请",
    response_model=AjaxResult,
)
def reject_requisition(requisitionId: int, body: Rejection) -> Row:
    return move(REQUISITIONS, requisitionId, "0", "2", rejectReason=body.rejectReason)


@app.put(
    "/oa/requisition/issue/{requisitionId}",
    operation_id="issueRequisition",
    summary="发放用品",
    response_model=AjaxResult,
)
def issue_requisition(requisitionId: int) -> Row:
    """审批通过后发放，同时扣减库存。"""
    requisition = find(REQUISITIONS, requisitionId)
    supply = SUPPLIES[requisition["supplyId"]]
    require(supply["stock"] >= requisition["quantity"], "库存不足")
    move(REQUISITIONS, requisitionId, "1", "3")
    supply["stock"] -= requisition["quantity"]
    return {}


@app.get(
    "/oa/carApply/list",
    operation_id="listCarApply",
    summary="查询用车申请列表",
    response_model=TableDataInfo[CarApply],
)
def list_car_apply(
    page: Paging,
    period: Period,
    destination: Annotated[str | None, Query(description="目的地")] = None,
    userId: UserId = None,
    driverId: Annotated[int | None, Query(description="司机的用户ID")] = None,
    status: Annotated[str | None, Query(description=CAR_STATUS)] = None,
) -> Row:
    rows = select(CARS, {"destination": destination}, userId=userId, driverId=driverId, status=status)
    return page.of(period.of(rows, "startTime"))


@app.get(
    "/oa/carApply/{applyId}",
    operation_id="getCarApply",
    summary="获取用车申请详细信息",
    response_model=Detail[CarApply],
)
def get_car_apply(applyId: int) -> Row:
    return {"data": view(find(CARS, applyId))}


@app.post("/oa/carApply", operation_id="addCarApply", summary="新增用车申请", response_model=Detail[CarApply])
def add_car_apply(body: CarAdd) -> Row:
    require(body.startTime < body.endTime, "返回时间须晚于出发时间")
    return insert(CARS, "applyId", body)


@app.put("/oa/carApply", operation_id="editCarApply", summary="修改用车申请", response_model=AjaxResult)
def edit_car_apply(body: CarEdit) -> Row:
    """提交完整记录，未传的字段会被清空。已通过的申请在此改派司机。"""
    trip = find(CARS, body.applyId)
    require(trip["status"] in {"0", "1"}, "已驳回或已完成的申请不能修改")
    require(body.startTime < body.endTime, "返回时间须晚于出发时间")
    check_driver(body.driverId)
    return replace(trip, body)


@app.put(
    "/oa/carApply/approve/{applyId}",
    operation_id="approveCarApply",
    summary="用车申请审批通过",
    response_model=AjaxResult,
)
def approve_car_apply(applyId: int, body: Dispatch | None = None) -> Row:
    """可同时指派司机。"""
    driver_id = (body.driverId if body else None) or find(CARS, applyId).get("driverId")
    check_driver(driver_id)
    return move(CARS, applyId, "0", "1", driverId=driver_id)


@app.put(
    "/oa/carApply/reject/{applyId}",
    operation_id="rejectCarApply",
    summary="驳回用车申请",
    response_model=AjaxResult,
)
def reject_car_apply(applyId: int, body: Rejection) -> Row:
    return move(CARS, applyId, "0", "2", rejectReason=body.rejectReason)
