export default {
  "arrive.title": "Play on this device",
  "arrive.text":
    "This link brings the seats and games of {name} to this browser. Use it only if that is you.",
  "arrive.confirm": "Continue here",
  "arrive.same": "You are already {name} here",
  "arrive.same_text": "This browser has all your tables. Nothing was changed or used up.",
  "arrive.choose": "Go on as {name}?",
  "arrive.choose_text":
    "This browser plays as {other}, with {own_tables}. You are signing in as {name}, with {tables}.",
  "arrive.tables": { one: "{count} table", other: "{count} tables" },
  "arrive.merge": "Merge the two",
  "arrive.merge_help": "Keep everything. This browser’s seats and games pass to {name}.",
  "arrive.switch": "Switch",
  "arrive.switch_help": "This browser forgets the tables that it has as {other}.",
  "arrive.merge_warning": "Merge only if both are you. It cannot be undone.",
  "arrive.spent": "This link no longer works",
  "arrive.spent_text":
    "A device link works once, for ten minutes, and a newer one cancels it. Make a new one in the settings on your other device, or use your recovery key.",
  "arrive.elsewhere": "Not on this device",
  "arrive.companion": "Go on only if this is to be {name}’s own device from now on.",
};
