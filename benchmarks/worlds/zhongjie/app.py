"""杭州青禾房产（虚构）的房源、客源与带看管理系统。"""

from datetime import date, datetime, timedelta, timezone
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import AfterValidator, BaseModel, Field, create_model

app = FastAPI(title="青禾房产业务系统", version="1.8.0", description="二手房买卖业务。时间均为北京时间。")
NOW = datetime(2026, 4, 15, 9, 30)
ME = 1


def local(value):
    return value.astimezone(timezone(timedelta(hours=8))).replace(tzinfo=None) if value.tzinfo else value


LISTING_STATUS = "房源状态：on_sale 在售，reserved 已下定，sold 已成交，withdrawn 已下架"
DECORATION = "装修：bare 毛坯，basic 简装，fine 精装"
LEVEL = "意向等级：high 高，medium 中，low 低"
CLIENT_STATUS = "客户状态：active 跟进中，paused 暂缓，closed 已成交，invalid 无效"
SOURCE = "来源：walk_in 到店，online 网络，referral 转介绍"
VIEWING_STATUS = "带看状态：scheduled 待带看，completed 已完成，cancelled 已取消，no_show 客户爽约"
CHANNEL = "跟进方式：phone 电话，wechat 微信，meeting 面谈"
ListingStatus = Literal["on_sale", "reserved", "sold", "withdrawn"]
Decoration = Literal["bare", "basic", "fine"]
Level = Literal["high", "medium", "low"]
ClientStatus = Literal["active", "paused", "closed", "invalid"]
Source = Literal["walk_in", "online", "referral"]
ViewingStatus = Literal["scheduled", "completed", "cancelled", "no_show"]
Channel = Literal["phone", "wechat", "meeting"]
Id = Annotated[int, Field(description="编号")]
Moment = Annotated[datetime, AfterValidator(local)]


class Agent(BaseModel):
    id: Id
    name: Annotated[str, Field(description="姓名")]
    store: Annotated[str, Field(description="所属门店")]
    role: Annotated[Literal["manager", "agent"], Field(description="岗位：manager 店长，agent 经纪人")]
    phone: Annotated[str, Field(description="手机号")]


class Community(BaseModel):
    id: Id
    name: Annotated[str, Field(description="小区名称")]
    district: Annotated[str, Field(description="城区")]
    built_year: Annotated[int, Field(description="建成年份")]
    property_fee: Annotated[float, Field(description="物业费（元/平方米/月）")]
    school: Annotated[str, Field(description="对口小学")]


class ListingCreate(BaseModel):
    community_id: Annotated[int, Field(description="小区编号")]
    unit: Annotated[str, Field(description="楼栋房号，如 3幢502")]
    bedrooms: int = Field(ge=1, description="几室")
    area: float = Field(gt=0, description="建筑面积（平方米）")
    price: float = Field(gt=0, description="挂牌总价（万元）")
    owner_name: Annotated[str, Field(description="业主姓名")]
    owner_phone: Annotated[str | None, Field(description="业主电话")] = None
    decoration: Annotated[Decoration | None, Field(description=DECORATION)] = None
    has_key: Annotated[bool, Field(description="门店是否有钥匙")] = False
    agent_id: Annotated[int, Field(description="维护人（经纪人编号），默认为当前用户")] = ME


class Listing(ListingCreate):
    id: Id
    title: Annotated[str, Field(description="房源名称（小区加房号）")]
    district: Annotated[str, Field(description="城区")]
    agent_name: Annotated[str, Field(description="维护人")]
    status: Annotated[ListingStatus, Field(description=LISTING_STATUS)]
    listed_on: Annotated[date, Field(description="挂牌日期")]


class ListingUpdate(BaseModel):
    price: float = Field(None, gt=0, description="挂牌总价（万元）")
    status: Annotated[ListingStatus, Field(description=LISTING_STATUS)] = None
    decoration: Annotated[Decoration, Field(description=DECORATION)] = None
    has_key: Annotated[bool, Field(description="门店是否有钥匙")] = None
    owner_phone: Annotated[str, Field(description="业主电话")] = None
    agent_id: Annotated[int, Field(description="维护人（经纪人编号）")] = None


