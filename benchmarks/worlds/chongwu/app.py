"""暖爪宠物医院前台系统。"""

from datetime import date
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(title="暖爪宠物医院前台系统", version="2.3.0")

NOW = "2026-03-18 10:20:00"
TIME = r"^\d{4}-\d{2}-\d{2} \d{2}:\d{2}:\d{2}$"
LEVEL = "会员等级：0普通 1银卡 2金卡"
SPECIES = "种类：1犬 2猫 3兔 4其他"
SEX = "性别：1公 2母"
NEUTERED = "是否绝育：0否 1是"
DOCTOR_STATUS = "状态：1在岗 2休假"
CATEGORY = "分类：1诊疗 2检查 3疫苗 4手术 5洗护 6药品"
VISIT_TYPE = "预约类型：1门诊 2复诊 3疫苗 4手术 5体检"
VISIT_STATUS = "状态：0待到店 1候诊中 2已完成 3已取消 4爽约"
REMINDED = "提醒状态：0未提醒 1已提醒"
BILL_STATUS = "状态：0待支付 1已支付 2已退款 3已作废"
PAY_TYPE = "支付方式：1微信 2支付宝 3现金 4会员余额 5银行卡"

T = TypeVar("T")
Row = dict[str, Any]
Table = dict[int, Row]


class Result(BaseModel, Generic[T]):
    code: int = Field(200, description="200成功，其他为失败")
    msg: str = "操作成功"
    data: T


class Page(BaseModel, Generic[T]):
    total: int = Field(description="总条数")
    pageNum: int
    pageSize: int
    records: list[T]


