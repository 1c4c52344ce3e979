"""Small OpenAPI documents in the styles of well-known products and frameworks."""

from tests.inference.styles import BOOL, DAY, INT, MOMENT, NUM, STR, array, document, enum, obj, op, ref, said

URL = STR | {"format": "uri"}


def connections():
    """Relay's connections and inputs, over RPC."""

    def page(key, name):
        edges = array(obj(cursor=STR, node=ref(name)))
        listed = obj(edges=edges, pageInfo=obj(hasNextPage=BOOL, endCursor=STR), totalCount=INT)
        return obj(data=obj({key: listed}))

    paged = obj(first=INT | {"maximum": 100}, after=STR)
    change = obj({"id!": STR, "title": STR, "assigneeId": STR, "stateId": STR})
    return document(
        op("POST /query/issues", "List issues", page("issues", "Issue"), body=paged),
        op("POST /query/issue", "Get an issue", obj(data=obj(issue=ref("Issue"))), body=obj({"id!": STR})),
        op("POST /query/users", "List users", page("users", "User"), body=paged),
        op("POST /query/viewer", "The authenticated user", obj(data=obj(viewer=ref("User")))),
        op("POST /mutation/issueCreate", "Create an issue", body=obj({"input!": obj({"title!": STR})})),
        op("POST /mutation/issueUpdate", "Update an issue", body=obj({"input!": change})),
        op("POST /mutation/issueArchive", "Archive an issue", body=obj({"id!": STR})),
        Issue=obj(id=STR, identifier=STR, title=STR, assignee=obj(id=STR, name=STR), createdAt=MOMENT),
        User=obj(id=STR, name=STR, email=STR),
    )


def twirp():
    """One service of protocol buffers, with every method a POST."""
    at = "POST /twirp/acme.depot.v1.DepotService"
    paged = {"page_size": INT, "page_token": STR}
    status = enum("PARCEL_STATUS_UNSPECIFIED", "PARCEL_STATUS_IN_TRANSIT", "PARCEL_STATUS_DELIVERED")
    one = obj({"parcel_id!": STR})
    return document(
        op(
            f"{at}/ListParcels", "", obj(parcels=array(ref("v1Parcel")), next_page_token=STR), body=obj(paged)
        ),
        op(f"{at}/GetParcel", "", obj(parcel=ref("v1Parcel")), body=one),
        op(f"{at}/ListCouriers", "", obj(couriers=array(ref("v1Courier"))), body=obj()),
        op(f"{at}/CreateParcel", "", obj(parcel=ref("v1Parcel")), body=obj({"recipient!": STR})),
        op(f"{at}/UpdateParcel", "", body=obj({"parcel_id!": STR, "status": status, "recipient": STR})),
        op(f"{at}/AssignCourier", "", body=obj({"parcel_id!": STR, "courier_id!": STR})),
        op(f"{at}/CancelParcel", "", body=one),
        v1Parcel=obj(parcel_id=STR, recipient=STR, courier_id=STR, status=status, weight_grams=INT),
        v1Courier=obj(courier_id=STR, display_name=STR),
    )


def hyperlinked():
    """Django REST framework's hyperlinked rows, whose references are addresses."""

    def page(name):
        return obj(count=INT, next=URL, previous=URL, results=array(ref(name)))

    return document(
        op("GET /api/owners/", "", page("Owner"), {"page": INT}, id="owners_list"),
        op("GET /api/pets/", "", page("Pet"), {"page": INT, "owner": INT}, id="pets_list"),
        op("GET /api/pets/{id}/", "", ref("Pet"), id="pets_retrieve", key=INT),
        op("POST /api/pets/", "", ref("Pet"), body=obj({"name!": STR, "owner!": URL}), id="pets_create"),
        op("PATCH /api/pets/{id}/", "", body=obj(name=STR, owner=URL), id="pets_partial_update", key=INT),
        Owner=obj(url=URL, id=INT, name=STR),
        Pet=obj(url=URL, name=STR, owner=URL, photo=URL),
    )


