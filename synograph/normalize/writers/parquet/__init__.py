"""Encode the changed columns of a Parquet file anew, and copy the bytes of the others.

A file that passes through Arrow loses the types that Arrow lacks, such as INT96 and intervals.
"""
