from delvekit.web.table.desk import Desk


def open_forecast(desk: Desk) -> None: ...
