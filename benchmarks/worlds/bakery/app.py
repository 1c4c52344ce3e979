"""Wholesale orders of Shandon Mill Bakery, Cork."""

from datetime import date, time
from typing import Any, Literal

from fastapi import FastAPI, HTTPException
from pydantic import BaseModel, Field, ValidationError

app = FastAPI(
    title="Shandon Mill Bakery Wholesale",
    version="1.8.2",
    description="Trade orders, rounds and stores. Prices are in euro.",
)

Category = Literal["BREAD", "ROLL", "PASTRY", "CAKE", "SAVOURY"]
Availability = Literal["AVAILABLE", "SEASONAL", "DISCONTINUED"]
Allergen = Literal["GLUTEN", "MILK", "EGG", "NUTS", "SESAME"]
CustomerType = Literal["CAFE", "RESTAURANT", "HOTEL", "SHOP", "SCHOOL"]
AccountStatus = Literal["ACTIVE", "ON_HOLD", "CLOSED"]
Terms = Literal["CASH_ON_DELIVERY", "NET_14", "NET_30"]
OrderStatus = Literal["DRAFT", "CONFIRMED", "OUT_FOR_DELIVERY", "DELIVERED", "CANCELLED"]
Unit = Literal["KG", "LITRE", "DOZEN"]


class NewProduct(BaseModel):
    name: str
    category: Category
    price: float = Field(gt=0, description="Trade price each.")
    availability: Availability = "AVAILABLE"
    vegan: bool = False
    allergens: list[Allergen] = []


class Product(NewProduct):
    id: int


class ProductPatch(BaseModel):
    name: str | None = None
    price: float | None = None
    availability: Availability | None = None
    vegan: bool | None = None
    allergens: list[Allergen] | None = Field(None, description="Replaces the list.")


class NewIngredient(BaseModel):
    name: str
    unit: Unit
    stock: float = Field(0, ge=0)
    reorder_level: float = Field(0, ge=0)
    unit_cost: float | None = None
    supplier: str | None = None


class Ingredient(NewIngredient):
    id: int


class IngredientPatch(BaseModel):
    stock: float | None = None
    reorder_level: float | None = None
    unit_cost: float | None = None
    supplier: str | None = None


class RecipeLine(BaseModel):
    product_id: int
    product_name: str
    ingredient_id: int
    ingredient_name: str
    quantity: float = Field(description="For a batch, in the ingredient's unit.")
    unit: Unit


class RecipePatch(BaseModel):
    quantity: float = Field(gt=0)


class Round(BaseModel):
    id: int
    name: str
    driver: str
    van: str
    departs_at: time


class RoundPatch(BaseModel):
    driver: str | None = None
    van: str | None = None
    departs_at: time | None = None


class NewCustomer(BaseModel):
    name: str
    type: CustomerType
    contact: str | None = None
    phone: str | None = None
    round_id: int | None = Field(None, description="The delivery round that serves them.")
    terms: Terms = "CASH_ON_DELIVERY"
    delivery_instructions: str | None = None


class Customer(NewCustomer):
    id: int
    status: AccountStatus = "ACTIVE"
    balance: float = Field(0, description="What they owe, copied nightly from the accounts package.")


class CustomerPatch(BaseModel):
    name: str | None = None
    contact: str | None = None
    phone: str | None = None
    round_id: int | None = None
    terms: Terms | None = None
    status: AccountStatus | None = None
    delivery_instructions: str | None = None


class NewLine(BaseModel):
    product_id: int
    quantity: int = Field(ge=1)


class Line(NewLine):
    id: int
    product_name: str
    unit_price: float


class LinePatch(BaseModel):
    quantity: int = Field(ge=1)


class NewOrder(BaseModel):
    delivery_date: date
    lines: list[NewLine] = Field(min_length=1)
    note: str | None = None


class Order(BaseModel):
    id: int
    customer_id: int
    customer_name: str
    delivery_date: date
    status: OrderStatus = "DRAFT"
    total: float = 0
    note: str | None = None
    lines: list[Line] = []


class OrderPatch(BaseModel):
    delivery_date: date | None = None
    status: OrderStatus | None = None
    note: str | None = None


class BakeLine(BaseModel):
    product_id: int
    product_name: str
    quantity: int


