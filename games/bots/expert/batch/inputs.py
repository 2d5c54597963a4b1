"""`features.Position`, for the seat on turn at many tables."""

import numpy as np

from games.bots.expert.batch.hands import CARDS, NONE, POINTS, RANK, SUIT, Array, every_hand
from games.bots.expert.batch.tables import SEATS, Tables
from games.bots.expert.features import AT, HIGH, RIVAL, WIDTH
from games.engine.scoring import THIRTY_ONE

SHARED = AT["value"]  # the features before this are the same for every option of a turn


class Positions:
    width = WIDTH

    def __init__(self, tables: Tables, rows: Array) -> None:
        self.tables, self.rows, self.seat = tables, rows, tables.to_play[rows]
        size, knocker = tables.size[rows], tables.knocker[rows]
        self.following, self.before = (self.seat + 1) % size, (self.seat - 1) % size
        self.rivals = (tables.held[rows] > 0) & (self.seat[:, None] != SEATS)
        after_me = (SEATS - self.seat[:, None]) % size[:, None]
        stop = np.where(knocker == NONE, size, (knocker - self.seat) % size)
        self.to_move = self.rivals & (after_me < stop[:, None])
        self.shared = self._shared()

    def _shared(self) -> Array:
        """How often each is true, by table."""
        tables, rows, each = self.tables, self.rows, np.arange(len(self.rows))
        turns, knocker, own = tables.seen.turns, tables.knocker[rows], tables.held[rows, self.seat]
        lead, knocked = own - (tables.held[rows] * self.rivals).max(axis=1), knocker != NONE
        shared = np.zeros((len(rows), SHARED), np.uint8)
        for feature in (
            AT["players"] + tables.size[rows] - 2,
            AT["turn"] + np.minimum(turns[rows, self.seat], 11),
            AT["lives"] + np.minimum(own, 5) - 1,
            AT["lead"] + np.clip(lead, -3, 3) + 3,
            AT["knock"] + knocked * (1 + self.to_move.sum(axis=1)),
        ):
            shared[each, feature] = 1
        shared[each, AT["knock_turn"] + np.clip(turns[rows, knocker], 1, 8) - 1] = knocked
        at, seats = np.nonzero(self.rivals)
        facts = self._rival_features(at, seats)
        width = SHARED - AT["everyone"]
        counts = np.bincount((facts + at[:, None] * width).ravel(), minlength=len(rows) * width)
        shared[:, AT["everyone"] :] = counts.reshape(len(rows), width)
        roles = {"following": self.following, "before": self.before, "knocker": knocker}
        for role, holder in roles.items():
            holds = holder[at] == seats
            shared[at[holds, None], AT[role] + facts[holds]] = 1
        return shared

    def _rival_features(self, at: Array, seats: Array) -> Array:
        seen, who = self.tables.seen, (self.rows[at], seats)
        hand = self.tables.hands[who]
        known = seen.known[who] & (SUIT[hand] == seen.suit[who][:, None])
        return np.column_stack(
            [
                RIVAL["lives"] + np.minimum(self.tables.held[who], 5) - 1,
                RIVAL["turns"] + np.minimum(seen.turns[who], 7),
                RIVAL["pickups"] + np.minimum(seen.pickups[who], 3),
                RIVAL["known"] + (POINTS[hand] * known).sum(axis=1) // 2,
                RIVAL["known_cards"] + known.sum(axis=1),
                RIVAL["threw"] + seen.threw[who],
                RIVAL["best_thrown"] + seen.best_thrown[who],
                RIVAL["refused"] + seen.refused[who],
                RIVAL["quiet"] + np.minimum(seen.quiet[who], 4),
                RIVAL["upgraded"] + (seen.outgrown[who] > 0),
                RIVAL["to_move"] + self.to_move[at, seats],
                RIVAL["outgrown"] + seen.outgrown[who],
                RIVAL["suits_shunned"] + seen.shunned[who].sum(axis=1),
            ]
        )

    def own(self, at: Array, four: Array, kept: Array, from_pile: bool) -> Array:
        """The numbers of the other features, by table of `at`, card thrown and feature.

        To throw the pile's own card is to leave it there.
        """
        rows, each = self.rows[at, None], np.arange(len(at))[:, None]
        seen, suit = self.tables.seen, every_hand().suit[kept]
        unseen = ~self.tables.public[self.rows[at]]
        unseen[each, four] = False
        by_suit = unseen.reshape(len(at), 4, len(CARDS) // 4).sum(axis=2)
        collected = np.where(self.rivals[at], seen.suit[self.rows[at]], NONE)
        wanted = (collected[:, :, None] == np.arange(4)).sum(axis=1)
        before = self.before[at, None]
        shown = np.repeat(seen.suit[rows, self.seat[at, None]], 4, axis=1)
        if from_pile:
            shown[:, :3] = SUIT[four[:, 3:]]
        rest = [
            *_prospects(kept, unseen),
            AT["suit_left"] + np.minimum(by_suit[each, suit], 10),
            AT["shared_suit"]
            + (seen.suit[rows, before] == suit)
            + 2 * seen.shunned[rows, before, suit]
            + 4 * (wanted[each, suit] > 0),
            AT["shown"] + (shown != NONE) + (shown == suit),
            AT["top"] + POINTS[four],
            *self._for_following(at, four),
            AT["top_wanted"] + np.minimum(wanted[each, SUIT[four]], 3),
            AT["top_own"] + (SUIT[four] == suit),
        ]
        return np.concatenate([every_hand().features[kept], np.stack(rest, axis=2)], axis=2)

    def _for_following(self, at: Array, tops: Array) -> list[Array]:
        seen, who = self.tables.seen, (self.rows[at, None], self.following[at, None])
        plays = self.to_move[at, self.following[at]][:, None]
        shuns = seen.shunned[(*who, SUIT[tops])]
        band = np.where(seen.suit[who] == SUIT[tops], 3, (seen.suit[who] == NONE) * (2 - shuns))
        hand, known = self.tables.hands[who], seen.known[who] & plays[:, :, None]
        suited = (POINTS[hand] * (known & (SUIT[hand] == SUIT[tops][:, :, None]))).sum(axis=2)
        paired = (known & (RANK[hand] == RANK[tops][:, :, None])).sum(axis=2)
        return [
            AT["top_for_following"] + plays * (12 * band + POINTS[tops]),
            AT["top_makes"] + (suited > 0) * np.minimum(suited + POINTS[tops], THIRTY_ONE),
            AT["top_pairs"] + np.minimum(paired, 2),
        ]


def _prospects(kept: Array, unseen: Array) -> list[Array]:
    value, gain = every_hand().value[kept], every_hand().gain[kept] * unseen[:, None, :]

    def outs(least: Array | int) -> Array:
        bar = np.maximum(least, 1).astype(np.int8)[..., None]
        count: Array = (gain >= bar).sum(axis=2, dtype=np.int8)
        return count.astype(np.intp)

    mean = gain.sum(axis=2, dtype=np.int16) / unseen.sum(axis=1, keepdims=True)
    return [
        AT["expected"] + np.maximum(0, ((value + mean) * 2).astype(np.intp) - 15),
        AT["gain"] + np.minimum((mean * 3).astype(np.intp), 15),
        AT["outs"] + np.minimum(outs(1), 13),
        AT["outs_31"] + np.minimum(outs(THIRTY_ONE - value), 4),
        AT["outs_high"] + np.minimum(outs(HIGH - value), 9),
    ]
