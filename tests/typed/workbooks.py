"""Workbooks in each format. A worksheet is (name, lines, merges); a merge is (top, left, bottom, right), from 0."""

import io

import xlsxwriter
import xlwt
from odf import opendocument, table, text


def xlsx(*worksheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"strings_to_formulas": False}) as book:
        for name, lines, merges in worksheets:
            worksheet = book.add_worksheet(name)
            for merge in merges:
                worksheet.merge_range(*merge, "")
            for number, line in enumerate(lines):
                worksheet.write_row(number, 0, line)
    return stream.getvalue()


def xls(*worksheets):
    stream, book = io.BytesIO(), xlwt.Workbook()
    for name, lines, merges in worksheets:
        worksheet = book.add_sheet(name, cell_overwrite_ok=True)
        for top, left, bottom, right in merges:
            worksheet.merge(top, bottom, left, right)
        for number, line in enumerate(lines):
            for column, cell in enumerate(line):
                worksheet.write(number, column, cell)
    book.save(stream)
    return stream.getvalue()


def ods(*worksheets):
    stream, book = io.BytesIO(), opendocument.OpenDocumentSpreadsheet()
    for name, lines, merges in worksheets:
        spans = {(top, left): (bottom - top + 1, right - left + 1) for top, left, bottom, right in merges}
        worksheet = table.Table(name=name)
        for number, line in enumerate(lines):
            row = table.TableRow()
            for column, value in enumerate(line or [""]):
                down, across = spans.get((number, column), (1, 1))
                kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
                cell = table.TableCell(numberrowsspanned=down, numbercolumnsspanned=across, **(kind if value else {}))
                if value:
                    cell.addElement(text.P(text=str(value)))
                row.addElement(cell)
            worksheet.addElement(row)
        # As LibreOffice ends a worksheet that was formatted as a whole.
        rest = table.TableRow(numberrowsrepeated=1_000_000)
        rest.addElement(table.TableCell(numbercolumnsrepeated=1024))
        worksheet.addElement(rest)
        book.spreadsheet.addElement(worksheet)
    book.write(stream)
    return stream.getvalue()


FORMATS = [xlsx, xls, ods]
