from typing import ClassVar

from ..platform import Refusal


class TableRefusal(Refusal):
    catalogue: ClassVar = {
        "guest_merged": (409, "This guest has been merged into another. Connect again."),
        "unknown_table": (404, "There is no such table. It may have expired."),
        "unknown_invite": (
            404,
            "No table or group has this invite. Check it, or ask for a new one.",
        ),
        "spectators_off": (403, "This table is for its players only."),
        "removed": (403, "The host has removed you from this table."),
        "invite_needed": (403, "This table is private. Ask a player for its invite."),
        "public_tables_off": (403, "This server has no public tables."),
        "table_full": (409, "Every seat at this table is taken."),
        "already_started": (409, "This game has already started."),
        "not_seated": (403, "Only the players can do that."),
        "not_host": (403, "Only the host can do that."),
        "not_your_seat": (403, "That seat is not yours."),
        "already_seated": (409, "You already have a seat at this table."),
        "unknown_seat": (404, "There is no such seat at this table."),
        "ambiguous_seat": (409, "Several seats have that name. Use the invite link to pick yours."),
        "not_a_player": (409, "That person is not playing at this table."),
        "not_yourself": (409, "You cannot do that to yourself."),
        "too_few_players": (409, "A game needs at least two players."),
        "seats_in_use": (409, "{taken} seats are taken. Remove someone first."),
        "species_taken": (409, "Someone else has that species."),
        "not_started": (409, "The game has not started."),
        "finished": (409, "The game is over."),
        "not_finished": (409, "The game is not over yet."),
        "paused": (409, "The game is paused."),
        "not_your_turn": (409, "It is not your turn."),
        "bot_has_seat": (409, "A bot is playing your seat. Take it back first."),
        "stale_step": (409, "The game has moved on. Look again, then act."),
        "id_reused": (409, "This id was already used for another command."),
        "beyond_turn": (409, "These actions go on after the turn has ended."),
        "nothing_to_undo": (409, "There is nothing to undo in this turn."),
        "undo_limit": (409, "You can undo at most {limit} times in a turn."),
        "change_limit": (409, "You have made too many changes at this table. You can still play."),
        "two_players_only": (
            409,
            "Resigning is for two players. You can leave, and a bot plays on.",
        ),
        "not_their_turn": (409, "A bot can step in once the game is waiting for that player."),
        "still_here": (409, "That player may still be here. Give them {seconds} s more."),
        "still_has_time": (
            409,
            "In a slow game, a bot can step in once a player has run out of time.",
        ),
        "too_late": (409, "That turn can no longer be taken back."),
        "already_refused": (409, "That has just been refused. You can ask again later."),
        "nobody_to_ask": (409, "There is nobody at this table who could agree to that."),
        "too_many_seat_requests": (
            409,
            "Too many questions are open at this table. Try again soon.",
        ),
        "unknown_request": (404, "That question is already settled."),
        "not_a_voter": (403, "That question is not yours to answer."),
        "hints_off": (403, "This table plays without a bot's help until the game is over."),
        "chances_off": (
            403,
            "The host keeps the chances of winning hidden until the game is over.",
        ),
        "muted": (403, "The host has muted you."),
    }