def spreadsheet():
    """Records whose fields are a table's columns, named as people name them."""

    def page(fields):
        return obj(records=array(obj(id=STR, createdTime=MOMENT, fields=fields)), offset=STR)

    artist = obj({"Full Name": STR, "Phone": STR})
    gig = obj({"Title": STR, "Show Date": DAY, "Fee (USD)": NUM, "Status": enum("Booked", "Cancelled")})
    gig["properties"]["Artist"] = said(array(STR), "Linked records in Artists")
    paged = {"pageSize": INT | {"maximum": 100}, "offset": STR, "filterByFormula": STR, "maxRecords": INT}
    return document(
        op("GET /v0/appX1/Artists", "List Artists records", page(artist), paged),
        op("GET /v0/appX1/Gigs", "List Gigs records", page(gig), paged),
        op("POST /v0/appX1/Gigs", "Create a Gigs record", body=obj({"fields!": gig, "typecast": BOOL})),
        op("PATCH /v0/appX1/Gigs/{recordId}", "Update a Gigs record", body=obj({"fields!": gig})),
    )


def tables():
    """One address for each table, with `sys_id` keys and references as a link and a value."""
    link = obj(link=URL, value=STR)
    state = said(STR, "1 = New, 2 = In Progress, 6 = Resolved, 7 = Closed")
    paged = {"sysparm_limit": INT | {"default": 20}, "sysparm_offset": INT, "sysparm_query": STR}
    change = obj(short_description=STR, state=state, assigned_to=said(STR, "sys_id of a user"))
    return document(
        op("GET /api/now/table/incident", "List incidents", obj(result=array(ref("Incident"))), paged),
        op("GET /api/now/table/incident/{sys_id}", "Get an incident", obj(result=ref("Incident"))),
        op("PATCH /api/now/table/incident/{sys_id}", "Update an incident", body=change),
        op("POST /api/now/table/incident", "Create an incident", body=change),
        op("GET /api/now/table/sys_user", "List users", obj(result=array(ref("User"))), paged),
        Incident=obj(
            sys_id=STR,
            number=STR,
            short_description=STR,
            state=state,
            assigned_to=link,
            caller_id=link,
            opened_at=STR,
            sys_updated_on=STR,
        ),
        User=obj(sys_id=STR, name=STR, user_name=STR, email=STR),
    )


def tracker():
    """Issues with a key and an object of fields, whose states and people are objects too."""
    person = obj(accountId=STR, displayName=STR)
    status = obj(id=STR, name=enum("To Do", "In Progress", "Done"))
    fields = obj(summary=STR, status=status, assignee=person, priority=obj(name=STR), duedate=DAY)
    change = obj(summary=STR, priority=obj(name=STR), assignee=obj(accountId=STR))
    paged = {"startAt": INT, "maxResults": INT | {"default": 50}, "jql": STR}
    found = obj(startAt=INT, maxResults=INT, total=INT, issues=array(ref("IssueBean")))
    return document(
        op("GET /rest/api/3/search", "Search for issues", found, paged),
        op("GET /rest/api/3/issue/{issueIdOrKey}", "Get issue", ref("IssueBean")),
        op("PUT /rest/api/3/issue/{issueIdOrKey}", "Edit issue", body=obj(fields=change)),
        op("PUT /rest/api/3/issue/{issueIdOrKey}/assignee", "Assign issue", body=obj({"accountId!": STR})),
        op("POST /rest/api/3/issue/{issueIdOrKey}/comment", "Add comment", body=obj({"body!": STR})),
        op("GET /rest/api/3/users/search", "Get all users", array(ref("User"))),
        op("GET /rest/api/3/myself", "Get current user", ref("User")),
        IssueBean=obj(id=STR, key=STR, fields=fields),
        User=obj(accountId=STR, displayName=STR, emailAddress=STR),
    )


def boards():
    """Keys with `id` in front, arguments in the query, and lists only under a parent."""
    change = {"name": STR, "idList": STR, "closed": BOOL, "due": MOMENT}
    return document(
        op("GET /1/members/me/boards", "Get my boards", array(ref("Board"))),
        op("GET /1/boards/{id}/lists", "Get lists on a board", array(ref("List"))),
        op("GET /1/boards/{id}/cards", "Get cards on a board", array(ref("Card"))),
        op("GET /1/boards/{id}/members", "Get the members of a board", array(ref("Member"))),
        op("GET /1/cards/{id}", "Get a card", ref("Card")),
        op("PUT /1/cards/{id}", "Update a card", ref("Card"), change),
        op("POST /1/cards", "Create a new card", ref("Card"), {"name!": STR, "idList!": STR}),
        Board=obj(id=STR, name=STR),
        List=obj(id=STR, name=STR, idBoard=STR),
        Card=obj(id=STR, name=STR, idBoard=STR, idList=STR, idMembers=array(STR), closed=BOOL, due=MOMENT),
        Member=obj(id=STR, fullName=STR, username=STR),
    )


