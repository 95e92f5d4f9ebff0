export default {
  "away.title.table": "This table cannot be reached",
  "away.title.invite": "This invitation cannot be opened yet",
  "away.title.group": "This group cannot be reached",
  "away.title.evening": "This evening cannot be reached",
  "away.title.page": "This page cannot be reached",
  "away.text":
    "The server is away, or you have no connection. This page opens by itself as soon as the server answers.",
  "away.home":
    "The server is away, or you have no connection. Tables have to wait, but practice, the rules and the tutorial work.",
  "away.note": "The server cannot be reached. This page goes on when it is back.",
  "away.practise": "Practise meanwhile",
  "away.theirs": "See what answers in its place",
};
