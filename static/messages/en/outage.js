export default {
  "outage.title.table": "This table cannot be reached",
  "outage.title.invite": "This invitation cannot be opened yet",
  "outage.title.group": "This group cannot be reached",
  "outage.title.evening": "This evening cannot be reached",
  "outage.title.page": "This page cannot be reached",
  "outage.text":
    "The server is away, or you have no connection. This page opens by itself as soon as the server answers.",
  "outage.home":
    "The server is away, or you have no connection. Tables have to wait, but practice, the rules and the tutorial work.",
  "outage.note": "The server cannot be reached. This page goes on when it is back.",
  "outage.practise": "Practise meanwhile",
  "outage.theirs": "See what answers in its place",
};
