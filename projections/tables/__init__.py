"""Read tables: indexes over the events, kept in the same database. They are disposable.

A row comes from one event, or one block of them, and carries its audience, so a viewer's rows are
those of the events that they may see. Rows are never changed: a query works out which still stand.
"""