class ClientCreate(BaseModel):
    name: Annotated[str, Field(description="客户姓名")]
    phone: str = Field(pattern=r"^1\d{10}$", description="手机号")
    budget: Annotated[float | None, Field(description="预算上限（万元）")] = None
    bedrooms: Annotated[int | None, Field(description="想买几室")] = None
    district: Annotated[str | None, Field(description="意向城区")] = None
    level: Annotated[Level, Field(description=LEVEL)] = "medium"
    source: Annotated[Source | None, Field(description=SOURCE)] = None
    agent_id: Annotated[int, Field(description="负责经纪人编号，默认为当前用户")] = ME


class Client(ClientCreate):
    id: Id
    agent_name: Annotated[str, Field(description="负责经纪人")]
    status: Annotated[ClientStatus, Field(description=CLIENT_STATUS)]


class ClientUpdate(BaseModel):
    phone: str = Field(None, pattern=r"^1\d{10}$", description="手机号")
    budget: Annotated[float, Field(description="预算上限（万元）")] = None
    bedrooms: Annotated[int, Field(description="想买几室")] = None
    district: Annotated[str, Field(description="意向城区")] = None
    level: Annotated[Level, Field(description=LEVEL)] = None
    status: Annotated[ClientStatus, Field(description=CLIENT_STATUS)] = None
    agent_id: Annotated[int, Field(description="负责经纪人编号")] = None


class ViewingCreate(BaseModel):
    client_id: Annotated[int, Field(description="客户编号")]
    listing_id: Annotated[int, Field(description="房源编号")]
    start_at: Annotated[Moment, Field(description="带看时间")]
    agent_id: Annotated[int, Field(description="带看经纪人编号，默认为当前用户")] = ME


class Viewing(ViewingCreate):
    id: Id
    client_name: Annotated[str, Field(description="客户")]
    listing_title: Annotated[str, Field(description="房源")]
    agent_name: Annotated[str, Field(description="带看经纪人")]
    status: Annotated[ViewingStatus, Field(description=VIEWING_STATUS)]
    feedback: Annotated[str | None, Field(description="客户反馈")] = None


class ViewingUpdate(BaseModel):
    start_at: Annotated[Moment, Field(description="带看时间")] = None
    agent_id: Annotated[int, Field(description="带看经纪人编号")] = None
    status: Annotated[ViewingStatus, Field(description=VIEWING_STATUS)] = None
    feedback: Annotated[str, Field(description="客户反馈")] = None


class FollowUpCreate(BaseModel):
    client_id: Annotated[int, Field(description="客户编号")]
    channel: Annotated[Channel, Field(description=CHANNEL)]
    content: Annotated[str, Field(description="跟进内容")]


class FollowUp(FollowUpCreate):
    id: Id
    client_name: Annotated[str, Field(description="客户")]
    agent_id: Annotated[int, Field(description="跟进人编号")]
    agent_name: Annotated[str, Field(description="跟进人")]
    created_on: Annotated[date, Field(description="跟进日期")]


AGENTS, COMMUNITIES, LISTINGS, CLIENTS, VIEWINGS, FOLLOW_UPS = {}, {}, {}, {}, {}, {}


def find(table, key):
    if key not in table:
        raise HTTPException(404, f"记录不存在：{key}")
    return table[key]


def save(table, key, **fields):
    """合并字段，并按编号补全关联记录的名称。"""
    row = {**table.get(key, {"id": key}), **fields}
    if "agent_id" in row:
        row["agent_name"] = find(AGENTS, row["agent_id"])["name"]
    if "client_id" in row:
        row["client_name"] = find(CLIENTS, row["client_id"])["name"]
    if "listing_id" in row:
        row["listing_title"] = find(LISTINGS, row["listing_id"])["title"]
    if "community_id" in row:
        community = find(COMMUNITIES, row["community_id"])
        row.update(title=community["name"] + row["unit"], district=community["district"])
    table[key] = row
    return row


def patch(table, key, body):
    find(table, key)
    return save(table, key, **body.model_dump(exclude_unset=True))


