export default {
  "group_table.make": "Make a group from this game",
  "group_table.join": "Join the group {name}",
  "group_table.back": "Go to {name}",
  "group_table.add": "Add to {name}",
  "group_table.add_to_one": "Add to a group",
  "adding.lobby": "It becomes a table of the group. All its members see it, and can sit down.",
  "adding.begun":
    "The group gets this game and its rematches. They have begun, so they count only if an admin adds them or says so later.",
  "adding.done": "It is in {name} now, and counts.",
  "adding.done_friendly": "It is in {name} now, as a friendly game.",
};
