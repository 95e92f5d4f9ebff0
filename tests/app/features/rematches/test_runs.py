"""Old links of a run of rematches."""

from tests.support.clients import Party, refusal


def play_again(party, table, times=1):
    for _ in range(times):
        party.host.command(table, "resign")
        table = party.rematch(table)
    return table


def test_any_old_link_leads_to_the_current_table(server):
    party, nobody = Party(server, spectators=False), server.client()
    assert nobody.get(f"/invites/{party.invite}")["current"] is None
    second = play_again(party, party.id)
    last = play_again(party, second, 3)

    for table in (party.id, second, last):
        assert nobody.get(f"/tables/{table}/current") == {"id": last}
    for invite in (party.invite, party.host.get(f"/tables/{second}/invite")["invite"]):
        current = nobody.get(f"/invites/{invite}")["current"]
        assert (current["id"], current["status"], current["seated"]) == (last, "playing", False)

    preview = party.host.get(f"/invites/{party.invite}")
    assert (preview["id"], preview["status"]) == (party.id, "finished")
    assert preview["current"]["seated"]
    assert refusal(nobody.view, last) == "spectators_off"
    assert party.host.get(f"/tables/{party.id}/record")["result"]["reason"] == "resigned"


def test_a_removal_ends_the_earlier_invites_and_keeps_the_guest_out(server):
    party, pest, nobody = Party(server), server.guest(), server.client()
    second = play_again(party, party.id)
    party.host.command(second, "remove", guest=pest.id)
    renewed = party.host.get(f"/tables/{second}/invite")["invite"]
    last = play_again(party, second, 2)

    assert nobody.get(f"/invites/{party.invite}")["current"] is None
    assert nobody.get(f"/invites/{renewed}")["current"]["id"] == last
    assert pest.get(f"/invites/{renewed}")["current"] is None
    assert refusal(pest.get, f"/tables/{party.id}/current") == "removed"


def test_a_run_ends_at_a_table_whose_rematch_was_deleted(server):
    party = Party(server)
    second = play_again(party, party.id)
    server.sql(f"DELETE FROM tables WHERE id = '{second}'")
    assert party.host.get(f"/tables/{party.id}/current") == {"id": party.id}
    assert party.host.get(f"/invites/{party.invite}")["current"] is None
