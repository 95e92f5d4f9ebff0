from typing import ClassVar

from ...platform import Refusal


class GroupRefusal(Refusal):
    catalogue: ClassVar = {
        "unknown_group": (404, "There is no such group. All its members may have left."),
        "not_a_member": (403, "This group is for its members only."),
        "not_an_admin": (403, "Only an admin of the group can do that."),
        "unknown_member": (404, "That person is not a member of this group."),
        "last_admin": (409, "A group needs an admin. Make someone else one first."),
        "group_full": (409, "This group has reached its limit of {limit} members."),
        "too_many_groups": (409, "A guest can be in {limit} groups. Leave one first."),
        "too_many_claims": (409, "Too many people are waiting for this group's admins."),
        "group_invite_needed": (403, "Joining this group takes its invite. Ask a member for it."),
        "cannot_split": (409, "Splitting into tables is for {least} to {most} members."),
        "admin_is_here": (409, "The admin has the group open, and can answer that."),
        "in_another_group": (409, "This game belongs to another group."),
        "too_few_members": (
            409,
            "Two of its players must be members, or all if it has no spectators.",
        ),
        "left_alone": (409, "With these shared screens, someone would sit at a table alone."),
        "ratings_hidden": (409, "This group hides its ratings."),
        "not_their_keeper": (403, "That is for the member at whose screen they play."),
        "needs_own_device": (409, "That takes a device of their own."),
        "companion_name_taken": (409, "Someone else at your screen has that name."),
        "too_many_companions": (409, "{limit} other members can play at your screen."),
        "unknown_webhook_service": (422, "This is not the URL of a Discord or Slack webhook."),
        "webhook_format_needed": (422, "This URL does not show its format. Give discord or slack."),
        "no_webhook": (404, "This group has no webhook."),
    }
