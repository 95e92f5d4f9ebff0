export default {
  "plan.title": "Your plan for round {round}",
  "plan.note":
    "Play your next turn in advance, with the light that you will have. Only you see it.",
  "plan.kept": "{name} is playing. Your plan:",
  "plan.ready": "Your turn. Play this and end it?",
  "plan.ready_in_part": "Your turn. The plan is spoiled.",
  "plan.spoiled": "Cannot {step}: {why}",
  "plan.play": "Play plan",
  "plan.play_rest": "Play the rest",
  "plan.drop": "Drop the plan",
  "plan.clear": "Clear",
  "plan.mend": "Drop spoiled",
  "plan.done": "Done",
  "plan.on_timeout": "Play if time runs out",
};