SEED_AGENTS = """
林晓雯 文三路店 manager
周建国 文三路店 agent
陈思远 文三路店 agent
赵丽娜 江南大道店 manager
孙浩 江南大道店 agent
吴佩珊 江南大道店 agent
"""
SEED_COMMUNITIES = """
桂语花园 西湖区 2012 2.8 文澜溪小学
翠竹苑 西湖区 1999 0.9 竹影小学
江畔名邸 滨江区 2018 4.2 望潮实验小学
星澜湾 滨江区 2021 3.9 星洲路小学
运河人家 拱墅区 2006 1.6 拱北桥小学
锦绣华庭 拱墅区 2015 3.1 锦园小学
云栖雅筑 余杭区 2020 2.6 云谷新城小学
梧桐公馆 上城区 2010 3.5 清泰巷小学
"""
SEED_LISTINGS = """
1 3幢502 3 89 468 何志强 fine 1 1 on_sale 03-02
1 7幢1201 4 138 755 马秀兰 fine 0 2 on_sale 01-18
1 5幢803 3 105 540 罗文斌 basic 1 1 on_sale 04-03
1 2幢301 2 76 385 谢芳 basic 0 3 sold 01-06
2 12幢401 2 58 236 梁国华 basic 1 2 on_sale 02-11
2 8幢602 2 63 248 宋美玲 fine 0 3 on_sale 03-20
2 15幢203 3 82 329 唐永康 basic 1 1 reserved 02-02
2 6幢104 1 42 172 许桂英 basic 1 2 withdrawn 01-09
3 1幢2201 4 168 1080 韩立新 fine 0 4 on_sale 02-25
3 4幢1503 3 118 698 冯雪 fine 1 5 on_sale 03-11
3 6幢902 3 96 575 邓超群 bare 1 4 on_sale 04-08
3 2幢706 2 85 498 曹颖 fine 0 6 sold 01-14
4 9幢1802 3 99 520 彭亮 fine 0 5 on_sale 03-27
4 3幢1105 4 128 688 曾庆华 bare 1 6 on_sale 02-19
4 11幢604 2 78 398 肖红 fine 1 5 reserved 03-05
5 10幢302 2 72 218 田茂林 basic 1 3 on_sale 01-22
5 16幢501 3 95 296 董淑珍 basic 0 3 on_sale 03-15
5 4幢205 1 48 149 袁野 fine 1 2 on_sale 04-10
6 2幢1601 3 112 456 潘晓东 fine 0 1 on_sale 02-07
6 8幢703 4 142 612 于海燕 fine 1 2 on_sale 03-08
6 5幢1004 3 90 372 蒋一鸣 bare 0 3 withdrawn 01-28
7 13幢1402 3 88 265 蔡敏 fine 1 6 on_sale 03-30
7 17幢905 4 125 358 余德水 bare 1 5 on_sale 04-12
7 20幢306 2 74 205 杜娟 fine 0 6 on_sale 02-14
8 1幢1001 4 156 890 叶长青 fine 0 4 on_sale 01-12
8 3幢608 2 86 478 程琳 basic 1 1 on_sale 04-01
8 6幢1203 3 121 665 苏伟民 fine 0 4 sold 02-03
"""
SEED_CLIENTS = """
王磊 500 3 西湖区 high referral 1 active
王静 260 2 西湖区 medium online 1 active
李娜 720 3 滨江区 high online 5 active
张伟 300 3 拱墅区 medium walk_in 3 active
张敏 1100 4 滨江区 high referral 4 active
刘洋 240 2 拱墅区 low online 2 active
杨帆 560 3 西湖区 high walk_in 1 active
黄丽华 380 4 余杭区 medium online 6 active
徐子涵 160 1 拱墅区 low online 2 paused
朱明辉 800 4 西湖区 medium referral 2 active
高婷婷 340 3 西湖区 high walk_in 1 active
郭建军 400 2 西湖区 high referral 3 closed
胡雨桐 280 3 余杭区 high online 6 active
郑凯 620 4 拱墅区 medium walk_in 3 active
沈佳怡 490 2 上城区 medium referral 1 active
钱进 930 4 上城区 low online 4 paused
陆小曼 420 2 滨江区 high walk_in 5 active
魏东 220 2 余杭区 low online 6 invalid
江一舟 470 3 拱墅区 low online 1 active
方圆 530 3 滨江区 medium online 5 active
秦晓峰 250 2 西湖区 low walk_in 2 active
顾文君 680 3 上城区 medium referral 4 closed
"""
SEED_VIEWINGS = """
12 104 03-14T10:00 3 completed 很满意，当天谈价
22 127 03-21T15:00 4 completed 户型方正，决定购买
1 101 04-04T10:00 1 completed 采光好，嫌厨房太小
11 107 04-05T14:00 1 completed 看中学区，准备下定
3 110 04-06T11:00 5 completed 江景满意，价格想再谈
6 116 04-07T16:00 2 no_show -
17 115 04-08T10:30 5 completed 已交定金
7 101 04-09T15:00 1 completed 临街有点吵
5 109 04-10T14:00 4 completed 需要两个车位
4 117 04-11T09:30 3 completed 没有电梯，老人不方便
2 105 04-11T14:00 1 cancelled -
13 122 04-12T10:00 6 completed 离公司近，回去商量
21 105 04-12T16:00 2 no_show -
10 102 04-13T15:00 2 completed 装修风格偏老气
15 126 04-14T16:00 1 scheduled -
2 106 04-15T14:00 1 scheduled -
14 120 04-15T16:30 3 scheduled -
7 103 04-16T10:00 1 scheduled -
19 119 04-16T15:00 1 scheduled -
20 113 04-16T18:00 5 scheduled -
8 123 04-17T11:00 6 scheduled -
6 116 04-17T15:30 2 scheduled -
1 103 04-18T09:30 1 scheduled -
3 111 04-18T11:00 5 scheduled -
10 120 04-18T14:00 2 scheduled -
5 125 04-18T16:00 4 scheduled -
1 119 04-19T10:30 1 scheduled -
13 122 04-19T14:00 6 scheduled -
"""
SEED_FOLLOW_UPS = """
9 phone 03-18 首付还没凑齐，下半年再看
16 phone 03-25 长期出差，暂不看房
18 phone 03-28 号码已停机
1 meeting 04-01 孩子明年上学，优先考虑学区
2 wechat 04-02 只考虑三楼以上
4 phone 04-03 父母同住，想要低楼层
11 meeting 04-06 已交定金五万，等银行面签
3 wechat 04-07 希望业主再让二十万
6 phone 04-08 临时加班，改天再约
15 wechat 04-09 婚房，年底前要入住
7 phone 04-10 公积金贷款，想要安静的房子
5 meeting 04-11 全款购买，要求人车分流
1 phone 04-12 老房子已卖掉，首付到位
13 wechat 04-13 家人同意，周末复看
19 wechat 04-13 还在对比新盘
10 phone 04-14 想再看看拱墅的四房
"""


