"""The thresholds of the search."""

from wordle_tree.search.jit.structs import Struct


class Tuning(Struct):
    """The sizes at which the search changes method. They affect speed, never a cost.

    They were measured on the bundled games. Tests lower them, so that small games take every path.
    """

    candidates_first_up_to: int = 8
    """Candidates. Up to here, trying each as the guess is cheaper than a look in the table."""
    candidates_up_to: int = 12
    """Candidates. Up to here, trying each as the guess is cheaper than a scan."""
    sort_above: int = 10
    """Candidates. Above this, a scan sorts the rows instead of comparing every pair."""
    compact_above: int = 512
    """Columns. A matrix no wider than this is not worth narrowing."""
    compact_price: int = 300
    """What finding the dominated guesses costs, counted in rows scanned."""
    compact_share: int = 4
    """A matrix is also narrowed once one in this many of its guesses is still to be tried."""
    pairs_above: int = 1000
    """Columns. With more, pairs of candidates decide whether two guesses are enough."""
    killers_after: int = 3
    """Failed guesses, after which killers decide whether a position fits."""
    killers_from: int = 10
    """Candidates. With this many and three guesses left, killers are used at once."""
    learn_above: int = 10
    """Guesses still to refute. With fewer, finding a new killer does not pay."""
    cluster_from: int = 12
    """Candidates. From here, a position's cluster is searched before the position itself."""
    screen_from: int = 40
    """Candidates. From here, a position's guesses may be screened."""
    screen_after: int = 6
    """Guesses tried in a position, after which the cost to beat is good enough to screen by."""
    screen_guesses: int = 200
    """Guesses still to try. With fewer, screening does not pay."""
    envelopes_from: int = 120
    """Candidates. From here, a screen may start with the envelopes of the parts."""
    envelope_guesses: int = 1000
    """Guesses to screen. With fewer, envelopes do not pay."""
    envelope_part: int = 25
    """Candidates. A smaller part gains too little from its envelope."""
    envelope_price: int = 200
    """A batch of envelopes must serve parts that add up to so many times the position's size."""
    batch_price: int = 20
    """Per cent. A part joins a batch if its size squared is this much of its position's size."""
    least_batch: int = 64
    """Parts. Fewer are scanned one at a time."""
    half_lost_at: int = 60
    """Candidates. The screen expects the best guess to lose half of a part of this size."""
    weight_levels: int = 14
    """A batch rounds unequal weights down to this many levels."""
    capped_up_to: int = 48
    """Parts. Where no guess makes more, a second scan counts what the large parts must add."""
    pack_price: int = 150
    """Per cent. What a strip of picked guesses costs, compared with a strip of the matrix."""
    shallow_from: int = 60
    """Candidates. From here, a part gets a shallow search before a full one."""
    preview_from: int = 200
    """Candidates. From here, the parts of a position's guesses may be previewed."""
    preview_guesses: int = 20
    """Guesses still to try. With fewer, a preview does not pay."""
    preview_parts: int = 4096
    """Parts that are previewed at a time. The more there are, the more alike a batch is."""
    preview_gap: int = 80
    """Per cent. A guess that needs less of what its parts' scans should gain is not previewed."""
    shortlist_from: int = 16
    """Candidates. A smaller part is scanned as fast by itself as in a preview."""
    shortlist_margin: int = 3
    """Candidates. A shortlist reaches this far from the best guess, and further in a large part."""
    quick_up_to: int = 20
    """Candidates. Up to here, a subtree is solved as fast as it is estimated."""
    shared_from: int = 60
    """Candidates. From here, a subtree gets a matrix of its own and threads may share it."""
    slow_from: int = 400
    """Candidates. From here, a subtree keeps a plan for each better guess, for a time limit."""
