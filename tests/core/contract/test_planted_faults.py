"""Each game here is blackjack with one fault, which the contract suite must catch."""

import itertools
from dataclasses import replace

import pytest

from cardtable.games.blackjack import Blackjack
from cardtable.games.blackjack.cards import OVER
from cardtable.plugin import Command, Export, Hint, Move, Offer, Refusal, Step, flavour, phrase, public
from tests.support.blackjack_contract import BlackjackContract

FAULTS = []


def caught_by(test, message):
    def plant(game):
        FAULTS.append(pytest.param(game, f"test_{test}", message, id=game.__name__))
        return game

    return plant


def is_bust(state, seat):
    return state.phase == "hits" and state.hands[seat].strength == OVER


@caught_by("random_play_ends", "not over after")
class NeverEnds(Blackjack):
    def play(self, state, seat, move, chance):
        super().play(state, seat, move, chance)
        return Step(state)


@caught_by("money_is_conserved", "is in play, not")
class TipsWhoeverStands(Blackjack):
    def play(self, state, seat, move, chance):
        step = super().play(state, seat, move, chance)
        step.state.betting.stacks[seat] += move.name == "stand" and step.state.phase == "hits"
        return step


@caught_by("every_offered_move_is_accepted", "was offered to seat . and refused")
class OffersAHitOutOfTurn(Blackjack):
    def offers(self, public, seat):
        return super().offers(public, seat) or [Offer("hit", phrase("blackjack.button.hit"))]


@caught_by("no_other_move_is_accepted", "which was not offered")
class TakesAStandOutOfTurn(Blackjack):
    def play(self, state, seat, move, chance):
        if move.name == "stand" and state.phase == "hits":
            seat = state.asked[0]
        return super().play(state, seat, move, chance)


@caught_by("safe_and_computer_moves_are_accepted", "name='stand'")
class StrongPlayerAlwaysStands(Blackjack):
    def computer_move(self, own, seat, level, chance):
        return Move("stand") if level == "strong" else super().computer_move(own, seat, level, chance)


@caught_by("saving_and_loading_changes_nothing", "Loading gave")
class ForgetsTheTallies(Blackjack):
    def save(self, state):
        return super().save(replace(state, eaten=(0,) * len(state.eaten)))


@caught_by("a_replay_matches", "A replay differs")
class HasChanceOfItsOwn(Blackjack):
    calls = itertools.count()

    def play(self, state, seat, move, chance):
        step = super().play(state, seat, move, chance)
        return replace(step, events=[*step.events, public("blackjack.said", luck=next(self.calls))])


@caught_by("hidden_cards_change_nothing_that_is_shown", "changed the view")
class ShowsEveryHand(Blackjack):
    def view(self, state, seat):
        return state


@caught_by("hidden_cards_change_nothing_that_is_shown", "changed the events")
class MariaSmirksAtABust(Blackjack):
    def play(self, state, seat, move, chance):
        step = super().play(state, seat, move, chance)
        smirk = [flavour("maria.risky_hit")] if is_bust(step.state, seat) else []
        return replace(step, events=[*step.events, *smirk])


@caught_by("hidden_cards_change_nothing_that_is_shown", "changed the prompt")
class GivesABustLessTime(Blackjack):
    def prompt(self, state):
        prompt = super().prompt(state)
        return replace(prompt, clock="short") if prompt and is_bust(state, prompt.seats[0]) else prompt


@caught_by("hidden_cards_change_nothing_that_is_shown", "changed the events")
class TellsTheWrongPlayer(Blackjack):
    def play(self, state, seat, move, chance):
        step = super().play(state, seat, move, chance)
        events = [event if event.audience is None else replace(event, audience=0) for event in step.events]
        return replace(step, events=events)


@caught_by("hidden_cards_change_nothing_that_is_shown", "changed the recaps")
class RecapsAHandThatWonUnseen(Blackjack):
    def play(self, state, seat, move, chance):
        step = super().play(state, seat, move, chance)
        if step.recaps and step.state.unshown:
            return replace(step, recaps=[phrase("blackjack.said", cards=step.state.unshown.hand.faces)])
        return step


