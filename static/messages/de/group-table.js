export default {
  "group_table.make": "Gruppe daraus gründen",
  "group_table.join": "Der Gruppe {name} beitreten",
  "group_table.back": "Zu {name}",
};
