export default {
  "webhook.text":
    "The group can post its new tables, slow games’ turns and results to a channel. Everyone there sees the players’ names, and links to watch.",
  "webhook.discord":
    "in the channel’s settings, choose Integrations, make a webhook, and copy its URL.",
  "webhook.slack":
    "make an app with Incoming Webhooks on, add a webhook for the channel, and copy its URL.",
  "webhook.url": "Webhook URL",
  "webhook.format": "Which format does it take?",
  "webhook.connect": "Connect",
  "webhook.connected":
    "Connected to a {service} channel. Its URL is a secret, and is not shown again.",
  "webhook.opened": "A table has opened",
  "webhook.waiting": "A slow game waits for someone",
  "webhook.ended": "A game has ended",
  "webhook.test": "Send a test",
  "webhook.sent": "The test was sent.",
  "webhook.disconnect": "Disconnect",
  "webhook.gone":
    "This webhook no longer exists, so posting has stopped. Disconnect it, and connect a new one.",
  "webhook.refused": "The last post was refused, with status {status}.",
  "webhook.unreachable": "The last post did not reach the service.",
  "webhook.news": "Game nights, seasons and corrections",
  "webhook.disconnect_text":
    "Posting stops, and the URL is forgotten. To connect again, you need it from the channel.",
};
