"""Workbooks written by hand, to hold what no spreadsheet program would save."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

USUAL = (
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
)
STRICT = (
    "http://purl.oclc.org/ooxml/spreadsheetml/main",
    "http://purl.oclc.org/ooxml/officeDocument/relationships",
)
LINKS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'


def zipped(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def cell(value):
    if isinstance(value, str):
        return value if value[:2] == "<c" else f'<c t="inlineStr"><is><t>{value}</t></is></c>'
    return f"<c><v>{value}</v></c>"


def row(*values):
    return f"<row>{''.join(map(cell, values))}</row>"


def xlsx(*pages, merged=(), strings="", styles="", prologue="", spaces=USUAL):
    """Each page is the XML of its rows. They are named S1, S2 and so on."""
    main, link = spaces
    numbers = range(1, len(pages) + 1)
    sheets = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{link}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in numbers
    )
    merges = "".join(f'<mergeCell ref="{area}"/>' for area in merged)
    parts = {
        "_rels/.rels": f'{LINKS}<Relationship Id="r" Type="{link}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{link}">'
        f"<sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": f"{LINKS}{links}</Relationships>",
        "xl/sharedStrings.xml": f'<sst xmlns="{main}">{strings}</sst>',
        "xl/styles.xml": f'<styleSheet xmlns="{main}">{styles}</styleSheet>',
    }
    for n, rows in enumerate(pages, 1):
        parts[f"xl/worksheets/{n}.xml"] = (
            f'{prologue}<worksheet xmlns="{main}"><sheetData>{rows}</sheetData>'
            f"<mergeCells>{merges}</mergeCells></worksheet>"
        )
    return zipped(parts)


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S1">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