def postgrest():
    """Tables whose rows are picked by an operator in a query's value."""

    def matching(*names):
        return {name: said(STR, "A filter, such as eq.5") for name in names}

    paged = {"select": STR, "order": STR, "limit": INT, "offset": INT}
    return document(
        op("GET /plants", "", array(ref("plants")), matching("id", "name", "bed_id", "status") | paged),
        op("PATCH /plants", "", None, matching("id", "name"), obj(name=STR, bed_id=INT)),
        op("DELETE /plants", "", None, matching("id", "name")),
        op("POST /plants", "", body=obj({"name!": STR, "bed_id": INT})),
        op("GET /beds", "", array(ref("beds")), matching("id", "name") | paged),
        plants=obj(id=INT, name=STR, bed_id=INT, status=enum("seeded", "harvested")),
        beds=obj(id=INT, name=STR),
    )


def bundles():
    """Health records: entries of a bundle, references such as `Patient/7`, and lists of one name."""

    def bundle(name):
        links = array(obj(relation=STR, url=URL))
        entries = array(obj(fullUrl=URL, resource=ref(name)))
        return obj(resourceType=enum("Bundle"), type=STR, total=INT, link=links, entry=entries)

    paged = {"_count": INT | {"maximum": 100}, "_offset": INT}
    return document(
        op("GET /fhir/Patient", "Search patients", bundle("Patient"), paged | {"name": STR}),
        op("GET /fhir/Patient/{id}", "Read a patient", ref("Patient")),
        op("GET /fhir/Encounter", "Search encounters", bundle("Encounter"), paged),
        op("GET /fhir/Encounter/{id}", "Read an encounter", ref("Encounter")),
        Patient=obj(resourceType=enum("Patient"), id=STR, name=obj(text=STR), birthDate=DAY),
        Encounter=obj(
            resourceType=enum("Encounter"),
            id=STR,
            status=enum("planned", "finished"),
            subject=obj(reference=said(STR, "Such as Patient/7"), display=STR),
            period=obj(start=MOMENT, end=MOMENT),
        ),
    )


def sobjects():
    """Custom objects and fields, whose names end in `__c`."""

    def found(name):
        return obj(totalSize=INT, done=BOOL, nextRecordsUrl=STR, records=array(ref(name)))

    at, tag = "/services/data/v60.0/sobjects", obj(type=STR, url=STR)
    change = obj(Status__c=enum("Submitted", "Approved"), Amount_Requested__c=NUM)
    return document(
        op(f"GET {at}/Account", "List accounts", found("Account")),
        op(f"GET {at}/Grant__c", "List grants", found("Grant__c")),
        op(f"GET {at}/Grant__c/{{Id}}", "Get a grant", ref("Grant__c")),
        op(f"PATCH {at}/Grant__c/{{Id}}", "Update a grant", body=change),
        Account=obj(attributes=tag, Id=STR, Name=STR),
        Grant__c=obj(change["properties"], attributes=tag, Id=STR, Name=STR, Account__c=STR),
    )


def composite():
    """Rows that two keys pick, and collections that are only nested."""
    enrolled = obj(student_id=INT, grade=STR, status=enum("enrolled", "dropped"))
    section = "/courses/{course_code}/sections/{section_no}"
    return document(
        op("GET /students", "List students", array(obj(id=INT, name=STR))),
        op("GET /courses", "List courses", array(obj(code=STR, title=STR))),
        op("GET /courses/{course_code}/sections", "List sections", array(obj(section_no=STR, room=STR))),
        op(f"GET {section}/enrollments", "List enrollments", array(enrolled)),
        op(f"PATCH {section}/enrollments/{{student_id}}", "Update an enrollment", body=obj(grade=STR)),
        op(f"POST {section}/enrollments", "Enroll a student", body=obj({"student_id!": INT})),
        op("GET /stock", "List stock", array(obj(course_code=STR, student_id=INT, copies=INT))),
        op("PUT /stock/{course_code}/{student_id}", "Update stock", body=obj({"copies!": INT})),
    )


