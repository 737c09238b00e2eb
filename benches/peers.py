"""Times icepool and NumPy on the questions that speed.rs asks, and prints the results as JSON."""
import json
import statistics
import time

import icepool
import numpy as np

HIT_FROM = 10  # +5 against AC 15


def pool(count, sides):
    # A die keeps its sums, so a new one is made each time: neither side may use a cache.
    return count @ icepool.Die(range(1, sides + 1))


def chance(ways, out_of):
    return icepool.Die({True: ways, False: out_of - ways})


def figures(damage, hp):
    return float(damage.mean()), float(damage.probability(">=", hp))


def shoulderarm():
    """Four targets in a line. Each halves the roll for those behind it, if it is hit."""
    roll, hit, holds = pool(4, 20), chance(21 - HIT_FROM, 20), chance(60, 100)
    results = []
    for before in range(4):
        damage = icepool.map(lambda d, halvings, h: (d >> halvings) * h, roll, before @ hit, hit)
        results.append(figures(holds.if_else(damage, 0), 20))
    return results[-1][1]


def cannon():
    """One target behind an inch of metal, and what a failure does to the gunner, whose Reflex is +3."""
    roll = pool(10, 20) + 20
    target = chance(50, 100).if_else(chance(21 - HIT_FROM, 20).if_else(roll // 2, 0), 0)

    def divisor(failure):
        if failure > 50:
            return 0
        saves = 21 - min(max(50 - failure - 3, 2), 20)
        return icepool.Die({4: saves, 2: 20 - saves} if failure == 1 else {0: saves, 4: 20 - saves})

    gunner = icepool.d(100).map(divisor).map(lambda by: roll // by if by else 0)
    figures(gunner, 30)
    return figures(target, 60)[1]


def sampled(trials, random=np.random.default_rng(1)):
    """The shoulderarm's four targets only: no recoil, deafness, harm to the firer or distributions."""
    holds = random.integers(1, 101, trials, dtype=np.int8) > 40
    damage = random.integers(1, 21, (4, trials), dtype=np.int8).sum(axis=0, dtype=np.int8)
    for _ in range(4):
        hit = holds & (random.integers(1, 21, trials, dtype=np.int8) >= HIT_FROM)
        taken = damage * hit
        _, down = taken.mean(), (taken >= 20).mean()
        damage >>= hit
    return float(down)


def timed(work):
    times = []
    for _ in range(15):
        start = time.perf_counter()
        down = work()
        times.append(time.perf_counter() - start)
    return {"seconds": statistics.median(times), "down": down}


if __name__ == "__main__":
    numpy = timed(lambda: sampled(1_000_000))
    numpy["shots_per_second"] = 1_000_000 / numpy["seconds"]
    print(json.dumps({"shoulderarm": timed(shoulderarm), "cannon": timed(cannon), "numpy": numpy}))