def rows(text, first):
    return enumerate((line.split() for line in text.strip().splitlines()), first)


def seed():
    for n, (name, store, role) in rows(SEED_AGENTS, 1):
        save(AGENTS, n, name=name, store=store, role=role, phone=f"1370571{2100 + n * 137}")
    for n, (name, district, year, fee, school) in rows(SEED_COMMUNITIES, 1):
        save(
            COMMUNITIES,
            n,
            name=name,
            district=district,
            built_year=int(year),
            property_fee=float(fee),
            school=school,
        )
    for n, (*values, status, day) in rows(SEED_LISTINGS, 101):
        keys = (
            "community_id",
            "unit",
            "bedrooms",
            "area",
            "price",
            "owner_name",
            "decoration",
            "has_key",
            "agent_id",
        )
        body = ListingCreate(**dict(zip(keys, values, strict=True)), owner_phone=f"1390571{n * 53}")
        save(LISTINGS, n, **dict(body), status=status, listed_on=date.fromisoformat(f"2026-{day}"))
    for n, (*values, status) in rows(SEED_CLIENTS, 201):
        keys = ("name", "budget", "bedrooms", "district", "level", "source", "agent_id")
        body = ClientCreate(**dict(zip(keys, values, strict=True)), phone=f"1580571{n * 37}")
        save(CLIENTS, n, **dict(body), status=status)
    for n, (client, listing, start, agent, status, feedback) in rows(SEED_VIEWINGS, 301):
        body = ViewingCreate(
            client_id=200 + int(client), listing_id=listing, start_at=f"2026-{start}", agent_id=agent
        )
        save(VIEWINGS, n, **dict(body), status=status, feedback=None if feedback == "-" else feedback)
    for n, (number, channel, day, content) in rows(SEED_FOLLOW_UPS, 401):
        client = CLIENTS[200 + int(number)]
        body = FollowUpCreate(client_id=client["id"], channel=channel, content=content)
        save(
            FOLLOW_UPS,
            n,
            **dict(body),
            agent_id=client["agent_id"],
            created_on=date.fromisoformat(f"2026-{day}"),
        )