def jeecg():
    """A Chinese low-code platform: `result.records`, `queryById`, and each code's text beside it."""

    def result(inner):
        return obj(success=BOOL, message=STR, code=INT, result=inner, timestamp=INT)

    row = {
        "id": said(STR, "主键"),
        "contractName": said(STR, "合同名称"),
        "contractType": said(STR, "合同类型"),
        "contractType_dictText": STR,
        "signDate": said(STR, "签订日期"),
        "signed": said(STR, "是否盖章（Y是 N否）"),
        "amount": said(NUM, "合同金额（万元）"),
        "status": said(INT, "状态：0草稿，1审批中，2已生效，9已终止"),
        "sysOrgCode": said(STR, "所属部门"),
    }
    page = obj(records=array(ref("合同对象")), total=INT, size=INT, current=INT, pages=INT)
    paged = {"pageNo": INT | {"default": 1}, "pageSize": INT | {"default": 10}}
    return document(
        op("GET /jeecg-boot/crm/contract/list", "合同管理-分页列表查询", result(page), paged),
        op(
            "GET /jeecg-boot/crm/contract/queryById",
            "合同管理-通过id查询",
            result(ref("合同对象")),
            {"id!": STR},
        ),
        op("POST /jeecg-boot/crm/contract/add", "合同管理-添加", body=ref("合同对象")),
        op("PUT /jeecg-boot/crm/contract/edit", "合同管理-编辑", body=ref("合同对象")),
        op("DELETE /jeecg-boot/crm/contract/delete", "合同管理-通过id删除", None, {"id!": STR}),
        op("DELETE /jeecg-boot/crm/contract/deleteBatch", "合同管理-批量删除", None, {"ids!": STR}),
        合同对象=obj(row),
    )


def cloud():
    """Actions by name, with replies under `Response` and rows in a `Set`."""

    def found(key, name):
        return obj(Response=obj({"TotalCount": INT, key: array(ref(name)), "RequestId": STR}))

    paged, ids = obj(Offset=INT, Limit=INT | {"maximum": 100}), obj({"InstanceIds!": array(STR)})
    state = said(STR, "实例状态。取值范围：<li>RUNNING：运行中</li><li>STOPPED：已关机</li>")
    return document(
        op("POST /DescribeInstances", "查询实例列表", found("InstanceSet", "Instance"), body=paged),
        op("POST /DescribeZones", "查询可用区列表", found("ZoneSet", "Zone"), body=obj()),
        op("POST /StopInstances", "关闭实例", body=ids),
        op(
            "POST /ModifyInstanceAttribute",
            "修改实例属性",
            body=obj({"InstanceId!": STR, "InstanceName": said(STR, "实例名称")}),
        ),
        Instance=obj(InstanceId=STR, InstanceName=said(STR, "实例名称"), InstanceState=state, ZoneId=STR),
        Zone=obj(ZoneId=STR, ZoneName=said(STR, "可用区名称")),
    )


def messenger():
    """A Chinese messenger's platform: `errcode`, names run together, and rows under `…list`."""

    def result(**inner):
        return obj(errcode=INT, errmsg=STR, **inner)

    user = obj(userid=said(STR, "成员UserID"), name=said(STR, "成员名称"), department=array(INT))
    visit = obj(
        visitid=said(STR, "访客记录ID"),
        visitor_name=said(STR, "访客姓名"),
        host_userid=said(STR, "接待人的userid"),
        visit_time=said(INT, "到访时间，Unix时间戳"),
        status=said(INT, "状态。1：待到访；2：已签到；3：已取消"),
    )
    page = result(visit_list=array(visit), next_cursor=STR, has_more=BOOL)
    return document(
        op("GET /cgi-bin/department/list", "获取部门列表", result(department=array(obj(id=INT, name=STR)))),
        op("GET /cgi-bin/user/list", "获取成员列表", result(userlist=array(user))),
        op("POST /cgi-bin/visit/list", "获取访客记录列表", page, body=obj(cursor=STR, limit=INT)),
        op("POST /cgi-bin/visit/checkin", "访客签到", body=obj({"visitid!": STR})),
        op("GET /cgi-bin/user/delete", "删除成员", result(), {"userid!": STR}),
    )


