"""Reading and pressing the explorer's page, as Playwright has it."""

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
SELECTED = "[role=treeitem][aria-selected=true]"


def heading(page):
    return page.inner_text(".standing strong")


def standing(page):
    return tuple(texts(page, ".standing :is(.instruction, strong, .paid)"))


def answer(page, *words):
    for word in words:
        page.locator(".answers .said").get_by_text(word, exact=True).click()


def search(page, query):
    page.fill(".find input", query)
    return page.inner_text(".find output")


def texts(page, selector):
    return page.locator(selector).all_text_contents()