def load(model: Any, first_id: int, columns: str, text: str) -> dict[int, Any]:
    table = {}
    for key, line in enumerate(text.strip().splitlines(), first_id):
        fields: dict[str, Any] = {
            name: cell for name, cell in zip(columns.split(), line.split("|"), strict=False) if cell
        }
        if "allergens" in fields:
            fields["allergens"] = fields["allergens"].split()
        table[key] = model(id=key, **fields)
    return table


products = load(
    Product,
    101,
    "name category price vegan allergens availability",
    """
White Sourdough|BREAD|3.85|true|GLUTEN
Rye Sourdough|BREAD|4.25|true|GLUTEN
Brown Soda Bread|BREAD|2.65|false|GLUTEN MILK
Sliced Pan|BREAD|1.95|true|GLUTEN
Baguette|BREAD|1.55|true|GLUTEN
Rosemary Focaccia|BREAD|5.45|true|GLUTEN
Brioche Bun|ROLL|0.72|false|GLUTEN MILK EGG
Floury Bap|ROLL|0.42|true|GLUTEN
Sesame Bagel|ROLL|0.88|true|GLUTEN SESAME
Butter Croissant|PASTRY|1.15|false|GLUTEN MILK EGG
Almond Croissant|PASTRY|1.68|false|GLUTEN MILK EGG NUTS
Pain au Chocolat|PASTRY|1.35|false|GLUTEN MILK EGG
Cinnamon Swirl|PASTRY|1.48|true|GLUTEN
Fruit Scone|PASTRY|0.95|false|GLUTEN MILK EGG
Carrot Cake|CAKE|23.50|false|GLUTEN MILK EGG NUTS
Lemon Drizzle|CAKE|14.75|false|GLUTEN MILK EGG
Flourless Brownie|CAKE|1.85|false|MILK EGG
Barmbrack|CAKE|4.65|false|GLUTEN EGG|SEASONAL
Sausage Roll|SAVOURY|1.62|false|GLUTEN MILK EGG
Spinach Quiche|SAVOURY|16.40|false|GLUTEN MILK EGG
Hot Cross Bun|ROLL|0.78|false|GLUTEN MILK|SEASONAL
Walnut Cob|BREAD|4.55|true|GLUTEN NUTS|DISCONTINUED
""",
)
ingredients = load(
    Ingredient,
    601,
    "name unit stock reorder_level unit_cost supplier",
    """
Strong white flour|KG|875|400|0.94|Blackwater Mills
Wholemeal flour|KG|140|150|1.08|Blackwater Mills
Rye flour|KG|95|50|1.46|Blackwater Mills
Plain flour|KG|310|120|0.82|Blackwater Mills
Unsalted butter|KG|64|80|8.35|Bride Valley Dairy
Buttermilk|LITRE|118|60|1.12|Bride Valley Dairy
Cream cheese|KG|17|10|6.70|Bride Valley Dairy
Eggs|DOZEN|72|45|3.15|Knockane Farm
Caster sugar|KG|185|75|1.27|Munster Bakery Supplies
Fresh yeast|KG|9|12|3.90|Munster Bakery Supplies
Sea salt|KG|58|20|0.76|Munster Bakery Supplies
Dark chocolate|KG|33|25|12.80|Harbour Fine Foods
Ground almonds|KG|7|15|11.45|Harbour Fine Foods
Sultanas|KG|46|20|3.55|Harbour Fine Foods
Olive oil|LITRE|38|15|9.25|Harbour Fine Foods
Walnuts|KG|14|8|10.60|Harbour Fine Foods
Pork mince|KG|27|20|6.15|Knockane Farm
Cinnamon|KG|4|2|14.30|Munster Bakery Supplies
""",
)
recipes = {
    101: {601: 24, 611: 0.5},
    102: {603: 13, 601: 8, 611: 0.4},
    103: {602: 18, 606: 14, 611: 0.3},
    104: {601: 30, 610: 0.7, 611: 0.6},
    105: {601: 20, 610: 0.3, 611: 0.4},
    106: {601: 12, 615: 1.8, 610: 0.2},
    107: {601: 10, 605: 2.5, 608: 4, 610: 0.4},
    108: {601: 16, 610: 0.5},
    109: {601: 11, 610: 0.2, 609: 0.4},
    110: {601: 12, 605: 6.5, 608: 1, 610: 0.4},
    111: {601: 6, 605: 4, 613: 2.2, 608: 2},
    112: {601: 9, 605: 5, 612: 2.4, 608: 1},
    113: {601: 8, 609: 2, 618: 0.3},
    114: {604: 10, 605: 2, 606: 4.5, 614: 1.6, 608: 2},
    115: {604: 4, 609: 3.5, 608: 3, 616: 1.2, 607: 2.8},
    116: {604: 3, 609: 3, 605: 3, 608: 4},
    117: {612: 4.2, 605: 3, 609: 4, 608: 5},
    118: {601: 7, 614: 5, 608: 1},
    119: {604: 6, 605: 3.5, 617: 9, 608: 1},
    120: {604: 3, 605: 1.5, 608: 6},
    121: {601: 9, 614: 2, 605: 1, 618: 0.1},
    122: {602: 10, 616: 2, 611: 0.2},
}
rounds = load(
    Round,
    1,
    "name driver van departs_at",
    """
City Centre|Donal Hegarty|231-C-4417|05:15
Northside|Marta Zielinska|222-C-9082|05:45
Harbour|Fergal Twomey|241-C-1563|06:10
Kinsale|Aoife Cronin|212-C-7724|04:50
Ballincollig|Kwame Asante|251-C-3390|06:30
""",
)
customers = load(
    Customer,
    301,
    "name type contact phone round_id terms balance delivery_instructions status",
    """
The Copper Kettle|CAFE|Niamh Buckley|021 555 0118|1|NET_14|412.60|Side door on the lane
Lee View Hotel|HOTEL|Stefan Moldovan|021 555 0127|1|NET_30|2864.15|Loading bay, ring twice
Bean and Barrow|CAFE|Orla Keane|021 555 0133|1|NET_14|186.40
Saltwater Bistro|RESTAURANT|Remy Caron|021 555 0149|4|NET_30|935.75|Crate behind the kitchen gate
Murphy's Foodstore|SHOP|Con Murphy|021 555 0152|2|NET_30|1478.30
Murphy's Deli|SHOP|Eileen Murphy|021 555 0166|3|NET_14|327.85
Scoil Bhride|SCHOOL|Maura Lenihan|021 555 0171|2|NET_30|654.20|Caretaker opens at seven
The Boathouse|RESTAURANT|Cathal Dineen|021 555 0184|3|NET_14|1192.50||ON_HOLD
Fuchsia Tearooms|CAFE|Breda Coakley|021 555 0195|4|CASH_ON_DELIVERY|0
Old Head Lodge|HOTEL|Imelda Roche|021 555 0203|4|NET_30|2139.90|Use the staff entrance
Grind House|CAFE|Tiago Sousa|021 555 0214|5|NET_14|268.35|Key box code 4471
Regatta Hotel|HOTEL|Paul Devane|021 555 0226|3|NET_30|1753.45
Smokestack Burgers|RESTAURANT|Jade Nolan|021 555 0238|1|NET_14|581.70
Hilltop Stores|SHOP|Anil Thomas|021 555 0241|2|CASH_ON_DELIVERY|0
Weir Cafe|CAFE|Sinead Harte|021 555 0257|5|NET_14|743.95||ON_HOLD
Carrig College|SCHOOL|Tom Fitzgibbon|021 555 0269|5|NET_30|896.10
Olive Branch|RESTAURANT|Leila Mansour|021 555 0272|1|NET_30|348.25
Pier Pantry|SHOP|Grace Whelan|021 555 0285|3|NET_14|97.80
Little Wren|CAFE|Holly Scanlon|021 555 0296|2|CASH_ON_DELIVERY|54.65
Bridge Street Grocer|SHOP|Noel Ahern|021 555 0307||NET_14|0||CLOSED
""",
)
orders: dict[int, Order] = {}