@caught_by("no_method_changes_its_arguments", "changed the state")
class CountsSaves(Blackjack):
    def save(self, state):
        state.prompt_number += 1
        return super().save(state)


@caught_by("every_phrase_has_words", "cannot be put into words")
class RefusesInNoKnownWords(Blackjack):
    def read_move(self, public, seat, command, text, players):
        if text == "nonsense":
            raise Refusal("no.such.key")
        return super().read_move(public, seat, command, text, players)


@caught_by("every_phrase_has_words", "no.such.answer")
class AnswersALookInNoKnownWords(Blackjack):
    # It borrows a name that has its help.
    commands = (*Blackjack.commands, Command("eat", kind="look"))

    def look(self, public, command, text):
        return phrase("no.such.answer")


@caught_by("a_player_can_be_removed_in_every_phase", "is prompted after leaving")
class IgnoresLeavingInBanter(Blackjack):
    def remove(self, state, seat, chance):
        return Step(state) if state.phase == "banter" else super().remove(state, seat, chance)


@caught_by("a_game_can_be_finished_in_every_phase", "is in play, not")
class KeepsTheStakesAtAnEarlyEnd(Blackjack):
    def finish(self, state, *, early):
        betting = state.betting.copy()
        betting.clear_pots()
        return super().finish(state.copy(betting), early=early)


@caught_by("the_prompt_number_changes_with_the_question", "kept the number")
class NumbersOnlyRounds(Blackjack):
    def prompt(self, state):
        prompt = super().prompt(state)
        return prompt and replace(prompt, number=state.rounds_played)


@caught_by("no_scene_button_or_deal_shows_a_hidden_card", "A scene or button of")
class PinsTheNextDealToTheLastMove(Blackjack):
    def play(self, state, seat, move, chance):
        step = super().play(state, seat, move, chance)
        scene = next((event.scene for event in step.events if event.audience is not None), None)
        return replace(step, events=[replace(step.events[0], scene=scene), *step.events[1:]])


@caught_by("no_scene_button_or_deal_shows_a_hidden_card", "The deal shows")
class DealsFaceUp(Blackjack):
    def begin(self, options, entrants, chance):
        step = super().begin(options, entrants, chance)
        return replace(step, events=[replace(event, audience=None) for event in step.events])


@caught_by("hidden_cards_change_nothing_that_is_shown", "changed the events")
class OffersToShowOnlyAGoodHand(Blackjack):
    def play(self, state, seat, move, chance):
        step = super().play(state, seat, move, chance)
        offers = [Offer("say hello", phrase("blackjack.button.show"))] * (state.hands[seat].total > 15)
        return replace(step, events=[replace(event, offers=offers) for event in step.events])


@caught_by("an_export_shows_no_hidden_card", "Hidden cards changed")
class ExportsEveryHand(Blackjack):
    exports = True

    def export(self, states, seat, names):
        return Export(str([state.hands for state in states]), ".txt", 1)


@caught_by("safe_and_computer_moves_are_accepted", "name='stand'")
class AlwaysAdvisesStanding(Blackjack):
    def hint(self, own, seat, chance):
        return Hint(Move("stand"), phrase("blackjack.advice.bust"))


@caught_by("every_offered_move_is_accepted", "in advance")
class OffersAMoveInAdvanceToAnyone(Blackjack):
    def advance_offers(self, own, seat):
        return [Offer("next fold", phrase("bet.button.fold"))]


@caught_by("players_can_come_and_go", "is in play, not")
class FinesWhoeverStepsAway(Blackjack):
    def set_away(self, state, seat, away, chance):
        step = super().set_away(state, seat, away, chance)
        step.state.betting.stacks[seat] -= away
        return step


@pytest.mark.parametrize(("faulty", "test", "message"), FAULTS)
def test_the_suite_catches(faulty, test, message):
    class Suite(BlackjackContract):
        game = faulty()
        option_sets = BlackjackContract.option_sets[:1]
        longest = 600

    with pytest.raises(AssertionError, match=message):
        getattr(Suite(), test)()