class OwnerAdd(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(pattern=r"^1\d{10}$", description="手机号")
    level: int = Field(0, ge=0, le=2, description=LEVEL)
    address: str | None = Field(None, description="住址")
    remark: str | None = Field(None, description="备注")


class Owner(OwnerAdd):
    id: int = Field(description="客户ID")
    balance: float = Field(description="会员余额（元）")
    createDate: date = Field(description="建档日期")


class OwnerUpdate(BaseModel):
    id: int = Field(description="客户ID")
    name: str | None = Field(None, description="姓名")
    phone: str | None = Field(None, pattern=r"^1\d{10}$", description="手机号")
    level: int | None = Field(None, ge=0, le=2, description=LEVEL)
    address: str | None = Field(None, description="住址")
    remark: str | None = Field(None, description="备注")


class Recharge(BaseModel):
    ownerId: int = Field(description="客户ID")
    amount: float = Field(gt=0, description="充值金额（元）")
    payType: int = Field(ge=1, le=5, description="支付方式：1微信 2支付宝 3现金 5银行卡")


class PetAdd(BaseModel):
    name: str = Field(description="宠物名")
    ownerId: int = Field(description="客户ID")
    species: int = Field(ge=1, le=4, description=SPECIES)
    breed: str | None = Field(None, description="品种")
    sex: int | None = Field(None, ge=1, le=2, description=SEX)
    birthday: date | None = Field(None, description="出生日期")
    weight: float | None = Field(None, gt=0, description="体重（kg）")
    neutered: int = Field(0, ge=0, le=1, description=NEUTERED)
    allergy: str | None = Field(None, description="过敏史")


class Pet(PetAdd):
    id: int = Field(description="宠物ID")
    ownerName: str = Field(description="主人姓名")


class PetUpdate(BaseModel):
    id: int = Field(description="宠物ID")
    name: str | None = Field(None, description="宠物名")
    ownerId: int | None = Field(None, description="客户ID")
    breed: str | None = Field(None, description="品种")
    sex: int | None = Field(None, ge=1, le=2, description=SEX)
    birthday: date | None = Field(None, description="出生日期")
    weight: float | None = Field(None, gt=0, description="体重（kg）")
    neutered: int | None = Field(None, ge=0, le=1, description=NEUTERED)
    allergy: str | None = Field(None, description="过敏史")


class Doctor(BaseModel):
    id: int = Field(description="医生ID")
    name: str = Field(description="姓名")
    title: str = Field(description="职称")
    department: str = Field(description="科室")
    room: str = Field(description="诊室")
    restDay: str = Field(description="每周休息日")
    status: int = Field(description=DOCTOR_STATUS)


class Item(BaseModel):
    id: int = Field(description="项目ID")
    name: str = Field(description="项目名称")
    category: int = Field(description=CATEGORY)
    price: float = Field(description="单价（元）")
    unit: str = Field(description="单位")


class AppointmentAdd(BaseModel):
    petId: int = Field(description="宠物ID")
    doctorId: int = Field(description="医生ID")
    appointTime: str = Field(pattern=TIME, description="预约时间 yyyy-MM-dd HH:mm:ss")
    type: int = Field(1, ge=1, le=5, description=VISIT_TYPE)
    complaint: str | None = Field(None, description="主诉或事由")


class Appointment(AppointmentAdd):
    id: int = Field(description="预约ID")
    petName: str = Field(description="宠物名")
    ownerId: int = Field(description="客户ID")
    ownerName: str = Field(description="主人姓名")
    doctorName: str = Field(description="医生姓名")
    status: int = Field(description=VISIT_STATUS)
    cancelReason: str | None = Field(None, description="取消原因")


class AppointmentUpdate(BaseModel):
    id: int = Field(description="预约ID")
    doctorId: int | None = Field(None, description="医生ID")
    appointTime: str | None = Field(None, pattern=TIME, description="预约时间 yyyy-MM-dd HH:mm:ss")
    type: int | None = Field(None, ge=1, le=5, description=VISIT_TYPE)
    complaint: str | None = Field(None, description="主诉或事由")


class ById(BaseModel):
    id: int


class WithReason(ById):
    reason: str | None = Field(None, description="原因")


class VaccinationAdd(BaseModel):
    petId: int = Field(description="宠物ID")
    itemId: int = Field(description="疫苗对应的收费项目ID")
    doctorId: int = Field(description="接种医生ID")
    injectDate: date = Field(description="接种日期")
    nextDate: date | None = Field(None, description="下次接种日期")


class Vaccination(VaccinationAdd):
    id: int = Field(description="接种记录ID")
    petName: str = Field(description="宠物名")
    ownerName: str = Field(description="主人姓名")
    itemName: str = Field(description="疫苗名称")
    doctorName: str = Field(description="接种医生")
    reminded: int = Field(description=REMINDED)


class BillAdd(BaseModel):
    petId: int = Field(description="宠物ID")
    itemId: int = Field(description="收费项目ID")
    quantity: int = Field(1, ge=1, description="数量")


class Bill(BillAdd):
    id: int = Field(description="收费单号")
    petName: str = Field(description="宠物名")
    ownerId: int = Field(description="客户ID")
    ownerName: str = Field(description="主人姓名")
    itemName: str = Field(description="项目名称")
    amount: float = Field(description="金额（元）")
    status: int = Field(description=BILL_STATUS)
    payType: int | None = Field(None, description=PAY_TYPE)
    billDate: date = Field(description="开单日期")
    reason: str | None = Field(None, description="退款或作废原因")


class BillPay(BaseModel):
    id: int = Field(description="收费单号")
    payType: int = Field(ge=1, le=5, description=PAY_TYPE)


def load(first: int, columns: str, text: str) -> Table:
    table = {}
    for key, line in enumerate(text.strip().splitlines(), first):
        row: Row = {"id": key}
        for column, cell in zip(columns.split(), line.split("|"), strict=True):
            name, _, kind = column.partition(":")
            row[name] = {"i": int, "f": float, "": str}[kind](cell) if cell else None
        table[key] = row
    return table


OWNERS = load(
    1001,
    "name phone level:i balance:f address remark createDate",
    """
张婉婷|13805710231|2|2360|翠苑三区12幢||2023-04-09
李建国|13957102846|1|485|文锦花园5幢|只接电话，不看短信|2023-06-17
周雨桐|15868143077|2|3120|湖畔雅居8幢||2023-08-02
吴海峰|13606519482|0|0|桂花城2幢||2023-11-20
郑小曼|18757160935|1|760|翠苑一区3幢||2024-01-13
黄国栋|13735824610|0|0|金都新城17幢|说话需大声些|2024-02-25
徐佳宁|15158037726|2|168|湖畔雅居1幢||2024-03-30
马晓东|18668095143|1|92|文锦花园9幢||2024-05-11
朱丽娟|13588417369|0|0|桂花城11幢||2024-06-08
胡文博|17706483251|1|1240|枫华府第6幢||2024-07-21
郭静|13456928074|0|50|金都新城4幢||2024-09-03
何俊杰|15990176538|2|1875|枫华府第2幢|需要开公司抬头|2024-10-15
高淑芬|13071859462|1|330|翠苑三区7幢||2024-11-27
林子涵|18858294107|0|0|学府公寓A座||2025-01-06
罗志明|13819465820|0|0|桂花城6幢||2025-02-18
梁思琪|15267038914|1|615|学府公寓C座||2025-03-22
宋国华|13646871205|0|0|文锦花园1幢||2025-05-04
谢安琪|18072953648|2|4050|湖畔雅居15幢||2025-06-12
韩磊|13757149983|0|0|金都新城9幢||2025-07-29
冯雅丽|15088620471|1|145|枫华府第10幢||2025-09-10
董浩然|17826805539|0|0|学府公寓B座||2025-10-24
曹美玲|13968057712|0|200|翠苑一区8幢||2025-12-05
袁凯|18367114296|0|0|桂花城14幢||2026-01-17
邓秋月|15715786043|1|900|文锦花园12幢||2026-02-09
张伟|13336092158|0|0|金都新城21幢||2026-03-03
张伟|18905813374|0|0|湖畔雅居6幢||2026-03-08
许诺|19957430862|0|0|学府公寓D座||2026-03-14
""",
)
PETS = load(
    8001,
    "name ownerId:i species:i breed sex:i birthday weight:f neutered:i allergy",
    """
布丁|1001|2|英短|1|2021-05-12|5.8|1|
奶茶|1001|2|布偶|2|2023-02-03|4.3|1|
旺财|1002|1|中华田园犬|1|2015-08-20|16.5|0|青霉素
雪球|1003|1|萨摩耶|2|2020-12-01|23.4|1|鸡肉
年糕|1003|2|美短|1|2022-07-15|6.2|1|
汤圆|1003|3|垂耳兔|2|2024-04-18|1.7|0|
豆豆|1004|1|泰迪|1|2019-03-09|4.9|1|
咪咪|1005|2|橘猫|2|2018-10-25|6.9|1|
大黄|1006|1|金毛|1|2016-06-30|33.6|0|
可乐|1007|1|柯基|1|2022-01-22|13.2|0|
芝麻|1007|2|狸花猫|2|2024-09-10|3.4|0|
坦克|1008|1|法斗|1|2021-11-05|12.7|1|牛肉
豆豆|1009|1|比熊|2|2020-04-14|5.5|1|
闪电|1010|1|边牧|1|2022-08-08|19.8|0|
煤球|1010|2|孟买猫|1|2023-05-19|4.7|1|
花卷|1011|2|三花猫|2|2025-06-02|3.1|0|
将军|1012|1|德牧|1|2019-09-17|36.2|1|
元宝|1012|2|加菲猫|1|2021-03-28|5.1|0|头孢
妞妞|1013|1|博美|2|2014-02-11|3.3|1|
团子|1014|4|金丝熊|2|2025-08-15|0.14|0|
哈利|1015|1|哈士奇|1|2023-10-06|24.5|0|
糯米|1016|2|布偶|2|2025-04-23|3.8|0|
咪咪|1017|2|狸花猫|2|2017-07-07|4.4|1|
摩卡|1018|1|拉布拉多|2|2021-06-16|28.3|1|
拿铁|1018|2|缅因|1|2022-12-24|8.6|1|
皮蛋|1019|1|柴犬|1|2024-03-13|10.4|0|
棉花|1020|3|侏儒兔|2|2024-11-01|1.2|1|
阿福|1021|4|玄凤鹦鹉|1|2024-05-27|0.09|0|
桃酥|1022|2|金渐层|2|2025-07-20|2.9|0|
虎妞|1023|1|雪纳瑞|2|2020-09-29|7.6|1|磺胺
饭团|1024|2|英短|1|2025-05-08|4.1|0|
土豆|1025|1|柯基|2|2025-11-26|4.6|0|
露娜|1026|2|暹罗|2|2023-08-31|3.6|1|
泡芙|1027|2|银渐层|1|2025-12-12|1.5|0|
栗子|1005|1|泰迪|2|2022-04-04|3.9|0|
""",
)
DOCTORS = load(
    11,
    "name title department room restDay status:i",
    """
王志强|院长|外科|201|周一|1
王雪|主治医师|内科|102|周二|1
刘思远|主治医师|皮肤科|105|周四|1
陈敏|执业医师|内科|103|周日|1
赵一鸣|执业医师|异宠科|206|周五|1
孙丽华|主治医师|牙科|208|周一|2
""",
)
ITEMS = load(
    501,
    "name category:i price:f unit",
    """
门诊挂号|1|30|次
静脉输液|1|85|次
伤口换药|1|45|次
血常规|2|120|次
生化全项|2|460|次
腹部B超|2|260|次
X光片|2|180|张
皮肤镜检|2|75|次
体检套餐|2|598|次
狂犬疫苗|3|80|针
猫三联|3|135|针
犬八联|3|150|针
公猫绝育|4|680|次
母猫绝育|4|1180|次
公犬绝育|4|980|次
母犬绝育|4|1580|次
超声洗牙|4|720|次
洗澡|5|110|次
药浴|5|165|次
剪指甲|5|25|次
体内驱虫|6|58|粒
体外驱虫|6|96|支
""",
)
APPOINTMENTS = load(
    3001,
    "petId:i doctorId:i appointTime type:i complaint status:i cancelReason",
    """
8003|12|2026-03-02 09:30:00|1|多饮多尿|2|
8012|13|2026-03-02 14:00:00|1|脚趾红肿|2|
8032|14|2026-03-03 10:00:00|3|幼犬免疫|2|
8015|11|2026-03-03 13:30:00|4|绝育|2|
8021|12|2026-03-04 11:00:00|1|拉肚子|4|
8019|12|2026-03-05 09:00:00|1|夜间咳嗽|2|
8027|15|2026-03-05 15:00:00|1|食欲差|2|
8024|14|2026-03-06 10:30:00|5|年度体检|2|
8030|16|2026-03-06 14:00:00|4|洗牙|2|
8001|14|2026-03-07 09:30:00|1|尿频|2|
8010|13|2026-03-07 16:00:00|1|耳朵发臭|3|主人加班
8033|12|2026-03-08 10:00:00|3|加强免疫|2|
8003|12|2026-03-09 09:30:00|2|复查肾指标|2|
8026|13|2026-03-09 15:30:00|1|掉毛|4|
8017|11|2026-03-10 10:00:00|1|后腿跛行|2|
8008|14|2026-03-10 14:30:00|1|呕吐|2|
8012|13|2026-03-11 11:00:00|2|复查趾间炎|2|
8028|15|2026-03-11 16:00:00|1|啄羽|2|
8009|11|2026-03-12 09:00:00|1|腹部肿块|2|
8021|12|2026-03-12 14:00:00|1|软便|4|
8004|13|2026-03-13 10:00:00|1|身上起红疹|2|
8025|14|2026-03-13 15:00:00|5|年度体检|3|车子抛锚
8034|14|2026-03-14 09:30:00|3|首针免疫|2|
8014|11|2026-03-14 11:00:00|1|前爪划伤|2|
8018|12|2026-03-15 10:30:00|1|流泪|2|
8023|14|2026-03-16 09:00:00|1|消瘦|2|
8019|12|2026-03-16 14:30:00|2|复查心脏|2|
8007|13|2026-03-17 10:00:00|1|皮屑多|2|
8016|14|2026-03-17 11:30:00|1|打喷嚏|4|
8020|15|2026-03-17 15:00:00|1|颊囊肿胀|2|
8003|12|2026-03-18 09:00:00|2|输液|2|
8005|14|2026-03-18 09:30:00|1|吐毛球|2|
8014|11|2026-03-18 10:00:00|2|伤口复查|1|
8002|12|2026-03-18 10:00:00|1|不吃东西|1|
8006|15|2026-03-18 10:15:00|1|门牙过长|1|
8010|13|2026-03-18 10:30:00|1|耳朵发臭|0|
8029|14|2026-03-18 10:30:00|3|狂犬疫苗|0|
8030|12|2026-03-18 11:00:00|1|尿血|0|
8031|11|2026-03-18 13:30:00|4|绝育|0|
8004|13|2026-03-18 14:00:00|2|复查皮疹|0|
8013|14|2026-03-18 14:30:00|5|年度体检|0|
8026|13|2026-03-18 15:30:00|1|掉毛|3|主人出差
8008|12|2026-03-18 16:00:00|2|复查肠胃|0|
8009|11|2026-03-19 09:00:00|4|肿块切除|0|
8023|14|2026-03-19 10:00:00|2|复查甲状腺|0|
8027|15|2026-03-19 11:00:00|2|复查肠胃|0|
8025|14|2026-03-19 14:00:00|5|年度体检|0|
8021|12|2026-03-19 15:30:00|1|软便|0|
8022|11|2026-03-20 09:30:00|4|绝育|0|
8012|13|2026-03-20 11:00:00|2|复查趾间炎|0|
8018|12|2026-03-20 14:00:00|2|复查眼睛|0|
8007|13|2026-03-20 16:00:00|2|复查皮肤|0|
8001|14|2026-03-21 09:30:00|2|复查尿检|0|
8017|11|2026-03-21 10:30:00|2|复查髋关节|0|
8035|12|2026-03-21 11:00:00|3|犬八联|0|
8028|15|2026-03-21 15:00:00|2|复查羽毛|0|
8019|12|2026-03-22 10:00:00|2|复查心脏|0|
8032|14|2026-03-24 10:00:00|3|犬八联第三针|0|
8011|11|2026-03-25 09:30:00|4|绝育|0|
8020|15|2026-03-25 14:00:00|2|复查颊囊|0|
8016|11|2026-03-27 13:30:00|4|绝育|0|
""",
)
VACCINATIONS = load(
    4001,
    "petId:i itemId:i doctorId:i injectDate nextDate reminded:i",
    """
8009|510|12|2025-02-20|2026-02-20|1
8021|512|12|2025-03-05|2026-03-05|1
8023|511|14|2025-03-12|2026-03-12|0
8024|510|12|2025-03-20|2026-03-20|0
8035|512|14|2025-03-21|2026-03-21|1
8005|511|14|2025-03-26|2026-03-26|0
8014|512|12|2025-03-29|2026-03-29|0
8012|510|12|2025-03-30|2026-03-30|1
8001|511|14|2025-04-06|2026-04-06|0
8017|510|11|2025-04-15|2026-04-15|0
8010|512|12|2025-04-27|2026-04-27|0
8002|511|14|2025-05-17|2026-05-17|0
8004|512|12|2025-06-08|2026-06-08|0
8004|510|12|2025-06-22|2026-06-22|0
8003|510|12|2025-07-11|2026-07-11|0
8025|511|14|2025-08-09|2026-08-09|0
8022|511|14|2025-08-23|2026-08-23|0
8026|512|12|2025-09-14|2026-09-14|0
8016|511|14|2025-10-18|2026-10-18|0
8001|510|14|2025-11-08|2026-11-08|0
8029|511|14|2025-12-13|2026-12-13|0
8030|510|12|2026-01-24|2027-01-24|0
8031|511|14|2026-02-09|2027-02-09|0
8032|512|14|2026-03-03|2026-03-24|1
8033|511|12|2026-03-08|2027-03-08|0
8034|511|14|2026-03-14|2026-04-04|0
""",
)
BILLS = load(
    6001,
    "petId:i itemId:i quantity:i status:i payType:i billDate reason",
    """
8003|505|1|1|4|2026-03-02|
8012|508|1|1|1|2026-03-02|
8032|512|1|1|2|2026-03-03|
8015|513|1|1|4|2026-03-03|
8019|507|2|1|3|2026-03-05|
8027|501|1|1|1|2026-03-05|
8024|509|1|1|4|2026-03-06|
8030|517|1|1|5|2026-03-06|
8001|506|1|1|4|2026-03-07|
8033|511|1|1|1|2026-03-08|
8003|505|1|1|3|2026-03-09|
8017|507|3|1|5|2026-03-10|
8008|504|1|1|2|2026-03-10|
8008|506|1|2|2|2026-03-10|猫不配合，检查未做
8012|519|2|0||2026-03-11|
8028|501|1|1|1|2026-03-11|
8009|506|1|1|3|2026-03-12|
8009|505|1|0||2026-03-12|
8004|508|1|1|4|2026-03-13|
8004|519|1|3||2026-03-13|重复开单
8034|511|1|1|1|2026-03-14|
8014|503|1|1|2|2026-03-14|
8024|518|1|2|4|2026-03-15|美容师请假
8018|501|1|1|4|2026-03-15|
8023|505|1|1|3|2026-03-16|
8019|506|1|0||2026-03-16|
8007|508|1|1|1|2026-03-17|
8007|522|3|1|1|2026-03-17|
8020|501|1|1|2|2026-03-17|
8026|521|2|1|1|2026-03-17|
8025|518|1|1|4|2026-03-17|
8003|502|1|0||2026-03-18|
8003|504|1|0||2026-03-18|
8005|507|1|0||2026-03-18|
8002|504|1|0||2026-03-18|
8014|503|1|0||2026-03-18|
8006|501|1|1|1|2026-03-18|
8035|518|1|1|2|2026-03-18|
8015|522|2|1|1|2026-03-18|
8033|520|1|1|3|2026-03-18|
""",
)
for seeded in BILLS.values():
    seeded["amount"] = ITEMS[seeded["itemId"]]["price"] * seeded["quantity"]


@app.exception_handler(HTTPException)
def refused(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@app.exception_handler(RequestValidationError)
def invalid(_request: Request, error: RequestValidationError) -> JSONResponse:
    fields = "、".join(str(each["loc"][-1]) for each in error.errors())
    return JSONResponse({"code": 422, "msg": f"参数错误：{fields}", "data": None}, 422)


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(400, message)


def find(table: Table, key: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"记录{key}不存在")
    return table[key]


def view(row: Row) -> Row:
    row = dict(row)
    if "petId" in row:
        row["ownerId"] = find(PETS, row["petId"])["ownerId"]
    for name, table in (("pet", PETS), ("owner", OWNERS), ("doctor", DOCTORS), ("item", ITEMS)):
        if f"{name}Id" in row:
            row[f"{name}Name"] = find(table, row[f"{name}Id"])["name"]
    return row


def select(table: Table, like: dict[str, str | None], **equal: object) -> list[Row]:
    return [
        row
        for row in map(view, table.values())
        if all(not text or text in (row[name] or "") for name, text in like.items())
        and all(value is None or row[name] == value for name, value in equal.items())
    ]


def between(rows: list[Row], name: str, start: date | None, end: date | None) -> list[Row]:
    if not start and not end:
        return rows
    return [
        row for row in rows if row[name] and str(start or date.min) <= row[name][:10] <= str(end or date.max)
    ]


def save(table: Table, row: Row) -> Row:
    data = view(row)
    table[row["id"]] = row
    return {"data": data}


def insert(table: Table, body: BaseModel, **more: object) -> Row:
    return save(table, {"id": max(table) + 1, **body.model_dump(mode="json"), **more})


def changed(row: Row, body: BaseModel) -> Row:
    return row | body.model_dump(mode="json", exclude_none=True)


def check_slot(visit: Row) -> None:
    doctor = find(DOCTORS, visit["doctorId"])
    try:
        day = date.fromisoformat(visit["appointTime"][:10])
    except ValueError:
        raise HTTPException(400, "预约日期无效") from None
    require(visit["appointTime"] >= NOW, "预约时间已过")
    require(doctor["status"] == 1, "该医生休假中")
    require(doctor["restDay"] != "周" + "一二三四五六日"[day.weekday()], "该医生当天休息")
    others = select(APPOINTMENTS, {}, doctorId=doctor["id"], appointTime=visit["appointTime"])
    require(all(row["id"] == visit.get("id") or row["status"] > 1 for row in others), "该医生此时段已有预约")


class Pager:
    def __init__(
        self,
        pageNum: Annotated[int, Query(ge=1, description="页码")] = 1,
        pageSize: Annotated[int, Query(ge=1, le=100, description="每页条数")] = 10,
    ) -> None:
        self.number, self.size = pageNum, pageSize

    def of(self, rows: list[Row]) -> Row:
        records = rows[(self.number - 1) * self.size : self.number * self.size]
        return {
            "data": {"total": len(rows), "pageNum": self.number, "pageSize": self.size, "records": records}
        }


Paging = Annotated[Pager, Depends()]
PetId = Annotated[int | None, Query(description="宠物ID")]
PetName = Annotated[str | None, Query(description="宠物名，模糊匹配")]
OwnerId = Annotated[int | None, Query(description="客户ID")]
Start = Annotated[date | None, Query(description="开始日期（含）")]
End = Annotated[date | None, Query(description="结束日期（含）")]


@app.get("/owner/page", operation_id="pageOwner", summary="分页查询客户", response_model=Result[Page[Owner]])
def page_owner(
    page: Paging,
    name: Annotated[str | None, Query(description="姓名，模糊匹配")] = None,
    phone: Annotated[str | None, Query(description="手机号，模糊匹配")] = None,
    level: Annotated[int | None, Query(description=LEVEL)] = None,
) -> Row:
    return page.of(select(OWNERS, {"name": name, "phone": phone}, level=level))


@app.get("/owner/detail", operation_id="getOwner", summary="客户详情", response_model=Result[Owner])
def get_owner(id: int) -> Row:
    return {"data": find(OWNERS, id)}


@app.post("/owner/add", operation_id="addOwner", summary="新增客户", response_model=Result[Owner])
def add_owner(body: OwnerAdd) -> Row:
    require(not select(OWNERS, {}, phone=body.phone), "手机号已存在")
    return insert(OWNERS, body, balance=0, createDate=NOW[:10])


@app.post("/owner/update", operation_id="updateOwner", summary="修改客户", response_model=Result[Owner])
def update_owner(body: OwnerUpdate) -> Row:
    """只传需要修改的字段。"""
    return save(OWNERS, changed(find(OWNERS, body.id), body))


@app.post("/owner/recharge", operation_id="rechargeOwner", summary="会员充值", response_model=Result[Owner])
def recharge_owner(body: Recharge) -> Row:
    require(body.payType != 4, "不能用余额充值")
    owner = find(OWNERS, body.ownerId)
    return save(OWNERS, owner | {"balance": owner["balance"] + body.amount})


@app.get("/pet/page", operation_id="pagePet", summary="分页查询宠物", response_model=Result[Page[Pet]])
def page_pet(
    page: Paging,
    name: PetName = None,
    ownerId: OwnerId = None,
    species: Annotated[int | None, Query(description=SPECIES)] = None,
    breed: Annotated[str | None, Query(description="品种，模糊匹配")] = None,
) -> Row:
    return page.of(select(PETS, {"name": name, "breed": breed}, ownerId=ownerId, species=species))


@app.get("/pet/detail", operation_id="getPet", summary="宠物详情", response_model=Result[Pet])
def get_pet(id: int) -> Row:
    return {"data": view(find(PETS, id))}


@app.post("/pet/add", operation_id="addPet", summary="宠物建档", response_model=Result[Pet])
def add_pet(body: PetAdd) -> Row:
    return insert(PETS, body)


@app.post("/pet/update", operation_id="updatePet", summary="修改宠物档案", response_model=Result[Pet])
def update_pet(body: PetUpdate) -> Row:
    """只传需要修改的字段。"""
    return save(PETS, changed(find(PETS, body.id), body))


@app.get("/doctor/list", operation_id="listDoctor", summary="医生列表", response_model=Result[list[Doctor]])
def list_doctor(
    name: Annotated[str | None, Query(description="姓名，模糊匹配")] = None,
    department: Annotated[str | None, Query(description="科室")] = None,
    status: Annotated[int | None, Query(description=DOCTOR_STATUS)] = None,
) -> Row:
    return {"data": select(DOCTORS, {"name": name, "department": department}, status=status)}


@app.get("/item/list", operation_id="listItem", summary="收费项目价目表", response_model=Result[list[Item]])
def list_item(
    name: Annotated[str | None, Query(description="项目名称，模糊匹配")] = None,
    category: Annotated[int | None, Query(description=CATEGORY)] = None,
) -> Row:
    return {"data": select(ITEMS, {"name": name}, category=category)}


@app.get(
    "/appointment/page",
    operation_id="pageAppointment",
    summary="分页查询预约",
    response_model=Result[Page[Appointment]],
)
def page_appointment(
    page: Paging,
    petId: PetId = None,
    petName: PetName = None,
    ownerId: OwnerId = None,
    doctorId: Annotated[int | None, Query(description="医生ID")] = None,
    type: Annotated[int | None, Query(description=VISIT_TYPE)] = None,
    status: Annotated[int | None, Query(description=VISIT_STATUS)] = None,
    startDate: Start = None,
    endDate: End = None,
) -> Row:
    """按预约时间升序。"""
    rows = select(
        APPOINTMENTS,
        {"petName": petName},
        petId=petId,
        ownerId=ownerId,
        doctorId=doctorId,
        type=type,
        status=status,
    )
    return page.of(
        sorted(between(rows, "appointTime", startDate, endDate), key=lambda row: row["appointTime"])
    )


@app.get(
    "/appointment/detail",
    operation_id="getAppointment",
    summary="预约详情",
    response_model=Result[Appointment],
)
def get_appointment(id: int) -> Row:
    return {"data": view(find(APPOINTMENTS, id))}


@app.post(
    "/appointment/add", operation_id="addAppointment", summary="新增预约", response_model=Result[Appointment]
)
def add_appointment(body: AppointmentAdd) -> Row:
    check_slot(body.model_dump())
    return insert(APPOINTMENTS, body, status=0)


@app.post(
    "/appointment/update",
    operation_id="updateAppointment",
    summary="修改预约",
    response_model=Result[Appointment],
)
def update_appointment(body: AppointmentUpdate) -> Row:
    """改期、换医生等，只传需要修改的字段。仅待到店的预约可改。"""
    visit = changed(find(APPOINTMENTS, body.id), body)
    require(visit["status"] == 0, "仅待到店的预约可修改")
    check_slot(visit)
    return save(APPOINTMENTS, visit)


@app.post(
    "/appointment/cancel",
    operation_id="cancelAppointment",
    summary="取消预约",
    response_model=Result[Appointment],
)
def cancel_appointment(body: WithReason) -> Row:
    visit = find(APPOINTMENTS, body.id)
    require(visit["status"] in {0, 1}, "当前状态不能取消")
    return save(APPOINTMENTS, visit | {"status": 3, "cancelReason": body.reason})


@app.post(
    "/appointment/checkIn",
    operation_id="checkInAppointment",
    summary="到店签到",
    response_model=Result[Appointment],
)
def check_in(body: ById) -> Row:
    """仅限当天的预约，签到后进入候诊。"""
    visit = find(APPOINTMENTS, body.id)
    require(visit["status"] == 0 and visit["appointTime"][:10] == NOW[:10], "仅当天待到店的预约可签到")
    return save(APPOINTMENTS, visit | {"status": 1})


@app.get(
    "/vaccination/page",
    operation_id="pageVaccination",
    summary="分页查询疫苗接种记录",
    response_model=Result[Page[Vaccination]],
)
def page_vaccination(
    page: Paging,
    petId: PetId = None,
    petName: PetName = None,
    reminded: Annotated[int | None, Query(description=REMINDED)] = None,
    nextDateStart: Annotated[date | None, Query(description="下次接种日期起（含）")] = None,
    nextDateEnd: Annotated[date | None, Query(description="下次接种日期止（含）")] = None,
) -> Row:
    rows = select(VACCINATIONS, {"petName": petName}, petId=petId, reminded=reminded)
    return page.of(between(rows, "nextDate", nextDateStart, nextDateEnd))


@app.post(
    "/vaccination/add",
    operation_id="addVaccination",
    summary="登记疫苗接种",
    response_model=Result[Vaccination],
)
def add_vaccination(body: VaccinationAdd) -> Row:
    require(find(ITEMS, body.itemId)["category"] == 3, "该项目不是疫苗")
    return insert(VACCINATIONS, body, reminded=0)


@app.post(
    "/vaccination/remind",
    operation_id="remindVaccination",
    summary="发送疫苗到期提醒",
    response_model=Result[Vaccination],
)
def remind_vaccination(body: ById) -> Row:
    """按接种记录ID给主人发送固定模板的短信。"""
    return save(VACCINATIONS, find(VACCINATIONS, body.id) | {"reminded": 1})


@app.get("/bill/page", operation_id="pageBill", summary="分页查询收费单", response_model=Result[Page[Bill]])
def page_bill(
    page: Paging,
    petId: PetId = None,
    petName: PetName = None,
    ownerId: OwnerId = None,
    status: Annotated[int | None, Query(description=BILL_STATUS)] = None,
    payType: Annotated[int | None, Query(description=PAY_TYPE)] = None,
    startDate: Start = None,
    endDate: End = None,
) -> Row:
    rows = select(BILLS, {"petName": petName}, petId=petId, ownerId=ownerId, status=status, payType=payType)
    return page.of(between(rows, "billDate", startDate, endDate))


@app.get("/bill/detail", operation_id="getBill", summary="收费单详情", response_model=Result[Bill])
def get_bill(id: int) -> Row:
    return {"data": view(find(BILLS, id))}


@app.post("/bill/add", operation_id="addBill", summary="开收费单", response_model=Result[Bill])
def add_bill(body: BillAdd) -> Row:
    """一张单一个项目，金额按价目表计算。"""
    return insert(
        BILLS, body, amount=find(ITEMS, body.itemId)["price"] * body.quantity, status=0, billDate=NOW[:10]
    )


@app.post("/bill/pay", operation_id="payBill", summary="收款", response_model=Result[Bill])
def pay_bill(body: BillPay) -> Row:
    bill = find(BILLS, body.id)
    require(bill["status"] == 0, "仅待支付的单据可收款")
    if body.payType == 4:
        owner = OWNERS[view(bill)["ownerId"]]
        require(owner["balance"] >= bill["amount"], "会员余额不足")
        owner["balance"] -= bill["amount"]
    return save(BILLS, bill | {"status": 1, "payType": body.payType})


@app.post("/bill/refund", operation_id="refundBill", summary="退款", response_model=Result[Bill])
def refund_bill(body: WithReason) -> Row:
    """已支付的单据整单原路退回。"""
    bill = find(BILLS, body.id)
    require(bill["status"] == 1, "仅已支付的单据可退款")
    if bill["payType"] == 4:
        OWNERS[view(bill)["ownerId"]]["balance"] += bill["amount"]
    return save(BILLS, bill | {"status": 2, "reason": body.reason})


@app.post("/bill/void", operation_id="voidBill", summary="作废收费单", response_model=Result[Bill])
def void_bill(body: WithReason) -> Row:
    """仅待支付的单据可作废。"""
    bill = find(BILLS, body.id)
    require(bill["status"] == 0, "仅待支付的单据可作废")
    return save(BILLS, bill | {"status": 3, "reason": body.reason})
