"""Read tables: indexes over the events, kept in the same database. They are disposable.

A row comes from one event and carries its audience, so a viewer's rows are those of the events
that they may see. Rows are never changed: a query works out which of them still stand.
"""
