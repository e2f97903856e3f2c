from tests.support.blackjack_contract import BlackjackContract


class TestBlackjack(BlackjackContract):
    pass