seed()


def paging(
    offset: Annotated[int, Query(ge=0, description="跳过条数")] = 0,
    limit: Annotated[int, Query(ge=1, le=100, description="每页条数")] = 20,
):
    return offset, limit


Paging = Annotated[tuple, Depends(paging)]


def page_of(model):
    return create_model(
        f"{model.__name__}Page",
        items=(list[model], ...),
        total=(int, ...),
        offset=(int, ...),
        limit=(int, ...),
    )


def page(items, window, keyword=None, within=("name",), **equal):
    offset, limit = window
    items = [row for row in items if all(value in (None, row[key]) for key, value in equal.items())]
    items = [
        row for row in items if not keyword or any(keyword.replace(" ", "") in row[key] for key in within)
    ]
    return {"items": items[offset : offset + limit], "total": len(items), "offset": offset, "limit": limit}


def between(items, key, low, high):
    return [row for row in items if (low is None or key(row) >= low) and (high is None or key(row) <= high)]


def route(method, path, operation_id, summary, model, status=200):
    tags = [path.split("/")[1]]
    return app.api_route(
        path,
        methods=[method],
        operation_id=operation_id,
        summary=summary,
        response_model=model,
        status_code=status,
        tags=tags,
    )


@route("GET", "/me", "getCurrentAgent", "获取当前登录的经纪人", Agent)
def get_me():
    return AGENTS[ME]


@route("GET", "/agents", "listAgents", "查询经纪人列表", page_of(Agent))
def list_agents(window: Paging, keyword: Annotated[str | None, Query(description="姓名或门店")] = None):
    return page(AGENTS.values(), window, keyword, ("name", "store"))


@route("GET", "/agents/{agent_id}", "getAgent", "获取经纪人详情", Agent)
def get_agent(agent_id: int):
    return find(AGENTS, agent_id)


@route("GET", "/communities", "listCommunities", "查询小区列表", page_of(Community))
def list_communities(
    window: Paging,
    keyword: Annotated[str | None, Query(description="小区名称")] = None,
    district: Annotated[str | None, Query(description="城区，如 西湖区")] = None,
):
    return page(COMMUNITIES.values(), window, keyword, district=district)


@route("GET", "/communities/{community_id}", "getCommunity", "获取小区详情", Community)
def get_community(community_id: int):
    return find(COMMUNITIES, community_id)


@route("GET", "/listings", "listListings", "查询房源列表", page_of(Listing))
def list_listings(
    window: Paging,
    keyword: Annotated[str | None, Query(description="小区名、房号或业主姓名")] = None,
    community_id: Annotated[int | None, Query(description="小区编号")] = None,
    district: Annotated[str | None, Query(description="城区，如 西湖区")] = None,
    status: Annotated[ListingStatus | None, Query(description=LISTING_STATUS)] = None,
    bedrooms: Annotated[int | None, Query(description="几室")] = None,
    min_price: Annotated[float | None, Query(description="最低总价（万元）")] = None,
    max_price: Annotated[float | None, Query(description="最高总价（万元）")] = None,
    agent_id: Annotated[int | None, Query(description="维护人编号")] = None,
):
    items = between(LISTINGS.values(), lambda row: row["price"], min_price, max_price)
    return page(
        items,
        window,
        keyword,
        ("title", "owner_name"),
        community_id=community_id,
        district=district,
        status=status,
        bedrooms=bedrooms,
        agent_id=agent_id,
    )


@route("POST", "/listings", "createListing", "录入房源", Listing, 201)
def create_listing(body: ListingCreate):
    return save(LISTINGS, max(LISTINGS) + 1, **dict(body), status="on_sale", listed_on=NOW.date())


@route("GET", "/listings/{listing_id}", "getListing", "获取房源详情", Listing)
def get_listing(listing_id: int):
    return find(LISTINGS, listing_id)


@route("PATCH", "/listings/{listing_id}", "updateListing", "修改房源（调价、上下架、换维护人等）", Listing)
def update_listing(listing_id: int, body: ListingUpdate):
    return patch(LISTINGS, listing_id, body)


