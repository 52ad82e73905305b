"""Workbooks in the dialects that programs write, and what is in a saved one."""

import io
import re
from xml.sax.saxutils import escape
from zipfile import ZipFile

from openpyxl import load_workbook

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
SHEET = "xl/worksheets/sheet1.xml"


def in_dialect(rows, *, texts="shared", prefix="", addresses=True, indent=""):
    """Of texts, numbers and None. `texts` is shared, inline or rich."""
    shared = []

    def runs(text):
        pieces = [text[:1], text[1:]] if texts == "rich" else [text]
        plain = [f'<t xml:space="preserve">{escape(each)}</t>' for each in pieces]
        rich = "".join(f"<r><rPr><b/></rPr>{each}</r>" for each in plain)
        return rich + '<rPh sb="0" eb="1"><t>hint</t></rPh>' if texts == "rich" else plain[0]

    def cell(number, letter, value):
        start = f"{indent}<c r='{letter}{number}'" if addresses else f"{indent}<c"
        if value is None:
            return "" if addresses else f"{start}/>"
        if not isinstance(value, str):
            return f"{start}><v>{value}</v></c>"
        if texts == "inline":
            return f'{start} t="inlineStr"><is>{runs(value)}</is></c>'
        shared.append(f"<si>{runs(value)}</si>")
        return f'{start} t="s"><v>{len(shared) - 1}</v></c >'

    def document(name, content):
        xml = f'<{name} xmlns="{MAIN}" xmlns:r="{RELATIONS}">{content}</{name}>'
        if prefix:
            xml = re.sub(r"<(/?)", rf"<\1{prefix}:", xml).replace("xmlns=", f"xmlns:{prefix}=")
        return xml

    def relations(**targets):
        each = '<Relationship Id="{0}" Type="' + RELATIONS + '/{0}" Target="{1}"/>'
        listed = "".join(each.format(*pair) for pair in targets.items())
        return f'<Relationships xmlns="{PACKAGE}/relationships">{listed}</Relationships>'

    body = "".join(
        (f'<row r="{number}">' if addresses else "<row>")
        + "".join(cell(number, *pair) for pair in zip("ABCDEFGH", row, strict=False))
        + f"{indent}</row>"
        for number, row in enumerate(rows, 1)
    )
    kinds = {"xl/workbook.xml": "sheet.main", SHEET: "worksheet", "xl/s.xml": "sharedStrings"}
    types = "".join(
        f'<Override PartName="/{p}" ContentType="{TYPE}.{k}+xml"/>' for p, k in kinds.items()
    )
    sheets = '<sheets><sheet name="Data" sheetId="1" r:id="worksheet"/></sheets>'
    return packed(
        {
            "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">{types}</Types>',
            "_rels/.rels": relations(officeDocument="xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": relations(worksheet=f"/{SHEET}", sharedStrings="s.xml"),
            "xl/workbook.xml": document("workbook", sheets),
            SHEET: document("worksheet", f"<sheetData>{body}</sheetData>"),
            "xl/s.xml": document("sst", "".join(shared)),
        }
    )


def packed(parts):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def loaded(content, **options):
    return load_workbook(io.BytesIO(content), **options)
