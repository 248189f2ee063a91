from django.urls import path

from games.views import inbox, orders

urlpatterns = [
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/next/", inbox.next_match, name="next_match"),
    path("inbox/leave/", inbox.switch_leave, name="switch_leave"),
    path("tables/<slug:match_id>/orders/", orders.orders, name="orders"),
]
