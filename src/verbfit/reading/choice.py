"""Which of a sentence's events is meant, by its mark and its grammar alone."""

from collections.abc import Sequence

from verbfit import roles
from verbfit.notes import Kind, Note
from verbfit.reading.stimulus import NO_ITEM, Argument, Frame, Item, Reading, Span, Text

#: The target where nothing says otherwise is the first of these that the event has.
_DEFAULTS = (roles.PATIENT, roles.AGENT)


def _fills(argument: Argument, role: str) -> bool:
    phrases = roles.ROLES[role].phrases if role in roles.ROLES else ()
    return argument.role in (role, *phrases)


def _rank_for_noun(frame: Frame, noun: Argument) -> tuple[int, ...]:
    """The least is the verb that a marked noun most directly belongs to."""
    follows_verb = noun.span.start > frame.span.start
    is_its_object = follows_verb and noun.role in (roles.PATIENT, roles.RECIPIENT)
    return (
        frame.leads_on and not is_its_object,
        not follows_verb,
        frame.is_subordinate,
        abs(noun.span.start - frame.span.start),
    )


def _rank(frame: Frame) -> tuple[int, ...]:
    """With no mark, the least is the main clause's first event that has an agent and a patient."""
    filled = {argument.role for argument in frame.arguments}.intersection(_DEFAULTS)
    return frame.leads_on, -len(filled), frame.is_subordinate


def _meant(frames: Sequence[Frame], text: Text, role: str) -> tuple[Frame, Argument] | None:
    """The event, and its target."""
    marked = [(frame, noun) for frame in frames for noun in frame.arguments if noun.is_marked]
    if marked and not any(frame.is_marked for frame, _ in marked):
        return min(marked, key=lambda pair: _rank_for_noun(*pair))
    for frame in sorted(frames, key=_rank):
        nouns = [noun for noun in frame.arguments if not role or _fills(noun, role)]
        if nouns and (frame.is_marked or text.is_whole):
            order = (role, *_DEFAULTS)
            return frame, min(nouns, key=lambda noun: (*order, noun.role).index(noun.role))
    return None


def _left_out(reading: Reading, text: Text, kept: Sequence[Span]) -> tuple[str, ...]:
    """The stretches of the sentence that say more than the `kept` words do."""
    stretches: list[tuple[int, int]] = []
    for word in reading.content:
        if any(span.start <= word.start < span.stop for span in kept):
            continue
        last_start, last_stop = stretches[-1] if stretches else (0, 0)
        if stretches and not any(last_stop <= span.start < word.start for span in kept):
            stretches[-1] = last_start, word.stop
        else:
            stretches.append((word.start, word.stop))
    return tuple(text.text[start:stop] for start, stop in stretches)


def _item(reading: Reading, frame: Frame, noun: Argument, text: Text, role: str) -> Item:
    on_noun = noun.is_marked and not frame.is_marked
    target_role = role if role and _fills(noun, role) else noun.role
    by_role = {target_role: noun}
    for argument in frame.arguments:
        if argument is not noun:
            by_role.setdefault(argument.role, argument)
    notes: list[Note] = [*reading.doubts, *frame.doubts]
    notes += (note for argument in by_role.values() for note in argument.notes)
    if frame.is_negated:
        notes.append(Kind.NEGATED())
    if left_out := _left_out(reading, text, [frame.span, *(a.span for a in by_role.values())]):
        notes.append(Kind.SET_ASIDE(left_out))
    return Item(
        frame.lemma,
        target_role,
        noun.noun,
        tuple(sorted((name, other.noun) for name, other in by_role.items() if other is not noun)),
        tuple(notes),
        whole=not (on_noun or role),
        typed=(frame.span.text, text.target if on_noun else noun.noun),
        modifiers=tuple(
            (name, modifier.text)
            for name, argument in by_role.items()
            for modifier in argument.modifiers
            if modifier.stop + 1 == argument.span.start
        ),
        loose=tuple(name for name, argument in by_role.items() if argument.is_loose),
    )


def item_of(reading: Reading, text: Text, role: str) -> Item:
    """The event of the marked word, or with no mark the main one. `role` may name its target.

    If there is none, the item is empty, and its notes say why.
    """
    if meant := _meant(reading.frames, text, role):
        return _item(reading, *meant, text, role)
    if text.is_whole or any(frame.is_marked for frame in reading.frames):
        why = Kind.NO_EVENT(f"a {role}" if role else "an argument")
    else:
        why = Kind.NO_ARGUMENT()
    typed = None if text.is_whole else ("", text.target)
    return NO_ITEM._replace(typed=typed).noted(why, *reading.doubts)