def swagger_forms():
    """Swagger 2 as Springfox writes it, with forms for bodies and a pager's fields as arguments."""

    def operation(summary, place, gives=None, **arguments):
        parameters = [
            {"name": name, "in": place, "required": name == "id", **schema}
            for name, schema in arguments.items()
        ]
        reply = {"description": "OK"} | ({"schema": {"$ref": f"#/definitions/{gives}"}} if gives else {})
        return {"summary": summary, "parameters": parameters, "responses": {"200": reply}}

    state = said(INT, "Status: 0 means waiting, 1 means shipped and 2 means cancelled")
    order = obj(id=INT, orderSn=STR, status=state, payType=said(INT, "0->unpaid; 1->card; 2->cash"))
    page = obj(pageNum=INT, pages=INT, total=INT, hasNextPage=BOOL, navigatepageNums=array(INT), startRow=INT)
    page["properties"] |= {"endRow": INT, "isFirstPage": BOOL, "isLastPage": BOOL, "prePage": INT}
    page["properties"]["list"] = array({"$ref": "#/definitions/OmsOrder"})
    listing = operation("List orders", "query", "Result«PageInfo«OmsOrder»»", pageNum=INT, pageSize=INT)
    return {
        "swagger": "2.0",
        "info": {"title": "Sample", "version": "1"},
        "host": "127.0.0.1:9",
        "paths": {
            "/order/list": {"get": listing},
            "/order/update/status": {
                "post": operation("Change the status", "formData", id=INT, status=state)
            },
            "/order/update/note": {"post": operation("Note an order", "formData", id=INT, note=STR)},
        },
        "definitions": {
            "OmsOrder": order,
            "Result«PageInfo«OmsOrder»»": obj(code=INT, message=STR, data=page),
        },
    }


def examples_only():
    """Replies and bodies that are given only by an example."""

    def with_example(operation, reply=None, body=None):
        path, method, written = operation
        if reply:
            written["responses"]["200"]["content"] = {"application/json": {"example": reply}}
        if body:
            written["requestBody"] = {"content": {"application/json": {"schema": obj(), "example": body}}}
        return path, method, written

    job = {"id": 7, "title": "Fix the gate", "client_id": 2, "due": "2027-03-01", "status": "open"}
    paged = {"page": INT, "per_page": INT, "status": enum("open", "closed")}
    return document(
        with_example(op("GET /clients", "List clients"), {"data": [{"id": 2, "name": "Ada"}]}),
        with_example(op("GET /jobs", "List jobs", None, paged), {"data": [job], "meta": {"last_page": 3}}),
        with_example(op("POST /jobs", "Create a job"), body={"title": "Paint", "client_id": 2}),
        with_example(op("PATCH /jobs/{id}", "Update a job", key=INT), body={"status": "closed"}),
    )


def nested_values():
    """Money, states and people as small objects, and a state that is changed by an event."""
    money = obj(amount=said(INT, "In the smallest unit of the currency"), currency=STR)
    change = obj(title=STR, state_event=enum("close", "reopen"), price_money=money, assignee_ids=array(INT))
    row = obj(
        id=INT,
        title=STR,
        state=enum("opened", "closed"),
        stage=obj(code=enum("N", "Q"), label=STR),
        price_money=money,
        assignees=array(ref("UserBasic")),
        window=obj(start=MOMENT, end=MOMENT),
    )
    return document(
        op("GET /quotes", "List quotes", array(ref("Quote")), {"page": INT, "per_page": INT}),
        op("GET /quotes/overdue", "List overdue quotes", array(ref("Quote"))),
        op("PUT /quotes/{quote_id}", "Edit a quote", body=change, key=INT),
        op("GET /users", "List users", array(ref("UserBasic"))),
        Quote=row,
        UserBasic=obj(id=INT, name=STR, username=STR),
    )


def keyed_maps():
    """Rows under one wrapper each, references that end in `_ref` or `Uuid`, and a scope on every address."""
    at = "/orgs/{org_id}"
    return document(
        op(f"GET {at}/sites", "List sites", array(obj(site=obj(uuid=STR, name=STR)))),
        op(f"GET {at}/meters", "List meters", array(obj(meter=obj(uuid=STR, serial=STR, site_ref=STR)))),
        op(f"DELETE {at}/meters/{{uuid}}", "Delete a meter"),
        op("GET /orgs", "List organisations", array(obj(id=STR, name=STR))),
    )


