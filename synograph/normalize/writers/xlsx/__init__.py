"""Change the cells of one sheet in its XML, and copy the rest of the workbook.

A library that loads a workbook and saves it again drops whatever it does not know.
"""