def retotal(order: Order) -> Order:
    order.total = round(sum(line.quantity * line.unit_price for line in order.lines), 2)
    return order


def add_line(order: Order, product_id: int, quantity: int) -> Line:
    product = products[product_id]
    key = max((line.id for line in order.lines), default=0) + 1
    order.lines.append(
        Line(
            id=key,
            product_id=product_id,
            product_name=product.name,
            quantity=quantity,
            unit_price=product.price,
        )
    )
    retotal(order)
    return order.lines[-1]


def add_order(customer_id: int, delivery_date: date, **fields: Any) -> Order:
    key = 8501 + len(orders)
    orders[key] = Order(
        id=key,
        customer_id=customer_id,
        customer_name=customers[customer_id].name,
        delivery_date=delivery_date,
        **fields,
    )
    return orders[key]


def seed_orders() -> None:
    for row in """
301|4|DELIVERED|110x24 114x18
302|4|DELIVERED|101x14 110x70 103x10
308|4|DELIVERED|101x9 106x5
305|5|DELIVERED|104x45 103x20 108x60
310|5|DELIVERED|110x55 112x30 102x6
313|5|DELIVERED|107x180
315|5|CANCELLED|114x24 115x1
304|6|DELIVERED|101x12 106x7
312|6|DELIVERED|110x48 103x14 116x2
301|8|DELIVERED|110x20 114x16 115x1
307|8|DELIVERED|108x130 104x12
311|8|DELIVERED|113x22 109x18
306|8|DELIVERED|105x28 119x36
302|9|DELIVERED|101x16 110x64 112x40
303|9|DELIVERED|111x14 117x24
314|9|DELIVERED|104x26 103x11
309|9|OUT_FOR_DELIVERY|114x42 116x3
316|9|OUT_FOR_DELIVERY|108x150 119x65
301|10|CONFIRMED|110x30 114x22 101x4
302|10|CONFIRMED|101x18 110x85 103x13
304|10|CONFIRMED|101x11 106x6
305|10|CONFIRMED|104x54 103x27 108x72
306|10|CONFIRMED|105x32 119x44
313|10|CONFIRMED|107x220
311|10|CONFIRMED|113x26 109x19 110x17
312|10|CONFIRMED|110x46 112x38 102x7
310|11|CONFIRMED|110x58 103x16 115x2
307|11|CONFIRMED|108x145 104x15
303|11|DRAFT|111x21 117x28 113x12
317|11|DRAFT|106x9 105x23
319|11|CONFIRMED|114x14 116x1
308|11|CANCELLED|101x8 105x15
302|12|CONFIRMED|101x21 110x90 120x4
309|12|DRAFT|114x52 115x3 116x2
318|12|CONFIRMED|102x8 119x31 103x9
316|12|DRAFT|108x165 117x75
313|13|DRAFT|107x310
304|13|CONFIRMED|101x19 106x10 105x25
312|13|DRAFT|110x74 120x5
314|15|DRAFT|104x34 108x48
""".strip().splitlines():
        customer, day, status, items = row.split("|")
        order = add_order(int(customer), date(2026, 6, int(day)), status=status)
        for item in items.split():
            add_line(order, *map(int, item.split("x")))
    orders[8527].note = "For the golf society breakfast"
    orders[8533].note = "Wedding party, pack separately"


