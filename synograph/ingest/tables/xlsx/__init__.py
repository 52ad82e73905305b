"""Read an .xlsx workbook from its XML, and know where in it each cell stands."""
