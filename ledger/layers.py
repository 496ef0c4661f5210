"""The folders in which texts are looked for.

A layer above adds its own when it is imported, so that the ledger never has to name it.
"""

from edad import ledger

FOLDERS = [*ledger.__path__]
