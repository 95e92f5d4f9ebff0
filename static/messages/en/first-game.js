export default {
  "first.goal":
    "Grow tall trees and collect them for points, most in the middle. Trees in the sun earn the light to do it.",
  "first.shade": "Your marked tree earned no light: one at least as tall shades it.",
  "first.sun": "The sun moves on each round. The dial shows your light ahead.",
  "first.buy":
    "To grow, the next size must be ready. If none is, you buy it from your stock first.",
  "first.tall": "Collect a tall tree in a later turn, for 4 light. More leaves win more points.",
  "first.last":
    "Last round: collect what you can. Standing trees score nothing; 3 light is a point.",
  "first.ok": "OK",
  "first.off": "No tips",
  "first.extra": "Your handicap gives you extra light. It is blue on the dial.",
};