@route("GET", "/clients", "listClients", "查询客户列表", page_of(Client))
def list_clients(
    window: Paging,
    keyword: Annotated[str | None, Query(description="姓名或手机号")] = None,
    level: Annotated[Level | None, Query(description=LEVEL)] = None,
    status: Annotated[ClientStatus | None, Query(description=CLIENT_STATUS)] = None,
    agent_id: Annotated[int | None, Query(description="负责经纪人编号")] = None,
):
    return page(
        CLIENTS.values(), window, keyword, ("name", "phone"), level=level, status=status, agent_id=agent_id
    )


@route("POST", "/clients", "createClient", "登记客户", Client, 201)
def create_client(body: ClientCreate):
    if any(row["phone"] == body.phone for row in CLIENTS.values()):
        raise HTTPException(409, "该手机号已登记")
    return save(CLIENTS, max(CLIENTS) + 1, **dict(body), status="active")


@route("GET", "/clients/{client_id}", "getClient", "获取客户详情", Client)
def get_client(client_id: int):
    return find(CLIENTS, client_id)


@route("PATCH", "/clients/{client_id}", "updateClient", "修改客户（需求、等级、状态、负责人等）", Client)
def update_client(client_id: int, body: ClientUpdate):
    return patch(CLIENTS, client_id, body)


@route("GET", "/viewings", "listViewings", "查询带看列表", page_of(Viewing))
def list_viewings(
    window: Paging,
    client_id: Annotated[int | None, Query(description="客户编号")] = None,
    listing_id: Annotated[int | None, Query(description="房源编号")] = None,
    agent_id: Annotated[int | None, Query(description="带看经纪人编号")] = None,
    status: Annotated[ViewingStatus | None, Query(description=VIEWING_STATUS)] = None,
    date_from: Annotated[date | None, Query(description="起始日期（含）")] = None,
    date_to: Annotated[date | None, Query(description="截止日期（含）")] = None,
):
    """按带看时间从早到晚排列。"""
    items = between(VIEWINGS.values(), lambda row: row["start_at"].date(), date_from, date_to)
    items.sort(key=lambda row: row["start_at"])
    return page(items, window, client_id=client_id, listing_id=listing_id, agent_id=agent_id, status=status)


@route("POST", "/viewings", "createViewing", "预约带看", Viewing, 201)
def create_viewing(body: ViewingCreate):
    if find(LISTINGS, body.listing_id)["status"] != "on_sale":
        raise HTTPException(409, "只有在售房源可以预约带看")
    if body.start_at < NOW:
        raise HTTPException(409, "带看时间已过")
    return save(VIEWINGS, max(VIEWINGS) + 1, **dict(body), status="scheduled")


@route("GET", "/viewings/{viewing_id}", "getViewing", "获取带看详情", Viewing)
def get_viewing(viewing_id: int):
    return find(VIEWINGS, viewing_id)


@route("PATCH", "/viewings/{viewing_id}", "updateViewing", "修改带看（改期、取消、完成、填写反馈）", Viewing)
def update_viewing(viewing_id: int, body: ViewingUpdate):
    return patch(VIEWINGS, viewing_id, body)


@route("GET", "/follow-ups", "listFollowUps", "查询客户跟进记录", page_of(FollowUp))
def list_follow_ups(
    window: Paging,
    client_id: Annotated[int | None, Query(description="客户编号")] = None,
    agent_id: Annotated[int | None, Query(description="跟进人编号")] = None,
    channel: Annotated[Channel | None, Query(description=CHANNEL)] = None,
):
    """最新的在前。"""
    return page(
        reversed(FOLLOW_UPS.values()), window, client_id=client_id, agent_id=agent_id, channel=channel
    )


@route("POST", "/follow-ups", "createFollowUp", "写跟进", FollowUp, 201)
def create_follow_up(body: FollowUpCreate):
    return save(
        FOLLOW_UPS, max(FOLLOW_UPS, default=400) + 1, **dict(body), agent_id=ME, created_on=NOW.date()
    )


@route("DELETE", "/follow-ups/{follow_up_id}", "deleteFollowUp", "删除跟进记录", None, 204)
def delete_follow_up(follow_up_id: int):
    find(FOLLOW_UPS, follow_up_id)
    del FOLLOW_UPS[follow_up_id]
