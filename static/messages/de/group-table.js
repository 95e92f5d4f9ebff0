export default {
  "group_table.make": "Gruppe daraus gründen",
  "group_table.join": "Der Gruppe {name} beitreten",
  "group_table.back": "Zu {name}",
  "group_table.add": "Zu {name} hinzufügen",
  "group_table.add_to_one": "Zu einer Gruppe hinzufügen",
  "adding.lobby":
    "Er wird ein Tisch der Gruppe. Alle Mitglieder sehen ihn und können Platz nehmen.",
  "adding.begun":
    "Die Gruppe bekommt diese Partie und ihre Revanchen. Sie haben schon begonnen und zählen deshalb nur, wenn ein Admin sie hinzufügt oder das später festlegt.",
  "adding.done": "Sie gehört jetzt zu {name} und zählt.",
  "adding.done_friendly": "Sie gehört jetzt zu {name}, als Freundschaftsspiel.",
};