def inn():
    """Copies of names, flags that only the list knows, and a list that is worked out for a period."""
    stay = obj(
        id=INT,
        confirmation_code=STR,
        guest_id=INT,
        guest_name=STR,
        host_id=said(INT, "The clerk working on the stay"),
        arrival_date=DAY,
        departure_date=DAY,
        status=enum("booked", "cancelled"),
        total=NUM,
        external_owner_id=INT,
        source_id=said(INT, "The ID of the guest's booking source"),
    )
    note = obj(
        {"body!": STR, "public": said(BOOL, "True replies to the guest; false adds an internal note.")}
    )
    found = document(
        op("GET /stays", "List stays", array(ref("Stay")), {"unsettled": BOOL, "include_total": BOOL}),
        op("POST /stays", "Create a stay", ref("Stay"), body=obj({"guest_id!": INT})),
        op("PUT /stays/{id}", "Update a stay", body=obj(total=NUM, comment=note), key=INT),
        op("GET /guests", "List guests", array(obj(id=INT, name=STR, cardNumber=STR)), {"cardNumber": STR}),
        op("GET /users", "List users", array(obj(id=INT, name=STR))),
        op(
            "GET /vacancies",
            "List vacancies",
            array(obj(name=STR, beds=INT)),
            {"arrival_date!": DAY, "departure_date!": DAY},
        ),
        op("GET /visits", "List visits", array(obj(id=INT, date=DAY)), {"from!": DAY, "to!": DAY}),
        op("GET /bank_cards", "List bank cards", array(obj(id=INT, cardNumber=STR)), {"cardNumber": STR}),
        op(
            "GET /Halls",
            "List halls",
            obj({"value": array(obj(id=INT)), "@odata.nextLink": STR}),
            {"$top": INT},
        ),
        Stay=stay,
    )
    found["info"]["description"] = "Amounts are in EUR. PUT changes only the properties that are sent."
    return found


def estate():
    """Chinese prose that names deeds, a table of codes, and a month."""
    bill = {
        "period": said(STR, "账期 yyyy-MM"),
        "feeType": said(STR, "费用类型，见字典 fee_type"),
        "amount": said(NUM, "金额（元）"),
        "payMethod": said(enum("WECHAT", "CASH"), "缴费方式：微信、现金"),
        "status": said(INT, "状态：0-待派单 1-催收中 2-已缴"),
        "chaserId": said(INT, "催收人(员工ID)", nullable=True),
        "remark": STR,
    }
    path, method, update = op("PUT /bills/{id}", "修改账单", body=obj(bill), key=INT)
    update["description"] = "派单时填写 chaserId 并将状态置为催收中。撤回时置为待派单，并清空催收人。"
    return document(
        op("GET /bills", "账单列表", array(obj(bill, id=INT)), {"period": bill["period"]}),
        (path, method, update),
        op("GET /staff", "员工列表", array(obj(id=INT, name=STR))),
        op(
            "GET /quota/{staffId}",
            "查询员工催收额度",
            obj(staffId=INT, staffName=STR, remainNum=INT),
            key=INT,
        ),
        op("GET /dict/type/{dictType}", "查询字典数据", array(obj(dictLabel=STR, dictValue=STR))),
    )


def depot():
    """Orders that hold their lines, a list that gives only a summary, and one address for every action."""
    line = obj(line_no=INT, product_id=INT, quantity=INT)
    action = obj({"type!": enum("reboot", "resize"), "size_gb": said(INT, "Required for `resize`.")})
    return document(
        op("GET /orders", "List orders", array(obj(id=said(INT, "Order number"), lines=array(line)))),
        op("PATCH /orders/{id}/lines/{line_no}", "Change a line", body=obj(quantity=INT), key=INT),
        op("GET /products", "List products", array(obj(id=INT, name=STR))),
        op("GET /products/{id}", "Get a product", obj(id=INT, name=STR, colour=STR), key=INT),
        op(
            "GET /robots",
            "List robots",
            array(obj(name=STR, site=said(enum("lon1", "ams3"), "London or Amsterdam."))),
        ),
        op("GET /robots/{robot_name}/faults", "List faults", array(obj(id=INT, text=STR))),
        op("POST /robots/{robot_name}/actions", "Run an action", body=action),
    )


def clubs():
    """Members that only a list under each club ties to it, a version on every write, and codes in prose."""
    found = document(
        op("GET /clubs", "List clubs", array(obj(id=INT, name=STR, status=INT, version=INT, is_public=INT))),
        op("POST /clubs/{id}/close", "Close a club", body=obj({"version!": INT}), key=INT),
        op("GET /students", "List students", array(ref("Student"))),
        op("GET /clubs/{id}/students", "List a club's students", array(ref("Student")), key=INT),
        op("POST /clubs/{id}/students", "Add a student to a club", body=obj({"student_id!": INT}), key=INT),
        op("DELETE /clubs/{id}/students/{student_id}", "Remove a student from a club", key=INT),
        Student=obj(id=INT, name=obj(first=STR, last=STR), status=INT),
    )
    found["info"]["description"] = (
        "Club status: 1 = running, 2 = closed.\nStudent status: 1 = enrolled, 2 = left."
    )
    return found