seed_orders()


def find(table: dict[int, Any], key: int, what: str) -> Any:
    if key not in table:
        raise HTTPException(404, f"{what} not found")
    return table[key]


def where(table: dict[int, Any], name: str = "", **wanted: Any) -> list[Any]:
    found = [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in wanted.items())
    ]
    return [row for row in found if not name or name.lower() in row.name.lower()]


def insert(table: dict[int, Any], model: Any, body: BaseModel) -> Any:
    key = max(table) + 1
    table[key] = model(id=key, **body.model_dump())
    return table[key]


def patch(table: dict[int, Any], row: Any, body: BaseModel) -> Any:
    try:
        table[row.id] = type(row).model_validate(row.model_dump() | body.model_dump(exclude_unset=True))
    except ValidationError as error:
        raise HTTPException(422, f"Invalid {error.errors()[0]['loc'][0]}") from error
    return table[row.id]


def recipe_line(product_id: int, ingredient_id: int) -> RecipeLine:
    ingredient = ingredients[ingredient_id]
    return RecipeLine(
        product_id=product_id,
        product_name=products[product_id].name,
        ingredient_id=ingredient_id,
        ingredient_name=ingredient.name,
        quantity=recipes[product_id][ingredient_id],
        unit=ingredient.unit,
    )


def open_order(order_id: int) -> Order:
    order = find(orders, order_id, "Order")
    if order.status not in {"DRAFT", "CONFIRMED"}:
        raise HTTPException(409, f"The order is {order.status}")
    return order


def check_on_sale(product_id: int) -> None:
    if find(products, product_id, "Product").availability == "DISCONTINUED":
        raise HTTPException(409, "The product is discontinued")


@app.get("/products", operation_id="listProducts", summary="List products")
def list_products(
    name: str = "",
    category: Category | None = None,
    availability: Availability | None = None,
    vegan: bool | None = None,
    allergen: Allergen | None = None,
) -> list[Product]:
    """`name` matches any part of the name. `allergen` keeps products that contain it."""
    found = where(products, name, category=category, availability=availability, vegan=vegan)
    return [product for product in found if not allergen or allergen in product.allergens]


