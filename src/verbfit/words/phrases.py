"""What stands in for English prepositions and verbs of several words, which no corpus counts."""

from verbfit import roles
from verbfit.store.counts import Counts

#: For a preposition of several words, the single one that a corpus has it under, or one like it.
_PREPOSITIONS = dict(
    pair.replace("_", " ").split("=")
    for pair in """out_of=out inside_of=inside outside_of=outside off_of=off on_top_of=on
    in_front_of=near next_to=beside close_to=near ahead_of=behind far_from=beyond away_from=from
    along_with=with together_with=with by_means_of=with in_spite_of=despite regardless_of=despite
    because_of=because due_to=due thanks_to=due prior_to=before apart_from=except such_as=like
    in_search_of=for in_return_for=for in_exchange_for=for on_behalf_of=for""".split()
)
#: For a verb of several words, a plain one of like meaning. Model-labelled.
IDIOMS = dict(
    pair.replace("_", " ").split("=")
    for pair in """take_care_of=tend get_rid_of=discard make_fun_of=mock take_advantage_of=exploit
    take_part_in=join pay_attention_to=heed keep_track_of=monitor lose_track_of=forget
    catch_sight_of=glimpse make_use_of=use get_hold_of=obtain take_hold_of=grasp let_go_of=release
    set_fire_to=burn put_up_with=tolerate look_forward_to=anticipate come_up_with=devise
    run_out_of=lack look_down_on=despise look_up_to=admire do_away_with=abolish
    take_charge_of=manage make_sense_of=understand give_birth_to=bear look_after=mind""".split()
)


def counted_role(counts: Counts, role: str) -> str:
    """`prep:out` for `prep:out of`, unless the model has the whole preposition."""
    single = _PREPOSITIONS.get(role.removeprefix("prep:")) if roles.is_marked(role) else None
    return f"prep:{single}" if single and role not in counts.manifest.arcs else role