@app.post("/products", operation_id="createProduct", summary="Add a product", status_code=201)
def create_product(body: NewProduct) -> Product:
    return insert(products, Product, body)


@app.get("/products/{product_id}", operation_id="getProduct", summary="Get a product")
def get_product(product_id: int) -> Product:
    return find(products, product_id, "Product")


@app.patch("/products/{product_id}", operation_id="updateProduct", summary="Update a product")
def update_product(product_id: int, body: ProductPatch) -> Product:
    return patch(products, get_product(product_id), body)


@app.get(
    "/products/{product_id}/ingredients",
    operation_id="getRecipe",
    summary="List the main ingredients in a product's recipe",
)
def get_recipe(product_id: int) -> list[RecipeLine]:
    return [recipe_line(product_id, key) for key in recipes.get(get_product(product_id).id, {})]


@app.patch(
    "/products/{product_id}/ingredients/{ingredient_id}",
    operation_id="updateRecipeLine",
    summary="Change a quantity in a recipe",
)
def update_recipe_line(product_id: int, ingredient_id: int, body: RecipePatch) -> RecipeLine:
    find(find(recipes, product_id, "Recipe"), ingredient_id, "Recipe line")
    recipes[product_id][ingredient_id] = body.quantity
    return recipe_line(product_id, ingredient_id)


@app.get("/ingredients", operation_id="listIngredients", summary="List ingredients in stores")
def list_ingredients(name: str = "", supplier: str = "", low_stock: bool = False) -> list[Ingredient]:
    """`low_stock` keeps those below their reorder level."""
    found = [i for i in where(ingredients, name) if supplier.lower() in (i.supplier or "").lower()]
    return [i for i in found if not low_stock or i.stock < i.reorder_level]


@app.post("/ingredients", operation_id="createIngredient", summary="Add an ingredient", status_code=201)
def create_ingredient(body: NewIngredient) -> Ingredient:
    return insert(ingredients, Ingredient, body)


@app.patch(
    "/ingredients/{ingredient_id}",
    operation_id="updateIngredient",
    summary="Update an ingredient's stock, cost or supplier",
)
def update_ingredient(ingredient_id: int, body: IngredientPatch) -> Ingredient:
    return patch(ingredients, find(ingredients, ingredient_id, "Ingredient"), body)


@app.get(
    "/ingredients/{ingredient_id}/products",
    operation_id="listIngredientUses",
    summary="List the products that use an ingredient",
)
def list_ingredient_uses(ingredient_id: int) -> list[RecipeLine]:
    find(ingredients, ingredient_id, "Ingredient")
    return [recipe_line(key, ingredient_id) for key, recipe in recipes.items() if ingredient_id in recipe]


@app.get("/rounds", operation_id="listRounds", summary="List delivery rounds")
def list_rounds() -> list[Round]:
    return list(rounds.values())


@app.patch(
    "/rounds/{round_id}", operation_id="updateRound", summary="Change a round's driver, van or departure time"
)
def update_round(round_id: int, body: RoundPatch) -> Round:
    return patch(rounds, find(rounds, round_id, "Round"), body)


@app.get(
    "/rounds/{round_id}/customers", operation_id="listRoundCustomers", summary="List the customers on a round"
)
def list_round_customers(round_id: int) -> list[Customer]:
    return where(customers, round_id=find(rounds, round_id, "Round").id)


@app.get(
    "/rounds/{round_id}/orders",
    operation_id="listRoundOrders",
    summary="List the orders that a round carries",
)
def list_round_orders(
    round_id: int, delivery_date: date | None = None, status: OrderStatus | None = None
) -> list[Order]:
    served = {customer.id for customer in list_round_customers(round_id)}
    return [
        order
        for order in where(orders, delivery_date=delivery_date, status=status)
        if order.customer_id in served
    ]


@app.get("/customers", operation_id="listCustomers", summary="List customers")
def list_customers(
    name: str = "",
    type: CustomerType | None = None,
    status: AccountStatus | None = None,
    terms: Terms | None = None,
) -> list[Customer]:
    return where(customers, name, type=type, status=status, terms=terms)


@app.post("/customers", operation_id="createCustomer", summary="Open a trade account", status_code=201)
def create_customer(body: NewCustomer) -> Customer:
    if body.round_id is not None:
        find(rounds, body.round_id, "Round")
    return insert(customers, Customer, body)


@app.get("/customers/{customer_id}", operation_id="getCustomer", summary="Get a customer")
def get_customer(customer_id: int) -> Customer:
    return find(customers, customer_id, "Customer")


@app.patch("/customers/{customer_id}", operation_id="updateCustomer", summary="Update a customer")
def update_customer(customer_id: int, body: CustomerPatch) -> Customer:
    if body.round_id is not None:
        find(rounds, body.round_id, "Round")
    customer = patch(customers, get_customer(customer_id), body)
    for order in where(orders, customer_id=customer_id):
        order.customer_name = customer.name
    return customer


@app.get(
    "/customers/{customer_id}/orders", operation_id="listCustomerOrders", summary="List a customer's orders"
)
def list_customer_orders(
    customer_id: int, delivery_date: date | None = None, status: OrderStatus | None = None
) -> list[Order]:
    return where(orders, customer_id=get_customer(customer_id).id, delivery_date=delivery_date, status=status)


@app.post(
    "/customers/{customer_id}/orders", operation_id="createOrder", summary="Take an order", status_code=201
)
def create_order(customer_id: int, body: NewOrder) -> Order:
    """The order starts as a DRAFT. The account must be ACTIVE."""
    if get_customer(customer_id).status != "ACTIVE":
        raise HTTPException(409, "The account is not active")
    for line in body.lines:
        check_on_sale(line.product_id)
    order = add_order(customer_id, body.delivery_date, note=body.note)
    for line in body.lines:
        add_line(order, line.product_id, line.quantity)
    return order


@app.get("/orders", operation_id="listOrders", summary="List orders of all customers")
def list_orders(
    status: OrderStatus | None = None, date_from: date | None = None, date_to: date | None = None
) -> list[Order]:
    """The dates are delivery dates, both inclusive."""
    return [
        o
        for o in where(orders, status=status)
        if (date_from or date.min) <= o.delivery_date <= (date_to or date.max)
    ]


@app.get("/orders/{order_id}", operation_id="getOrder", summary="Get an order with its lines")
def get_order(order_id: int) -> Order:
    return find(orders, order_id, "Order")


@app.patch("/orders/{order_id}", operation_id="updateOrder", summary="Update an order")
def update_order(order_id: int, body: OrderPatch) -> Order:
    """Confirm, cancel, mark delivered, move to another day, or set the note."""
    return patch(orders, get_order(order_id), body)


@app.post(
    "/orders/{order_id}/lines",
    operation_id="addOrderLine",
    summary="Add a product to an order",
    status_code=201,
)
def add_order_line(order_id: int, body: NewLine) -> Line:
    order = open_order(order_id)
    check_on_sale(body.product_id)
    if any(line.product_id == body.product_id for line in order.lines):
        raise HTTPException(409, "The product is already on the order: change its quantity")
    return add_line(order, body.product_id, body.quantity)


@app.patch(
    "/orders/{order_id}/lines/{line_id}",
    operation_id="updateOrderLine",
    summary="Change the quantity on an order line",
)
def update_order_line(order_id: int, line_id: int, body: LinePatch) -> Line:
    order = open_order(order_id)
    line = find({line.id: line for line in order.lines}, line_id, "Line")
    line.quantity = body.quantity
    retotal(order)
    return line


@app.delete(
    "/orders/{order_id}/lines/{line_id}",
    operation_id="removeOrderLine",
    summary="Take a product off an order",
    status_code=204,
)
def remove_order_line(order_id: int, line_id: int) -> None:
    order = open_order(order_id)
    order.lines.remove(find({line.id: line for line in order.lines}, line_id, "Line"))
    retotal(order)


@app.get(
    "/days/{delivery_date}/bake-list",
    operation_id="getBakeList",
    summary="Get the bake list for a delivery day",
)
def get_bake_list(delivery_date: date) -> list[BakeLine]:
    """Totals by product. Draft and cancelled orders are left out."""
    totals: dict[int, int] = {}
    for order in where(orders, delivery_date=delivery_date):
        if order.status not in {"DRAFT", "CANCELLED"}:
            for line in order.lines:
                totals[line.product_id] = totals.get(line.product_id, 0) + line.quantity
    return [
        BakeLine(product_id=key, product_name=products[key].name, quantity=totals[key])
        for key in sorted(totals)
    ]
